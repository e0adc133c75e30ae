; Shared by JavaScript, TypeScript and TSX.
(import_statement source: (_) @import.module) @import
(import_statement
  (import_clause [(identifier) @import.name (named_imports (import_specifier name: (_) @import.name))])
  source: (_) @import.module)
(export_statement source: (_) @import.module) @import
(export_statement (export_clause (export_specifier name: (_) @import.name)) source: (_) @import.module)
((call_expression function: [(identifier) (import)] @_loader arguments: (arguments . (string) @import.module .))
  (#any-of? @_loader "require" "import"))
((variable_declarator
  name: [
    (identifier)
    (object_pattern [(shorthand_property_identifier_pattern) @import.name (pair_pattern key: (_) @import.name)])
  ]
  value: (call_expression function: (identifier) @_loader arguments: (arguments . (string) @import.module .)))
  @import
  (#eq? @_loader "require"))

(call_expression function: [(identifier) @ref.call (super) @ref.call (member_expression property: (_) @ref.call)])
(new_expression constructor: [(identifier) @ref.call (member_expression property: (_) @ref.call)])
(decorator (identifier) @ref.call)
