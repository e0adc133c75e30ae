[(line_comment) (block_comment)] @comment
(modifiers (annotation) @attach)

(class_declaration "interface" name: (_) @name (class_body)? @body) @def.interface
(class_declaration (modifiers (class_modifier "enum")) name: (_) @name
  [(enum_class_body) (class_body)]? @body) @def.enum
; A specification passes its tests to its superclass.
(class_declaration name: (_) @name
  (delegation_specifiers (delegation_specifier (constructor_invocation
    (value_arguments . (value_argument . (lambda_literal)) .) @body)))) @def.class
(class_declaration name: (_) @name [(class_body) (enum_class_body)]? @body) @def.class
(object_declaration name: (_) @name (class_body)? @body) @def.class
(companion_object name: (_) @name (class_body)? @body) @def.class
((companion_object "object" @name (class_body)? @body) @def.class (#set! name "Companion"))
(type_alias type: (_) @name) @def.type
(enum_entry (identifier) @name (class_body) @body) @def.variant
(enum_entry (identifier) @name (value_arguments)? @value) @def.variant

(secondary_constructor "constructor" @name (constructor_delegation_call) @body) @def.constructor
(secondary_constructor "constructor" @name (block)? @body) @def.constructor
(anonymous_initializer "init" @name (block) @body) @def.constructor
(source_file (function_declaration
  [(user_type) (nullable_type)] @owner name: (_) @name (function_body)? @body) @def.function)
(class_body (function_declaration name: (_) @name (function_body)? @body) @def.method)
(function_declaration name: (_) @name (function_body)? @body) @def.function

((property_declaration (modifiers (property_modifier))
  (variable_declaration . (identifier) @name) "=" . (_) @value) @def.constant
  (#set! placement "any"))
(source_file (property_declaration
  [(user_type) (nullable_type)] @owner (variable_declaration . (identifier) @name)
  . (_)? @body) @def.property)
(source_file (property_declaration
  (variable_declaration . (identifier) @name) . (_)? @value) @def.variable)
(source_file (property_declaration
  (multi_variable_declaration (variable_declaration . (identifier) @name)) . (_) @value) @def.variable)
(class_body (property_declaration
  (variable_declaration . (identifier) @name) . (_)? @value) @def.property)
(enum_class_body (property_declaration
  (variable_declaration . (identifier) @name) . (_)? @value) @def.property)
(class_parameter ["val" "var"] . (identifier) @name) @def.property

((call_expression
  (call_expression . (identifier) @_callee (value_arguments . (value_argument . (string_literal) @name)))
  (annotated_lambda) @body) @def.test
  (#match? @_callee "^[fx]?(describe|context|it|test|should|expect|feature|scenario|[gG]iven|When|`when`|[tT]hen|[aA]nd)$"))
(call_expression . (string_literal) @name . (annotated_lambda) @body) @def.test
((infix_expression . (string_literal) @name . (identifier) @_verb . (lambda_literal) @body) @def.test
  (#any-of? @_verb "should" "When"))
(binary_expression left: (string_literal) @name operator: "-" right: (lambda_literal) @body) @def.test

(nullable_type (user_type) @peel.to) @peel
(user_type (identifier) @peel.to .) @peel
(user_type (identifier) @peel.to . (type_arguments) .) @peel
