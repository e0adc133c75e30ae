; Of `"$DIR/lib.sh"`, only the fixed end is known.
((command name: (command_name) @_command . argument: [
  (word) @import.module
  (raw_string) @import.module
  (string (string_content) @import.module .)
  (concatenation (word) @import.module .)
]) (#any-of? @_command "source" "." "load"))

((command_name (word) @ref.call) (#match? @ref.call "^\\w[^/]*$"))
((command name: (command_name) @_command . argument: (word) @ref.call)
  (#any-of? @_command "trap" "run" "time") (#match? @ref.call "^\\w[^/]*$"))
