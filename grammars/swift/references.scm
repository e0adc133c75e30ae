(import_declaration (identifier) @import.module) @import

(call_expression . [
  (simple_identifier) @ref.call
  (navigation_expression suffix: (navigation_suffix suffix: (simple_identifier) @ref.call))
  (prefix_expression target: (simple_identifier) @ref.call)
  ; The grammar reads `a + f(x)` as `(a + f)(x)`.
  (_ rhs: (simple_identifier) @ref.call)
] . (call_suffix . [(value_arguments . "(") (lambda_literal)]))
(constructor_expression constructed_type: (user_type (type_identifier) @ref.call . (type_arguments)? .))
(macro_invocation (simple_identifier) @ref.call)

(inheritance_specifier inherits_from: (user_type (type_identifier) @ref.base . (type_arguments)? .))
(type_identifier) @ref.type
((navigation_expression target: (simple_identifier) @ref.type) (#match? @ref.type "^[A-Z].*[a-z]"))
