; What a macro defines is named after its argument, which the repairs pick: `SYSCALL(close) {...}`.
((function_definition type: (type_identifier) @_macro declarator: (parenthesized_declarator (identifier) @name))
  @def.test
  (#match? @_macro "(^|_)TEST(_|$)|^Test$"))
((function_definition type: (type_identifier) @_macro declarator: (parenthesized_declarator (identifier) @name))
  @def.function
  (#match? @_macro "[A-Z]{2}")
  (#set! scope "outer"))
; An old definition without a return type.
((function_definition type: (type_identifier) @name declarator: (parenthesized_declarator (identifier)))
  @def.function
  (#set! scope "outer"))
; A loop macro and its statement look like a nested function.
((function_definition type: [(type_identifier) (macro_type_specifier)] declarator: (_) @name)
  @def.function
  (#set! scope "outer"))
