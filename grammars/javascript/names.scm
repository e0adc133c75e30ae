; What differs from TypeScript. The rest is in common-names.scm.
(formal_parameters [(identifier) (object_pattern) (array_pattern)] @bind.parameter)
((formal_parameters (assignment_pattern left: (_) @bind.parameter right: (_) @value)) (#set! optional))
((formal_parameters (rest_pattern (_) @bind.parameter)) (#set! variadic))

((class_heritage (_) @of) @expr.same @base (#set! construct))
(field_definition property: (_) @bind.function value: [(arrow_function) (function_expression)] @scope.function)
(field_definition property: (_) @bind.variable value: (_)? @value)
((field_definition "static" property: (_) @bind.variable) (#set! static))
((field_definition property: (private_property_identifier) @bind.variable) (#set! private))
