(comment) @comment
(function_definition) @local

; Where there is no body, the signature runs up to `end`.
(function_declaration name: (method_index_expression) @name [body: (_) "end"] @body) @def.method
(function_declaration name: (_) @name [body: (_) "end"] @body) @def.function
(assignment_statement
  (variable_list . name: [(identifier) (dot_index_expression) (bracket_index_expression field: (string))] @name)
  (expression_list . (function_definition [body: (_) "end"] @body) .)) @def.function
(field name: (string) @name value: (function_definition [body: (_) "end"] @body)) @def.function
(field "[" name: (identifier)) @def.none
(field name: (identifier) @name value: (function_definition [body: (_) "end"] @body)) @def.function
((field name: (identifier) @name value: (table_constructor) @body) @def.field (#set! container))

((assignment_statement (expression_list . (_) @_value)) @def.none
  (#match? @_value "^(pcall\\s*\\(\\s*)?require\\b"))
; A `local` of any block but the file's is no row.
(chunk (variable_declaration
  (assignment_statement (variable_list name: (_) @name) (expression_list) @value) @def.variable))
(chunk (variable_declaration (variable_list name: (_) @name)) @def.variable)
(chunk (assignment_statement
  (variable_list name: [(identifier) (dot_index_expression table: (identifier))] @name)
  (expression_list) @value) @def.variable)
(variable_declaration (assignment_statement) @wrap.inner) @wrap

((function_call
  name: (identifier) @_call
  arguments: (arguments . (string) @name . (function_definition) @body)) @def.test
  (#any-of? @_call "describe" "context" "it" "spec" "test" "insulate" "expose" "pending"))

(dot_index_expression table: (_) @peel.owner field: (_) @peel.to) @peel
(method_index_expression table: (_) @peel.owner method: (_) @peel.to) @peel
(bracket_index_expression table: (_) @peel.owner field: (string) @peel.to) @peel
; A computed owner has no name.
(dot_index_expression
  table: [(function_call) (parenthesized_expression) (bracket_index_expression)] @peel)
