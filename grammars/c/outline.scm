(comment) @comment

(preproc_def name: (_) @name value: (_)? @value @end) @def.macro
(preproc_function_def name: (_) @name value: (_)? @value @end) @def.macro

(function_definition declarator: (_) @name) @def.function

(struct_specifier name: (_) @name body: (_)) @def.struct
(union_specifier name: (_) @name body: (_)) @def.struct
(enum_specifier name: (_) @name body: (_)) @def.enum
(enumerator name: (_) @name) @def.variant
(type_definition declarator: (_) @name) @def.type
(field_declaration declarator: (_) @name) @def.field
(translation_unit (declaration declarator: [(function_declarator) (pointer_declarator (function_declarator))] @name) @def.function)
(declaration_list (declaration declarator: [(function_declarator) (pointer_declarator (function_declarator))] @name) @def.function)
(translation_unit (declaration declarator: (_) @name) @def.variable)
(declaration_list (declaration declarator: (_) @name) @def.variable)

(function_declarator declarator: (_) @peel.to) @peel
(pointer_declarator declarator: (_) @peel.to) @peel
(array_declarator declarator: (_) @peel.to) @peel
(init_declarator declarator: (_) @peel.to) @peel
(parenthesized_declarator (_) @peel.to .) @peel
(attributed_declarator . (_) @peel.to) @peel
