[(line_comment) (bracket_comment)] @comment
[(macro_def) (foreach_loop) (while_loop)] @local

(function_def (function_command (argument_list . (argument) @name)) . (_) @body) @def.function
(macro_def (macro_command (argument_list . (argument) @name)) . (_) @body) @def.macro

; A name that is computed makes no row.
((normal_command (identifier) @_command (argument_list . (argument) @name)) @def.none (#match? @name "\\$|^ENV\\{"))
((normal_command (identifier) @_command (argument_list . (argument) @name)) @def.module
  (#match? @_command "(?i)^project$"))
((normal_command (identifier) @_command (argument_list . (argument) @name)) @def.key
  (#match? @_command "(?i)^add_(executable|library|custom_target)$"))
((normal_command (identifier) @_command (argument_list . (argument) @_key . (argument) @name)) @def.test
  (#match? @_command "(?i)^add_test$")
  (#eq? @_key "NAME")
  (#not-match? @name "\\$"))
((normal_command (identifier) @_command (argument_list . (argument) @name . (argument)? @value)) @def.variable
  (#match? @_command "(?i)^(set|option)$"))
