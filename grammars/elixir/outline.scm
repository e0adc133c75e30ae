; All is a call in this grammar, so keywords are matched by their text.
; The patterns say `(_ target: ...)`, which compiles much faster than `call` does.

(comment) @comment
((_ target: (identifier) @_keyword) @local (#eq? @_keyword "quote"))
((_ operator: "@" operand: (_ target: (identifier) @_attribute (arguments . [(string) (sigil) (boolean)]))) @comment
  (#any-of? @_attribute "doc" "typedoc"))
((_ operator: "@" operand: (_ target: (identifier) @_attribute)) @attach
  (#any-of? @_attribute "spec" "impl" "deprecated" "tag" "decorate"))
((_ operator: "@" operand: (_ target: (identifier) @_attribute (arguments . (keywords)))) @attach
  (#eq? @_attribute "doc"))
((_ (_ (_ operand: (_ target: (identifier) @_attribute (arguments [(string) (sigil)] @doc))))) @doc.for
  (#eq? @_attribute "moduledoc"))

((_ target: (identifier) @_keyword (arguments . [(alias) (dot) (atom)] @name (keywords)? @body) (do_block)? @body) @def.module
  (#eq? @_keyword "defmodule"))
((_ target: (identifier) @_keyword (arguments . (alias) @name) (do_block) @body) @def.interface
  (#eq? @_keyword "defprotocol"))
((_ target: (identifier) @_keyword (arguments (keywords . (pair key: (_) @_key value: (alias) @name))) (do_block)? @body) @def.impl
  (#eq? @_keyword "defimpl") (#match? @_key "^for:"))
((_ target: (identifier) @_keyword (arguments . (alias) @name) (do_block)? @body) @def.impl
  (#eq? @_keyword "defimpl"))

((_ target: (identifier) @_keyword
  (arguments . [
    (identifier) @name
    (_ target: (identifier) @name (arguments) @arity)
    (_ left: [(identifier) @name (_ target: (identifier) @name (arguments) @arity)] operator: "when")
    (_ left: (_ left: (_ target: (identifier) @name (arguments) @arity)) operator: "when")
  ] (keywords)? @body)
  (do_block)? @body) @def.function
  (#any-of? @_keyword "def" "defp" "defn" "defnp" "defdelegate") (#not-eq? @name "unquote") (#set! merge))
((_ target: (identifier) @_keyword
  (arguments . [
    (identifier) @name
    (_ target: (identifier) @name (arguments) @arity)
    (_ left: [(identifier) @name (_ target: (identifier) @name (arguments) @arity)] operator: "when")
  ] (keywords)? @body)
  (do_block)? @body) @def.macro
  (#any-of? @_keyword "defmacro" "defmacrop" "defguard" "defguardp") (#not-eq? @name "unquote") (#set! merge))
; An operator: `def left <~> right`.
((_ target: (identifier) @_keyword
  (arguments . [
    (binary_operator operator: _ @name)
    (_ left: (binary_operator operator: _ @name) operator: "when")
    (unary_operator operator: _ @name)
  ] (keywords)? @body)
  (do_block)? @body) @def.function
  (#any-of? @_keyword "def" "defp" "defmacro" "defmacrop") (#not-eq? @name "when") (#set! merge))

((_ target: (identifier) @name (arguments) @value) @def.struct (#any-of? @name "defstruct" "defexception"))
((_ target: (identifier) @_keyword (arguments [
  (list (atom) @name @def.field)
  (list (keywords (pair key: (_) @name value: (_) @value) @def.field))
  (keywords (pair key: (_) @name value: (_) @value) @def.field)
])) (#any-of? @_keyword "defstruct" "defexception") (#set! name.remove "^:|:$"))
((_ target: (identifier) @_keyword (do_block
  (_ target: (identifier) @_field (arguments . (atom) @name) (do_block)? @body) @def.field))
  (#any-of? @_keyword "schema" "embedded_schema" "embeds_one" "embeds_many")
  (#any-of? @_field "field" "belongs_to" "has_one" "has_many" "many_to_many" "embeds_one" "embeds_many")
  (#set! name.remove "^:"))

((_ operator: "@" operand: (_ target: (identifier) @_attribute
  (arguments (_ left: [(identifier) @name (_ target: (identifier) @name)] right: (_) @value)))) @def.type
  (#any-of? @_attribute "type" "typep" "opaque"))
((_ operator: "@" operand: (_ target: (identifier) @_attribute
  (arguments (_ left: [
    (identifier) @name
    (_ target: (identifier) @name)
    (_ left: (_ target: (identifier) @name))
  ])))) @def.function
  (#any-of? @_attribute "callback" "macrocallback"))
; Any attribute that means nothing to the compiler is a constant.
((_ operator: "@" operand: (_ target: (identifier) @name (arguments) @value)) @def.constant
  (#not-match? @name "^(\\w*doc|spec|typep?|opaque|(macro)?callback|impl|deprecated|decorate|(module|describe)?tag|behaviour|derive|enforce_keys|optional_callbacks|compile|dialyzer|(before|after)_(compile|verify)|on_(load|definition)|external_resource|file|vsn)$"))

((_ target: (identifier) @_keyword (arguments . (string) @name) (do_block)? @body) @def.test
  (#any-of? @_keyword "describe" "test" "property"))
