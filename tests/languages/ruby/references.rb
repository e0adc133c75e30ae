require "json"
require_relative "../store/shelf"
autoload :Lid, "farm/lid"

class Barn < Farm::Building
  include Comparable

  def fill(bales)
    prepare
    shelf = Store::Shelf.new(LIMIT)
    shelf.stack(bales) if ready?
    JSON.parse(text) # ignored(1)
  rescue FullError
    warn "not_called(1)"
  end
end
