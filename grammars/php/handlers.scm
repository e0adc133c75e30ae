; Routes with a closure. Laravel's paths need no slash, so there the class tells a route.
((scoped_call_expression
  scope: (_) @_router name: (_) @name.method
  arguments: (_
    . (argument [(string) (encapsed_string)] @name)
    (argument [(anonymous_function) (arrow_function)] @body)))
  @def.function
  (#match? @_router "\\bRoute$")
  (#any-of? @name.method "get" "post" "put" "patch" "delete" "options" "any"))
((member_call_expression
  object: (_) @_router name: (_) @name.method
  arguments: (_
    . (argument [(string) (encapsed_string)] @name)
    (argument [(anonymous_function) (arrow_function)] @body)))
  @def.function
  (#match? @_router "^\\$(this->)?(app|group|\\w*[rR]outer?|routes)$|^\\W?Route::")
  (#any-of? @name.method "get" "post" "put" "patch" "delete" "options" "any"))

; Groups of routes, and Laravel's commands, listeners and channels.
((member_call_expression
  object: (variable_name) name: (_) @name.call
  arguments: (_
    . (argument [(string) (encapsed_string)] @name)
    . (argument (anonymous_function) @body)))
  @def.function
  (#any-of? @name.call "group" "on"))
((scoped_call_expression
  name: (_) @name.call
  arguments: (_
    . (argument [(string) (encapsed_string)] @name)
    . (argument (anonymous_function) @body)))
  @def.function
  (#any-of? @name.call "command" "listen" "channel"))
