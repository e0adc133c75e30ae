((normal_command (identifier) @_command (argument_list . (argument) @import.module)) @import
  (#match? @_command "(?i)^(include|add_subdirectory|find_package)$"))

(normal_command (identifier) @ref.call)
