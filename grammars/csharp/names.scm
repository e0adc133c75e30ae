; Namespaces and `using`. What a global one brings in is exported to the files of its project.
((file_scoped_namespace_declaration name: (_) @bind.module) @scope.module (#set! heading))
(namespace_declaration name: (_) @bind.module) @scope.module
(using_directive name: (_) @bind.import (type) @value . ";")
((using_directive "using" @bind.import !name "static" (_) @value . ";") (#set! name "*"))
((using_directive "using" @bind.import @value !name) (#set! name "*"))
((using_directive "global" name: (_) @bind.import) (#set! exported))
((using_directive "global" "using" @bind.import !name) (#set! exported) (#set! name "*"))
((using_directive "using" @expr.module !name (_) @name . ";") (#set! name.remove "^global::"))
((alias_qualified_name "::" @expr.module) (#set! name "global"))
(alias_qualified_name "::" @of name: (identifier) @name) @expr.member
(alias_qualified_name "::" @of name: (generic_name (identifier) @expr.member))

; Types.
(class_declaration name: (_) @bind.type body: (_)? @body) @scope.type
(struct_declaration name: (_) @bind.type body: (_)? @body) @scope.type
(record_declaration name: (_) @bind.type [(declaration_list) ";"] @body) @scope.type
((interface_declaration name: (_) @bind.type body: (_)? @body) @scope.interface (#set! abstract))
(enum_declaration name: (_) @bind.type body: (_) @body) @scope.type
(enum_member_declaration name: (_) @bind.variant)
(delegate_declaration type: (_) @result name: (_) @bind.type) @scope.function
(base_list [(identifier) (generic_name) (qualified_name) (primary_constructor_base_type)] @base)
(primary_constructor_base_type type: (_) @of) @expr.same
(base_list (_) @of . (argument_list) @expr.call @arguments)
(primary_constructor_base_type type: (_) @of (argument_list) @expr.call @arguments)
(type_parameter name: (_) @bind.type_parameter)
((_
  (type_parameter_list (type_parameter name: (_) @bind.type_parameter))
  (type_parameter_constraints_clause . (identifier) @_name (type_parameter_constraint type: (_) @type)))
  (#eq? @_name @bind.type_parameter))
(extension_declaration (receiver_parameter type: (_) @subject)) @scope.extension
(receiver_parameter type: (_) @type name: (_) @bind.variable)

; Members. A constructor is called `new`.
(method_declaration returns: (_) @result name: (_) @bind.function parameters: (_) @body) @scope.function
((method_declaration (modifier "static") name: (_) @bind.function) (#set! static))
(local_function_statement type: (_) @result name: (_) @bind.function parameters: (_) @body) @scope.function
((constructor_declaration (modifier "static") name: (_) @bind.function) (#set! name "static new"))
((constructor_declaration name: (_) @bind.function parameters: (_) @body) @scope.function
  (#set! name "new")
  (#set! constructor))
((indexer_declaration type: (_) @result "this" @bind.function) @scope.function (#set! name "__index"))
[(operator_declaration) (conversion_operator_declaration) (destructor_declaration)
 (anonymous_method_expression)] @scope.function
(property_declaration type: (_) @type name: (_) @bind.variable)
(event_declaration type: (_) @type name: (_) @bind.variable)
((property_declaration
  type: (_) @type
  accessors: (_ (accessor_declaration name: ["set" "init"] @bind.variable body: (_))))
  (#set! name "value")
  (#set! hoisted))
(lambda_expression "=>" @body) @scope.function
((_ parameters: (_) . "=>" . (_) @return) @scope (#not-match? @return "^\\{"))
(return_statement (_) @return)

; A type's header declares a constructor, whose parameters all of its members see.
(([(class_declaration (parameter_list "(" @bind.function) @scope.function)
   (struct_declaration (parameter_list "(" @bind.function) @scope.function)
   (record_declaration (parameter_list "(" @bind.function) @scope.function)])
  (#set! name "new")
  (#set! constructor))
((_ name: (_) !parameters (parameter_list (parameter type: (_) @type name: (_) @bind.variable)))
  (#set! hoist "type"))
((_ name: (_) !parameters (parameter_list (parameter type: (_) @bind.parameter @type "=")))
  (#set! optional))
(_ name: (_) !parameters (parameter_list (parameter type: (_) @bind.parameter @type)))

; Parameters and variables.
((parameter (modifier) @_this name: (_) @bind.parameter) (#eq? @_this "this") (#set! receiver))
((parameter name: (_) @bind.parameter "=") (#set! optional))
(parameter type: (_)? @type name: (_) @bind.parameter)
((parameter_list type: (_) @type . name: (_) @bind.parameter) (#set! variadic))
(implicit_parameter) @bind.parameter
(variable_declaration type: (implicit_type) (variable_declarator name: (_) @bind.variable "=" (_) @value))
((variable_declaration type: (_) @type (variable_declarator name: (_) @bind.variable)) (#not-eq? @type "var"))
(variable_declarator name: (_) @bind.variable (lambda_expression) @value)
((foreach_statement type: (implicit_type) left: (identifier) @bind.variable right: (_) @value)
  (#set! via "__element"))
((foreach_statement type: (_) @type left: (identifier) @bind.variable right: (_) @after) (#not-eq? @type "var"))
(declaration_expression type: (_) @type name: (_) @bind.variable)
(declaration_pattern type: (_) @type name: (_) @bind.variable)
(recursive_pattern type: (_)? @type name: (_) @bind.variable)
(catch_declaration type: (_) @type name: (_) @bind.variable)
(parenthesized_variable_designation name: (_) @bind.variable)
((from_clause name: (_) @bind.variable "in" (_) @value) (#set! via "__element"))
(let_clause name: (_) @bind.variable "=" (_) @value)
[(join_clause name: (_) @bind.variable) (join_into_clause name: (_) @bind.variable)
 (query_expression name: (_) @bind.variable)]
[(block) (for_statement) (foreach_statement) (using_statement) (catch_clause) (switch_body)
 (switch_expression_arm) (query_expression) (accessor_declaration) (arrow_expression_clause)] @scope.block

; Types as they are written.
(_ type: [
  (identifier) @identifier.type
  (generic_name (identifier) @identifier.type)
  (qualified_name name: [(identifier) @identifier.type (generic_name (identifier) @identifier.type)])
])
(type_argument_list (identifier) @identifier.type)
(as_expression right: (identifier) @identifier.type)
(is_expression right: (identifier) @identifier.type)
(explicit_interface_specifier (identifier) @identifier.type)
((_ type: (identifier) @expr.unknown) (#eq? @expr.unknown "dynamic"))
((predefined_type) @expr.builtin (#eq? @expr.builtin "object") (#set! builtin "Object"))
(predefined_type) @expr.builtin
(generic_name (identifier) @of (type_argument_list) @arguments) @expr.generic
((array_type type: (_) @item) @expr.generic (#set! builtin "__Array"))
[(nullable_type type: (_) @of) (ref_type type: (_) @of) (scoped_type type: (_) @of)] @expr.same

; `[Audited]` means `AuditedAttribute`.
((attribute name: (identifier) @name @expr.name @identifier.type) (#set! name.suffix "Attribute"))
((attribute name: (qualified_name qualifier: (_) @of name: (identifier) @name @identifier.type) @expr.member)
  (#set! name.suffix "Attribute"))
((attribute name: (generic_name (identifier) @name @expr.name @identifier.type)) (#set! name.suffix "Attribute"))
(attribute name: (_) @of (attribute_argument_list (attribute_argument name: (_) @expr.member "=")))
(attribute_argument name: (_) @expr.label ":")

; Members.
((qualified_name qualifier: (_) @of name: (identifier) @name) @expr.member (#set! path))
((qualified_name qualifier: (_) @of name: (generic_name (identifier) @expr.member)) (#set! path))
(member_access_expression expression: _ @of name: (identifier) @name) @expr.member
(member_access_expression expression: _ @of name: (generic_name (identifier) @expr.member))
(_ name: (generic_name) @of .) @expr.same
; The member after `?.` is the leftmost leaf of all that follows.
(conditional_access_expression condition: (_) @of "?" . [
  (member_binding_expression name: (identifier) @name) @expr.member
  (_ . (member_binding_expression name: (identifier) @name) @expr.member)
  (_ . (_ . (member_binding_expression name: (identifier) @name) @expr.member))
])
(member_binding_expression name: (identifier) @name) @expr.member
(member_binding_expression name: (generic_name (identifier) @expr.member))
(conditional_access_expression "?" . (_) @of) @expr.same
(object_creation_expression type: (_) @of initializer: (_ (assignment_expression left: (identifier) @expr.member)))
(variable_declaration type: (_) @of (variable_declarator (implicit_object_creation_expression
  (initializer_expression (assignment_expression left: (identifier) @expr.member)))))
(initializer_expression (assignment_expression left: (identifier) @expr.member))
(with_expression . (_) @of (with_initializer . (identifier) @expr.member))
(recursive_pattern type: (_) @of (property_pattern_clause (subpattern . (identifier) @expr.member ":")))
(subpattern . [(identifier) @expr.member (member_access_expression expression: (identifier) @expr.member)] ":")

; Calls.
(invocation_expression function: (_) @of arguments: (_) @arguments) @expr.call
(object_creation_expression type: (_) @of arguments: (_) @expr.call @arguments)
(object_creation_expression "new" @expr.call type: (_) @of !arguments)
(object_creation_expression type: (_) @of) @expr.instance
(constructor_initializer ["base" "this"] @of @expr.name (argument_list) @arguments) @expr.call
(variable_declaration type: (_) @of (variable_declarator (implicit_object_creation_expression "new" @expr.member)))
(property_declaration type: (_) @of value: [
  (implicit_object_creation_expression "new" @expr.member)
  (arrow_expression_clause (implicit_object_creation_expression "new" @expr.member))
])
(method_declaration returns: (_) @of body: (arrow_expression_clause (implicit_object_creation_expression "new" @expr.member)))
(implicit_object_creation_expression "new" @expr.member)
(implicit_object_creation_expression "new" @of (argument_list) @arguments) @expr.call
(argument !name ["ref" "out" "in"] (_) @of) @expr.same

; Other expressions.
"this" @expr.self
"base" @expr.super
[(parenthesized_expression (_) @of) (postfix_unary_expression (_) @of) (with_expression . (_) @of)
 (assignment_expression left: (_) @of)] @expr.same
[(cast_expression type: (_) @of) (as_expression right: (_) @of) (default_expression type: (_) @of)
 (array_creation_expression type: (_) @of) (declaration_expression type: (_) @of)] @expr.instance
(conditional_expression consequence: (_) @item alternative: (_) @item) @expr.union
(binary_expression left: (_) @item "??" right: (_) @item) @expr.union
(throw_expression) @expr.nothing
((await_expression (_) @of) @expr.same (#set! via "__await"))
((element_access_expression expression: (_) @of subscript: (_ (argument (range_expression)))) @expr.same)
((element_access_expression expression: (_) @of) @expr.same (#set! via "__index"))
([(string_literal) (verbatim_string_literal) (raw_string_literal) (interpolated_string_expression)] @expr.builtin
  (#set! builtin "string"))
((integer_literal) @expr.builtin (#match? @expr.builtin "^[0-9]{1,9}$") (#set! builtin "int"))
((character_literal) @expr.builtin (#set! builtin "char"))
((boolean_literal) @expr.builtin (#set! builtin "bool"))
((typeof_expression) @expr.builtin (#set! builtin "Type"))
(null_literal) @expr.nothing

; Words that are no plain names.
(argument name: (_) @expr.label)
(tuple_element name: (_) @expr.label)
(anonymous_object_creation_expression (identifier) @expr.label . "=")
(labeled_statement . (identifier) @expr.label)
