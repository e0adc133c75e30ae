; What a macro defines is named after its argument, which the repairs pick: `SYSCALL(close) {...}`.
((_ declarator: (parenthesized_declarator (identifier) @name) body: (_)) @def.test @_head
  (#match? @_head "^(static )?(\\w+_)?(TEST(_\\w+)?|Test) ?\\("))
((_ declarator: (parenthesized_declarator (identifier) @name) body: (_)) @def.function @_head
  (#match? @_head "^(static )?\\w*[A-Z]{2}")
  (#set! placement "outer"))
((expression_statement (_ function: (_) @_macro arguments: (_ . (identifier) @name))) @def.variable
  (#match? @_macro "^(DEFINE_|DECLARE_(PER_CPU|BITMAP|RWSEM|WAIT|COMPLETION)|LIST_HEAD$)"))
((field_declaration type: (macro_type_specifier name: (_) @_macro type: (_) @name) !declarator) @def.field
  (#match? @_macro "^DECLARE_"))

; An old definition without a return type.
((function_definition type: (_) @name declarator: (parenthesized_declarator (identifier))) @def.function
  (#set! placement "outer"))

; A loop macro with its statement looks like a nested function.
(function_definition type: [(primitive_type) (sized_type_specifier)] declarator: (_) @name) @def.function
((function_definition declarator: (_) @name) @def.function (#set! placement "outer"))
