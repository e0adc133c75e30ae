; What TypeScript adds to javascript/common.scm.
(ambient_declaration (declaration) @wrap.inner) @wrap

(function_signature name: (_) @name) @def.function
(abstract_class_declaration name: (_) @name) @def.class
(interface_declaration name: (_) @name) @def.interface
(type_alias_declaration name: (_) @name value: (object_type) @body) @def.type
(type_alias_declaration name: (_) @name) @def.type
(enum_declaration name: (_) @name) @def.enum
(enum_body name: (_) @name @def.variant)
(enum_assignment name: (_) @name value: (_) @value) @def.variant

(internal_module name: (_) @name) @def.module
(module name: (_) @name) @def.module
(ambient_declaration "global" @name (statement_block) @body) @def.module

(public_field_definition name: (_) @name value: (_ body: (_) @body)) @def.method
(public_field_definition name: (_) @name value: (_)? @value) @def.field

; Members of a type literal are rows where the literal is the whole of a named type.
(object_type) @local
((method_signature name: (property_identifier) @name) @def.constructor (#eq? @name "constructor") (#set! placement "member"))
((method_signature ["get" "set"] name: (_) @name) @def.property (#set! placement "member"))
((method_signature name: (_) @name) @def.method (#set! placement "member"))
(abstract_method_signature name: (_) @name) @def.method
((property_signature name: (_) @name) @def.field (#set! placement "member"))

; An object that is passed or returned may be cast first. See `@members` in common.scm.
(_ . (object) @members . ["as" "satisfies"])
