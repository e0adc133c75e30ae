# Ruby's declarations, according to the interpreter's parser. Ripper is the same parser, but its
# tree has no last lines.

# Ruby's and Active Support's calls that define the methods which they name.
DECLARING_CALL = /\A([cm]?attr(_reader|_writer|_accessor)?|class_attribute|(alias|define\w*)_method)\z/

def node?(value) = value.is_a?(RubyVM::AbstractSyntaxTree::Node)

def emit(status, kind, name, node, last = node.last_lineno)
  puts "#{status} #{kind} #{node.first_lineno} #{last} #{name}"
end

def last_name(path) = node?(path) ? path.children.last : path

# The parser drops the `@` of `def ~@` and `def !@`.
def as_written(name, node, lines) = lines[node.first_lineno - 1][/def ([~!]@)/, 1] || name

# The tree ends `TEXT = <<~END` on its first line. The line of `END` is right too.
def last_lines(node, lines)
  tag = lines[node.last_lineno - 1][/<<[~-]?["']?([A-Za-z_]\w*)/, 1]
  length = tag && lines.drop(node.last_lineno).index { |line| line.strip == tag }
  [node.last_lineno, *(node.last_lineno + length + 1 if length)].join(",")
end

def visit_call(node)
  callee, arguments = node.children
  return unless DECLARING_CALL.match?(callee) && node?(arguments)

  arguments.children.each do |argument|
    next unless node?(argument) && %i[LIT SYM STR].include?(argument.type)

    emit("optional", "property", argument.children.first, node)
  end
end

def visit(node, lines)
  first, second = node.children
  case node.type
  when :CLASS then emit("required", "class", last_name(first), node)
  when :MODULE then emit("required", "module", last_name(first), node)
  when :DEFN then emit("required", "method", as_written(first, node, lines), node)
  when :DEFS then emit("required", "method", second, node)
  when :CDECL then emit("required", "constant", last_name(first), node, last_lines(node, lines))
  when :SCLASS then emit("optional", "class", "*", node)
  when :CVASGN, :GASGN then emit("optional", "variable", first, node)
  when :ALIAS then emit("optional", "method", first.children.first, node)
  when :FCALL then visit_call(node)
  end
  node.children.each { |child| visit(child, lines) if node?(child) }
end

$VERBOSE = nil
$stdin.each_line(chomp: true) do |path|
  puts "file #{path}"
  text = File.read(path, encoding: "UTF-8")
  visit(RubyVM::AbstractSyntaxTree.parse(text), text.lines)
rescue SyntaxError
  puts "rejected"
end
