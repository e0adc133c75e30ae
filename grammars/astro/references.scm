([(attribute_js_expr) (permissible_text)] @injection.content (#set! injection.language "typescript"))

; A component.
(([(start_tag (tag_name) @injection.content @ref.call) (self_closing_tag (tag_name) @injection.content @ref.call)])
  (#match? @ref.call "^[A-Z]")
  (#set! injection.language "typescript"))
