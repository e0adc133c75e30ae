[(comment) (multiline_comment)] @comment
(modifiers (attribute) @attach)

(class_declaration declaration_kind: ["class" "actor"] name: (_) @name) @def.class
(class_declaration declaration_kind: "struct" name: (_) @name) @def.struct
(class_declaration declaration_kind: "enum" name: (_) @name) @def.enum
(class_declaration declaration_kind: "extension"
  name: (user_type ((type_identifier) @owner . ".")+ . (type_identifier) @name . (type_arguments)? .)) @def.impl
(class_declaration declaration_kind: "extension" name: (_) @name) @def.impl
(protocol_declaration name: (_) @name) @def.interface
(typealias_declaration "typealias" . (type_identifier) @name) @def.type
(associatedtype_declaration "associatedtype" . (type_identifier) @name) @def.type
(precedence_group_declaration (simple_identifier) @name "{" @body) @def.type
(enum_entry name: (simple_identifier) @name @def.variant . (enum_type_parameters) @end)
(enum_entry name: (simple_identifier) @name @def.variant . "=" . (_) @end)
(enum_entry name: (simple_identifier) @name @def.variant @wrap.inner) @wrap

(function_declaration name: _ @name . [(type_parameters) "("]) @def.function
(protocol_function_declaration name: _ @name . [(type_parameters) "("]) @def.method
(init_declaration "init" @name) @def.constructor
(deinit_declaration "deinit" @name) @def.method
(subscript_declaration "subscript" @name (computed_property) @body) @def.method
(operator_declaration "operator" . _ @name) @def.function
(macro_declaration "macro" . (simple_identifier) @name definition: (_)? @body) @def.macro
((source_file (macro_invocation (simple_identifier) @name (call_suffix (lambda_literal) @body)) @def.macro)
  (#eq? @name "Preview"))

(protocol_property_declaration name: (pattern bound_identifier: (_) @name)) @def.property
(statements (property_declaration) @def.none)
(property_declaration name: (pattern) @name (computed_property) @body) @def.property
((source_file (property_declaration
  (value_binding_pattern) @_keyword name: (pattern) @name "="? @value) @def.constant)
  (#eq? @_keyword "let"))
(source_file (property_declaration name: (pattern) @name "="? @value) @def.variable)
(property_declaration name: (pattern) @name ["=" (willset_didset_block)]? @value) @def.property

((call_expression . (simple_identifier) @_callee (call_suffix
  (value_arguments . (value_argument . (line_string_literal) @name))
  (lambda_literal) @body)) @def.test
  (#match? @_callee "^[fx]?(describe|context|it)$"))

(pattern [(simple_identifier) (pattern)] @peel.to) @peel
(pattern (wildcard_pattern)) @peel
(class_declaration name: (user_type . (type_identifier) @peel.to . (type_arguments)? .) @peel)
