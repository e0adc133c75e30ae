; What differs from TypeScript. The rest is in common.scm.
(field_definition property: (_) @name
  value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @def.method
(field_definition property: (_) @name value: (_)? @value) @def.field
