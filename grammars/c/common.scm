; What C and C++ share. `#define` and `#if` never reach the parser.
; A parent is written `_` where its child's type says enough: such a pattern compiles much faster.
(comment) @comment
[(attribute_declaration) (attribute_specifier) (ms_declspec_modifier)] @attach

; A typedef that repeats the tag, or stands in for one, is the type's only row.
((type_definition
  type: (_ name: (_) @_tag body: (_)) @wrap.inner
  . declarator: (_) @_alias .) @def.none @wrap
  (#eq? @_tag @_alias))
((type_definition type: (_ !name body: (_) @body) @_type . declarator: (_) @name @_alias) @def.enum
  (#match? @_type "^enum")
  (#match? @_alias "^\\w+$"))
((type_definition type: (_ !name body: (_) @body) declarator: (_) @name) @def.struct
  (#match? @name "^\\w+$"))
; Its other names, as in `typedef struct {...} POINT, *PPOINT;`
(type_definition "typedef" @def.type type: (_ !name body: (_) @body)
  declarator: (type_identifier) declarator: (pointer_declarator) @name ";" @end)
(type_definition type: (_ body: (_) @body) @wrap.inner declarator: (_) @name) @def.type @wrap
(type_definition declarator: (_) @name) @def.type

(struct_specifier name: (_) @name body: (_)) @def.struct
(union_specifier name: (_) @name body: (_)) @def.struct
(enum_specifier name: (_) @name body: (_)) @def.enum
(enumerator name: (_) @name) @def.variant

; A tagged type stands beside what is declared with it, not inside.
(field_declaration type: (_ body: (_) @body) @wrap.inner declarator: (_) @name) @def.field @wrap
(field_declaration declarator: (_) @name) @def.field

; In a prototype a bracket opens after the name; in a pointer to a function one closes there.
((declaration declarator: (_ !value) @name @def.function @wrap.inner . ";"? @body) @wrap
  (#match? @name "^(?:[^=\\[)]*?[\\w>]|[*&\\s]*\\([\\w:]+\\))\\s*\\(|\\boperator\\b")
  (#not-match? @name "^_*asm_*\\b")
  (#set! placement "outer"))
(declaration type: (_ body: (_) @body) declarator: (_) @name) @def.variable
(declaration type: (_ body: (_)) @wrap.inner declarator: (_ !value) .) @wrap
((declaration declarator: [(_ value: (_) @value) (_ !value)] @name) @def.variable
  (#not-match? @name "^_*asm_*\\b"))

(function_declarator declarator: (_) @peel.to) @peel
(pointer_declarator declarator: (_) @peel.to) @peel
(array_declarator declarator: (_) @peel.to) @peel
(init_declarator declarator: (_) @peel.to) @peel
(parenthesized_declarator (_) @peel.to .) @peel
(attributed_declarator . (_) @peel.to) @peel
(linkage_specification body: [(function_definition) (declaration)] @wrap.inner) @wrap
