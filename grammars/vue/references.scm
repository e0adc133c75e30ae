((interpolation (raw_text) @injection.content) (#set! injection.language "typescript"))
((directive_attribute
  [(attribute_value) @injection.content (quoted_attribute_value (attribute_value) @injection.content)])
  (#set! injection.language "typescript"))

; A component.
(([(start_tag (tag_name) @injection.content @ref.call) (self_closing_tag (tag_name) @injection.content @ref.call)])
  (#match? @ref.call "^[A-Z]")
  (#set! injection.language "typescript"))
([(start_tag (tag_name) @ref.call) (self_closing_tag (tag_name) @ref.call)] (#match? @ref.call "-"))
