(comment) @comment
[(function_definition) (arguments) (for_statement) (while_statement)] @local

(binary_operator
  lhs: [(identifier) (string)] @name
  ["<-" "<<-" "="]
  rhs: (function_definition body: (_) @body)) @def.function
(binary_operator
  lhs: (extract_operator lhs: (_) @owner rhs: (_) @name)
  ["<-" "<<-" "="]
  rhs: (function_definition body: (_) @body)) @def.function
((binary_operator lhs: (identifier) @name ["<-" "="] rhs: (call function: (_) @_maker arguments: (_) @body))
  @def.class
  (#match? @_maker "\\b(R6Class|setRefClass|setClass|ggproto|new_class)$"))
(binary_operator lhs: (identifier) @name ["<-" "="] rhs: (_) @value) @def.variable

; The methods of such a class, or of a list.
((call
  function: (identifier) @_list
  arguments: (_ (argument name: (_) @name value: (function_definition body: (_) @body)) @def.function))
  (#any-of? @_list "list" "ggproto"))

; S4 declares by name.
((program (call function: (identifier) @_call arguments: (_ . (argument value: (string) @name))) @def.class)
  (#eq? @_call "setClass"))
((call
  function: (identifier) @_call
  arguments: (_ . (argument value: (string) @name) (argument value: (function_definition body: (_) @body))))
  @def.function
  (#any-of? @_call "setGeneric" "setMethod"))

((call
  function: (identifier) @_call
  arguments: (_ . (argument value: (string) @name) (argument value: (braced_expression) @body)))
  @def.test
  (#any-of? @_call "test_that" "describe" "it"))
