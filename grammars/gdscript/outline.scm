(comment) @comment
((annotation (identifier) @_name) @attach
  (#not-any-of? @_name "tool" "export_group" "export_subgroup" "export_category"))

; A file is a class, whose members stay at the top level.
(class_name_statement name: (_) @name) @def.class
(class_definition name: (_) @name) @def.class
(function_definition name: (_) @name) @def.function
(constructor_definition "_init" @name) @def.constructor
(signal_statement name: (_) @name) @def.field
(enum_definition name: (_) @name) @def.enum
(enum_definition !name body: (_ (enumerator left: (_) @name) @def.constant))
(enumerator left: (_) @name) @def.variant
(const_statement name: (_) @name value: (_) @value) @def.constant
(variable_statement name: (_) @name setget: (_) @body) @def.property
(variable_statement name: (_) @name value: (_)? @value) @def.variable
[(export_variable_statement name: (_) @name) (onready_variable_statement name: (_) @name)] @def.variable
(lambda) @local
