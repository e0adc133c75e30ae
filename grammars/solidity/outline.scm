(comment) @comment

[(contract_declaration name: (_) @name) (library_declaration name: (_) @name)] @def.class
(interface_declaration name: (_) @name) @def.interface
(struct_declaration name: (_) @name) @def.struct
(struct_member name: (_) @name) @def.field
(enum_declaration name: (_) @name) @def.enum
(enum_value) @name @def.variant
[
  (user_defined_type_definition name: (_) @name)
  (event_definition name: (_) @name)
  (error_declaration name: (_) @name)
] @def.type

[(function_definition name: (_) @name) (modifier_definition name: (_) @name)] @def.function
(constructor_definition "constructor" @name) @def.constructor
(fallback_receive_definition ["fallback" "receive"] @name) @def.function

(constant_variable_declaration name: (_) @name value: (_) @value) @def.constant
(state_variable_declaration "constant" name: (_) @name value: (_) @value) @def.constant
(state_variable_declaration name: (_) @name value: (_)? @value) @def.field
