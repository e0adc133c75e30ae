[(import_or_export) (part_directive)] @import
(uri (string_literal) @import.module)
(import_specification
  (configurable_uri (uri (string_literal) @import.module))
  (combinator "show" (identifier) @import.name))

((identifier) @ref.call . (selector (argument_part)))
((selector [
  (unconditional_assignable_selector (identifier) @ref.call)
  (conditional_assignable_selector (identifier) @ref.call)
]) . (selector (argument_part)))
((unconditional_assignable_selector (identifier) @ref.call) . [(selector (argument_part)) (argument_part)])
((cascade_selector (identifier) @ref.call) . (argument_part))
(new_expression [(type_identifier) (identifier)] @ref.call . (type_arguments)? . (arguments))
(const_object_expression [(type_identifier) (identifier)] @ref.call . (type_arguments)? . (arguments))
(constructor_invocation (identifier) @ref.call)

([
  (superclass (type_identifier) @ref.base)
  (mixins (type_identifier) @ref.base)
  (interfaces (type_identifier) @ref.base)
  (mixin_application (type_identifier) @ref.base)
  (mixin_declaration (type_identifier) @ref.base)
] (#match? @ref.base "^[^a-z]"))
((type_identifier) @ref.type (#match? @ref.type "^[^a-z]"))
(((identifier) @ref.type . (selector (unconditional_assignable_selector)))
  (#match? @ref.type "^_?[A-Z].*[a-z]"))
