; Namespaces. What lies in one without a name belongs to its file alone.
(namespace_definition name: (_) @bind.module body: (_) @body) @scope.module
((namespace_definition !name body: (_ (function_definition) @scope)) (#set! static))
(namespace_alias_definition name: (_) @bind.import (_) @value .)
(namespace_alias_definition (nested_namespace_specifier . (_) @of . (namespace_identifier) @name .) @expr.member)
((using_declaration "namespace" @bind.import (_) @value) (#set! name "*"))
((using_declaration (qualified_identifier) @bind.import @value) @_all
  (#not-match? @_all "^using\\s+(namespace|enum)\\b")
  (#set! name.remove "(?s).*::\\s*"))

; In `a::b::c` the grammar nests to the right.
((qualified_identifier scope: (_) @of name: [
    (identifier) @expr.member
    (type_identifier) @expr.member
    (template_type name: (_) @expr.member)
    (template_function name: (_) @expr.member)
    (qualified_identifier scope: [(namespace_identifier) @expr.member (template_type name: (_) @expr.member)])
  ])
  (#set! path))
((qualified_identifier !scope name: [(identifier) (type_identifier)] @expr.member) @of)
(qualified_identifier !scope) @expr.unknown
(qualified_identifier name: (_) @of) @expr.same
[(template_type name: (_) @of arguments: (_) @arguments)
 (template_function name: (_) @of arguments: (_) @arguments)] @expr.generic

; Classes. The names of a plain enum are seen around it too.
(class_specifier name: (type_identifier) @bind.type body: (_) @body) @scope.type
(class_specifier body: (_) @body) @scope.type
(class_specifier name: (_) @of !body) @expr.same
(base_class_clause [(type_identifier) (template_type) (qualified_identifier)] @base)
(enum_specifier name: (type_identifier) @bind.type body: (_) @body) @scope.type
((enum_specifier "enum" . name: (type_identifier) @value body: (_) @bind.import) @_all
  (#not-match? @_all "^enum\\s+(class|struct)\\b")
  (#set! name "*")
  (#set! hoist "file"))
(enumerator name: (_) @bind.variable)
(alias_declaration name: (_) @bind.alias type: (_) @type)
(template_declaration
  parameters: (_ [(type_parameter_declaration (type_identifier) @bind.type_parameter)
                  (optional_type_parameter_declaration name: (_) @bind.type_parameter)])
  [(class_specifier) (struct_specifier) (function_definition)] @in)

; In a body, `Job job(name);` is a variable, though the grammar reads a prototype.
(compound_statement (declaration type: (_) @type declarator: (function_declarator declarator: (identifier) @bind.variable)))

; Members. One that is defined outside its class extends that class.
(function_definition
  declarator: [
    (function_declarator declarator: [(field_identifier) (operator_name)] @bind.function)
    (_ (function_declarator declarator: [(identifier) (field_identifier) (operator_name)] @bind.function))
  ]) @scope.function
(function_definition
  declarator: [
    (function_declarator declarator: (qualified_identifier scope: (_) @subject name: [(identifier) (operator_name) (destructor_name)] @bind.function))
    (function_declarator declarator: (qualified_identifier name: (qualified_identifier scope: (_) @subject name: [(identifier) (destructor_name)] @bind.function)))
    (_ (function_declarator declarator: (qualified_identifier scope: (_) @subject name: [(identifier) (operator_name)] @bind.function)))
    (_ (function_declarator declarator: (qualified_identifier name: (qualified_identifier scope: (_) @subject name: (identifier) @bind.function))))
  ]) @scope.function @scope.extension
((field_declaration
  type: (_) @result
  declarator: [
    (function_declarator declarator: [(field_identifier) (operator_name)] @bind.function) @scope.function @body
    (_ (function_declarator declarator: [(field_identifier) (operator_name)] @bind.function) @scope.function @body)
  ])
  (#set! abstract))
((declaration type: (_) @result
  declarator: (reference_declarator (function_declarator declarator: (identifier) @bind.function) @scope.function @body))
  (#set! abstract))
((declaration !type declarator: (function_declarator declarator: (identifier) @bind.function) @scope.function @body)
  (#set! abstract))
(function_definition (field_initializer_list) @body) @scope
(field_initializer (field_identifier) @expr.name)
(lambda_expression body: (_) @body) @scope.function
((optional_parameter_declaration type: (_) @type declarator: (_)? @bind.parameter) (#set! optional))
((variadic_parameter_declaration) @bind.parameter (#set! variadic))
((parameter_list "..." @bind.parameter) (#set! variadic))

; Variables.
[(if_statement) (while_statement) (switch_statement) (for_range_loop) (catch_clause)] @scope.block
[(declaration type: (_) @type declarator: (reference_declarator) @bind.variable)
 (field_declaration type: (_) @type declarator: (reference_declarator) @bind.variable)]
(reference_declarator (_) @part .) @pattern
(structured_binding_declarator (identifier) @part @type) @pattern
(for_range_loop type: (_) @type declarator: (_) @bind.variable)
(declaration type: (placeholder_type_specifier) @expr.type_of [(init_declarator value: (_) @of) value: (_) @of])
((for_range_loop type: (placeholder_type_specifier) @expr.type_of right: (_) @of) (#set! via "begin operator*?"))

; Expressions.
[(primitive_type) (sized_type_specifier)] @expr.builtin
(this) @expr.self
((field_expression argument: (_) @of operator: "->" @expr.same) (#set! via "operator->?"))
(field_expression operator: "->" @of field: [(field_identifier) @name (template_method name: (_) @name)]) @expr.member
(field_expression argument: (_) @of field: (template_method name: (_) @name)) @expr.member
((pointer_expression operator: "*" argument: (_) @of) @expr.same (#set! via "operator*?"))
((subscript_expression argument: (_) @of) @expr.same (#set! via "operator[]?"))
[(new_expression type: (_) @of) (compound_literal_expression type: (_) @of)] @expr.instance
