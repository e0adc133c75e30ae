; Inline functions that a call registers, named after the call: `GET /berths`, `on close`. As for
; tests, the function may be inside a wrapper.

; A link of a chain, `.get("/a", f).post("/b", g)`, starts at its own dot.
((_
  function: (_ object: (_ arguments: (_)) @_chain "." @def.function property: (_) @name.method)
  arguments: (arguments
    . [(string) (template_string)] @name
    [(_ body: (_)) (_ arguments: (_ (_ body: (_))))] @body) @end)
  (#match? @name.method "^(get|post|put|patch|delete|head|options|all)$")
  (#match? @name "^.[/*]")
  (#not-match? @_chain "^(request|supertest)\\("))
; In `.route("/a").get(f).post(g)`, the path is cut out of the chain's text.
((_
  function: (_ object: (_ arguments: (_)) @name "." @def.function property: (_) @name.method)
  arguments: (arguments [(_ body: (_)) (_ arguments: (_ (_ body: (_))))] @body) @end)
  (#match? @name.method "^(get|post|put|patch|delete|head|options|all)$")
  (#match? @name "^[\\w$.\\s()]*\\.route\\(\\s*['\"`]/")
  (#set! name.remove "(?<= )[^'\"`]*['\"`](?=/)|['\"`].*"))

; Where the receiver is named like a router, the path may be any expression.
((_
  function: (_ object: [(identifier) (member_expression) (this)] @_router property: (_) @name.method)
  arguments: (arguments
    . (_) @name
    [(_ body: (_)) (_ arguments: (_ (_ body: (_))))] @body) @_arguments)
  @def.function
  (#match? @name.method "^(get|post|put|patch|delete|del|head|options|all|ws)$")
  (#match? @_router "(^|\\.)(app|server|fastify|\\w*[rR]outer)$"))
; HTTP clients that take a callback look the same as any other router.
((_
  function: (_ object: [(identifier) (member_expression) (this)] @_router property: (_) @name.method)
  arguments: (arguments
    . [(string) (template_string)] @name
    [(_ body: (_)) (_ arguments: (_ (_ body: (_))))] @body))
  @def.function
  (#match? @name.method "^(get|post|put|patch|delete|head|options|all)$")
  (#match? @name "^.[/*]")
  (#not-match? @_router "(^|\\.)(\\$|\\$http|jQuery|axios|request|(super)?agent|cache|\\w*[cC]lient)$"))

; Fastify and hapi: `{ method: "GET", url: "/a", handler() {} }`.
((object
  . (pair key: (_) @_method value: (string) @name.method)
  . (pair key: (_) @_path value: (string) @name))
  @def.function @members
  (#eq? @_method "method") (#any-of? @_path "url" "path") (#match? @def.function "\\bhandler\\b")
  (#set! container))

((object
  . (pair key: (_) @_path value: (string) @name)
  . (pair key: (_) @_method value: (string) @name.method))
  @def.function @members
  (#eq? @_method "method") (#any-of? @_path "url" "path") (#match? @def.function "\\bhandler\\b")
  (#set! container))

; Middleware without a path serves them all.
((_
  function: (_ object: (identifier) @_router property: (_) @name.call)
  arguments: (arguments . (_ body: (_)) @body))
  @def.function
  (#eq? @name.call "use") (#match? @_router "^(app|server|\\w*[rR]outer)$")
  (#set! name "/"))

; Commander: `.command("build <dir>").option(...).action(f)`.
((_
  function: (_ object: (_ arguments: (_)) @name property: (_) @name.call)
  arguments: (arguments . (_ body: (_)) @body))
  @def.function
  (#eq? @name.call "action") (#match? @name "^[\\w$.\\s]*\\.command\\(\\s*['\"`]\\w")
  (#set! name.remove "(?<=^action )[^'\"`]*['\"`]|(?<!^action)[ '\"`].*"))

; Events, commands, hooks and tasks. A function without a block is too slight for a row.
((_
  function: [
    (_ object: (_ arguments: (_)) "." @def.function property: (_) @name.call)
    (_ object: (_ !arguments) @def.function property: (_) @name.call)
    (identifier) @def.function @name.call
  ]
  arguments: (arguments
    . [(string) (template_string) (member_expression)] @name
    [(_ body: (statement_block)) (_ arguments: (_ (_ body: (statement_block))))] @body) @end)
  (#match? @name.call "^(on|once|add(Event)?Listener|handle|use|param|pre|post|addHook|command|task|tool|schedule|register[A-Z]\\w*|directive|controller|Given|When|Then)$")
  (#match? @name "^['\"`]|^[A-Z][\\w.]*$"))
