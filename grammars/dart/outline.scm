[(comment) (documentation_comment)] @comment
(annotation) @attach

(class_definition name: (_) @name) @def.class
(class_definition (mixin_application_class . (identifier) @name)) @def.class
(extension_type_declaration name: (_) @name) @def.class
(mixin_declaration (identifier) @name (class_body) @body) @def.interface
(enum_declaration name: (_) @name) @def.enum
(enum_constant name: (_) @name (argument_part)? @value) @def.variant
(extension_declaration name: (_) @name) @def.impl
(extension_declaration "on" . (type_identifier) @name) @def.impl
(type_alias "typedef" . (type_identifier) @name . (type_parameters)? . "=") @def.type
(type_alias (type_identifier) @name . (type_parameters)? . (formal_parameter_list)) @def.type

; A signature and its body are siblings.
((method_signature [
  (constructor_signature (identifier) @name . (formal_parameter_list))
  (factory_constructor_signature (identifier) @name . (formal_parameter_list))
] (initializers) @body) @def.constructor . (comment)* . (function_body) @end)
((method_signature [
  (constructor_signature (identifier) @name . (formal_parameter_list))
  (factory_constructor_signature (identifier) @name . (formal_parameter_list))
]) @def.constructor . (comment)* . (function_body) @body @end)
((method_signature [(getter_signature name: (_) @name) (setter_signature name: (_) @name)]) @def.property
  . (comment)* . (function_body) @body @end)
((method_signature [(function_signature name: (_) @name) (operator_signature _ @name . (formal_parameter_list))]) @def.method
  . (comment)* . (function_body) @body @end)
(program [(getter_signature name: (_) @name) (setter_signature name: (_) @name)] @def.property
  . (comment)* . [(function_body) ";"] @body @end)
(program (function_signature name: (_) @name) @def.function
  . (comment)* . [(function_body) ";"] @body @end)
(lambda_expression parameters: (function_signature name: (_) @name)) @def.function

(declaration [
  (constructor_signature (identifier) @name . (formal_parameter_list))
  (constant_constructor_signature (identifier) @name . (formal_parameter_list))
  (factory_constructor_signature (identifier) @name . (formal_parameter_list))
  (redirecting_factory_constructor_signature (identifier) @name . (formal_parameter_list))
] [(initializers) (redirection)]? @body) @def.constructor
(declaration [(getter_signature name: (_) @name) (setter_signature name: (_) @name)]) @def.property
(declaration [(function_signature name: (_) @name) (operator_signature _ @name . (formal_parameter_list))]) @def.method

((const_builtin) . [(type_identifier) (type_arguments) (nullable_type) (function_type) (record_type) "."]*
  . (static_final_declaration_list (static_final_declaration . (identifier) @name . (_) @value) @def.constant))
(static_final_declaration . (identifier) @name . (_) @value) @def.variable
(initialized_identifier_list (initialized_identifier . (identifier) @name . (_)? @value) @def.variable)
(identifier_list (identifier) @name @def.variable)
(representation_declaration name: (_) @name @def.field)
(representation_declaration type: (_) @lead)
(program [
  (static_final_declaration_list (static_final_declaration) @wrap.inner)
  (initialized_identifier_list (initialized_identifier) @wrap.inner)
  (identifier_list (identifier) @wrap.inner)
] @wrap)
(program [
  (const_builtin) (final_builtin) (inferred_type) (type_identifier) (type_arguments) (nullable_type)
  (function_type) (record_type) (void_type) "late" "external" "."
] @lead)
(declaration [
  (static_final_declaration_list (static_final_declaration) @wrap.inner)
  (initialized_identifier_list (initialized_identifier) @wrap.inner)
  (identifier_list (identifier) @wrap.inner)
]) @wrap

; A long title is often several adjacent strings.
((expression_statement . (identifier) @_callee . (selector (argument_part (arguments
  . (argument . (string_literal) @name) . [(argument) (named_argument)] @body)))) @def.test
  (#match? @_callee "^(group|test\\w*|\\w+Test)$")
  (#match? @name "['\"]\\s*\\n\\s*r?['\"]")
  (#set! name.remove "^r?['\"]|['\"] r?['\"]|['\"]$"))
((expression_statement . (identifier) @_callee . (selector (argument_part (arguments
  . (argument . (string_literal) @name) . [(argument) (named_argument)] @body)))) @def.test
  (#match? @_callee "^(group|test\\w*|\\w+Test)$"))
