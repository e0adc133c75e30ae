(comment) @comment
(pair key: (_) @name value: (_) @value) @def.key
