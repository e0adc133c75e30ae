[(lambda_expression) (requires_expression)] @local

(namespace_definition name: (_) @name) @def.module
(class_specifier name: (_) @name body: (_)) @def.class
(alias_declaration name: (_) @name) @def.type
(concept_definition name: (_) @name (_) @value .) @def.interface

; `TEST(Suite, Name) {...}`, and `TEST_CASE("title") {...}`, which a repair has made an `if`.
((function_definition
  !type
  declarator: (function_declarator
    declarator: (identifier) @_macro
    parameters: (parameter_list . (parameter_declaration !declarator) @owner . (parameter_declaration !declarator) @name))
  body: (_))
  @def.test
  (#match? @_macro "(^|_)(TEST|BENCHMARK)(_|$)"))
((function_definition
  !type
  declarator: (function_declarator
    declarator: (identifier) @_macro
    parameters: (parameter_list . (parameter_declaration !declarator) @name))
  body: (_))
  @def.test
  (#match? @_macro "(^|_)TEST(_|$)"))
(if_statement
  condition: (condition_clause value: [(string_literal) @name (comma_expression left: (string_literal) @name)])
  consequence: (compound_statement) @body) @def.test

; Only a class's own name, a `~` or `operator` can go without a return type; the rest are macros.
([
  (function_definition
    !type
    declarator: (function_declarator
      declarator: (identifier) @_macro
      parameters: (parameter_list . (parameter_declaration !declarator) @name))
    body: (_))
] @def.function
  (#match? @_macro "^[A-Z][A-Z0-9]*_[A-Z0-9_]+$")
  (#set! scope "outer"))
((declaration !type declarator: (function_declarator declarator: (identifier) @_macro)) @def.none
  (#match? @_macro "^[A-Z][A-Z0-9]*_[A-Z0-9_]+$"))

((function_definition
  !type
  declarator: (function_declarator declarator: [(identifier) (qualified_identifier) (template_function)] @name)
  (field_initializer_list)? @body) @def.constructor
  (#not-match? @name "~|\\boperator\\b")
  (#set! scope "outer"))
((declaration !type declarator: (function_declarator declarator: (identifier) @name)) @def.constructor
  (#set! scope "member"))

; The name of a conversion ends before its parameters.
((function_definition declarator: [(operator_cast) (qualified_identifier)] @name) @def.method
  (#set! name.remove "\\s*\\([^()]*\\)[^()]*(\\(.*\\))?$"))
((declaration declarator: (operator_cast) @name) @def.method
  (#set! name.remove "\\s*\\([^()]*\\)[^()]*(\\(.*\\))?$"))

((function_definition declarator: (_) @name) @def.method
  (#match? @name "^[^(]*::[^(>]*\\(")
  (#set! scope "outer"))
((function_definition declarator: (_) @name) @def.function (#set! scope "outer"))

((field_declaration declarator: [(function_declarator) (pointer_declarator) (reference_declarator)] @name)
  @def.method
  (#match? @name "^(?:[^=\\[)]*?[\\w>]|[*&\\s]*\\(\\w+\\))\\s*\\(|\\boperator\\b"))
(field_declaration declarator: (_) @name default_value: (_) @value) @def.field
((declaration declarator: [(function_declarator) (pointer_declarator) (reference_declarator)] @name @def.function @wrap.inner)
  @wrap
  (#match? @name "^(?:[^=\\[)]*?[\\w>]|[*&\\s]*\\(\\w+\\))\\s*\\(|\\boperator\\b")
  (#set! scope "outer"))
(declaration declarator: [(reference_declarator) (qualified_identifier) (template_function)] @name) @def.variable

(template_declaration parameters: (_) (_) @wrap.inner .) @wrap
(template_declaration [(class_specifier) (struct_specifier) (union_specifier)] @wrap.inner) @wrap
(friend_declaration [(function_definition) (declaration)] @wrap.inner) @wrap
(export_declaration . "export" . (_) @wrap.inner) @wrap

(reference_declarator (_) @peel.to .) @peel
(structured_binding_declarator (identifier) @peel.to) @peel
(qualified_identifier scope: (_)? @peel.owner name: (_) @peel.to) @peel
(nested_namespace_specifier . (namespace_identifier) @peel.owner (_) @peel.to .) @peel
(template_type name: (_) @peel.to) @peel
(template_function name: (_) @peel.to) @peel
(template_method name: (_) @peel.to) @peel
