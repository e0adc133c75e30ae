(using_directive !name [(identifier) (qualified_name) (generic_name) (alias_qualified_name)] @import.module) @import
(using_directive name: (_) [(identifier) (qualified_name)] @import.module .) @import

(invocation_expression
  function: [
    (identifier) @ref.call
    (generic_name (identifier) @ref.call)
    (_ name: [(identifier) @ref.call (generic_name (identifier) @ref.call)])
  ])
(object_creation_expression
  type: [
    (identifier) @ref.call
    (generic_name (identifier) @ref.call)
    (qualified_name name: [(identifier) @ref.call (generic_name (identifier) @ref.call)])
  ])

(base_list
  [
    (identifier) @ref.base
    (generic_name (identifier) @ref.base)
    (qualified_name name: [(identifier) @ref.base (generic_name (identifier) @ref.base)])
    (primary_constructor_base_type type: [(identifier) @ref.base (generic_name (identifier) @ref.base)])
  ])

(_ type: [(identifier) @ref.type (qualified_name name: (identifier) @ref.type)])
(method_declaration returns: [(identifier) @ref.type (qualified_name name: (identifier) @ref.type)])
(type_argument_list [(identifier) @ref.type (qualified_name name: (identifier) @ref.type)])
(generic_name (identifier) @ref.type)
(attribute name: (identifier) @ref.type)
(explicit_interface_specifier (identifier) @ref.type)
(as_expression right: (identifier) @ref.type)
(is_expression right: (identifier) @ref.type)
