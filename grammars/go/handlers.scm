; Routes with an inline function, which may be inside a wrapper such as `http.HandlerFunc`.
((call_expression
  function: (_ field: (_) @name.method)
  arguments: (_
    . [(interpreted_string_literal) (raw_string_literal)] @name
    [(func_literal) (_ arguments: (_ (func_literal)))] @body))
  @def.function
  (#match? @name.method "(?i)^(get|post|put|patch|delete|head|options|any|all)$")
  (#match? @name "^./"))

; The standard library's patterns may start with the method.
((call_expression
  function: (_ field: (_) @name.method)
  arguments: (_
    . [(interpreted_string_literal) (raw_string_literal)] @name
    [(func_literal) (_ arguments: (_ (func_literal)))] @body))
  @def.function
  (#any-of? @name.method "Handle" "HandleFunc")
  (#match? @name "^.[A-Z]+ /")
  (#set! name.remove "^Handle\\w* "))

((call_expression
  function: (_ field: (_) @name.call)
  arguments: (_
    . [(interpreted_string_literal) (raw_string_literal)] @name
    [(func_literal) (_ arguments: (_ (func_literal)))] @body))
  @def.function
  (#any-of? @name.call "Handle" "HandleFunc" "Route" "Group")
  (#match? @name "^./"))
