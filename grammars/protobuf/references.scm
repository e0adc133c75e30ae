(import path: (_) @import.module) @import
(message_or_enum_type (identifier) @ref.type .)
(extend (full_ident (identifier) @ref.base .))
