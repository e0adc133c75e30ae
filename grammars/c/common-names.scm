; What C and C++ share. A pointer or an array has the members of what it holds. Macros never reach
; the parser, and get their bindings from the outline.

; Functions. A prototype is `abstract`.
(function_definition
  declarator: [
    (function_declarator declarator: (identifier) @bind.function)
    (pointer_declarator declarator: [
      (function_declarator declarator: (identifier) @bind.function)
      (pointer_declarator declarator: (function_declarator declarator: (identifier) @bind.function))])
  ]) @scope.function
(function_definition body: (_) @body) @scope.function
(function_definition type: (_) @result) @scope
((function_definition (storage_class_specifier "static")) @scope (#set! static))
((declaration
  type: (_) @result
  declarator: [
    (function_declarator declarator: (identifier) @bind.function) @scope.function @body
    (pointer_declarator declarator: [
      (function_declarator declarator: (identifier) @bind.function) @scope.function @body
      (pointer_declarator declarator: (function_declarator declarator: (identifier) @bind.function) @scope.function @body)])
  ])
  (#set! abstract))
(function_declarator declarator: (parenthesized_declarator) parameters: (_) @scope.function @body)
(abstract_function_declarator parameters: (_) @scope.function @body)
(parameter_declaration type: (_) @type declarator: (_) @bind.parameter)
(parameter_declaration type: (_) @bind.parameter @type !declarator)

; Types. In `typedef struct job job`, both names are the struct.
([(struct_specifier name: (type_identifier) @bind.type body: (_) @body)
  (union_specifier name: (type_identifier) @bind.type body: (_) @body)] @scope.type)
[(struct_specifier body: (_) @body) (union_specifier body: (_) @body)] @scope.type
[(struct_specifier name: (_) @of !body) (union_specifier name: (_) @of !body) (enum_specifier name: (_) @of)] @expr.same
(_ body: (field_declaration_list
  (field_declaration type: [(struct_specifier !name) (union_specifier !name)] @base !declarator))) @scope
((type_definition type: (_ name: (_) @value !body) declarator: (type_identifier) @bind.import)
  (#eq? @value @bind.import))
(type_definition type: (_) @type declarator: (_) @bind.alias)
(type_descriptor type: (_) @of) @expr.same

; Variables and fields.
[(compound_statement) (for_statement)] @scope.block
(declaration
  type: (_) @type
  declarator: [(identifier) (init_declarator) (pointer_declarator) (array_declarator) (parenthesized_declarator)
               (function_declarator declarator: (parenthesized_declarator))] @bind.variable)
((declaration (storage_class_specifier "static") declarator: [(identifier) (init_declarator) (pointer_declarator) (array_declarator)] @bind.variable)
  (#set! static))
(field_declaration
  type: (_) @type
  declarator: [(field_identifier) (pointer_declarator) (array_declarator) (parenthesized_declarator)
               (function_declarator declarator: (parenthesized_declarator))] @bind.variable)
[(init_declarator declarator: (_) @part)
 (pointer_declarator declarator: (_) @part)
 (array_declarator declarator: (_) @part)
 (parenthesized_declarator (_) @part .)
 (function_declarator declarator: (parenthesized_declarator) @part)] @pattern

; Expressions.
(field_expression argument: (_) @of field: (field_identifier) @name) @expr.member
(call_expression function: (_) @of arguments: (_) @arguments) @expr.call
(cast_expression type: (_) @of) @expr.instance
[(pointer_expression argument: (_) @of) (subscript_expression argument: (_) @of) (parenthesized_expression (_) @of .)
 (update_expression argument: (_) @of) (assignment_expression left: (_) @of)] @expr.same
(conditional_expression consequence: (_) @item alternative: (_) @item) @expr.union

; Designated initializers. The names after the first in `.a.b`, and those in `offsetof`, are unknown.
(declaration type: (_) @of declarator: (init_declarator value: (initializer_list) @expr.instance))
(compound_literal_expression type: (_) @of value: (_) @expr.instance) @expr.instance
(initializer_pair designator: (field_designator (_) @of) . value: (initializer_list) @expr.same)
(initializer_list (initializer_pair . designator: (field_designator (_) @expr.member))) @of
(field_designator (_) @expr.member)
(offsetof_expression type: (_) @of member: (_) @expr.member)
