; What differs from TypeScript. The rest is in common.scm.
(field_definition property: (_) @name value: (_ body: (_) @body)) @def.method
(field_definition property: (_) @name value: (_)? @value) @def.field
