(comment) @comment
(attribute_list) @attach

(namespace_declaration name: (_) @name) @def.module
; As a heading it also holds what recovery reads apart from it.
((file_scoped_namespace_declaration name: (_) @name ";" @body) @def.module (#set! level "1"))

(class_declaration name: (_) @name) @def.class
(record_declaration "struct" name: (_) @name) @def.struct
(record_declaration name: (_) @name) @def.class
(struct_declaration name: (_) @name) @def.struct
(interface_declaration name: (_) @name) @def.interface
(enum_declaration name: (_) @name) @def.enum
(enum_member_declaration name: (_) @name) @def.variant
(delegate_declaration name: (_) @name) @def.type
(extension_declaration (receiver_parameter type: (_) @name) (extension_body) @body) @def.impl

(constructor_declaration name: (_) @name (constructor_initializer) @body) @def.constructor
(constructor_declaration name: (_) @name) @def.constructor
((destructor_declaration "~" @name name: (_) @name) @def.method (#set! name.remove "\\."))
(method_declaration name: (_) @name) @def.method
(local_function_statement name: (_) @name) @def.function

; No node spans an operator's name, so it is cut out of the whole declaration.
([
  (operator_declaration parameters: (_) @name)
  (conversion_operator_declaration parameters: (_) @name)
] @name @def.method
  (#set! name.remove "^.*?(?=\\boperator\\b)|(?<!operator)(?<!operator )\\s*\\(.*"))

; Accessors are part of the signature if they have no code.
((property_declaration name: (_) @name accessors: (_) @_accessors value: (_)? @value) @def.property
  (#match? @_accessors "^\\{[a-z;\\s]*\\}$"))
(property_declaration name: (_) @name [(accessor_list) (arrow_expression_clause)] @body) @def.property
(property_declaration name: (_) @name) @def.property
(indexer_declaration "this" @name [(accessor_list) (arrow_expression_clause)] @body) @def.property
(event_declaration name: (_) @name accessors: (_)? @body) @def.property

((field_declaration
  (modifier) @_modifier
  (variable_declaration (variable_declarator name: (_) @name ("=" . (_) @value)?) @def.constant))
  (#eq? @_modifier "const"))
(field_declaration
  (variable_declaration (variable_declarator name: (_) @name ("=" . (_) @value)?) @def.field))
(event_field_declaration
  (variable_declaration (variable_declarator name: (_) @name ("=" . (_) @value)?) @def.field))
(variable_declaration (variable_declarator) @wrap.inner) @wrap
(field_declaration (variable_declaration) @wrap.inner) @wrap
(event_field_declaration (variable_declaration) @wrap.inner) @wrap

(receiver_parameter type: (generic_name . (identifier) @peel.to) @peel)
