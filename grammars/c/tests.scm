; `TEST(Suite, Name) {...}`, after its repair. This comes before the patterns for other functions.
((function_definition declarator: (_ parameters: (_ . (_) @owner . (_) @name)) @_call) @def.test
  (#match? @_call "^\\$\\s*\\("))
