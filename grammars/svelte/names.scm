; The markup sees the names of the scripts. Each expression in it is parsed as TypeScript.
([(expression (raw_text_expr) @injection.content) (if_start_expr (raw_text_expr) @injection.content)
  (else_if_expr (raw_text_expr) @injection.content) (html_expr (raw_text_expr) @injection.content)
  (key_start_expr (raw_text_expr) @injection.content) (await_start_expr . (_) . (raw_text_expr) @injection.content)
  (raw_text_each) @injection.content (raw_text_await) @injection.content]
  (#set! language "typescript")
  (#set! prefix "(")
  (#set! suffix ")"))
((attribute_name (raw_text_expr) @injection.content) (#set! language "typescript") (#set! prefix "[") (#set! suffix "]"))
((quoted_attribute_value (attribute_value) @injection.content) (#match? @injection.content "\\{") (#set! language "svelte"))

; Blocks declare variables. Each is a function, so that `var` ends there.
[(each_statement) (await_statement) (if_statement)] @scope.function
(snippet_statement (snippet_start_expr (snippet_name) @bind.function @identifier)) @scope.function
((each_start_expr (raw_text_each) @value (raw_text_expr) @bind.variable)
  (#match? @bind.variable "^\\s*[\\w$]")
  (#set! name.remove "[\\s,(:](?s:.*)")
  (#set! hoisted)
  (#set! via "[Symbol.iterator] __current"))
((each_start_expr (raw_text_each) (raw_text_expr) @injection.content)
  (#match? @injection.content "[,{\\[]")
  (#set! language "typescript")
  (#set! blank "^\\s*[\\w$]+\\s*,|\\((?s:.*)")
  (#set! prefix "var "))
((each_start_expr (raw_text_each) (raw_text_expr) @injection.content)
  (#match? @injection.content "\\(")
  (#set! language "typescript")
  (#set! blank "^[^(]*"))
([(const_expr (raw_text_expr) @injection.content) (then_expr (raw_text_expr) @injection.content)
  (catch_expr (raw_text_expr) @injection.content) (snippet_start_expr (raw_text_expr) @injection.content)
  (await_start_expr (raw_text_await) (raw_text_expr) @injection.content)]
  (#set! language "typescript")
  (#set! prefix "var "))

; Components, and directives that name a function or a variable.
((tag_name) @injection.content (#match? @injection.content "^[A-Z]|\\.") (#set! language "typescript"))
((attribute_name) @injection.content
  (#match? @injection.content "^(use|transition|in|out|animate):")
  (#set! language "typescript")
  (#set! blank "^\\w+:|\\|.*"))
((attribute . (attribute_name) @injection.content .)
  (#match? @injection.content "^(bind|class|style):[\\w$]+$")
  (#set! language "typescript")
  (#set! blank "^\\w+:"))
