; Where its fields tell a node apart, a pattern says `_`: with `call`, each takes 20 ms to compile.

(comment) @comment
[(block) (do_block) (lambda)] @local

; Where there is no body, the signature runs up to `end`.
((method name: (identifier) @name [body: (_) "end"] @body) @def.constructor (#eq? @name "initialize"))
(program (method name: (_) @name [body: (_) "end"] @body) @def.function)
(_ (_ !object name: (_) @name "=" body: (_) @body) @def.method . (heredoc_body) @end)
(method name: (_) @name [body: (_) "end"] @body) @def.method
(_ object: (constant) @owner name: (_) @name [body: (_) "end"] @body) @def.method
(_ object: (_) name: (_) @name [body: (_) "end"] @body) @def.method
(class name: (_) @name [body: (_) "end"] @body) @def.class
(module name: (_) @name [body: (_) "end"] @body) @def.module

; `private def`, and the like of it.
(_ . method: (_) . arguments: (_ . [(method) (singleton_method)] @wrap.inner .)) @wrap
(_ . method: (_) . arguments: (_ . (_ arguments: (_ . (method) .)) @wrap.inner .)) @wrap
; The members of `class << self` belong to the class, and say so in their signatures.
(singleton_class body: (body_statement (_) @wrap.inner)) @group

((_
  left: [(constant) (scope_resolution)] @name "="
  right: (_ receiver: (_) @_class method: (identifier) @_method block: (_)? @body)) @def.struct
  (#any-of? @_class "Struct" "::Struct" "Data" "::Data") (#any-of? @_method "new" "define"))
((_
  left: [(constant) (scope_resolution)] @name "="
  right: (_ receiver: (_) @_class method: (identifier) @_method block: (_)? @body)) @def.class
  (#any-of? @_class "Class" "::Class") (#eq? @_method "new"))
((_
  left: [(constant) (scope_resolution)] @name "="
  right: (_ receiver: (_) @_class method: (identifier) @_method block: (_)? @body)) @def.module
  (#any-of? @_class "Module" "::Module") (#eq? @_method "new"))

; The text of a heredoc is a sibling of the statement that opens it.
((_ (_ left: [(constant) (scope_resolution)] @name "=" right: (_) @value) @def.constant
  . (comment)? . (heredoc_body)+ @end)
  (#set! placement "any"))
((_ left: [(constant) (scope_resolution)] @name "=" right: (_) @value) @def.constant
  (#set! placement "any"))
((_ left: [(constant) (scope_resolution)] @name "||=" right: (_) @value) @def.constant
  (#set! placement "any"))
((_
  left: (left_assignment_list [(constant) @name (rest_assignment (constant) @name)])
  right: (_) @value) @def.constant
  (#set! placement "any"))
; Each name of `A = B = 1` has the whole statement.
(_ left: (constant) "=" right: (assignment) @wrap.inner) @wrap
(_ left: [(class_variable) (global_variable)] @name "=" right: (_) @value) @def.variable
(_ left: [(class_variable) (global_variable)] @name "||=" right: (_) @value) @def.variable

((alias name: [(identifier) (constant) (setter) (operator) (simple_symbol)] @name) @def.method
  (#set! name.remove "^:"))
((_ . method: (identifier) @_call
  arguments: (_ [(simple_symbol) @name (_ . (string_content) @name .)])) @def.property
  (#any-of? @_call "attr" "attr_reader" "attr_writer" "attr_accessor")
  (#set! name.remove "^:"))
((_ . method: (identifier) @_call
  arguments: (_ . [(simple_symbol) @name (_ . (string_content) @name .)])
  block: (_)? @body) @def.method
  (#any-of? @_call "alias_method" "define_method" "define_singleton_method")
  (#set! name.remove "^:"))

; Active Record's associations and scopes.
((_ . method: (identifier) @_call
  arguments: (_ . (simple_symbol) @name) block: (_)? @body) @def.property
  (#any-of? @_call "belongs_to" "has_one" "has_many" "has_and_belongs_to_many")
  (#set! name.remove "^:"))
((_ . method: (identifier) @_call
  arguments: (_ . (simple_symbol) @name . [(_ body: (_) @body) (_ block: (_) @body)])) @def.method
  (#eq? @_call "scope") (#set! name.remove "^:"))

((_ method: (identifier) @_call
  arguments: (_ . [(string) (constant) (scope_resolution) (simple_symbol)] @name)
  block: (_) @body) @def.test
  (#match? @_call "^([xf]?(describe|context|it|specify|example|scenario|feature)|test|should|shared_(examples(_for)?|context))$")
  (#match? @def.test "\\A(?:(?:::)?RSpec\\.)?\\w+[ (]"))

; Rake's tasks. In a method or a test, `task` is some other call.
((_ . method: (identifier) @_call
  arguments: (_ . [
    (simple_symbol) @name
    (string) @name
    (_ key: [(hash_key_symbol) (simple_symbol) (string)] @name)
  ])
  block: (_)? @body) @def.function
  (#any-of? @_call "task" "multitask") (#set! name.remove "^:") (#set! placement "outer"))
((_ . method: (identifier) @_call
  arguments: (_ . [(simple_symbol) (string)] @name .) block: (_) @body) @def.module
  (#eq? @_call "namespace") (#set! name.remove "^:") (#set! container))

(_ name: (scope_resolution scope: (_)? @peel.owner name: (_) @peel.to) @peel)
(_ left: (scope_resolution scope: (_)? @peel.owner name: (_) @peel.to) @peel)
(_ scope: (scope_resolution scope: (_)? @peel.owner name: (_) @peel.to) @peel)
(_ scope: (self) @peel)
