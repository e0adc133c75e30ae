; Namespaces. What stands before a path's last name is a module, which the last `\` stands for.
; Its text keeps that `\`, except in a `use`, where no path is relative.
((namespace_definition name: (_) @bind.module !body) @scope.module (#set! heading))
(namespace_definition name: (_) @bind.module body: (_)) @scope.module
(namespace_definition !name) @scope.module
(namespace_name (name) @expr.root)
((namespace_use_declaration
  (namespace_name) @name
  body: (_ (namespace_use_clause (qualified_name (namespace_name) @name "\\" @expr.module . (name)))))
  (#set! name.remove "(?s)\\s*\\{(.*,)?\\s*(function |const )?"))
(namespace_use_declaration (namespace_name) @name "\\" @expr.module)
((namespace_use_clause (qualified_name "\\" @expr.module . (name)) @name) (#set! name.remove "\\\\[^\\\\]*$"))
([(qualified_name "\\" @expr.module . (name)) (relative_name "\\" @expr.module . (name))] @name
  (#set! name.remove "[^\\\\]*$"))
[(qualified_name "\\" @of . (name) @name) (relative_name "\\" @of . (name) @name)] @expr.member
(namespace_use_declaration "\\" @of body: (_ (namespace_use_clause . (name) @expr.member)))
((namespace_use_declaration "use" @expr.module) (#set! name "\\"))
(namespace_use_declaration "use" @of (namespace_use_clause . (name) @expr.member))
(namespace_use_clause . (_) @value alias: (_) @bind.import)
(namespace_use_clause . [(name) @bind.import @value (qualified_name (name) @bind.import @value)] !alias)

; Types. A trait is a base that comes before the parent.
(class_declaration name: (_) @bind.type body: (_) @body) @scope.type
(trait_declaration name: (_) @bind.type body: (_) @body) @scope.type
(enum_declaration name: (_) @bind.type body: (_) @body) @scope.type
((interface_declaration name: (_) @bind.type body: (_) @body) @scope.interface (#set! abstract))
((anonymous_class body: (_) @body) @scope.type (#set! instance))
[(base_clause (_) @base) (class_interface_clause (_) @base) (use_declaration [(name) (qualified_name)] @base)]
(use_as_clause . (name) @expr.unsure)
(use_as_clause (_) (name) @bind.function .)
(enum_case name: (_) @bind.variant)

; Functions.
((function_definition name: (_) @bind.function parameters: (_) @body return_type: (_)? @result) @scope.function
  (#set! hoist "function"))
(method_declaration name: (_) @bind.function parameters: (_) @body return_type: (_)? @result) @scope.function
(anonymous_function parameters: (_) @body return_type: (_)? @result) @scope.function
(arrow_function parameters: (_) @body body: (_) @return) @scope.function
(property_hook) @scope.function
(return_statement (_) @return)
(yield_expression) @return
[(if_statement body: (_) @scope.branch) (try_statement body: (_) @scope.branch)]
[(else_if_clause) (else_clause) (catch_clause) (for_statement) (foreach_statement) (while_statement)
 (case_statement) (default_statement) (conditional_expression) (match_expression)] @scope.branch

; Properties, parameters and variables.
(const_element . (name) @bind.variable)
(property_declaration type: (_) @type (property_element name: (_ (name) @bind.variable)))
((property_declaration (visibility_modifier "private") (property_element name: (_ (name) @bind.variable)))
  (#set! private))
; The methods' assignments are all that a private property can hold. Others may be set from anywhere.
(property_declaration !type (visibility_modifier "public") @value (property_element name: (_ (name) @bind.variable)))
(property_element name: (_ (name) @bind.variable) default_value: (_) @value)
(property_element name: (_ (name) @bind.variable) !default_value) @value @expr.nothing
((property_promotion_parameter type: (_)? @type name: (variable_name (name) @bind.variable)) (#set! hoist "type"))
(property_promotion_parameter type: (_)? @type name: (variable_name) @bind.parameter (#set! name.remove "^\\$"))
(simple_parameter type: (_)? @type name: (_ (name) @bind.parameter))
(variadic_parameter name: (_ (name) @bind.parameter))
(assignment_expression left: (variable_name (name) @bind.variable) right: (_) @value)
(reference_assignment_expression left: (variable_name (name) @bind.variable) right: (_) @value)
(augmented_assignment_expression left: (variable_name (name) @bind.variable) "??=" right: (_) @value) @scope.branch
((assignment_expression
  left: (member_access_expression object: (variable_name) @_owner name: (name) @bind.attribute)
  right: (_) @value)
  (#eq? @_owner "$this")
  (#set! hoist "type"))
(foreach_statement "as" . [
  (variable_name (name) @bind.variable)
  (by_ref (variable_name (name) @bind.variable))
  (pair [(variable_name (name) @bind.variable) (by_ref (variable_name (name) @bind.variable))])
])
(list_literal (variable_name (name) @bind.variable))
(global_declaration (variable_name (name) @bind.variable))
(static_variable_declaration name: (_ (name) @bind.variable))
(catch_clause type: (_) @type name: (_ (name) @bind.variable))
(if_statement
  condition: (_ [
    (binary_expression left: (variable_name (name) @bind.narrowing) "instanceof" right: (_) @type)
    (binary_expression left: (binary_expression left: (variable_name (name) @bind.narrowing) "instanceof" right: (_) @type) "&&")
  ])
  body: (_) @in)

; Types as they are written.
(named_type [(name) @identifier.type (qualified_name (name) @identifier.type)])
(object_creation_expression [(name) @identifier.type (qualified_name (name) @identifier.type)])
(attribute [(name) @identifier.type (qualified_name (name) @identifier.type)])
(_ scope: (name) @identifier.type)
(class_constant_access_expression . (name) @identifier.type)
(binary_expression "instanceof" right: (name) @identifier.type)
(relative_scope) @identifier
(optional_type (_) @of) @expr.same
[(union_type) (type_list)] @expr.union @arguments
(intersection_type) @expr.intersection @arguments
((primitive_type) @expr.nothing (#any-of? @expr.nothing "null" "false"))

; Expressions.
((variable_name) @expr.self (#eq? @expr.self "$this"))
(scoped_property_access_expression scope: (_) @of name: (variable_name (name) @name)) @expr.member
(variable_name (name) @of) @expr.same
(member_access_expression object: (_) @of name: (name) @name) @expr.member
(nullsafe_member_access_expression object: (_) @of name: (name) @name) @expr.member
(class_constant_access_expression . (_) @of (name) @name .) @expr.member
(_ object: (_) @of name: (name) @expr.member arguments: (_))
(scoped_call_expression scope: (_) @of name: (name) @expr.member)
(_ name: (name) @of arguments: (_) @arguments) @expr.call
(function_call_expression function: [(name) (qualified_name)] @of arguments: (_) @arguments) @expr.call
(object_creation_expression (anonymous_class) @of) @expr.same
(object_creation_expression [(name) (qualified_name)] @of) @expr.instance
[(parenthesized_expression (_) @of) (clone_expression (_) @of) (assignment_expression right: (_) @of)] @expr.same
(conditional_expression body: (_) @item alternative: (_) @item) @expr.union
(conditional_expression condition: (_) @item !body alternative: (_) @item) @expr.union
(binary_expression left: (_) @item "??" right: (_) @item) @expr.union
(throw_expression) @expr.nothing
(argument name: (_) @expr.label)

; `[$this, 'run']` and `[Job::class, 'run']` may be callables.
(array_creation_expression
  . (array_element_initializer . [(variable_name) (class_constant_access_expression)] .)
  . (array_element_initializer . (_ . (string_content) @expr.unsure .) .) .)
