; Sinatra's routes, filters and error handlers.
((_ method: (identifier) @name.method
  arguments: (_ . [(string) (regex)] @name)
  block: (_) @body) @def.function
  (#any-of? @name.method "get" "post" "put" "patch" "delete" "head" "options")
  (#match? @name "^(.[/*]|%r|/)")
  (#match? @def.function "\\A((app|base|r)\\.)?\\w+[ (]"))
((_ . method: (identifier) @name.call
  arguments: (_ . [(string) (regex)] @name)
  block: (_) @body) @def.function
  (#any-of? @name.call "before" "after")
  (#match? @name "^(.[/*]|%r|/)"))
((_ . method: (identifier) @name.call
  arguments: (_ . [(integer) (range) (constant) (scope_resolution)] @name)
  block: (_) @body) @def.function
  (#eq? @name.call "error"))
