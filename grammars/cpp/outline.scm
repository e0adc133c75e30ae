[(lambda_expression) (requires_expression)] @local
; `export { ... }`, after its repair.
((labeled_statement label: (_) @_label (compound_statement) @members) (#eq? @_label "_"))

(namespace_definition name: (_) @name) @def.module
(class_specifier name: (_) @name body: (_)) @def.class
(alias_declaration name: (_) @name) @def.type
(concept_definition name: (_) @name (_) @value .) @def.interface

; `TEST_CASE("title") {...}`, which a repair has made an `if`.
((if_statement condition: (_ value: [(_ left: (_) @name) (_ !left) @name]) @_title consequence: (_) @body)
  @def.test
  (#match? @_title "^\\(\\s*\"([^\"\\\\]|\\\\.)*\"\\s*[,)]"))

; Without a return type, a function is a constructor or the call of a macro.
; What a macro defines is named after its first argument: `BOOST_AUTO_TEST_CASE(name) {...}`.
((function_definition !type declarator: (_ parameters: (_ . (_) @name)) @_call) @def.test
  (#match? @_call "^(\\w+_)?TEST(_[A-Z_]+)?\\s*\\(\\s*\\w+\\s*[,)]"))
((function_definition !type declarator: (_ parameters: (_ . (_) @name)) @_call) @def.function
  (#match? @_call "^([A-Z]{6,}|[A-Z][A-Z0-9]*_[A-Z0-9_]+)\\s*\\(\\s*\\w+\\s*[,)]")
  (#set! placement "outer"))
((declaration !type) @def.none (#match? @def.none "^[A-Z][A-Z0-9]*_[A-Z0-9_]+\\s*\\("))
((declaration !type declarator: (_) @def.none) (#match? @def.none "^[A-Z][A-Z0-9]*_[A-Z0-9_]+\\s*\\("))
((function_definition !type declarator: (_) @name (field_initializer_list)? @body) @def.constructor
  (#match? @name "^(?![^(]*(~|\\boperator\\b))")
  (#set! placement "outer"))
((declaration !type declarator: (_) @name) @def.constructor
  (#match? @name "^(?!operator\\b)\\w")
  (#set! placement "member"))

; The node of a conversion holds its parameters too.
((declaration declarator: (_) @name) @def.method
  (#match? @name "^operator\\s+(?!new\\b|delete\\b)[\\w:]")
  (#set! name.remove "\\s*\\(\\s*(void)?\\s*\\).*"))
((function_definition declarator: (_) @name) @def.method
  (#match? @name "^[^(]*::|^operator\\s+(?!new\\b|delete\\b)[\\w:]")
  (#set! name.remove "(?<!operator)(?<!operator )\\s*\\(\\s*(void)?\\s*\\).*")
  (#set! placement "outer"))
((function_definition declarator: (_) @name) @def.function (#set! placement "outer"))

((field_declaration declarator: (_) @name) @def.method
  (#match? @name "^(?:[^=\\[)]*?[\\w>]|[*&\\s]*\\(\\w+\\))\\s*\\(|\\boperator\\b"))
((field_declaration declarator: (_) @name default_value: (_) @value) @def.field @_whole
  (#match? @_whole "^[^={]*[={][^;]{40}|\\n"))

(template_declaration parameters: (_) (_) @wrap.inner .) @wrap
(friend_declaration [(function_definition) (declaration)] @wrap.inner) @wrap
((export_declaration (_) @wrap.inner) @wrap (#not-match? @wrap "^export\\s*\\{"))

(reference_declarator (_) @peel.to .) @peel
(structured_binding_declarator (_) @peel.to) @peel
(qualified_identifier scope: (_)? @peel.owner name: (_) @peel.to) @peel
(nested_namespace_specifier . (_) @peel.owner (_) @peel.to .) @peel
(template_type name: (_) @peel.to) @peel
(template_function name: (_) @peel.to) @peel
(template_method name: (_) @peel.to) @peel
