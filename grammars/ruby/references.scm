; The patterns for a call say `(_ method: ...)`: with `call`, each takes 20 ms to compile.

((_ . method: (identifier) @_call
  arguments: (_ (_ . (string_content) @import.module .) .)) @import
  (#any-of? @_call "require" "require_relative" "require_dependency" "load" "autoload"))

(superclass [(constant) @ref.base (_ name: (constant) @ref.base)])
((_ . method: (identifier) @_call
  arguments: (_ [(constant) @ref.base (_ name: (constant) @ref.base)]))
  (#any-of? @_call "include" "extend" "prepend"))

(_ method: [(identifier) (constant)] @ref.call)
((_ receiver: [(constant) @ref.call (_ name: (constant) @ref.call)] method: (identifier) @_new)
  (#eq? @_new "new"))
; A bare name that is a whole statement, or that ends in `?` or `!`, is hardly a variable.
(body_statement (identifier) @ref.call . (_))
(body_statement . (identifier) @ref.call .)
((identifier) @ref.call (#match? @ref.call "[?!]$"))

; A constant with a lower-case letter in it names a class or a module.
((constant) @ref.type (#match? @ref.type "[a-z]"))
