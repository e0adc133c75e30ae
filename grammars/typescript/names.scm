; What TypeScript adds to javascript/common-names.scm.
(import_require_clause (identifier) @bind.import source: (_) @value)
(import_alias . (identifier) @bind.import (_) @value)
((export_statement "=" @bind.export (_) @value))

; Namespaces. All that is ambient is exported.
(internal_module name: [(identifier) @bind.module (nested_identifier) @bind.module]) @scope.module
((module name: (string) @bind.module) @scope.module (#set! qualified))
(module name: (_) @bind.module) @scope.module
((ambient_declaration "global" @bind.module (statement_block) @scope.module) (#set! qualified))
(ambient_declaration) @export

; Classes, interfaces and enums.
(abstract_class_declaration name: (_) @bind.type) @scope.type
(interface_declaration name: (_) @bind.type) @scope.interface
(object_type) @scope.interface
(type_alias_declaration name: (_) @bind.alias value: (_) @type) @scope.function
(enum_declaration name: (_) @bind.type) @scope.type
[(enum_body name: (_) @bind.variant) (enum_assignment name: (_) @bind.variant)]
((extends_clause value: (_) @of type_arguments: (_)? @arguments) @expr.generic @base (#set! construct))
(implements_clause (_) @base)
(extends_type_clause type: (_) @base)
(type_parameter name: (_) @bind.type_parameter constraint: (_ (_) @type)? value: (_ (_) @value)?)
; These are no parameters of the type around them, so they have a scope of their own.
[(conditional_type) (index_signature (mapped_type_clause))] @scope.block
(infer_type . (type_identifier) @bind.type_parameter)
(mapped_type_clause name: (_) @bind.type_parameter)

; Members.
(public_field_definition name: (_) @bind.function !type value: [(arrow_function) (function_expression)] @scope.function)
(public_field_definition name: (_) @bind.variable type: (_ (_) @type)? value: (_)? @value)
((public_field_definition "static" name: (_) @bind.variable) (#set! static))
((public_field_definition name: (private_property_identifier) @bind.variable) (#set! private))
((public_field_definition (accessibility_modifier "private") name: (_) @bind.variable) (#set! private))
((method_definition (accessibility_modifier "private") name: (_) @bind.function) (#set! private))
(property_signature name: (_) @bind.variable type: (_ (_) @type)?)
((property_signature name: (_) @bind.variable "?") (#set! optional))
((method_signature name: (_) @bind.function "?") (#set! optional))
([(method_signature name: (_) @bind.function) (abstract_method_signature name: (_) @bind.function) (function_signature name: (_) @bind.function)]
  @scope.function
  (#set! abstract))
([(method_signature ["get" "set"] name: (_) @bind.function) (abstract_method_signature ["get" "set"] name: (_) @bind.function)]
  (#set! property))
((method_signature "static" name: (_) @bind.function) (#set! static))
((call_signature) @bind.function @scope.function (#set! name "()"))
((construct_signature type: (_ (_) @result)?) @bind.function @scope.function (#set! name "new()") (#set! constructor))
((index_signature type: (_ (_) @result)) @bind.function @scope.function (#set! name "[]"))
(index_signature name: (_) @bind.variable)
(function_type return_type: (_) @result) @scope.function
((constructor_type type: (_) @result) @scope.function (#set! constructor))
(_ return_type: (type_annotation (_) @result)) @scope
((_ return_type: [(type_predicate_annotation (_ type: (_) @result)) (type_predicate)]) @scope (#set! guard))
(type_predicate type: (_) @of) @expr.same
(method_definition "set" parameters: (_ (_ type: (_ (_) @result)))) @scope

; Parameters and variables.
((formal_parameters (required_parameter pattern: (this) @bind.parameter type: (_ (_) @type))) (#set! receiver))
((required_parameter pattern: (rest_pattern (_) @bind.parameter) type: (_ (_) @type)?) (#set! variadic))
((required_parameter pattern: (_) @bind.parameter value: (_) @value) (#set! optional))
(required_parameter pattern: [(identifier) (object_pattern) (array_pattern)] @bind.parameter type: (_ (_) @type)?)
((optional_parameter pattern: (_) @bind.parameter type: (_ (_) @type)?) (#set! optional))
([(required_parameter [(accessibility_modifier) "readonly"] pattern: (_) @bind.attribute type: (_ (_) @type)? value: (_)? @value)
  (optional_parameter [(accessibility_modifier) "readonly"] pattern: (_) @bind.attribute type: (_ (_) @type)?)]
  (#set! hoist "type"))
(variable_declarator name: (_) @bind.variable type: (_ (_) @type))
(tuple_type (_ name: (_) @expr.label))

; Types.
((generic_type name: (_) @_form type_arguments: (_ (_) @of)) @expr.call (#eq? @_form "ReturnType"))
((generic_type name: (_) @_form type_arguments: (_ (_) @of)) @expr.instance (#eq? @_form "InstanceType"))
((generic_type name: (_) @_form type_arguments: (_ (_) @of)) @expr.same (#eq? @_form "Awaited") (#set! via "__awaited?"))
(generic_type name: (_) @of type_arguments: (_) @arguments) @expr.generic
(nested_type_identifier module: (_) @of name: (_) @name) @expr.member
(nested_identifier object: (_) @of property: (_) @name) @expr.member
((array_type (_) @item) @expr.generic (#set! builtin "Array"))
(union_type) @expr.union @arguments
(intersection_type) @expr.intersection @arguments
((tuple_type (rest_type)) @expr.generic (#set! builtin "Array"))
(tuple_type) @expr.tuple @arguments
(tuple_type (_ type: (_ (_) @of)) @expr.same)
(conditional_type consequence: (_) @item alternative: (_) @item) @expr.union
[(parenthesized_type (_) @of) (readonly_type (_) @of) (optional_type (_) @of)] @expr.same
(type_query (_) @of) @expr.type_of
(lookup_type . (_) @of (literal_type (string (string_fragment) @name @expr.member))) @expr.field
((lookup_type . (_) @of (predefined_type)) @expr.same (#set! via "[]"))
(this_type) @expr.self_type
[(predefined_type ["void" "never"]) (literal_type [(null) (undefined)])] @expr.nothing
([(predefined_type "string") (literal_type (string)) (template_literal_type)] @expr.builtin (#set! builtin "String"))
([(predefined_type "number") (literal_type (number))] @expr.builtin (#set! builtin "Number"))
([(predefined_type "boolean") (literal_type [(true) (false)])] @expr.builtin (#set! builtin "Boolean"))

; Expressions. Type arguments stand for the function that they are given to.
(call_expression function: (_) @of type_arguments: (_) @expr.generic @arguments)
(call_expression type_arguments: (_) @of arguments: (_) @arguments) @expr.call
((new_expression constructor: (_) @of type_arguments: (_) @expr.generic @arguments) (#set! construct))
(new_expression type_arguments: (_) @of arguments: (_)? @arguments) @expr.call
(instantiation_expression . (_) @of type_arguments: (_) @arguments) @expr.generic
(as_expression . (_) @of "const") @expr.same
(as_expression . (_) @value "as" (_) @of) @expr.instance
(satisfies_expression . (_) @of "satisfies" (_) @type) @expr.same
(non_null_expression (_) @of) @expr.same
; The grammar may read ``sql<A | B>`...`.as()`` as comparisons, which parts the template from its tag.
((member_expression object: (template_string) @expr.unknown property: (_) @_member)
  (#not-match? @_member "^(length|replace|split|slice|trim|pad|repeat|to[LU])"))
