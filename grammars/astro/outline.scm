; Scripts are no rows, so that their declarations are at the top level, as in a module.
((frontmatter_js_block) @injection.content (#set! injection.language "typescript"))
((script_element (start_tag) @_tag (raw_text) @injection.content)
  (#not-match? @_tag "type=.?(application/(ld\\+)?json|importmap)")
  (#set! injection.language "typescript"))
((style_element (start_tag (tag_name) @name) . (raw_text) @body @injection.content) @def.section
  (#set! injection.language "scss"))
