((command command_name: (_) @_loader command_elements: (_ (generic_token) @import.module .)) @import
  (#match? @_loader "(?i)^(Import-Module|using)$"))

(command command_name: (command_name) @ref.call)
(invokation_expression (member_name (simple_name) @ref.call))
(class_statement (simple_name) (simple_name) @ref.base)
(type_identifier) @ref.type
