; Types.
(class_declaration declaration_kind: "extension" name: (_) @subject body: (_) @body) @scope.extension
(class_declaration name: (type_identifier) @bind.type body: (_) @body) @scope.type
(protocol_declaration name: (_) @bind.type body: (_) @body) @scope.interface
(inheritance_specifier inherits_from: (_) @base)
(type_parameter . (type_identifier) @bind.type_parameter (user_type)? @type)
((_
  (type_parameters (type_parameter . (type_identifier) @bind.type_parameter))
  (type_constraints (_ (inheritance_constraint constrained_type: (_) @_name (user_type) @type))))
  (#eq? @_name @bind.type_parameter))
(typealias_declaration "typealias" . (type_identifier) @bind.alias "=" . (_) @type)
(typealias_declaration (type_parameters) @scope.branch)
(associatedtype_declaration "associatedtype" . (type_identifier) @bind.alias)
(enum_entry name: (simple_identifier) @bind.variant)

; Functions. A parameter is named by its label; the name inside the function is a variable.
(function_declaration "func" . name: _ @bind.function) @scope.function
(protocol_function_declaration "func" . name: _ @bind.function) @scope.function
((init_declaration "init" @bind.function) @scope.function (#set! constructor))
(subscript_declaration "subscript" @bind.function) @scope.function
(_ "->" . (_) @result) @scope
(_ (function_body) @body) @scope
[(deinit_declaration) (lambda_literal)] @scope.function
((_ (parameter . (simple_identifier) @bind.parameter) . "=") (#set! optional))
((parameter . (simple_identifier) @bind.parameter "...") (#set! variadic) (#set! builtin "Array"))
((parameter external_name: (_) . name: (simple_identifier) @bind.variable "...") (#set! builtin "Array"))
(parameter . (simple_identifier) @bind.parameter ":" (_) @type .)
(parameter external_name: (_) . name: (simple_identifier) @bind.variable ":" (_) @type .)
(parameter . (simple_identifier) @bind.parameter)
(lambda_parameter name: (simple_identifier) @bind.parameter ":" (_) @type .)
(lambda_parameter name: (simple_identifier) @bind.parameter)
(function_type) @scope.function
(function_type params: (tuple_type (tuple_type_item (_) @bind.parameter @type .)))

; Variables.
(_ name: (pattern bound_identifier: (_) @bind.variable) . (type_annotation (_) @type))
(property_declaration name: (pattern bound_identifier: (_) @bind.variable) . "=" . value: (_) @value)
(property_declaration name: (pattern bound_identifier: (_) @bind.variable) . (type_annotation) . "=" . value: (_) @after)
(property_declaration name: (pattern (pattern (simple_identifier) @bind.variable)))
((_ (value_binding_pattern) . bound_identifier: (_) @bind.variable . "=" . (_) @value) (#not-eq? @bind.variable "self"))
(_ (value_binding_pattern) . bound_identifier: (_) @bind.variable . (type_annotation (_) @type) . "=" . (_) @after)
((for_statement item: (pattern bound_identifier: (_) @bind.variable) collection: (_) @value) (#set! via "__element"))
(for_statement item: (pattern (pattern (simple_identifier) @bind.variable)) collection: (_) @after)
(pattern (pattern bound_identifier: (_) @bind.variable) "as" . (_) @type)
(pattern bound_identifier: (_) @bind.variable)
(_ (value_binding_pattern) (pattern . (simple_identifier) @bind.variable .))
(_ (value_binding_pattern) (pattern (pattern . (simple_identifier) @bind.variable .)))
(capture_list_item name: (simple_identifier) @bind.variable value: (_) @value)
[(computed_setter (simple_identifier) @bind.variable) (willset_clause (simple_identifier) @bind.variable)
 (didset_clause (simple_identifier) @bind.variable)]
[(statements) (if_statement) (while_statement) (for_statement) (switch_entry) (catch_block)
 (computed_setter) (willset_clause) (didset_clause)] @scope.block

; Types as they are written.
(user_type (type_identifier) @of . (type_arguments)? . "." . (type_identifier) @expr.member)
(user_type (type_identifier) @of . (type_arguments) @arguments .) @expr.generic
((user_type (type_identifier) @of . "." . (type_identifier) @_last .) @expr.type_of (#eq? @_last "Type") (#set! path))
(user_type "." (type_identifier) @of .) @expr.same
((array_type (_) @item) @expr.generic (#set! builtin "Array"))
((dictionary_type (_) @item) @expr.generic (#set! builtin "Dictionary"))
[(optional_type wrapped: (_) @of) (opaque_type (_) @of) (existential_type (_) @of)
 (tuple_type . (tuple_type_item) @of .)] @expr.same
(protocol_composition_type) @expr.intersection @arguments

; Members. What `.red` belongs to depends on the type that its place expects.
(navigation_expression . target: (_) @of suffix: (_ suffix: (simple_identifier) @name)) @expr.member
(prefix_expression operation: "." target: (simple_identifier) @name) @expr.member
(pattern (user_type) @of . "." . (simple_identifier) @expr.member)
(_ "." . (simple_identifier) @expr.member)

; Calls. An argument that has a label is known by it alone.
(call_expression . (_) @of (call_suffix [
  (value_arguments (value_argument [name: (_ (simple_identifier) @item)]))
  (value_arguments (value_argument !name value: (_) @item))
  (lambda_literal) @item
])) @expr.call
(call_expression . (_) @of) @expr.call
(constructor_expression constructed_type: (_) @of (constructor_suffix [
  (value_arguments (value_argument [name: (_ (simple_identifier) @item)]))
  (value_arguments (value_argument !name value: (_) @item))
  (lambda_literal) @item
])) @expr.call
(constructor_expression constructed_type: (_) @of) @expr.call
(call_expression . (simple_identifier) @of (call_suffix (value_arguments (value_argument name: (_ (simple_identifier) @expr.label)))))
(value_argument_label (simple_identifier) @expr.label)
(call_suffix name: (simple_identifier) @expr.label)
(enum_type_parameters (simple_identifier) @expr.label)
(tuple_type_item name: (simple_identifier) @expr.label)
(tuple_expression name: (simple_identifier) @expr.label)

; Other expressions.
(self_expression) @expr.self
(super_expression) @expr.super
[(try_expression expr: (_) @of) (await_expression expr: (_) @of) (postfix_expression target: (_) @of operation: (bang))
 (tuple_expression . value: (_) @of .)] @expr.same
(as_expression (as_operator) . (_) @of) @expr.instance
(nil_coalescing_expression value: (_) @item if_nil: (_) @item) @expr.union
(ternary_expression if_true: (_) @item if_false: (_) @item) @expr.union

; What is private at the top level belongs to its file.
((source_file (_ (modifiers (visibility_modifier ["private" "fileprivate"])) name: (type_identifier) @bind.type))
  (#set! private))
((source_file (_ (modifiers (visibility_modifier ["private" "fileprivate"])) "func" . name: _ @bind.function))
  (#set! private))
((source_file (_ (modifiers (visibility_modifier ["private" "fileprivate"])) name: (pattern bound_identifier: (_) @bind.variable)))
  (#set! private))
