([(raw_text_expr) (raw_text_each) (raw_text_await)] @injection.content (#set! injection.language "typescript"))

; The grammar does not look for expressions in a quoted value.
((quoted_attribute_value (attribute_value) @injection.content)
  (#match? @injection.content "\\{")
  (#set! injection.language "svelte"))

; A component.
(([(start_tag (tag_name) @injection.content @ref.call) (self_closing_tag (tag_name) @injection.content @ref.call)])
  (#match? @ref.call "^[A-Z]")
  (#set! injection.language "typescript"))
