; What C and C++ share. `#define` and `#if` never reach the parser.
(comment) @comment
[(attribute_declaration) (attribute_specifier) (ms_declspec_modifier)] @attach

(function_definition declarator: (_) @name) @def.function

; A typedef that repeats the tag, or stands in for one, is the type's only row.
((type_definition type: (_ name: (_) @_tag body: (_)) . declarator: (type_identifier) @_alias .)
  @def.none
  (#eq? @_tag @_alias))
(type_definition
  type: [(struct_specifier !name body: (_) @body) (union_specifier !name body: (_) @body)]
  declarator: (type_identifier) @name) @def.struct
(type_definition
  type: (enum_specifier !name body: (_) @body) declarator: (type_identifier) @name) @def.enum
(type_definition type: (_ body: (_) @body) declarator: (_) @name) @def.type
(type_definition declarator: (_) @name) @def.type
(type_definition type: (_ name: (_) body: (_)) @wrap.inner) @wrap

(struct_specifier name: (_) @name body: (_)) @def.struct
(union_specifier name: (_) @name body: (_)) @def.struct
(enum_specifier name: (_) @name body: (_)) @def.enum
(enumerator name: (_) @name) @def.variant

(field_declaration type: (_ body: (_) @body) declarator: (_) @name) @def.field
(field_declaration declarator: (_) @name) @def.field

; In a prototype a bracket follows the name; in a pointer to a function one closes after it.
((declaration declarator: [(function_declarator) (pointer_declarator)] @name @def.function @wrap.inner)
  @wrap
  (#match? @name "^(?:[^=\\[)]*?\\w|[*\\s]*\\(\\w+\\))\\s*\\(")
  (#set! scope "outer"))
(declaration type: (_ body: (_) @body) declarator: (_) @name) @def.variable
(declaration
  declarator: [
    (init_declarator value: (_) @value)
    (identifier)
    (pointer_declarator)
    (array_declarator)
    (function_declarator)
    (parenthesized_declarator)
    (attributed_declarator)
  ] @name) @def.variable

(function_declarator declarator: (_) @peel.to) @peel
(pointer_declarator declarator: (_) @peel.to) @peel
(array_declarator declarator: (_) @peel.to) @peel
(init_declarator declarator: (_) @peel.to) @peel
(parenthesized_declarator (_) @peel.to .) @peel
(attributed_declarator . (_) @peel.to) @peel
(linkage_specification body: [(function_definition) (declaration)] @wrap.inner) @wrap
