(snippet_statement (snippet_start_expr (snippet_name) @name) . (_) @body) @def.function
