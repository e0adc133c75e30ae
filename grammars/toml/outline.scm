(comment) @comment

; A table is a heading, so that it keeps its keys when they are parsed apart from it.
((table . (_) @name . "]" @end) @def.key (#set! level "1"))
((table_array_element . (_) @name . "]]" @end) @def.key (#set! level "1"))
(pair . (_) @name . (_) @value) @def.key
