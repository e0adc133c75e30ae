class Parcel
  def forward(*, **, &) = deliver(*, **, &)
  def named(size:, owner:) = {size:, owner:}
  def shout = puts "loud"

  def sort(thing)
    case thing
    in {weight: Integer => weight, **nil} if weight > 0 then :heavy
    in [*, ^(1 + 1), *] | ^@last then :pair
    end
    thing => {owner:}
    items.map { it * 2 }.each { _1 }
  end

  def ready?
    packed?
      && labelled?
      || urgent?
  end

  def odd_literals
    [?', ?", $', %q(def (a) end), /#{x}'\/[#]/x, :"a b", 1r, x ? y : z]
  end

  def class = 1
  def end; end
  def `(command); end
  def größe; end
  def self::old; end
  def (Object.new).lone; end
  def Capital; end
  class << self; def inline; end; end

  class << self
    attr_accessor :default
    private

    def hidden; end
  end

  protected def guarded(a,
                        b)
  end

  private_class_method def self.build
  end

  module_function

  WEIGHTS = %w[
    light heavy
  ].freeze
  TEXT = <<~ONE + <<~TWO
    one
  ONE
    two
  TWO
  self::LATE = 1
  A = B = 2

  included do
    def mixed_in; end
  end

  refine String do
    def shout; end
  end

  def last; end if true
end
