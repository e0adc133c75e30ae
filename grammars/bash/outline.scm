(comment) @comment
[(subshell) (command_substitution) (do_group)] @local

((function_definition name: (word) @name) @def.test
  (#match? @name "^@test_") (#set! name.remove "^@test\\s+."))
(function_definition name: (word) @name) @def.function
(redirected_statement body: (function_definition) @wrap.inner) @wrap

((declaration_command . "readonly" (variable_assignment name: (variable_name) @name value: (_)? @value) @def.constant))
((declaration_command (word) @_options (variable_assignment name: (variable_name) @name value: (_)? @value) @def.constant)
  (#match? @_options "^-\\w*r"))
(declaration_command . ["export" "declare" "typeset"]
  (variable_assignment name: (variable_name) @name value: (_)? @value) @def.variable)
(declaration_command . ["declare" "typeset"] (word) (variable_name) @name @def.variable)
(declaration_command [(variable_assignment) (variable_name)] @wrap.inner) @wrap
; A plain assignment under a condition or in a loop is taken for a change, not a declaration.
(program (variable_assignment name: (variable_name) @name "=" value: (_)? @value) @def.variable)
(program (list . (variable_assignment name: (variable_name) @name "=" value: (_)? @value) @def.variable))
(program (variable_assignments (variable_assignment name: (variable_name) @name "=" value: (_)? @value) @def.variable))
