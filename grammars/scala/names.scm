(package_clause name: (_) @package !body)
(package_clause name: (_) @bind.module body: (_)) @scope.module
(package_object name: (_) @bind.module) @scope.module
(package_identifier (identifier) @expr.label)

(import_declaration (identifier) @of . "." . (identifier) @expr.member)
(import_declaration (identifier) @bind.import @value .)
(import_declaration (identifier) @bind.import @value . ",")
((import_declaration (identifier) @value . [(namespace_wildcard) @bind.import (namespace_selectors (namespace_wildcard) @bind.import)])
  (#set! name "*"))
(import_declaration (identifier) @of . [
  (as_renamed_identifier name: (_) @expr.member)
  (namespace_selectors [
    (identifier) @expr.member
    (arrow_renamed_identifier name: (_) @expr.member)
    (as_renamed_identifier name: (_) @expr.member)
  ])
])
(import_declaration (namespace_selectors (identifier) @bind.import @value))
(arrow_renamed_identifier name: (_) @value alias: (identifier) @bind.import)
(as_renamed_identifier name: (_) @value alias: (identifier) @bind.import)

; Types. An implicit class adds its members to whatever it wraps.
(class_definition name: (_) @bind.type body: (_)? @body) @scope.type
(enum_definition name: (_) @bind.type body: (_)? @body) @scope.type
(full_enum_case name: (_) @bind.type) @scope.type
(trait_definition name: (_) @bind.type body: (_)? @body) @scope.interface
((object_definition name: (_) @bind.type body: (_)? @body) @scope.type (#set! instance))
((class_definition (modifiers "implicit")) @scope (#set! receiver))
((instance_expression [(type_identifier) (stable_type_identifier) (generic_type) (compound_type)]? @base (template_body) @scope.type)
  (#set! instance))
((given_definition return_type: [(type_identifier) (generic_type)] @base body: (with_template_body) @scope.type)
  (#set! instance))
(enum_definition name: (_) @base body: (_ (_ (full_enum_case) @scope)))
(simple_enum_case name: (_) @bind.variant)
(extends_clause [(type_identifier) (stable_type_identifier) (generic_type) (compound_type)] @base)
(self_type ":") @base
((self_type . (identifier) @bind.variable) (#set! value "self"))
((type_definition name: (_) @bind.alias type: (_)? @type) @scope.block)
(type_parameters name: (identifier) @bind.type_parameter . (upper_bound type: (_) @type))
(type_parameters name: (identifier) @bind.type_parameter)
(covariant_type_parameter name: (_) @bind.type_parameter (upper_bound type: (_) @type)?)
(contravariant_type_parameter name: (_) @bind.type_parameter (upper_bound type: (_) @type)?)
(class_parameter name: (_) @bind.variable type: (_)? @type)

; Functions. One that takes no arguments, or only implicit ones, is called by its name alone.
((function_definition name: (_) @bind.function) @scope.function (#eq? @bind.function "this") (#set! name "new"))
(function_definition name: (_) @bind.function) @scope.function
(function_declaration name: (_) @bind.function) @scope.function
((function_definition name: (_) @bind.function) (#set! accessor))
((function_declaration name: (_) @bind.function) (#set! accessor) (#set! abstract))
((extension_definition (_ name: (_) @bind.function) @scope) (#set! receiver) (#set! hoist "type"))
(extension_definition) @scope.block
(function_definition return_type: (_) @result) @scope
(function_declaration return_type: (_) @result) @scope
(function_definition body: (_) @return)
((_ (parameters) (parameters (parameter name: (_) @bind.parameter))) (#set! optional))
((parameters ["implicit" "using"] (parameter name: (_) @bind.parameter)) (#set! optional))
((parameter name: (_) @bind.parameter default_value: (_)) (#set! optional))
((parameter name: (_) @bind.parameter type: (repeated_parameter_type)) (#set! variadic))
(parameter name: (_) @bind.parameter type: (_) @type)
(lambda_expression) @scope.function
(lambda_expression parameters: (identifier) @bind.parameter)
(binding name: (_) @bind.parameter type: (_)? @type)
(colon_argument) @scope.block
(colon_argument lambda_start: (identifier) @bind.variable)

; Variables. In a pattern, a name in lower case is a new one.
(val_definition pattern: (identifier) @bind.variable type: (_)? @type value: (_) @value)
(var_definition pattern: (identifier) @bind.variable type: (_)? @type value: (_) @value)
(val_declaration name: (_) @bind.variable type: (_) @type)
(var_declaration name: (_) @bind.variable type: (_) @type)
(given_definition name: (_) @bind.variable return_type: [(type_identifier) (generic_type)] @type)
(identifiers (identifier) @bind.variable)
(typed_pattern pattern: (identifier) @bind.variable type: (_) @type)
(capture_pattern name: (identifier) @bind.variable)
(enumerator . (identifier) @bind.variable . "=" (_) @value)
(enumerator . (identifier) @bind.variable . "<-" (_) @after)
([(case_clause pattern: (identifier) @bind.variable)
  (case_class_pattern pattern: (identifier) @bind.variable)
  (tuple_pattern (identifier) @bind.variable)
  (infix_pattern left: (identifier) @bind.variable)
  (infix_pattern right: (identifier) @bind.variable)]
  (#match? @bind.variable "^[a-z]"))
[(block) (indented_block) (case_clause) (for_expression)] @scope.block

; Types as they are written.
(stable_type_identifier . (_) @of (type_identifier) @name) @expr.member
(stable_identifier . (_) @of (identifier) @name .) @expr.member
(generic_type type: (_) @of type_arguments: (_) @arguments) @expr.generic
(compound_type) @expr.intersection @arguments
(lazy_parameter_type type: (_) @of) @expr.same
(annotated_type . (_) @of) @expr.same

; Expressions.
((field_expression value: (identifier) @expr.self) (#eq? @expr.self "this"))
((field_expression value: (identifier) @expr.super) (#eq? @expr.super "super"))
((field_expression field: (identifier) @_word) @expr.unknown (#any-of? @_word "this" "super"))
((generic_function function: (field_expression field: (_) @_word) type_arguments: (_ (_) @of)) @expr.instance
  (#eq? @_word "asInstanceOf"))
(field_expression value: (_) @of field: (_) @name) @expr.member
(generic_function function: (_) @of type_arguments: (_) @arguments) @expr.generic
(call_expression function: (_) @of arguments: (arguments (assignment_expression left: (identifier) @expr.label)))
(call_expression function: (call_expression)) @expr.unknown
(call_expression function: (_) @of arguments: (arguments) @arguments) @expr.call
(call_expression function: (_) @of arguments: (_) @item) @expr.call
((infix_expression left: (_) @item operator: (_) @_operator @of right: (_)) @expr.call (#match? @_operator ":$"))
((infix_expression operator: (_) @expr.member right: (_) @of) (#match? @expr.member ":$"))
(infix_expression left: (_) @of operator: (_) @expr.member)
(infix_expression operator: (_) @of right: [(tuple_expression) (unit)] @arguments) @expr.call
(infix_expression operator: (_) @of right: (_) @item) @expr.call
(postfix_expression . (_) @of . (_) @name) @expr.member
(instance_expression (template_body) @of) @expr.same
(instance_expression . (_) @of arguments: (_) @arguments) @expr.call
(instance_expression . (_) @of) @expr.instance
(ascription_expression type: (_) @of) @expr.instance
(parenthesized_expression (_) @of) @expr.same
(block (_) @of .) @expr.same
(indented_block (_) @of .) @expr.same
