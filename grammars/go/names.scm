; Packages. An import without a name takes its package's, which only the module system knows.
(package_clause (_) @package @expr.root)
((import_spec name: (dot) @bind.import path: (_) @value) (#set! name "*"))
(import_spec name: (package_identifier) @bind.import path: (_) @value)
((import_spec !name path: (_) @bind.import @value) (#set! name "_"))
(import_spec path: (_ (_) @name) @expr.module)

; Functions. A function's body shares the scope of its parameters.
(function_declaration name: (_) @bind.function body: (_)? @body) @scope.function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: (_) @subject))
  name: (_) @bind.function
  body: (_)? @body) @scope.function @scope.extension
(func_literal body: (_) @body) @scope.function
((method_elem name: (_) @bind.function) @scope.function @body (#set! abstract))
(function_type) @scope.function @body
[(function_declaration result: (_) @result) (method_declaration result: (_) @result)
 (func_literal result: (_) @result) (method_elem result: (_) @result) (function_type result: (_) @result)] @scope

((method_declaration receiver: (parameter_list [
    (parameter_declaration name: (_) @bind.parameter)
    (parameter_declaration !name type: (_) @bind.parameter)]))
  (#set! receiver))
((method_declaration receiver: (parameter_list (parameter_declaration type: [
    (generic_type (type_arguments (type_elem (_) @bind.type_parameter)))
    (pointer_type (generic_type (type_arguments (type_elem (_) @bind.type_parameter))))])))
  (#set! hoist "type"))
(_ result: (parameter_list . (parameter_declaration . (_) @of .) .) @expr.same)
(_ result: (parameter_list . (parameter_declaration . (identifier) . type: (_) @of) .) @expr.same)
(_ result: (parameter_list (parameter_declaration name: (_) @bind.variable @item)) @expr.tuple)
(_ result: (parameter_list (parameter_declaration !name type: (_) @bind.none @item)) @expr.tuple)
(parameter_declaration name: (_) @bind.parameter type: (_) @type)
(parameter_declaration !name type: (_) @bind.parameter @type)
([(variadic_parameter_declaration name: (_) @bind.parameter type: (_) @type)
  (variadic_parameter_declaration !name type: (_) @bind.parameter @type)]
  (#set! variadic)
  (#set! builtin "go·slice"))

; Types. An embedded field is a base too, and is named after its type.
(type_spec name: (_) @bind.type type: (struct_type) @scope.type)
(type_spec name: (_) @bind.type type: (interface_type) @scope.interface)
((type_spec
  name: (_) @bind.type
  type: [(type_identifier) (qualified_type) (generic_type) (pointer_type) (parenthesized_type)
         (slice_type) (array_type) (map_type) (channel_type)] @base) @scope.type
  (#set! defined))
(type_spec name: (_) @bind.type type: (function_type)) @scope.type
((type_spec type: (function_type) @bind.function @scope.function) (#set! name "go·call"))
(type_alias name: (_) @bind.alias type: (_) @type)
(type_alias name: (_) @bind.alias (type_parameter_list)) @scope.function
(struct_type) @scope.type
(interface_type) @scope.interface
(interface_type (type_elem . (_) @base .))
(type_spec
  type_parameters: (_ (type_parameter_declaration name: (_) @bind.type_parameter))
  type: [(struct_type) (interface_type)] @in)
(type_parameter_declaration name: (_) @bind.type_parameter type: (_) @type)
(field_declaration name: (_) @bind.variable type: (_) @type)
((field_declaration !name type: [
    (type_identifier) @bind.variable
    (qualified_type name: (_) @bind.variable)
    (generic_type type: [(type_identifier) @bind.variable (qualified_type name: (_) @bind.variable)])
  ] @type @base)
  (#set! use))

; Blocks.
[(if_statement) (for_statement) (expression_switch_statement) (type_switch_statement)
 (expression_case) (type_case) (default_case) (communication_case)] @scope.block
(if_statement (block) @scope.block)
(for_statement (block) @scope.block)
(statement_list (block) @scope.block)
(labeled_statement (block) @scope.block)

; Variables and constants.
(var_spec name: (_) @bind.variable type: (_) @type) @after
(var_spec . name: (_) @bind.variable . value: (_) @value)
(var_spec . (identifier) . (identifier) !type value: (_) @value) @bind.variable
((var_spec name: (_) @part !type) @pattern (#set! positional "same"))
(const_spec . name: (_) @bind.variable . value: (_) @value)
((const_spec name: (_) @bind.variable !value) (#set! as_previous))
(const_spec name: (_) @bind.variable type: (_)? @type) @after
(short_var_declaration left: (_) @bind.variable right: (_) @value)
(receive_statement left: (_) @bind.variable ":=" right: (_) @value)
([(short_var_declaration left: (expression_list (_) @part) @pattern)
  (receive_statement left: (expression_list (_) @part) @pattern)]
  (#set! positional "same"))
[(short_var_declaration right: (expression_list . (_) . (_)) @expr.tuple @arguments)
 (var_spec value: (expression_list . (_) . (_)) @expr.tuple @arguments)]
((range_clause left: (_ . (identifier) @bind.variable) ":=" right: (_) @value) (#set! via "go·key"))
((range_clause left: (_ (_) (identifier) @bind.variable) ":=" right: (_) @value) (#set! via "go·element"))
(type_switch_statement alias: (_ (identifier) @bind.variable) value: (_) @value)
(type_switch_statement alias: (_ (identifier) @bind.narrowing) (type_case . type: (_) @type . ":") @in)

; Type expressions. A pointer has the members of what it points to.
(qualified_type package: (_) @of name: (_) @name) @expr.member
[(pointer_type (_) @of) (parenthesized_type (_) @of) (negated_type (_) @of)] @expr.same
([(slice_type element: (_) @item) (array_type element: (_) @item) (implicit_length_array_type element: (_) @item)] @expr.generic
  (#set! builtin "go·slice"))
((map_type key: (_) @item value: (_) @item) @expr.generic (#set! builtin "go·map"))
((channel_type value: (_) @item) @expr.generic (#set! builtin "go·chan"))
; The grammar reads both `f[T](x)` and `table[key](x)` as conversions.
((type_conversion_expression type: (generic_type type: (_) @of type_arguments: (_) @arguments) @expr.index)
  (#set! via "go·element"))
(type_conversion_expression type: (generic_type) @of operand: (_) @item) @expr.call
(generic_type type: (_) @of type_arguments: (_) @arguments) @expr.generic

; Expressions. Only `new` and `make` take a type as an argument.
(selector_expression operand: (_) @of field: (_) @name) @expr.member
(call_expression arguments: (argument_list . (_simple_type) @of)) @expr.instance
(call_expression function: (_) @of type_arguments: (_) @expr.generic @arguments)
(call_expression type_arguments: (_) @of arguments: (_) @arguments) @expr.call
(call_expression function: (_) @of arguments: (_) @arguments) @expr.call
((index_expression operand: (_) @of index: (_) @item) @expr.index (#set! via "go·element"))
(type_instantiation_expression . type: (_) @of (_) @item) @expr.generic
[(type_conversion_expression type: (_) @of) (type_assertion_expression type: (_) @of)] @expr.instance
((unary_expression operator: "<-" operand: (_) @of) @expr.same (#set! via "go·element"))
[(unary_expression operand: (_) @of) (parenthesized_expression (_) @of) (slice_expression operand: (_) @of)] @expr.same
; Either operand may be a constant without a type.
(binary_expression operator: ["+" "-" "*" "/" "%" "|" "&" "^" "&^" "<<" ">>"]) @expr.intersection @arguments

; Literals. One inside another may leave its type out.
(composite_literal type: (_) @of body: (_) @expr.instance) @expr.instance
(literal_value (keyed_element key: (literal_element (identifier) @expr.key))) @of
((literal_value (literal_element (literal_value) @expr.same)) @of (#set! via "go·element"))
((literal_value (keyed_element value: (literal_element (literal_value) @expr.same))) @of (#set! via "go·element"))
((literal_value (keyed_element key: (literal_element (literal_value) @expr.same))) @of (#set! via "go·key"))
