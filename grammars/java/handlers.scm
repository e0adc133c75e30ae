; The routes of Javalin, Spark and their like. A link of a chain starts at its own dot.
([
  (method_invocation
    object: (_ arguments: (_)) "." @def.function name: (_) @name.method
    arguments: (_ . (string_literal) @name (lambda_expression) @body) @end)
  (method_invocation
    object: (_ !arguments) name: (_) @name.method
    arguments: (_ . (string_literal) @name (lambda_expression) @body)) @def.function
  (method_invocation
    !object name: (_) @name.method
    arguments: (_ . (string_literal) @name (lambda_expression) @body)) @def.function
]
  (#any-of? @name.method "get" "post" "put" "patch" "delete" "head" "options")
  (#match? @name "^./"))
