((function_call name: (identifier) @_call arguments: (arguments . (string content: (_) @import.module))) @import
  (#any-of? @_call "require" "dofile"))
((function_call name: (identifier) @_call
  arguments: (arguments . (identifier) @_function . (string content: (_) @import.module))) @import
  (#eq? @_call "pcall") (#eq? @_function "require"))
((variable_declaration (assignment_statement (expression_list . (_) @_value .))) @import
  (#match? @_value "^require\\b[^\\n(]*(\\([^()]*\\))?[.\\w]*$"))

(function_call name: [
  (identifier) @ref.call
  (dot_index_expression field: (_) @ref.call)
  (method_index_expression method: (_) @ref.call)
])
