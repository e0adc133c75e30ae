(package_declaration [(identifier) (scoped_identifier)] @package)
(import_declaration (scoped_identifier name: (_) @bind.import @value) . ";")
(import_declaration [(identifier) (scoped_identifier)] @value (asterisk) @bind.import)

; Types.
(class_declaration name: (_) @bind.type body: (_) @body) @scope.type
(record_declaration name: (_) @bind.type body: (_) @body) @scope.type
((enum_declaration "enum" @base @expr.generic name: (_) @bind.type @item body: (_) @body) @scope.type
  (#set! builtin "Enum"))
(interface_declaration name: (_) @bind.type body: (_) @body) @scope.interface
(annotation_type_declaration name: (_) @bind.type body: (_) @body) @scope.interface
(superclass (_) @base)
(super_interfaces (type_list (_) @base))
(extends_interfaces (type_list (_) @base))
(type_parameter (type_identifier) @bind.type_parameter (type_bound)? @type)
(type_bound) @expr.intersection @arguments
((object_creation_expression type: (_) @base (class_body) @scope.type) (#set! instance))
(enum_declaration name: (_) @base body: (enum_body (enum_constant body: (_) @scope.type)))
(enum_constant name: (_) @bind.variant)

; Methods. A constructor is a member called `new`.
((method_declaration type: (_) @item dimensions: (_) @result @expr.generic) @scope (#set! builtin "$Array"))
(method_declaration type: (_) @result name: (_) @bind.function parameters: (_) @body !dimensions) @scope.function
(method_declaration name: (_) @bind.function parameters: (_) @body dimensions: (_)) @scope.function
((method_declaration name: (_) @bind.function !body) (#set! abstract))
((method_declaration (modifiers "static") name: (_) @bind.function) (#set! static))
((method_declaration (modifiers "private") name: (_) @bind.function) (#set! private))
((constructor_declaration name: (_) @bind.function parameters: (_) @body) @scope.function
  (#set! name "new")
  (#set! constructor))
((annotation_type_element_declaration type: (_) @result name: (_) @bind.function) @scope.function
  (#set! accessor))
(lambda_expression body: (_) @body) @scope.function
(lambda_expression body: (expression) @return)
(return_statement (_) @return)

; A record's header declares its constructor, and each component a field that can be called.
((record_declaration
  parameters: (_) @scope.function
  body: (class_body [(compact_constructor_declaration name: (_) @bind.function) "}" @bind.function]))
  (#set! name "new")
  (#set! constructor))
(record_declaration parameters: (formal_parameters (formal_parameter type: (_) @bind.parameter @type)) @in)
((record_declaration parameters: (formal_parameters (spread_parameter (_) @bind.parameter @type . "...")) @in)
  (#set! variadic)
  (#set! builtin "$Array"))
((record_declaration parameters: (formal_parameters [
  (formal_parameter type: (_) @result name: (_) @bind.function)
  (spread_parameter "..." @result @expr.unknown (variable_declarator name: (_) @bind.function))
] @scope.function))
  (#set! accessor)
  (#set! hoist "type"))

; Parameters and variables. `int a[]` is an array too.
((formal_parameter type: (_) @type name: (_) @bind.parameter dimensions: (_)) (#set! builtin "$Array"))
((formal_parameter type: (_) @_type name: (_) @bind.parameter) (#eq? @_type "var"))
((formal_parameter type: (_) @type name: (_) @bind.parameter) (#not-eq? @type "var"))
((spread_parameter (_) @type . "..." (variable_declarator name: (_) @bind.parameter))
  (#set! variadic)
  (#set! builtin "$Array"))
(lambda_expression parameters: (identifier) @bind.parameter)
(inferred_parameters (identifier) @bind.parameter)
(field_declaration type: (_) @type declarator: (variable_declarator name: (_) @bind.variable))
((field_declaration (modifiers "private") declarator: (variable_declarator name: (_) @bind.variable))
  (#set! private))
(constant_declaration type: (_) @type declarator: (variable_declarator name: (_) @bind.variable))
((local_variable_declaration type: (_) @type declarator: (variable_declarator name: (_) @bind.variable))
  (#not-eq? @type "var"))
((local_variable_declaration
  type: (type_identifier) @_type
  declarator: (variable_declarator name: (_) @bind.variable value: (_) @value))
  (#eq? @_type "var"))
((variable_declarator name: (_) @bind.variable dimensions: (_)) (#set! builtin "$Array"))
(variable_declarator name: (_) @bind.variable value: (lambda_expression) @value)
((enhanced_for_statement type: (_) @type name: (_) @bind.variable value: (_) @after) (#not-eq? @type "var"))
((enhanced_for_statement type: (type_identifier) @_type name: (_) @bind.variable value: (_) @value)
  (#eq? @_type "var")
  (#set! via "iterator next"))
((resource type: (_) @type name: (_) @bind.variable) (#not-eq? @type "var"))
(resource name: (_) @bind.variable value: (_) @value)
(catch_formal_parameter (catch_type) @type name: (_) @bind.variable)
(catch_type) @expr.union @arguments
[(block) (constructor_body) (for_statement) (enhanced_for_statement)
 (catch_clause) (switch_block) (switch_rule)] @scope.block
(try_with_resources_statement resources: (_) @scope.block body: (_) @end)

; A pattern's variable is seen by the first branch of its `if` or, if the test is negated, after that.
(if_statement
  condition: (_ (unary_expression operand: (_ (instanceof_expression right: (_) @type name: (_) @bind.variable))))
  consequence: (_) @after)
(instanceof_expression right: (_) @type name: (_) @bind.variable)
(type_pattern (_) @type . (identifier) @bind.variable)
((record_pattern_component (_) @type . (identifier) @bind.variable) (#not-eq? @type "var"))
(record_pattern_component (identifier) @bind.variable)
([(if_statement condition: (_ [(instanceof_expression) (binary_expression "&&")]) @scope.block consequence: (_) @end)
  (while_statement condition: (_ [(instanceof_expression) (binary_expression "&&")]) @scope.block body: (_) @end)
  (variable_declarator value: [(binary_expression) (ternary_expression)] @scope.block)]
  (#match? @scope.block "\\binstanceof\\b"))

; Types as they are written.
[(integral_type) (floating_point_type)] @expr.builtin
(scoped_identifier scope: (_) @of name: (_) @name) @expr.member
(scoped_type_identifier . (_) @of (type_identifier) @name .) @expr.member
(generic_type . (_) @of (type_arguments) @arguments) @expr.generic
(wildcard ["extends" (super)] (_) @of .) @expr.same
(annotated_type (_) @of .) @expr.same
((array_type element: (_) @item dimensions: (_) @_brackets) @expr.generic
  (#eq? @_brackets "[]")
  (#set! builtin "$Array"))
((array_type dimensions: (dimensions "]" . "[" @item)) @expr.generic (#set! builtin "$Array"))
((array_type element: (_) @item dimensions: (dimensions . "[" . "]" . "[" @expr.generic . "]" .))
  (#set! builtin "$Array"))

; Calls. A token stands in for a step that has no node of its own.
(method_invocation "." (super) @of name: (_) @expr.member)
(method_invocation object: (_) @of "." (super) @expr.super)
(method_invocation object: (_) @of name: (_) @expr.member)
(method_invocation type_arguments: (_) @of arguments: (_) @arguments) @expr.call
(method_invocation type_arguments: (_) @expr.generic @arguments name: (_) @of)
(method_invocation name: (_) @of arguments: (_) @arguments) @expr.call
(object_creation_expression (class_body) @of) @expr.same
(object_creation_expression type: (_) @of arguments: (_) @expr.call @arguments (class_body))
(object_creation_expression (_) @of "." @expr.type_of)
(object_creation_expression "." @of type: [(type_identifier) @expr.member (generic_type (type_identifier) @expr.member)])
(object_creation_expression type: (_) @of arguments: (_) @arguments) @expr.call
(explicit_constructor_invocation constructor: (_) @of @expr.name arguments: (_) @arguments) @expr.call
((enum_constant arguments: (argument_list "(" @of @expr.name) @arguments @expr.call) (#set! name "this"))
(method_reference . (_) @of "::" (identifier) @name) @expr.member
(method_reference . (_) @of "::" "new") @expr.same

; Other expressions.
(field_access object: (_) @of field: (this)) @expr.instance
(field_access object: (_) @of field: (identifier) @name) @expr.member
(this) @expr.self
(super) @expr.super
(parenthesized_expression (_) @of) @expr.same
(assignment_expression left: (_) @of "=" @expr.type_of right: (lambda_expression))
(assignment_expression "=" @of right: (lambda_expression) @value) @expr.instance
(assignment_expression left: (_) @of) @expr.same
(update_expression (_) @of) @expr.same
(cast_expression type: (_) @item "&" type: (_) @item) @expr.intersection
(cast_expression type: (_) @of value: (lambda_expression) @value) @expr.instance
(cast_expression type: (_) @of) @expr.instance
(ternary_expression consequence: (_) @item alternative: (_) @item) @expr.union
((array_access array: (_) @of) @expr.same (#set! via "$element"))
(array_creation_expression dimensions: (_) dimensions: (_)) @expr.unknown
(array_creation_expression dimensions: (dimensions "]" . "[")) @expr.unknown
((array_creation_expression "new" @expr.generic type: (_) @item) (#set! builtin "$Array"))
(array_creation_expression "new" @of) @expr.instance
((class_literal (_) @item "class" @expr.generic) (#set! builtin "Class"))
(class_literal "class" @of) @expr.instance
(binary_expression left: (_) @item ["+" "-" "*" "/" "%" "&" "|" "^"] right: (_) @item) @expr.arithmetic
(binary_expression left: (_) @item ["<<" ">>" ">>>"]) @expr.arithmetic
(unary_expression ["-" "+" "~"] operand: (_) @item) @expr.arithmetic

; Words that are no plain names.
(switch_expression condition: (_) @of body: (switch_block (_ (switch_label (identifier) @expr.key))))
(annotation name: (_) @of arguments: (_ (element_value_pair key: (_) @expr.member)))
(labeled_statement (identifier) @expr.label)
(break_statement (identifier) @expr.label)
(continue_statement (identifier) @expr.label)
