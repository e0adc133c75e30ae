module Farm
  LOW, HIGH = 1, 2
  Point = Struct.new(:x, :y) do
    def norm; end
  end

  class Silo::Barn < Building
    attr_reader :hay, :straw
    QUERY = <<~SQL
def phantom
    SQL

=begin
def phantom
=end
    def initialize(size,
                   owner)
      @words = %w[it's ( open]
      @pattern = /["(]/
    end

    class << self
      def build size
        new(size)
      rescue IOError
        nil
      end
    end

    def [](index) = @hay[index]

    private

      def sweep!
      end
  end
end

describe Farm::Barn do
  it "opens" do
  end
end
