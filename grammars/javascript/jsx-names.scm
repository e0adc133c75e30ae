; A tag in lower case is the browser's, and an attribute is a member of a component's properties.
([(jsx_opening_element name: (identifier) @expr.label) (jsx_self_closing_element name: (identifier) @expr.label)
  (jsx_closing_element name: (identifier) @expr.label)]
  (#match? @expr.label "^[a-z]"))
([(jsx_opening_element name: (_) @_tag attribute: (jsx_attribute . (property_identifier) @expr.label))
  (jsx_self_closing_element name: (_) @_tag attribute: (jsx_attribute . (property_identifier) @expr.label))]
  (#match? @_tag "^[a-z][^.]*$"))
([(jsx_opening_element name: (_) @of attribute: (jsx_attribute . (property_identifier) @expr.member))
  (jsx_self_closing_element name: (_) @of attribute: (jsx_attribute . (property_identifier) @expr.member))]
  (#set! argument))
