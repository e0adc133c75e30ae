(package_header (qualified_identifier) @package)
(import (qualified_identifier (identifier) @bind.none .) ["as" "*"])
(import (qualified_identifier (identifier) @bind.import @value .))
(import (qualified_identifier) @value "as" (identifier) @bind.import)
(import (qualified_identifier) @value "*" @bind.import)
(qualified_identifier (identifier) @of . (identifier) @expr.member)
(qualified_identifier (identifier) (identifier) @of .) @expr.same

; Types. Parameters without `val` are seen only by the class's initializers.
(class_declaration "interface" name: (_) @bind.type) @scope.interface
(class_declaration "class" name: (_) @bind.type) @scope.type
((object_declaration name: (_) @bind.type) @scope.type (#set! instance))
((companion_object name: (_) @bind.type) @scope.type (#set! instance) (#set! static))
((companion_object "object" @bind.type !name) @scope.type
  (#set! name "Companion")
  (#set! instance)
  (#set! static))
((object_literal) @scope.type (#set! instance))
(_ [(class_body) (enum_class_body)] @body) @scope
(delegation_specifier [(user_type) @base (constructor_invocation . (_) @base) (explicit_delegation . (_) @base)])
((class_declaration (modifiers (class_modifier "enum") @base @expr.generic) name: (_) @item)
  (#set! builtin "Enum"))
(class_declaration name: (_) @base (enum_class_body (enum_entry (class_body) @scope.type)))
(enum_entry (identifier) @bind.variant)
((type_alias type: (_) @bind.alias "=" (_) @type) (#set! hoist "file"))
(type_alias) @scope.block
(type_parameter (identifier) @bind.type_parameter [(user_type) (nullable_type)]? @type)
(type_constraint (identifier) @bind.type_parameter (_) @type .)

((primary_constructor) @scope.function @bind.function (#set! name "constructor") (#set! constructor))
((secondary_constructor "constructor" @bind.function) @scope.function (#set! constructor))
((class_parameter ":" . (_) @bind.parameter @type "=") (#set! optional))
((class_parameter (modifiers (parameter_modifier "vararg")) ":" . (_) @bind.parameter @type)
  (#set! variadic)
  (#set! builtin "Array"))
(class_parameter ":" . (_) @bind.parameter @type)
((class_parameter ["val" "var"] (identifier) @bind.variable . ":" . (_) @type) (#set! hoist "type"))
((class_parameter (identifier) @bind.parameter . ":" . (_) @type) @_whole
  (#not-match? @_whole "\\bva[lr]\\s")
  (#set! hoist "type")
  (#set! initializer))
((class_parameter (modifiers (parameter_modifier "vararg")) (identifier) @bind.variable . ":")
  (#set! builtin "Array"))

; Functions. An extension's receiver is its first parameter, called `this`.
(function_declaration name: (_) @bind.function (function_value_parameters) @body) @scope.function
(function_declaration (function_value_parameters) ":" . (_) @result) @scope
((function_declaration (modifiers (visibility_modifier "private")) name: (_) @bind.function) (#set! private))
((function_declaration name: (_) @bind.function (function_value_parameters) . [(user_type) (nullable_type)]? .)
  (#set! abstract))
((function_declaration (_) @bind.parameter @type . "." name: (_)) (#set! name "this") (#set! receiver))
(anonymous_function) @scope.function
(function_body "=" (_) @return)
((function_value_parameters (parameter . (identifier) @bind.parameter) . "=") (#set! optional))
((function_value_parameters (parameter_modifiers (parameter_modifier "vararg")) . (parameter . (identifier) @bind.parameter))
  (#set! variadic)
  (#set! builtin "Array"))
(parameter . (identifier) @bind.parameter (_) @type .)
(function_type "->" (_) @result) @scope.function
(function_type_parameters [(user_type) (nullable_type) (function_type)] @bind.parameter @type)
((function_type (_) @bind.parameter @type . ".") (#set! name "this") (#set! receiver))
(lambda_literal) @scope.function
(lambda_literal (_) @return .)
(lambda_literal (lambda_parameters (variable_declaration . (identifier) @bind.parameter)))
(lambda_parameters (multi_variable_declaration) @bind.parameter)
((lambda_literal "{" @bind.parameter . (statement)) (#set! name "it") (#set! optional))

; Variables and properties.
((property_declaration (_) @bind.parameter @type . "." (variable_declaration)) (#set! name "this") (#set! receiver))
(property_declaration "." (variable_declaration . (identifier) @bind.variable)) @scope.function
((property_declaration "." (variable_declaration . (identifier) @bind.variable (_)? @result)) @scope
  (#set! property))
(property_declaration (variable_declaration . (identifier) @bind.variable) "=" . (_) @value)
(property_declaration (variable_declaration . (identifier) @bind.variable) (getter (function_body "=" (_) @value)))
((property_declaration (variable_declaration . (identifier) @bind.variable) (property_delegate (_) @value))
  (#set! via "getValue"))
((property_declaration (modifiers (visibility_modifier "private")) (variable_declaration . (identifier) @bind.variable))
  (#set! private))
(when_subject (variable_declaration . (identifier) @bind.variable) "=" (_) @value)
((for_statement (variable_declaration . (identifier) @bind.variable) "in" . (_) @value) (#set! via "iterator next"))
(variable_declaration . (identifier) @bind.variable (_)? @type)
(catch_block (identifier) @bind.variable ":" . (_) @type)
(setter (identifier) @bind.parameter)
[(getter) (setter)] @scope.function
[(block) (for_statement) (catch_block) (when_expression) (when_entry)] @scope.block

; A test gives a variable its type in the block that it guards, and elsewhere an unknown one.
(if_expression condition: (is_expression left: (identifier) @bind.narrowing "is" right: (_) @type) . (block) @in)
(when_expression (when_subject . (identifier) @bind.narrowing .) (when_entry (type_test)))
(is_expression left: (identifier) @bind.narrowing)

; Types as they are written.
(user_type (identifier) @of . (identifier) @expr.member)
(user_type (identifier) @of . (type_arguments) @arguments .) @expr.generic
(user_type (identifier) (identifier) @of .) @expr.same
(nullable_type (_) @of .) @expr.same
(parenthesized_type (_) @of .) @expr.same
(type_projection (variance_modifier) (_) @of .) @expr.same

; Calls. A lambda after the parentheses is the last argument.
(call_expression . (call_expression (value_arguments) .) @expr.unknown . (annotated_lambda))
(call_expression . (call_expression . (_) @of . (value_arguments) @arguments .) . (annotated_lambda) @item) @expr.call
(call_expression . (call_expression (type_arguments) @of (value_arguments) @arguments .) . (annotated_lambda) @item) @expr.call
(call_expression . (_) @of . (type_arguments) @expr.generic @arguments)
(call_expression (type_arguments) @of (value_arguments)? @arguments (annotated_lambda)? @item) @expr.call
(call_expression . (_) @of . (value_arguments) @arguments) @expr.call
(call_expression . (_) @of . (annotated_lambda) @item) @expr.call
(call_expression . (_) @of (value_arguments (value_argument . (identifier) @expr.label . "=")))
(_ . (user_type) @of (value_arguments (value_argument . (identifier) @expr.label . "=")))
(constructor_invocation . (_) @of (value_arguments) @arguments) @expr.call
(constructor_delegation_call ["this" "super"] @of @expr.name (value_arguments) @arguments) @expr.call
(infix_expression . (_) @of . (identifier) @expr.member . (_))
(infix_expression . (_) . (identifier) @of . (_) @item) @expr.call
; The grammar reads `f<T>(x)` as two comparisons.
(binary_expression
  left: (binary_expression left: (_) @of operator: "<")
  operator: ">"
  right: (parenthesized_expression) @arguments) @expr.call

; Other expressions.
((navigation_expression "::" (identifier) @_word) @expr.unknown (#eq? @_word "class"))
(navigation_expression . (_) @of (identifier) @name .) @expr.member
(callable_reference . (_) @of "::" (identifier) @name) @expr.member
(callable_reference . "::" (identifier) @of) @expr.same
(this_expression (identifier) @expr.label) @expr.unknown
(this_expression) @expr.self
(super_expression (user_type) @of) @expr.instance
(super_expression) @expr.super
(parenthesized_expression [(as_expression) (if_expression) (binary_expression "?:")] @of) @expr.same
(unary_expression argument: (_) @of) @expr.same
(as_expression right: (_) @of) @expr.instance
(binary_expression left: (_) @item "?:" right: (_) @item) @expr.union
[(return_expression) (throw_expression)] @expr.nothing
((index_expression . (_) @of) @expr.same (#set! via "get"))
(return_expression label: (_) @expr.label)
