(import module: (_) @import.module) @import
(import module: (_) @import.module names: (import_list (import_name . [(variable) (name)] @import.name)))

(apply function: [(variable) @ref.call (constructor) @ref.call (qualified id: (_) @ref.call)])
(infix_id [(variable) @ref.call (qualified id: (_) @ref.call)])
((infix left_operand: [(variable) @ref.call (qualified id: (variable) @ref.call)] operator: (operator) @_operator)
  (#any-of? @_operator "$" "$!" "<$>" "." "=<<"))
(exp (variable) @ref.call)

(instance name: [(name) @ref.base (qualified id: (_) @ref.base)])
(deriving classes: [(name) @ref.base (_ (name) @ref.base)])
(name) @ref.type
