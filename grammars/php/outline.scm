(comment) @comment
(attribute_group) @attach
[(anonymous_function) (arrow_function)] @local

(namespace_definition name: (_) @name body: (_)) @def.module
; `namespace A;` holds all that follows, up to the next one.
((namespace_definition name: (_) @name ";" @body) @def.module (#set! level "1"))
(class_declaration name: (_) @name) @def.class
(trait_declaration name: (_) @name) @def.class
(interface_declaration name: (_) @name) @def.interface
(enum_declaration name: (_) @name) @def.enum
(enum_case name: (_) @name) @def.variant

(function_definition name: (_) @name) @def.function
((method_declaration name: (_) @name) @def.constructor (#match? @name "(?i)^__construct$"))
(method_declaration name: (_) @name) @def.method

; The members of an anonymous class are rows inside a function too.
((const_element . (name) @name . (_) @value) @def.constant (#set! placement "any"))
(const_declaration (const_element) @wrap.inner) @wrap
(property_declaration
  (property_element name: (variable_name (name) @name)) (property_hook_list) @body) @def.property
((property_element name: (variable_name (name) @name) default_value: (_)? @value) @def.field
  (#set! placement "any"))
(property_declaration (property_element) @wrap.inner) @wrap
((property_promotion_parameter
  name: [(variable_name (name) @name) (by_ref (variable_name (name) @name))]
  default_value: (_)? @value) @def.field
  (#set! placement "any"))

((function_call_expression
  function: [(name) (qualified_name)] @_function
  arguments: (arguments
    . (argument [(string . (string_content) @name .) (encapsed_string . (string_content) @name .)])
    . (argument) @value)) @def.constant
  (#match? @_function "(?i)^\\W?define$") (#set! placement "any"))

((expression_statement (assignment_expression
  left: (variable_name (name) @name)
  right: [(anonymous_function body: (_) @body) (arrow_function body: (_) @body)])) @def.function
  (#set! placement "outer"))

((function_call_expression
  function: (name) @_function
  arguments: (arguments
    . (argument [(string) (encapsed_string)] @name)
    . (argument [(anonymous_function) (arrow_function)] @body))) @def.test
  (#any-of? @_function "describe" "it" "test"))
