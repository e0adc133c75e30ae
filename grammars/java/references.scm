(import_declaration) @import
(import_declaration [(identifier) (scoped_identifier)] @import.module)

(method_invocation name: (_) @ref.call)
(object_creation_expression type: [
  (type_identifier) @ref.call
  (scoped_type_identifier (type_identifier) @ref.call .)
  (generic_type [(type_identifier) @ref.call (scoped_type_identifier (type_identifier) @ref.call .)])
])
(method_reference "::" (identifier) @ref.call)
(method_reference . (identifier) @ref.call "new")

(superclass [
  (type_identifier) @ref.base
  (scoped_type_identifier (type_identifier) @ref.base .)
  (generic_type [(type_identifier) @ref.base (scoped_type_identifier (type_identifier) @ref.base .)])
])
(super_interfaces (type_list [
  (type_identifier) @ref.base
  (scoped_type_identifier (type_identifier) @ref.base .)
  (generic_type [(type_identifier) @ref.base (scoped_type_identifier (type_identifier) @ref.base .)])
]))
(extends_interfaces (type_list [
  (type_identifier) @ref.base
  (scoped_type_identifier (type_identifier) @ref.base .)
  (generic_type [(type_identifier) @ref.base (scoped_type_identifier (type_identifier) @ref.base .)])
]))

; The grammar also takes `var` and the parts of a package's name for types.
((type_identifier) @ref.type (#match? @ref.type "^[^a-z]"))
(annotation name: [(identifier) @ref.type (scoped_identifier name: (_) @ref.type)])
(marker_annotation name: [(identifier) @ref.type (scoped_identifier name: (_) @ref.type)])
(record_pattern . (identifier) @ref.type)
([
  (method_invocation object: (identifier) @ref.type)
  (field_access object: (identifier) @ref.type)
  (method_reference . (identifier) @ref.type)
] (#match? @ref.type "^[A-Z].*[a-z]"))
