(comment) @comment

(message (message_name) @name (message_body) @body) @def.struct
(enum (enum_name) @name (enum_body) @body) @def.enum
(service (service_name) @name . "{" @body) @def.interface
(extend (full_ident (identifier) @name .) (message_body) @body) @def.impl
(rpc (rpc_name) @name ["{" ";"] @body) @def.method

(oneof (identifier) @name . "{" @body) @def.field
(field (identifier) @name (field_number) . ["[" ";"] @body) @def.field
(map_field (identifier) @name (field_number) . ["[" ";"] @body) @def.field
(oneof_field (identifier) @name "["? @body) @def.field
(enum_field (identifier) @name (int_lit) . ["[" ";"] @body) @def.variant
