[(import_declaration) (export_declaration)] @import
(import_declaration . (identifier) @import.module (identifier) @import.module .)
(import_declaration . (identifier) @import.module . [
  (namespace_wildcard)
  (namespace_selectors)
  (as_renamed_identifier name: (_) @import.name)
])
(import_declaration . (identifier) @import.module (identifier) @import.module . (namespace_wildcard))
(import_declaration . (identifier) @import.module (identifier) @import.module
  . (as_renamed_identifier name: (_) @import.name))
(import_declaration . (identifier) @import.module (identifier) @import.module
  . (namespace_selectors [
    (identifier) @import.name
    (arrow_renamed_identifier name: (_) @import.name)
    (as_renamed_identifier name: (_) @import.name)
    (namespace_wildcard)
  ]))

(call_expression function: [
  (identifier) @ref.call
  (field_expression field: (identifier) @ref.call)
])
(generic_function function: [
  (identifier) @ref.call
  (field_expression field: (identifier) @ref.call)
])
(infix_expression operator: (identifier) @ref.call)
(instance_expression . [
  (type_identifier) @ref.call
  (stable_type_identifier (type_identifier) @ref.call)
  (generic_type type: [(type_identifier) @ref.call (stable_type_identifier (type_identifier) @ref.call)])
])

(extends_clause [
  (type_identifier) @ref.base
  (stable_type_identifier (type_identifier) @ref.base)
  (generic_type type: [(type_identifier) @ref.base (stable_type_identifier (type_identifier) @ref.base)])
])
(type_identifier) @ref.type
((field_expression value: (identifier) @ref.type) (#match? @ref.type "^[A-Z].*[a-z]"))
