; Ktor's routes: by path, by resource class, or bare inside a `route`.
((call_expression
  (call_expression . (identifier) @name.method (value_arguments . (value_argument . (string_literal) @name) .))
  (annotated_lambda) @body) @def.function
  (#any-of? @name.method "get" "post" "put" "patch" "delete" "head" "options")
  (#not-match? @name "://"))
; The grammar reads `get<Tides> { ... }` as two comparisons.
((binary_expression
  left: (binary_expression left: (identifier) @name.method operator: "<" right: (_) @name)
  right: (lambda_literal) @body)
  @def.function
  (#any-of? @name.method "get" "post" "put" "patch" "delete" "head" "options")
  (#match? @body "\\bcall\\b"))
((call_expression . (identifier) @name.method . (annotated_lambda) @body) @def.function
  (#any-of? @name.method "get" "post" "put" "patch" "delete" "head" "options")
  (#match? @body "\\bcall\\."))
((call_expression
  (call_expression . (identifier) @name.call (value_arguments . (value_argument . (string_literal) @name)))
  (annotated_lambda) @body) @def.function
  (#any-of? @name.call "route" "webSocket" "sse"))
