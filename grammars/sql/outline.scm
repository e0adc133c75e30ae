[(comment) (marginalia)] @comment

(create_table (object_reference) @name . [(column_definitions) (keyword_as)] @body) @def.struct
(create_table (keyword_table) . (object_reference) @name) @def.struct
(create_table (keyword_exists) . (object_reference) @name) @def.struct
(create_view (object_reference) @name (keyword_as) @body) @def.struct
(create_materialized_view (object_reference) @name (keyword_as) @body) @def.struct
(column_definitions (column_definition name: (_) @name) @def.field)

; A hidden body may be the last of a function, so its semicolon ends the span.
; The signature ends at the body or at the language, whichever comes first.
(_ (statement (create_function
  (object_reference) @name . (function_arguments) (function_language) @body (function_body))) @def.function
  . ";" @end)
(_ (statement (create_function
  (object_reference) @name . (function_arguments) (function_body) @body)) @def.function
  . ";" @end)
(statement (create_function (object_reference) @name . (function_arguments) (function_body) @body)) @def.function
(statement (create_function (object_reference) @name . (function_arguments) (function_language) @body)) @def.function
(create_trigger [(keyword_trigger) (keyword_exists)] . (object_reference) @name (keyword_execute) @body) @def.function

(create_index column: (_) @name) @def.key
(create_type (object_reference) @name (keyword_enum)) @def.enum
(create_type (object_reference) @name (keyword_as) @body (column_definitions)) @def.struct
(create_type (keyword_type) . (object_reference) @name) @def.type
(create_sequence [(keyword_sequence) (keyword_exists)] . (object_reference) @name . (_)? @body) @def.variable
(create_schema [(keyword_schema) (keyword_exists) (keyword_authorization)] . (identifier) @name) @def.module
(create_database [(keyword_database) (keyword_exists)] . (identifier) @name) @def.module

; What a migration changes in a table, with the columns that it adds.
(alter_table (change_ownership)) @def.none
(alter_table (object_reference) @name . (add_column) @body) @def.impl
(alter_table (object_reference) @name) @def.impl
(add_column (column_definition name: (_) @name)) @def.field

(object_reference schema: (_)? @peel.owner name: (_) @peel.to) @peel
