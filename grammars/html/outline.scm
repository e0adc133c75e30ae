(comment) @comment

((element (start_tag (tag_name) @_tag)) @name @def.section
  (#match? @_tag "(?i)^(h[1-6]|title)$")
  (#set! name.remove "^(\\s|<[^<>]*>)+|(\\s|<[^<>]*>|[#¶§](?=\\s*</))++$|<[^<>]*>|[#¶§]\\s*(?=</)"))

; An element that a link, a style or a script can name. One whose id a template computes has no row.
((element [
  (start_tag (attribute (attribute_name) @_key [(attribute_value) @name (quoted_attribute_value (attribute_value) @name)]))
  (self_closing_tag (attribute (attribute_name) @_key (quoted_attribute_value (attribute_value) @name)))
] . (_)? @body) @def.key
  (#eq? @_key "id")
  (#match? @name "^[^\\s{<$]+$"))

((script_element (start_tag) @_tag (raw_text) @injection.content)
  (#not-match? @_tag "type=.?(application/(ld\\+)?json|text/[^j]|importmap)")
  (#set! injection.language "javascript")
  (#set! injection.tentative))
((style_element (start_tag (tag_name) @name) . (raw_text) @body @injection.content) @def.section
  (#set! injection.language "css")
  (#set! injection.tentative))
