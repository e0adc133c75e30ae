(use_declaration) @import
(extern_crate_declaration name: (_) @import.module) @import
(use_declaration argument: [
  (identifier) @import.module
  (scoped_identifier path: (_) @import.module name: (_) @import.name)
  (use_as_clause path: (scoped_identifier path: (_) @import.module name: (_) @import.name))
  (use_wildcard (_) @import.module)
])
(scoped_use_list path: (_) @import.module list: (use_list [
  (identifier) @import.name
  (scoped_identifier name: (_) @import.name)
  (use_as_clause path: (identifier) @import.name)
]))
(mod_item name: (_) @import.module !body)

(call_expression function: [
  (identifier) @ref.call
  (scoped_identifier name: (_) @ref.call)
  (field_expression field: (_) @ref.call)
])
(generic_function function: [
  (identifier) @ref.call
  (scoped_identifier name: (_) @ref.call)
  (field_expression field: (_) @ref.call)
])
(macro_invocation macro: [(identifier) @ref.call (scoped_identifier name: (_) @ref.call)])
(token_tree (identifier) @ref.call . (token_tree . "("))

(impl_item trait: [
  (type_identifier) @ref.base
  (scoped_type_identifier name: (_) @ref.base)
  (generic_type type: [(type_identifier) @ref.base (scoped_type_identifier name: (_) @ref.base)])
])
(trait_item bounds: (trait_bounds (type_identifier) @ref.base))
(type_identifier) @ref.type
((call_expression function: (scoped_identifier path: (identifier) @ref.type))
  (#match? @ref.type "^[A-Z]"))
