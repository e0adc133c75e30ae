; Shared by JavaScript, TypeScript and TSX. Where a field identifies a node, its type is left open:
; compiling a pattern costs milliseconds for each named parent. A value with a body is a function,
; once classes are taken out.
(comment) @comment
(decorator) @attach
[(statement_block) (for_statement) (switch_body)] @local
(arrow_function body: (_) @local)

(export_statement declaration: (_) @wrap.inner) @wrap
(lexical_declaration (variable_declarator) @wrap.inner) @wrap
(variable_declaration (variable_declarator) @wrap.inner) @wrap

(function_declaration name: (_) @name) @def.function
(generator_function_declaration name: (_) @name) @def.function
(class_declaration name: (_) @name) @def.class

((method_definition name: (property_identifier) @name) @def.constructor (#eq? @name "constructor"))
(method_definition ["get" "set"] name: (_) @name) @def.property
(method_definition name: (_) @name) @def.method

; Svelte's reactive declaration.
((labeled_statement label: (_) @_label body: (_ (_ left: (identifier) @name "=" right: (_) @value @end)))
  @def.variable
  (#eq? @_label "$"))

; Variables. One that only names a required module is an import.
((variable_declarator value: [(_ function: (identifier) @_require) (_ object: (_ function: (identifier) @_require))]) @def.none
  (#eq? @_require "require"))
(variable_declarator name: (identifier) @name value: (class body: (_) @body)) @def.class
(variable_declarator name: (identifier) @name value: (_ body: (_) @body)) @def.function
((variable_declarator name: (identifier) @name value: (_
  function: [(identifier) @_wrapper (_ property: (_) @_wrapper)]
  arguments: (arguments . (_ body: (_) @body))))
  @def.function
  (#match? @_wrapper "^(forwardRef|memo|useCallback|observer|(use)?([dD]ebounce|[tT]hrottle)(d?Callback|Fn)?)$"))
(lexical_declaration "const" (variable_declarator name: (_) @name value: (_)? @value) @def.constant)
(variable_declarator name: (_) @name value: (_)? @value) @def.variable

(object_pattern (_) @peel.to) @peel
(array_pattern (_) @peel.to) @peel
(rest_pattern (_) @peel.to) @peel
(pair_pattern value: (_) @peel.to) @peel
(assignment_pattern left: (_) @peel.to) @peel
(object_assignment_pattern left: (_) @peel.to) @peel
(object_pattern (comment) @peel)
(array_pattern (comment) @peel)

; Default exports that have no name of their own, or are wrapped in a call.
((export_statement value: (_ arguments: (_ . (_ name: (_) @name parameters: (_) body: (_) @body)))) @def.function)
((export_statement "default" @name value: (class body: (_) @body)) @def.class)
((export_statement "default" @name value: [(_ body: (_) @body) (_ arguments: (_ . (_ parameters: (_) body: (_) @body)))])
  @def.function)
((export_statement "default" @name value: (_) @value) @def.constant (#set! container))

(variable_declarator value: (class) @def.none)
(class name: (_) @name) @def.class

; `name: function () {}` is the old way to write a method. Other members are rows where their
; object literal is part of a declaration, is passed to a call, or is returned.
(arguments [(object) @members (array (object) @members)])
(return_statement (object) @members)
(parenthesized_expression (object) @members)
(pair key: (_) @name value: (_ "function" body: (_) @body)) @def.method
((pair key: (_) @name value: (_ body: (_) @body)) @def.method
  (#set! placement "member"))
; A function inside a wrapper: one that is known, a plain function that takes a block, or anything
; that takes an `async` function and is no method of an array or a promise.
((pair key: (_) @name value: (_
  function: [(identifier) @_wrapper (_ property: (_) @_wrapper)]
  arguments: (_ (_ body: (_) @body))))
  @def.method
  (#match? @_wrapper "^(once|action|flow|computed|query|mutation|subscription|fn|forwardRef|memo|useCallback|observer|(with|wrap)([A-Z]\\w*)?|\\w*([dD]ebounce|[tT]hrottle|[mM]emoize|Handler|Thunk)\\w*)$")
  (#set! placement "member"))
((pair key: (_) @name value: (_
  function: (identifier) @_wrapper
  arguments: (_ . (_ body: (statement_block) @body))))
  @def.method
  (#not-match? @_wrapper "^(set(Timeout|Interval|Immediate)|requestAnimationFrame|useMemo)$")
  (#set! placement "member"))
((pair key: (_) @name value: (_
  function: [(identifier) @_wrapper (_ property: (_) @_wrapper)]
  arguments: (_ (_ "async" body: (_) @body))))
  @def.method
  (#not-match? @_wrapper "^(map|flatMap|filter|reduce|from|then|catch|finally|setTimeout|setInterval)$")
  (#set! placement "member"))
(pair key: (computed_property_name) value: (object) @local) @def.none
((pair key: (_) @name value: (object) @body) @def.field (#set! placement "member") (#set! container))

; Tests: `it("title", callback)`, with modifiers such as `.skip` and `.each(table)`, and wrappers
; around the callback.
((call_expression
  function: (_) @_runner
  arguments: (arguments
    . [(string) (template_string)] @name
    [(_ body: (_)) (_ arguments: (_ (_ body: (_))))] @body))
  @def.test
  (#match? @_runner "^(Deno\\.)?(([fx]?describe|[fx]?it|x?test)(\\.\\w+)*|(suite|x?context|specify|bench)(\\.(only|skip))?)([(`<][\\s\\S]*[)`])?$"))
