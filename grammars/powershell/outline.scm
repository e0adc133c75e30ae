(comment) @comment
[(script_block_expression) (statement_block)] @local

((function_statement (function_name) @name "{" @body) @def.function (#set! name.remove "^\\w+:"))
(class_statement . (simple_name) @name "{" @body) @def.class
(enum_statement (simple_name) @name "{" @body) @def.enum
(enum_member (simple_name) @name) @def.variant
((class_property_definition (variable) @name) @def.field (#set! name.remove "^\\$"))
((class_statement . (simple_name) @_class (class_method_definition (simple_name) @name "{" @body) @def.constructor)
  (#eq? @_class @name))
(class_method_definition (simple_name) @name "{" @body) @def.method

((assignment_expression (left_assignment_expression) @name (assignement_operator) @_sign value: (_) @value)
  @def.variable
  (#eq? @_sign "=")
  (#match? @name "^\\$(\\w+:)?\\w+\\s*$")
  (#set! name.remove "^\\$(\\w+:)?"))

; Pester.
((command
  command_name: (_) @_runner
  command_elements: (_ . (command_argument_sep) . (array_literal_expression) @name (array_literal_expression (_ (script_block_expression))) @body))
  @def.test
  (#match? @_runner "(?i)^(Describe|Context|It)$"))
