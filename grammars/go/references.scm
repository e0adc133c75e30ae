(import_spec path: (_) @import.module) @import

(call_expression function: [(identifier) @ref.call (selector_expression field: (_) @ref.call)])
; The grammar reads `f[T](x)` as a conversion.
(type_conversion_expression
  type: (generic_type type: [(type_identifier) @ref.call (qualified_type name: (_) @ref.call)]))

(field_declaration !name type: [(type_identifier) @ref.base (qualified_type name: (_) @ref.base)])
(interface_type (type_elem [(type_identifier) @ref.base (qualified_type name: (_) @ref.base)]))
(type_identifier) @ref.type
