; Where its fields identify an inner node, its type is left open, which is quicker to compile.

(import_statement name: [(dotted_name) @import.module (aliased_import name: (_) @import.module)]) @import
(import_from_statement module_name: (_) @import.module) @import
(import_from_statement
  module_name: (_) @import.module
  name: [(dotted_name) @import.name (aliased_import name: (_) @import.name)])
(future_import_statement) @import

(call function: [
  (identifier) @ref.call
  (_ attribute: (identifier) @ref.call)
  ; In `f(*g())` the grammar binds the star to `g`, not to the call.
  (list_splat [(identifier) @ref.call (_ attribute: (identifier) @ref.call)])
  (parenthesized_expression [(identifier) @ref.call (_ attribute: (identifier) @ref.call)])
])
(decorator [(identifier) @ref.call (_ attribute: (identifier) @ref.call)])

(class_definition superclasses: (argument_list [
  (identifier) @ref.base
  (_ attribute: (identifier) @ref.base)
  (subscript value: [(identifier) @ref.base (_ attribute: (identifier) @ref.base)])
]))
(type [
  (identifier) @ref.type
  (_ attribute: (identifier) @ref.type)
  (generic_type (identifier) @ref.type)
  (binary_operator [(identifier) @ref.type (binary_operator (identifier) @ref.type)])
  (subscript [(identifier) @ref.type (_ attribute: (identifier) @ref.type)])
])
