((call function: (identifier) @_loader arguments: (_ . (argument value: [(identifier) (string)] @import.module)))
  @import
  (#any-of? @_loader "library" "require" "source"))

(call function: [
  (identifier) @ref.call
  (namespace_operator rhs: (identifier) @ref.call)
  (extract_operator rhs: (identifier) @ref.call)
])
