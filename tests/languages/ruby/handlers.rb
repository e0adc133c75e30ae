get '/berths' do
  json Berth.all
end

class Harbor < Sinatra::Base
  before "/admin/*" do
    protect!
  end

  post("/berths/:id", provides: :json) { book(params[:id]) }

  get %r{/tides/(\d+)} do |day|
    tide(day)
  end

  error 404 do
    "lost"
  end

  def refresh
    client.get("/berths") { |request| request.params[:all] = true }
    get "/berths"
  end
end
