(comment) @comment
(decorator) @attach

(function_definition name: (identifier) @name) @def.function
(class_definition name: (identifier) @name) @def.class
(function_definition body: (_ . (string) @doc)) @doc.for
(class_definition body: (_ . (string) @doc)) @doc.for

(type_alias_statement
  left: (type [(identifier) @name (generic_type (identifier) @name)])
  right: (_) @value) @def.type

(assignment left: (identifier) @name right: (_)? @value) @def.variable
(assignment left: [(pattern_list) (tuple_pattern) (list_pattern)] @name right: (_) @value) @def.variable
; Each name of `a = b = 1` has the whole statement.
(assignment right: (assignment) @wrap.inner) @wrap

; An attribute or a subscript among the targets declares nothing.
[(pattern_list) (tuple_pattern) (list_pattern) (list_splat_pattern)] @peel
(pattern_list [(identifier) (tuple_pattern) (list_pattern) (list_splat_pattern)] @peel.to) @peel
(tuple_pattern [(identifier) (tuple_pattern) (list_pattern) (list_splat_pattern)] @peel.to) @peel
(list_pattern [(identifier) (tuple_pattern) (list_pattern) (list_splat_pattern)] @peel.to) @peel
(list_splat_pattern (identifier) @peel.to) @peel
