; The patterns for a call say `(_ method: ...)`: with `call`, each takes 20 ms to compile.

; Classes and modules. `class A::B` adds a constant to `A`.
(class name: (constant) @bind.type ["end" (body_statement)] @body) @scope.type
(module name: (constant) @bind.type ["end" (body_statement)] @body) @scope.interface
(class name: (_ scope: (_) @subject name: (_) @bind.type) ["end" (body_statement)] @body) @scope.type @scope.extension
(module name: (_ scope: (_) @subject name: (_) @bind.type) ["end" (body_statement)] @body) @scope.interface @scope.extension
((class name: (scope_resolution !scope name: (_) @bind.type) ["end" (body_statement)] @body) @scope.type
  (#set! hoist "file"))
((module name: (scope_resolution !scope name: (_) @bind.type) ["end" (body_statement)] @body) @scope.interface
  (#set! hoist "file"))
(superclass (_) @base)
((body_statement (_ . method: (identifier) @_call arguments: (_ [(constant) (scope_resolution)] @base)))
  (#any-of? @_call "include" "extend" "prepend"))
((_ left: (constant) @bind.type right: (_ receiver: (_) @_class method: (identifier) @_method) @base @body) @scope.type
  (#match? @_class "^(::)?(Struct|Data|Class|Module)$")
  (#any-of? @_method "new" "define"))
((_ left: (constant) right: (_ receiver: (_) @_class method: (_) arguments: (_ . (_) @of)) @expr.same)
  (#eq? @_class "Class"))
; A block that defines methods is run as the body of some class.
((_ !receiver block: (_ body: (_ (method))) @scope.type))
((_ receiver: (_) @_class block: (_ body: (_ (method))) @scope.type) @_call
  (#not-match? @_class "^(::)?(Struct|Data|Class|Module)$"))

; Methods. To name one is to call it.
((singleton_class body: (_ [
  (method name: (_) @bind.function)
  (_ arguments: (_ [(method name: (_) @bind.function) (simple_symbol) @_symbol]))
]))
  (#set! static))
((_ name: (setter) @bind.function) @scope.function (#set! name.remove "=$") (#set! hoist "type"))
((method name: (_) @bind.function) @scope.function (#set! accessor) (#set! hoist "type"))
((singleton_method object: (constant) @subject name: (_) @bind.function) @scope.function @scope.extension
  (#set! accessor)
  (#set! static))
((singleton_method name: (_) @bind.function) @scope.function (#set! accessor) (#set! static) (#set! hoist "type"))
((alias name: (identifier) @bind.function) (#set! hoist "type"))
((singleton_class body: (_ (_ . method: (identifier) @_call arguments: (_ (simple_symbol) @bind.function))))
  (#match? @_call "^attr(_reader|_writer|_accessor)?$")
  (#set! static))
((_ . method: (identifier) @_call arguments: (_ (simple_symbol) @bind.function))
  (#match? @_call "^attr(_reader|_writer|_accessor)?$")
  (#set! name.remove "^:")
  (#set! hoist "type"))
[(method body: (body_statement (_) @return .)) (singleton_method body: (body_statement (_) @return .))]
(return (_) @return)

; Variables.
[(block) (do_block) (lambda)] @scope.block
[(then) (else) (do) (rescue) (if_modifier) (unless_modifier) (while_modifier) (conditional)
 (operator_assignment)] @scope.branch
(method_parameters [(identifier) @bind.parameter (_ name: (identifier) @bind.parameter)])
(block_parameters [(identifier) @bind.variable (_ name: (identifier) @bind.variable)])
(lambda_parameters [(identifier) @bind.variable (_ name: (identifier) @bind.variable)])
(assignment left: (identifier) @bind.variable right: (_) @value)
(operator_assignment left: (identifier) @bind.variable right: (_) @value)
((assignment left: [(constant) (class_variable)] @bind.variable right: (_) @value) (#set! hoist "type"))
((assignment left: (global_variable) @bind.variable right: (_) @value) (#set! hoist "file"))
((assignment left: (instance_variable) @bind.attribute right: (_) @value) (#set! hoist "type"))
((operator_assignment left: (instance_variable) @bind.attribute "||=" right: (_) @value) (#set! hoist "type"))
((left_assignment_list (instance_variable) @bind.attribute) (#set! hoist "type"))
(assignment left: (scope_resolution scope: (_) @subject name: (_) @bind.variable) @scope.extension)
[(left_assignment_list (identifier) @bind.variable) (destructured_left_assignment (identifier) @bind.variable)
 (rest_assignment (identifier) @bind.variable) (destructured_parameter (identifier) @bind.variable)
 (exception_variable (identifier) @bind.variable) (for pattern: (identifier) @bind.variable)
 (in_clause pattern: (identifier) @bind.variable) (array_pattern (identifier) @bind.variable)
 (as_pattern name: (identifier) @bind.variable) (keyword_pattern value: (identifier) @bind.variable)
 (keyword_pattern key: (hash_key_symbol) @bind.variable !value)]

; Expressions.
(self) @expr.self
((_ receiver: (self) method: (identifier) @_name) @expr.self_type (#eq? @_name "class"))
((_ receiver: (_) @of method: (identifier) @_name) @expr.same (#any-of? @_name "freeze" "dup" "clone" "tap"))
(scope_resolution scope: (_) @of name: (_) @name) @expr.member
(scope_resolution !scope "::" @expr.module)
(scope_resolution !scope "::" @of name: (_) @name) @expr.member
(_ receiver: (_) @of method: [(identifier) (constant)] @expr.member)
(_ method: (identifier) @of) @expr.call
[(parenthesized_statements (_) @of .) (assignment right: (_) @of)] @expr.same
(operator_assignment left: (_) @item "||=" right: (_) @item) @expr.union
(binary left: (_) @item "||" right: (_) @item) @expr.union
(conditional consequence: (_) @item alternative: (_) @item) @expr.union
(pair key: (hash_key_symbol) @identifier !value)
; The other symbols are words already.
((simple_symbol) @name @expr.unsure (#match? @name "[?!]$") (#set! name.remove "^:"))
