[(line_comment) (block_comment)] @comment
(modifiers [(annotation) (marker_annotation)] @attach)
(module_declaration [(annotation) (marker_annotation)] @attach)

(module_declaration name: (_) @name) @def.module
(class_declaration name: (_) @name) @def.class
(record_declaration name: (_) @name) @def.class
(interface_declaration name: (_) @name) @def.interface
(annotation_type_declaration name: (_) @name) @def.interface
(enum_declaration name: (_) @name) @def.enum
(enum_constant name: (_) @name arguments: (_)? @value) @def.variant

(constructor_declaration name: (_) @name) @def.constructor
(compact_constructor_declaration name: (_) @name) @def.constructor
(method_declaration name: (_) @name) @def.method
(annotation_type_element_declaration name: (_) @name) @def.method

; Fields are rows in local and anonymous classes too.
((field_declaration
  (modifiers "static" "final")
  declarator: (variable_declarator name: (_) @name value: (_)? @value) @def.constant)
  (#set! placement "any"))
((field_declaration
  (modifiers "final" "static")
  declarator: (variable_declarator name: (_) @name value: (_)? @value) @def.constant)
  (#set! placement "any"))
((field_declaration
  declarator: (variable_declarator name: (_) @name value: (_)? @value) @def.field)
  (#set! placement "any"))
((constant_declaration
  declarator: (variable_declarator name: (_) @name value: (_)? @value) @def.constant)
  (#set! placement "any"))
(record_declaration parameters: (formal_parameters [
  (formal_parameter name: (_) @name)
  (spread_parameter (variable_declarator name: (_) @name))
] @def.field))

; The fields of a source file that has no class around them.
(program (local_variable_declaration
  declarator: (variable_declarator name: (_) @name value: (_)? @value) @def.variable))
(program (local_variable_declaration declarator: (_) @wrap.inner) @wrap)

(field_declaration declarator: (_) @wrap.inner) @wrap
(constant_declaration declarator: (_) @wrap.inner) @wrap
