((_ target: (identifier) @_keyword (arguments . (alias) @import.module)) @import
  (#any-of? @_keyword "alias" "import" "require" "use"))
((_ target: (identifier) @_keyword
  (arguments . (dot left: (alias) @import.module right: (tuple (alias) @import.name)))) @import
  (#any-of? @_keyword "alias" "import" "require"))

((unary_operator operand: (_ target: (identifier) @_attribute (arguments (alias) @ref.base)))
  (#eq? @_attribute "behaviour"))
((_ target: (identifier) @_keyword (arguments . (alias) @ref.base)) (#eq? @_keyword "defimpl"))

(_ target: (dot right: (identifier) @ref.call) (arguments))
(_ target: (dot left: [(alias) (atom)] right: (identifier) @ref.call))
; Attributes and the heads of specs are calls to the grammar, and so are the words that serve as keywords.
((_ !operator (_ target: (identifier) @ref.call))
  (#not-match? @ref.call "^(def(p|module|macrop?|guardp?|impl|protocol|struct|exception|delegate)?|alias|import|require|use|if|unless|case|cond|with|for|try|receive|quote|unquote)$"))
((_ operator: _ @_operator . (_ target: (identifier) @ref.call)) (#not-match? @_operator "^(@|::)$"))
((_ left: (_ target: (identifier) @ref.call) operator: _ @_operator) (#not-eq? @_operator "::"))
(binary_operator operator: "|>" right: (identifier) @ref.call)
(unary_operator operator: "&" operand: (_ left: (identifier) @ref.call operator: "/"))

(struct (alias) @ref.type)
(dot left: (alias) @ref.type right: (identifier))
