[(line_comment) (block_comment)] @comment
(attribute_item) @attach

(function_item name: (_) @name) @def.function
(function_signature_item name: (_) @name) @def.function
(struct_item name: (_) @name body: (ordered_field_declaration_list) ";" @body) @def.struct
(struct_item name: (_) @name) @def.struct
(union_item name: (_) @name) @def.struct
(enum_item name: (_) @name) @def.enum
(trait_item name: (_) @name) @def.interface
(mod_item name: (_) @name) @def.module
(type_item name: (_) @name) @def.type
(associated_type name: (_) @name) @def.type
(macro_definition name: (_) @name ["{" "(" "["] @body) @def.macro
(impl_item type: (_) @name) @def.impl

(enum_variant name: (_) @name body: (ordered_field_declaration_list ")" @end)) @def.variant
(enum_variant name: (_) @name) @def.variant
(field_declaration name: (_) @name) @def.field
((const_item name: (_) @name value: (_)? @value) @def.constant (#set! placement "any"))
((static_item name: (_) @name value: (_)? @value) @def.variable (#set! placement "any"))

(reference_type type: (_) @peel.to) @peel
(pointer_type type: (_) @peel.to) @peel
(generic_type type: (_) @peel.to) @peel
(scoped_type_identifier name: (_) @peel.to) @peel
(dynamic_type trait: (_) @peel.to) @peel
(bounded_type . (_) @peel.to) @peel

; A macro call among items often holds items, which the grammar leaves as bare tokens.
([
  (source_file (macro_invocation (token_tree) @injection.content))
  (source_file (expression_statement (macro_invocation (token_tree) @injection.content)))
  (declaration_list (macro_invocation (token_tree) @injection.content))
]
  (#match? @injection.content "\\b(fn|struct|enum|trait|impl|mod|type|const|static|macro_rules)\\b")
  (#set! injection.language "rust")
  (#set! injection.inner)
  (#set! injection.tentative))
