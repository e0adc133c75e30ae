(use_statement (_) @import.module) @import
(forward_statement (_) @import.module) @import
(import_statement . (_) @import.module) @import
(include_statement (identifier) @ref.call)
