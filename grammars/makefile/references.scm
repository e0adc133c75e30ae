(include_directive (list (word) @import.module)) @import
(prerequisites (word) @ref.call)
