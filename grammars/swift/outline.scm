[(comment) (multiline_comment)] @comment
(modifiers (attribute) @attach)

(_ declaration_kind: ["class" "actor"] name: (_) @name) @def.class
(_ declaration_kind: "struct" name: (_) @name) @def.struct
(_ declaration_kind: "enum" name: (_) @name) @def.enum
(_ declaration_kind: "extension"
  name: (user_type ((type_identifier) @owner . ".")+ . (type_identifier) @name . (type_arguments)? .)) @def.impl
(_ declaration_kind: "extension" name: (_) @name) @def.impl
(protocol_declaration name: (_) @name) @def.interface
(typealias_declaration "typealias" . (type_identifier) @name) @def.type
(associatedtype_declaration "associatedtype" . (type_identifier) @name) @def.type
(precedence_group_declaration (simple_identifier) @name "{" @body) @def.type
(enum_entry name: (simple_identifier) @name @def.variant . (enum_type_parameters) @end)
(enum_entry name: (simple_identifier) @name @def.variant . "=" . (_) @end)
(enum_entry name: (simple_identifier) @name @def.variant @wrap.inner) @wrap

(_ "func" . name: _ @name) @def.function
(init_declaration "init" @name) @def.constructor
(deinit_declaration "deinit" @name) @def.method
(_ "subscript" @name (computed_property) @body) @def.method
(operator_declaration "operator" . _ @name) @def.function
(_ "macro" . (simple_identifier) @name definition: (_)? @body) @def.macro
((source_file (macro_invocation (simple_identifier) @name (call_suffix (lambda_literal) @body)) @def.macro)
  (#eq? @name "Preview"))

(protocol_property_declaration name: (pattern bound_identifier: (_) @name)) @def.property
(statements (property_declaration) @def.none)
(_ (value_binding_pattern) name: (pattern) @name (computed_property) @body) @def.property
((source_file (_
  (value_binding_pattern) @_keyword name: (pattern) @name "="? @value) @def.constant)
  (#eq? @_keyword "let"))
(source_file (_ (value_binding_pattern) name: (pattern) @name "="? @value) @def.variable)
(_ (value_binding_pattern) name: (pattern) @name ["=" (willset_didset_block)]? @value) @def.property

((call_expression . (simple_identifier) @_callee (_
  (_ . "(" . (_ . (line_string_literal) @name))
  (lambda_literal) @body)) @def.test
  (#match? @_callee "^[fx]?(describe|context|it)$"))

(pattern [(simple_identifier) (pattern)] @peel.to) @peel
(pattern (wildcard_pattern)) @peel
(class_declaration name: (user_type . (type_identifier) @peel.to . (type_arguments)? .) @peel)
