; CommonJS exports, prototypes, and functions added to other objects. An assignment is known by its
; "=", since naming its node would cost milliseconds for each pattern.
(expression_statement (assignment_expression) @wrap.inner) @wrap
(_ left: (_) "=" right: (assignment_expression) @wrap.inner) @wrap
(_ left: (_) "=" right: (class name: (_))) @def.none
(_ left: (_ property: (_) @name) "=" right: (class !name body: (_) @body)) @def.class
((_
  left: (_
    object: (_ object: (_) @owner property: (_) @_prototype)
    property: (_) @name)
  "=" right: (_ body: (_) @body)) @def.method
  (#eq? @_prototype "prototype"))
((_
  left: (member_expression) @_target
  "=" right: (function_expression name: (_) @name body: (_) @body)) @def.function
  (#eq? @_target "module.exports"))
((_
  left: (_ object: (_) @_exports property: (_) @name)
  "=" right: (_ body: (_) @body)) @def.function
  (#any-of? @_exports "exports" "module.exports" "module" "this"))
(_ left: (_ object: (_) @owner property: (_) @name) "=" right: (_ body: (_) @body)) @def.function
((_
  left: (_ object: (_) @name property: (_) @_prototype)
  "=" right: (object) @value) @def.class
  (#eq? @_prototype "prototype")
  (#set! container))
((_
  left: (_ object: (_) @_exports property: (_) @name)
  "=" right: (_) @value) @def.constant
  (#any-of? @_exports "exports" "module.exports")
  (#not-eq? @name @value)
  (#not-match? @value "^(void 0|undefined|exports\\.\\w+ =)"))
((_ left: (_ property: (_) @name) "=" right: (object) @value) @def.constant
  (#set! container))
