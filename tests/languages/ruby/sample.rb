#!/usr/bin/env ruby
require "set"

$verbose = false
LIMIT = 10
scratch = 1

# Tools for a farm.
module Farm
  Point = Struct.new(:x, :y) do
    def norm = Math.hypot(x, y)
  end
  Crop = Data.define(:name)
  Failure = Class.new(StandardError)
  LOW, HIGH, *REST = 1, 2, 3
  CACHE ||= {}
  Barn::SIZES = {
    small: 1,
  }.freeze

=begin
Holds the hay.
def phantom; end
=end
  class Barn < Building::Base
    @@count = 0
    attr_reader :hay, # dried
                :straw
    attr_accessor "door"

    # Builds an empty barn.
    def initialize(size, # in bales
                   owner: nil, &block)
      @size = size
      local = 2
    end

    class << self
      def raise_up(...)
        new(...)
      end
    end

    def self.count = @@count
    def Barn.empty; end

    sig { params(bales: Integer).void }
    def hay=(bales)
    end

    def [](index) = @hay[index]
    def <=>(other) 0 end
    def -@ = self

    private def sweep! rough, fast
      :done
    rescue IOError
      nil
    end

    private memoize def area
    end

    def careful
    ensure
      close
    end

    alias tidy sweep!
    alias_method :clean, :sweep!
    define_method(:open?) do |hour|
      hour > 6
    end
    define_method("#{prefix}_name") { 1 }

    if RUBY_VERSION > "3"
      def modern; end
    else
      def modern; end
    end
  end

  class Silo::Lid; end
  class ::Top; end
end

def main
  def nested; end
end

__END__
def after_the_end; end
