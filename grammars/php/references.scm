(namespace_use_declaration) @import
(namespace_use_declaration (namespace_use_clause . (name) @import.module @import.name))
(namespace_use_declaration (namespace_use_clause (qualified_name (name) @import.name) @import.module))
(namespace_use_declaration
  (namespace_name) @import.module
  (namespace_use_group (namespace_use_clause . [(name) @import.name (qualified_name (name) @import.name)])))
; A path stands alone, in brackets, or after `__DIR__ .`.
(_ . ["require" "require_once" "include" "include_once"] . [
  (_ . (string_content) @import.module .)
  (_ (_ . (string_content) @import.module .) .)
  (_ (_ right: (_ . (string_content) @import.module .)))
])

(base_clause [(name) @ref.base (qualified_name (name) @ref.base)])
(class_interface_clause [(name) @ref.base (qualified_name (name) @ref.base)])
(use_declaration [(name) @ref.base (qualified_name (name) @ref.base)])

(function_call_expression function: [(name) @ref.call (qualified_name (name) @ref.call)])
(member_call_expression name: (name) @ref.call)
(nullsafe_member_call_expression name: (name) @ref.call)
(scoped_call_expression name: (name) @ref.call)
(object_creation_expression [(name) @ref.call (qualified_name (name) @ref.call)])
(attribute [(name) @ref.call (qualified_name (name) @ref.call)])

(named_type [(name) @ref.type (qualified_name (name) @ref.type)])
(scoped_call_expression scope: [(name) @ref.type (qualified_name (name) @ref.type)])
(scoped_property_access_expression scope: [(name) @ref.type (qualified_name (name) @ref.type)])
(class_constant_access_expression . [(name) @ref.type (qualified_name (name) @ref.type)])
(_ operator: "instanceof" right: [(name) @ref.type (qualified_name (name) @ref.type)])
