; ASP.NET's minimal APIs.
((invocation_expression
  function: (_ name: (identifier) @name.method)
  arguments: (_ . (argument) @name (argument [(lambda_expression) (anonymous_method_expression)] @body)))
  @def.function
  (#match? @name.method "^Map(Get|Post|Put|Patch|Delete)$")
  (#set! name.remove "^Map| \"\"$|[$@]*\""))
((invocation_expression
  function: (_ name: (identifier) @name.call)
  arguments: (_ . (argument (string_literal) @name) . (argument (lambda_expression) @body)))
  @def.function
  (#eq? @name.call "Map") (#match? @name "^./"))
