; Where its fields identify an inner node, its type is left open, which is quicker to compile.

; Scopes. A variable belongs to its function, whichever block assigns it.
(function_definition name: (_) @bind.function body: (_) @body) @scope.function
(function_definition return_type: (_) @result) @scope
(class_definition name: (_) @bind.type body: (_) @body) @scope.type
(lambda body: (_) @body @return) @scope.function
[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope.block
(if_statement consequence: (_) @scope.branch)
(try_statement body: (_) @scope.branch)
[(elif_clause) (else_clause) (except_clause) (case_clause)] @scope.branch
([(for_statement) (while_statement)] @scope.branch (#set! loop))
(return_statement (_) @return)
(class_definition superclasses: (_ [(identifier) (attribute) (subscript) (call)] @base))
((class_definition superclasses: (_ (_) @_base)) @scope
  (#match? @_base "^(\\w+\\.)?Protocol\\b")
  (#set! abstract))

; Decorators that change what a function is.
((decorated_definition (decorator (_) @_name) definition: (_ name: (_) @bind.function))
  (#match? @_name "(property|reify|\\.(setter|getter|deleter))$")
  (#set! property))
((decorated_definition (decorator (identifier) @_name) definition: (_ name: (_) @bind.function))
  (#any-of? @_name "staticmethod" "classmethod")
  (#set! static))
((decorated_definition (decorator (_) @_name) definition: (_ name: (_) @bind.function) @scope)
  (#match? @_name "\\boverload$")
  (#set! abstract))
((decorated_definition
  (decorator [(identifier) @_name (_ attribute: (_) @_name) (_ function: [(identifier) @_name (_ attribute: (_) @_name)])])
  definition: (_ name: (_) @bind.function))
  (#eq? @_name "fixture")
  (#set! provider))

; Parameters. The receiver is known by its name, as it is to the reader.
((parameters [(identifier) @bind.parameter (typed_parameter . (identifier) @bind.parameter)])
  (#eq? @bind.parameter "self")
  (#set! receiver)
  (#set! value "self"))
((parameters . [(identifier) @bind.parameter (typed_parameter . (identifier) @bind.parameter)])
  (#eq? @bind.parameter "cls")
  (#set! receiver)
  (#set! value "self_type"))
(parameters (identifier) @bind.parameter)
(lambda_parameters (identifier) @bind.parameter)
(typed_parameter . (identifier) @bind.parameter type: (_) @type)
((default_parameter name: (_) @bind.parameter value: (_) @value) (#set! optional))
((typed_default_parameter name: (_) @bind.parameter type: (_) @type) (#set! optional))
((typed_parameter (list_splat_pattern (_) @bind.parameter) type: (_) @type)
  (#set! variadic)
  (#set! builtin "tuple"))
(([(parameters (list_splat_pattern (_) @bind.parameter) @value)
   (lambda_parameters (list_splat_pattern (_) @bind.parameter) @value)])
  (#set! variadic))
((dictionary_splat_pattern (_) @bind.parameter) @value (#set! optional) (#set! keyword))
((list_splat_pattern) @expr.builtin (#set! builtin "tuple"))
((dictionary_splat_pattern) @expr.builtin (#set! builtin "dict"))

; Type parameters and aliases.
((assignment left: (identifier) @bind.type_parameter right: (_ function: (_) @_maker))
  (#match? @_maker "\\bTypeVar$"))
((assignment
  left: (identifier) @bind.type_parameter
  right: (_ function: (_) @_maker arguments: (_ (keyword_argument name: (_) @_key value: (_) @type @injection.content))))
  (#match? @_maker "\\bTypeVar$")
  (#eq? @_key "bound")
  (#set! unquote))
(_ type_parameters: (type_parameter (type [
  (identifier) @bind.type_parameter
  (constrained_type . (type (identifier) @bind.type_parameter) (type) @type)
])))
(type_alias_statement left: (type [(identifier) @bind.alias (generic_type (identifier) @bind.alias)]) right: (_) @type)
((assignment left: (identifier) @bind.alias type: (_) @_marker right: (_) @type) (#match? @_marker "\\bTypeAlias$"))

; Variables.
((assignment left: (identifier) @bind.variable type: (_) @_marker right: (_) @value @type)
  (#match? @_marker "^(\\w+\\.)?(Final|ClassVar)$"))
(assignment
  left: [(identifier) (pattern_list) (tuple_pattern) (list_pattern)] @bind.variable
  type: (_)? @type
  right: (_)? @value)
((assignment
  left: (_ object: (identifier) @_owner attribute: (_) @bind.attribute)
  type: (_)? @type
  right: (_)? @value)
  (#any-of? @_owner "self" "cls")
  (#set! hoist "type"))
((pattern_list (_ object: (identifier) @_owner attribute: (_) @bind.attribute))
  (#eq? @_owner "self")
  (#set! hoist "type"))
((named_expression name: (_) @bind.variable value: (_) @value @of) @expr.same (#set! hoist "function"))
((for_statement left: (_) @bind.variable right: (_) @value) (#set! via "__iter__ __next__"))
((for_in_clause left: (_) @bind.variable right: (_) @value) (#set! via "__iter__ __next__"))
((with_item value: (as_pattern . (_) @value alias: (_ (_) @bind.variable))) (#set! via "__aenter__? __enter__?"))
(except_clause (as_pattern . (_) @type alias: (_ (_) @bind.variable)))
([(pattern_list (_) @part) (tuple_pattern (_) @part) (list_pattern (_) @part)] @pattern
  (#set! positional)
  (#set! via "__iter__ __next__"))
(as_pattern_target (tuple (_) @part) @pattern (#set! positional) (#set! via "__iter__ __next__"))
(list_splat_pattern (_) @part) @pattern
(case_pattern (dotted_name . (identifier) @bind.variable .))
(case_pattern (as_pattern (case_pattern (class_pattern . (dotted_name) @type)) (identifier) @bind.variable))
; What is put into a list, or into another object's attribute, may come out again.
((call function: (_ object: (identifier) @bind.assignment attribute: (_) @_adder) arguments: (_) @value)
  (#eq? @_adder "append")
  (#set! element))
((call function: (_ attribute: (_) @_adder) arguments: (argument_list) @expr.builtin @arguments)
  (#eq? @_adder "append")
  (#set! builtin "list"))
((assignment left: (_ object: (identifier) @_owner) @bind.assignment right: (_) @value)
  (#not-any-of? @_owner "self" "cls"))
[(global_statement (_) @bind.outer) (nonlocal_statement (_) @bind.outer)]

; What a test says about a variable.
([(if_statement
    condition: [
      (_ function: (identifier) @_test arguments: (_ . [(identifier) (attribute)] @bind.narrowing . (_) @type))
      (boolean_operator (_ function: (identifier) @_test arguments: (_ . [(identifier) (attribute)] @bind.narrowing . (_) @type)) "and")
    ]
    consequence: (_) @in)
  (elif_clause
    condition: (_ function: (identifier) @_test arguments: (_ . [(identifier) (attribute)] @bind.narrowing . (_) @type))
    consequence: (_) @in)
  (assert_statement . (_ function: (identifier) @_test arguments: (_ . [(identifier) (attribute)] @bind.narrowing . (_) @type)))]
  (#eq? @_test "isinstance"))
((if_statement
  condition: (not_operator (_ function: (identifier) @_test arguments: (_ . [(identifier) (attribute)] @bind.narrowing . (_) @type)))
  consequence: (block [(return_statement) (raise_statement) (continue_statement)] .)) @after
  (#eq? @_test "isinstance"))
([(boolean_operator left: (_ function: (identifier) @_test arguments: (_ . [(identifier) (attribute)] @bind.narrowing . (_) @type)) "and" right: (_) @in @scope.branch)
  (conditional_expression . (_) @in @scope.branch . (_ function: (identifier) @_test arguments: (_ . [(identifier) (attribute)] @bind.narrowing . (_) @type)))
  (while_statement condition: (_ function: (identifier) @_test arguments: (_ . [(identifier) (attribute)] @bind.narrowing . (_) @type)) body: (_) @in @scope.branch)
  (_ body: (_) @in @scope.branch (if_clause (_ function: (identifier) @_test arguments: (_ . [(identifier) (attribute)] @bind.narrowing . (_) @type))))]
  (#eq? @_test "isinstance"))
((if_statement
  condition: (call
    function: (identifier) @_test
    arguments: (_ . (identifier) @bind.narrowing @item . (_) @item @expr.unknown) @value @expr.intersection)
  consequence: (_) @in)
  (#eq? @_test "hasattr"))
(match_statement
  subject: (identifier) @bind.narrowing
  body: (_ (case_clause . (case_pattern (class_pattern . (dotted_name) @type)) consequence: (_) @in @scope.branch)))
((call function: (identifier) @_test arguments: (_ . (_) . (tuple) @expr.union @arguments)) (#eq? @_test "isinstance"))
(except_clause (as_pattern . (tuple) @expr.union @arguments))

; Imports. `import a.b` binds `a`.
(import_statement name: (dotted_name . (identifier) @bind.import @value))
(aliased_import name: (_) @value alias: (_) @bind.import)
(import_from_statement name: (dotted_name . (identifier) @bind.import @value))
(import_from_statement module_name: (_) @value (wildcard_import) @bind.import)
(import_from_statement module_name: (_) @of name: [(dotted_name) @expr.member (aliased_import name: (_) @expr.member)])
; A path names modules alone, whatever else a package has under those names.
(import_from_statement module_name: (_) @expr.module)
(import_statement name: (aliased_import name: (_) @expr.module))
(relative_import (import_prefix) @of @expr.module (dotted_name . (_) @expr.member))
(dotted_name (_) @of . (_) @expr.member)
(class_pattern (dotted_name (_) (_) @of .) @expr.same)
((assignment left: (identifier) @_all right: (_ (string (string_content) @bind.listed))) (#eq? @_all "__all__"))
((assignment left: (identifier) @_all right: [(binary_operator) (list_comprehension) (call)] @bind.listed)
  (#eq? @_all "__all__")
  (#set! name "*"))
((augmented_assignment left: (identifier) @_all @bind.listed) (#eq? @_all "__all__") (#set! name "*"))
((call function: (_ object: (identifier) @_all @bind.listed)) (#eq? @_all "__all__") (#set! name "*"))

; Types that `typing` spells in its own way.
((subscript value: (_) @_form subscript: (_) @item) @expr.union
  (#match? @_form "^(\\w+\\.)?(Optional|Union)$"))
((generic_type (identifier) @_form (type_parameter) @arguments) @expr.union (#any-of? @_form "Optional" "Union"))
((subscript value: (_) @_form . subscript: (_) @of) @expr.same
  (#match? @_form "^(\\w+\\.)?(ClassVar|Final|Annotated|Required|NotRequired|InitVar)$"))
((generic_type (identifier) @_form (type_parameter . (_) @of)) @expr.same
  (#any-of? @_form "ClassVar" "Final" "Annotated" "Required" "NotRequired" "InitVar"))
((subscript value: (_) @_form subscript: (_) @of) @expr.type_of (#match? @_form "^((typing|t)\\.)?[Tt]ype$") (#set! path))
((generic_type (identifier) @_form (type_parameter (_) @of)) @expr.type_of (#any-of? @_form "Type" "type") (#set! path))
((subscript value: (_) @_form subscript: (_) @item subscript: (ellipsis)) @expr.generic
  (#match? @_form "^(\\w+\\.)?[Tt]uple$")
  (#set! builtin "tuple"))
((generic_type (identifier) @_form (type_parameter (_) @item (type (ellipsis)))) @expr.generic
  (#any-of? @_form "Tuple" "tuple")
  (#set! builtin "tuple"))
((subscript value: (_) @_form subscript: (_) @item) @expr.tuple (#match? @_form "^((typing|t)\\.)?[Tt]uple$"))
((generic_type (identifier) @_form (type_parameter) @arguments) @expr.tuple (#any-of? @_form "Tuple" "tuple"))
((subscript value: (_) @_form subscript: (_) @item .) @expr.generic
  (#match? @_form "^(\\w+\\.)*Callable$")
  (#set! builtin "Callable"))
((generic_type (identifier) @_form (type_parameter (_) @item .)) @expr.generic
  (#eq? @_form "Callable")
  (#set! builtin "Callable"))
((type [(identifier) (attribute)]) @expr.self_type (#match? @expr.self_type "^(\\w+\\.)?Self$"))
; An `object` may be anything: a test such as `hasattr` comes before the use of a member.
((typed_parameter type: (type (identifier) @expr.unsure)) (#eq? @expr.unsure "object"))
(generic_type (identifier) @of (type_parameter) @arguments) @expr.generic
(union_type) @expr.union @arguments
(binary_operator left: (_) @item "|" right: (_) @item) @expr.union
(member_type . (_) @of (identifier) @name .) @expr.member
; A quoted annotation is read again, with parentheses for its quotes.
(([(_ type: (type) @injection.content) (function_definition return_type: (_) @injection.content)])
  (#match? @injection.content "[\"']")
  (#set! unquote)
  (#set! blank "(?<=Literal)\\[[^\\]]*\\]|(?<=\\w)\\((?:[^()]|\\([^()]*\\))*\\)|[\"'][^\"']*\\w \\w[^\"']*[\"']"))

; Expressions.
((call function: (_ function: (identifier) @expr.name) @expr.self_type)
  (#eq? @expr.self_type "type(self)")
  (#set! name "__class__"))
((call function: (identifier) @_name) @expr.super (#eq? @_name "super"))
((call function: (_) @_name arguments: (_ . (_) @of)) @expr.instance (#match? @_name "^((typing|t)\\.)?cast$"))
((call function: (_) @_name arguments: (_ . (string) @injection.content))
  (#match? @_name "^((typing|t)\\.)?cast$")
  (#set! unquote))
(attribute object: (_) @of attribute: (_) @name) @expr.member
(call function: (_) @of arguments: (argument_list (keyword_argument name: (_) @name) @expr.label))
(class_pattern . (dotted_name) @of (case_pattern (keyword_pattern . (identifier) @name) @expr.label))
(call function: (_) @of arguments: (argument_list) @arguments) @expr.call
(call function: (_) @of arguments: (generator_expression) @item) @expr.call
((subscript value: (_) @of subscript: (slice)) @expr.same)
((subscript value: (_) @of subscript: (_) @item) @expr.index (#set! via "__getitem__"))
((list (list_splat (_) @of) @expr.same) (#set! via "__iter__ __next__"))
[(parenthesized_expression (_) @of) (await (_) @of) (list_splat (_) @of)] @expr.same
(assignment right: (assignment right: (_) @of) @expr.same)
(conditional_expression . (_) @item (_) (_) @item .) @expr.union
(boolean_operator left: (_) @item "or" right: (_) @item) @expr.union
(boolean_operator "and" right: (_) @of) @expr.same
(binary_operator left: [(string) (concatenated_string) (list)] @of) @expr.same
(binary_operator "+" right: [(string) (list)] @of) @expr.same
((yield . "yield" . (_) @value) @expr.builtin @return (#set! builtin "Generator") (#set! generator))
[(tuple) (expression_list)] @expr.tuple @arguments
((list) @expr.builtin @arguments (#set! builtin "list"))
((list_comprehension body: (_) @value) @expr.builtin (#set! builtin "list"))
((set_comprehension body: (_) @value) @expr.builtin (#set! builtin "set"))
((generator_expression body: (_) @value) @expr.builtin (#set! builtin "Iterator"))
((dictionary_comprehension body: (_ key: (_) @name value: (_) @value)) @expr.builtin (#set! builtin "dict"))
