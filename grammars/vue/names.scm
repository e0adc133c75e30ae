; The template sees the names of the scripts. Each expression in it is parsed as TypeScript.
((interpolation (raw_text) @injection.content) (#set! language "typescript") (#set! prefix "(") (#set! suffix ")"))
((directive_attribute (quoted_attribute_value (attribute_value) @injection.content)) @_whole
  (#match? @_whole "^(@|v-on)")
  (#set! language "typescript"))
((directive_attribute [(attribute_value) @injection.content (quoted_attribute_value (attribute_value) @injection.content)]) @_whole
  (#not-match? @_whole "^(#|v-slot|v-for|(@|v-on)[^=]*=[\"'])")
  (#set! language "typescript")
  (#set! prefix "(")
  (#set! suffix ")"))

; Loops and slots declare variables for their element, which is a function so that `var` ends there.
((_ (_ (directive_attribute) @_directive)) @scope.function (#match? @_directive "^(#|v-slot|v-for)"))
((directive_attribute (directive_name) @_name (quoted_attribute_value (attribute_value) @injection.content))
  (#eq? @_name "v-for")
  (#set! language "typescript")
  (#set! blank "^\\s*\\(|(?:,\\s*\\w+\\s*)*\\)(?=\\s+(?:in|of)\\s)")
  (#set! prefix "for(var ")
  (#set! suffix ");"))
((directive_attribute (directive_name) @_name (quoted_attribute_value (attribute_value) @injection.content))
  (#eq? @_name "v-for")
  (#match? @injection.content "^\\s*\\(\\s*(\\w+|\\{[^}]*\\})\\s*,")
  (#set! language "typescript")
  (#set! blank "^\\s*\\(\\s*(?:\\w+|\\{[^}]*\\})\\s*,|\\)(?s:.*)")
  (#set! prefix "var "))
((directive_attribute (quoted_attribute_value (attribute_value) @injection.content)) @_whole
  (#match? @_whole "^(#|v-slot)")
  (#set! language "typescript")
  (#set! prefix "var "))

; `<price-tag>` is `PriceTag`, `v-auto-focus` is `vAutoFocus`, and `:user-id` alone is `userId`.
((tag_name) @expr.name (#match? @expr.name "^[A-Z]|-") (#set! name.case "pascal"))
((directive_name) @expr.name
  (#match? @expr.name "^v-")
  (#not-match? @expr.name "^v-(if|else|else-if|for|show|bind|on|model|slot|text|html|pre|once|memo|cloak)$")
  (#set! name.case "camel"))
((directive_attribute (directive_value) @expr.name) @_whole (#match? @_whole "^(v-bind)?:[\\w-]+$") (#set! name.case "camel"))
((attribute (attribute_name) @_name (quoted_attribute_value (attribute_value) @expr.name)) (#eq? @_name "ref"))
