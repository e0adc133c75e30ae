; A description is in its declaration's span, but not in the signature.
[(comment) (description)] @comment
(_ . (description) @doc) @doc.for

(object_type_definition (name) @name (fields_definition)? @body) @def.struct
(object_type_extension (name) @name (fields_definition)? @body) @def.struct
(input_object_type_definition (name) @name (input_fields_definition)? @body) @def.struct
(input_object_type_extension (name) @name (input_fields_definition)? @body) @def.struct
(interface_type_definition (name) @name (fields_definition)? @body) @def.interface
(interface_type_extension (name) @name (fields_definition)? @body) @def.interface
(enum_type_definition (name) @name (enum_values_definition)? @body) @def.enum
(enum_type_extension (name) @name (enum_values_definition)? @body) @def.enum
(union_type_definition (name) @name) @def.type
(union_type_extension (name) @name) @def.type
(scalar_type_definition (name) @name) @def.type
(scalar_type_extension (name) @name) @def.type
(directive_definition (name) @name) @def.macro
(schema_definition "schema" @name "{" @body) @def.struct
(schema_extension "schema" @name "{"? @body) @def.struct

(field_definition (name) @name (directives)? @body) @def.field
(input_fields_definition (input_value_definition (name) @name (directives)? @body) @def.field)
(root_operation_type_definition (operation_type) @name) @def.field
(enum_value_definition (enum_value) @name (directives)? @body) @def.variant

(operation_definition (name) @name (selection_set) @body) @def.function
(operation_definition (operation_type) @name (selection_set) @body) @def.function
((operation_definition . (selection_set . (_) @body)) @def.function (#set! name "query"))
(fragment_definition (fragment_name) @name (selection_set) @body) @def.function
