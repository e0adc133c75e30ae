class Report
  QUERY = <<~SQL.freeze
    select 1
    def phantom
  SQL

  def title = <<~TEXT
    class Phantom
  TEXT

  def body
    <<-'A' + <<B
      end
    A
end
B
  end
  class_eval <<~RUBY, __FILE__, __LINE__ + 1
    def generated; end
  RUBY
  LAST = 1
end
