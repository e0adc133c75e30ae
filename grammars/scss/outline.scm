[(comment) (js_comment)] @comment

(mixin_statement name: (_) @name (block) @body) @def.function
(function_statement name: (_) @name (block) @body) @def.function
(keyframes_statement (keyframes_name) @name (keyframe_block_list) @body) @def.section

; The repairs spell selectors and at-rules with the letter x, and control rules by their keyword.
((rule_set (selectors) @name (block) @body) @def.section
  (#match? @name "^x")
  (#set! name.remove "\\s*/\\*.*?\\*/|,?\\s//.*"))

(stylesheet (declaration (property_name) @name . (_) @value) @def.variable)
((declaration (property_name) @name . (_) @value) @def.variable (#match? @name "^--"))
