; Shared by Vue and Svelte.

; A script is no row, so that its declarations are at the top level, as in a module.
(document (script_element
  (start_tag (attribute (attribute_name) @_key
    [(attribute_value) @injection.language (quoted_attribute_value (attribute_value) @injection.language)]))
  (raw_text) @injection.content)
  (#eq? @_key "lang"))
(document (script_element (raw_text) @injection.content) (#set! injection.language "javascript"))

(style_element (start_tag (tag_name) @name) . (_) @body) @def.section

((style_element
  (start_tag (attribute (attribute_name) @_key
    [(attribute_value) @_language (quoted_attribute_value (attribute_value) @_language)]))
  (raw_text) @injection.content)
  (#eq? @_key "lang")
  (#eq? @_language "scss")
  (#set! injection.language "scss"))
((style_element (start_tag) @_tag (raw_text) @injection.content)
  (#not-match? @_tag "lang=.?(sass|styl)")
  (#set! injection.language "css"))
