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

(pattern_list (_) @peel.to) @peel
(tuple_pattern (_) @peel.to) @peel
(list_pattern (_) @peel.to) @peel
(list_splat_pattern (_) @peel.to) @peel
(pattern_list [(attribute) (subscript) (comment)] @peel)
(tuple_pattern [(attribute) (subscript) (comment)] @peel)
(list_pattern [(attribute) (subscript) (comment)] @peel)
(list_splat_pattern [(attribute) (subscript)] @peel)
