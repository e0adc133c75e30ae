(import) @import
(import (qualified_identifier) @import.module)

(call_expression . [(identifier) @ref.call (navigation_expression (identifier) @ref.call .)])
(infix_expression . (_) . (identifier) @ref.call . (_))
(callable_reference (identifier) @ref.call .)
((navigation_expression "::" (identifier) @ref.call) (#not-eq? @ref.call "class"))
; The grammar reads `f<T>(x)` as two comparisons.
(binary_expression
  left: (binary_expression
    left: [(identifier) @ref.call (navigation_expression (identifier) @ref.call .)]
    operator: "<"
    right: (identifier) @ref.type)
  operator: ">"
  right: (parenthesized_expression))

((delegation_specifier [
  (user_type (identifier) @ref.base)
  (constructor_invocation (user_type (identifier) @ref.base))
  (explicit_delegation (user_type (identifier) @ref.base))
]) (#match? @ref.base "^[^a-z]"))
((user_type (identifier) @ref.type) (#match? @ref.type "^[^a-z]"))
((navigation_expression . (identifier) @ref.type) (#match? @ref.type "^[A-Z].*[a-z]"))
