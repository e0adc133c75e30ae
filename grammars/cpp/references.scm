(import_declaration name: (_) @import.module) @import
(import_declaration header: (_) @import.module) @import
(using_declaration) @import

(call_expression
  function: [
    (qualified_identifier name: (identifier) @ref.call)
    (qualified_identifier name: (qualified_identifier name: (identifier) @ref.call))
    (qualified_identifier name: (qualified_identifier name: (qualified_identifier name: (identifier) @ref.call)))
  ])
(template_function name: (identifier) @ref.call)
(template_method name: (field_identifier) @ref.call)
(new_expression
  type: [
    (type_identifier) @ref.call
    (template_type name: (_) @ref.call)
    (qualified_identifier name: (type_identifier) @ref.call)
  ])

(base_class_clause
  [
    (type_identifier) @ref.base
    (template_type name: (_) @ref.base)
    (qualified_identifier name: [(type_identifier) @ref.base (template_type name: (_) @ref.base)])
    (qualified_identifier
      name: (qualified_identifier name: [(type_identifier) @ref.base (template_type name: (_) @ref.base)]))
  ])
(qualified_identifier scope: (namespace_identifier) @ref.type)
