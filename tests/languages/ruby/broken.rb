class Barn
  def before
    1
  end

  def unfinished(bales)
    bales.each do |bale|
      stack(bale,
  end

  def after
    2
  end
end

module Later
  LIMIT = 1
end
