require "far

class Barn
  def name
    "barn"
  end
end
