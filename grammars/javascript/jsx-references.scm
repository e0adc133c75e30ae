([
  (jsx_opening_element name: [(identifier) @ref.call (member_expression property: (_) @ref.call)])
  (jsx_self_closing_element name: [(identifier) @ref.call (member_expression property: (_) @ref.call)])
]
  (#match? @ref.call "^[A-Z]"))
