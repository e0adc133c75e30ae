(comment) @comment
(table . [(bare_key) (dotted_key) (quoted_key)] @name . "]" . _ @body) @def.key
(table . [(bare_key) (dotted_key) (quoted_key)] @name) @def.key
(table_array_element . [(bare_key) (dotted_key) (quoted_key)] @name . "]]" . _ @body) @def.key
(table_array_element . [(bare_key) (dotted_key) (quoted_key)] @name) @def.key
(pair . (_) @name . (_) @value) @def.key
