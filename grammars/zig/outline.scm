(comment) @comment
(block) @local

; Imports, and the aliases that shorten them, are rows only where they are exported.
((variable_declaration [(builtin_function) (field_expression)] .) @def.none
  (#match? @def.none "^const \\w+ =\\s+(@c?[iI]mport\\(|std\\.[\\w.]+;)"))
((variable_declaration . (identifier) @_alias . (field_expression member: (_) @_member) .) @def.none
  (#match? @def.none "^const ")
  (#eq? @_alias @_member))

(variable_declaration "const" . (identifier) @name "="
  . [(struct_declaration "{" @body) (union_declaration "{" @body) (opaque_declaration "{" @body)]) @def.struct
(variable_declaration "const" . (identifier) @name "="
  . [(enum_declaration "{" @body) (error_set_declaration "{" @body)]) @def.enum

; The members of a type that a function returns are not local.
((struct_declaration
  (variable_declaration "const" . (identifier) @name ("=" . (_) @value)?) @def.constant)
  (#set! placement "any"))
((struct_declaration
  (variable_declaration "var" . (identifier) @name ("=" . (_) @value)?) @def.variable)
  (#set! placement "any"))
(variable_declaration "const" . (identifier) @name ("=" . (_) @value)?) @def.constant
(variable_declaration "var" . (identifier) @name ("=" . (_) @value)?) @def.variable

(struct_declaration (function_declaration name: (_) @name) @def.method)
(union_declaration (function_declaration name: (_) @name) @def.method)
(function_declaration name: (_) @name) @def.function
(test_declaration [(string) (identifier)] @name (block) @body) @def.test
(test_declaration "test" @name . (block) @body) @def.test

; In a function, only a type that is named or returned has members worth a row.
((enum_declaration (container_field name: _ @name) @def.variant)
  (#set! placement "outer") (#set! name.remove "^[_{]$"))
(variable_declaration (error_set_declaration (identifier) @name @def.variant))
((return_expression (struct_declaration
  (container_field name: (_) @name type: (_) ("=" . (_) @value)?) @def.field)) (#set! placement "any"))
((return_expression (union_declaration (container_field name: _ @name) @def.field)) (#set! placement "any"))
(container_field name: (_) @name
  type: [(struct_declaration "{" @body) (union_declaration "{" @body) (enum_declaration "{" @body)]) @def.field
(container_field name: (_) @name type: (_) ("=" . (_) @value)?) @def.field
((union_declaration (container_field name: _ @name) @def.field) (#set! name.remove "^[{]$"))

(identifier (string) @peel.to) @peel
