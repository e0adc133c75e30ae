((atx_heading
  [(atx_h1_marker) (atx_h2_marker) (atx_h3_marker) (atx_h4_marker) (atx_h5_marker) (atx_h6_marker)] @level
  heading_content: (_) @name @end) @def.section
  (#set! name.remove "(^|\\s)\\s*#+$"))

((setext_heading heading_content: (paragraph (inline) @name) (setext_h1_underline) @body) @def.section
  (#set! level "1"))
((setext_heading heading_content: (paragraph (inline) @name) (setext_h2_underline) @body) @def.section
  (#set! level "2"))
