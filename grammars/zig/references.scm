((builtin_function (builtin_identifier) @_function (arguments . (string) @import.module))
  (#eq? @_function "@import"))
((field_expression
  object: (builtin_function (builtin_identifier) @_function (arguments . (string) @import.module))
  member: (_) @import.name)
  (#eq? @_function "@import"))
((variable_declaration "=" . [(builtin_function) (field_expression)] @_source) @import
  (#match? @_source "^@import\\([^()]*\\)[\\w.]*$"))

(call_expression function: [(identifier) @ref.call (field_expression member: (_) @ref.call)])

; Types are ordinary values, which only the naming convention tells apart.
((identifier) @ref.type (#match? @ref.type "^[A-Z].*[a-z]"))
