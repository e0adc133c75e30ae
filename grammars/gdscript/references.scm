((call (identifier) @_loader arguments: (arguments . (string) @import.module))
  (#any-of? @_loader "preload" "load"))
(extends_statement (string) @import.module) @import

[(call . (identifier) @ref.call) (attribute_call . (identifier) @ref.call)]
(extends_statement (type (identifier) @ref.base))
(type (identifier) @ref.type)
