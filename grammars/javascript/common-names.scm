; Shared by JavaScript, TypeScript and TSX. A function has no @body, since a default may use the
; parameters before it. Variables are `hoisted`, since a closure may use one that is declared later.
; Where its fields identify an inner node, its type is left open, which is quicker to compile.

; Imports.
(_ source: (string) @expr.module)
(import_clause (identifier) @bind.import) @value
((import_statement (import_clause (identifier)) @expr.field source: (_) @of) (#set! name "default"))
(import_statement (import_clause (namespace_import (identifier) @bind.import)) source: (_) @value)
(import_statement (import_clause (named_imports (import_specifier name: (_) @expr.member))) source: (_) @of)
(import_specifier name: (_) @value alias: (_) @bind.import)
(import_specifier name: (_) @value @bind.import !alias)
((call_expression function: (_) @_loader arguments: (_ . (string) @name .)) @expr.module
  (#any-of? @_loader "require" "jest.requireActual" "jest.requireMock" "vi.importActual" "vi.importMock"))
((member_expression
  object: (_ function: (import) arguments: (_ . (string) @value @expr.module)) @expr.builtin
  property: (_) @_method)
  (#any-of? @_method "then" "catch" "finally")
  (#set! builtin "Promise"))
(call_expression function: (import) arguments: (_ . (string) @name)) @expr.module
((variable_declarator
  name: (_) @bind.import
  value: [
    (_ function: (identifier) @_loader)
    (_ object: (_ function: (identifier) @_loader))
  ] @value)
  (#eq? @_loader "require"))
(variable_declarator name: (object_pattern) @bind.import value: (await_expression (_ function: (import))) @value)

; Exports.
(export_statement declaration: (_) @export)
(export_statement (export_clause (export_specifier name: (_) @expr.member)) source: (_) @of)
(export_specifier name: (_) @value alias: (_) @bind.export)
(export_specifier name: (_) @value @bind.export !alias)
(export_statement "*" @bind.export source: (_) @value)
(export_statement (namespace_export (_) @bind.export) source: (_) @value)
(export_statement "default" @bind.export declaration: (_ name: (_) @value))
(export_statement "default" @bind.export value: [(identifier) (member_expression)] @value)
; A component in a wrapper is still known by its own name.
((export_statement "default" @bind.export
  value: (_ function: (_) @_wrapper arguments: (_ . [(identifier) @value (function_expression name: (_) @value)])))
  (#match? @_wrapper "^((React\\.)?(memo|forwardRef)|observer|connect\\([\\s\\S]*|with[A-Z][\\s\\S]*)$"))
((export_statement "default" @bind.function value: [(arrow_function) (function_expression) (generator_function)] @scope.function)
  (#set! exported))
((export_statement "default" @bind.type value: (class) @scope.type) (#set! exported))
((export_statement "default" @bind.variable value: (_) @value) (#set! exported))

; CommonJS exports.
((assignment_expression left: (_ property: (_) @bind.function) @_target right: (_ !name parameters: (_)) @scope.function)
  (#eq? @_target "module.exports")
  (#set! name "=")
  (#set! hoist "file"))
((assignment_expression left: (_ property: (_) @bind.type) @_target right: (class !name) @scope.type)
  (#eq? @_target "module.exports")
  (#set! name "=")
  (#set! hoist "file"))
((assignment_expression
  left: (_ property: (_) @bind.export) @_target
  right: [(_ name: (_) @value) (identifier) @value (member_expression) @value (object) @value (call_expression) @value (new_expression) @value (assignment_expression) @value])
  (#eq? @_target "module.exports")
  (#set! name "=")
  (#set! hoist "file"))
((assignment_expression
  left: (member_expression) @_target
  right: (object [
    (shorthand_property_identifier) @bind.export @value
    (_ key: (_) @bind.export value: [(identifier) (member_expression) (_ function: (identifier) arguments: (_ . (string) .))] @value)
  ]))
  (#eq? @_target "module.exports")
  (#set! hoist "file"))
((assignment_expression left: (member_expression) @_target right: (object (spread_element (_) @value) @bind.export))
  (#eq? @_target "module.exports")
  (#set! name "*")
  (#set! hoist "file"))
((assignment_expression
  left: (_ object: (_) @_exports property: (_) @bind.export)
  right: [(identifier) @value (member_expression) @value (class name: (_) @value)])
  (#any-of? @_exports "exports" "module.exports")
  (#set! hoist "file"))
((assignment_expression left: (_ object: (_) @_exports property: (_) @bind.function) right: (_ parameters: (_)) @scope.function)
  (#any-of? @_exports "exports" "module.exports")
  (#set! exported)
  (#set! qualified)
  (#set! hoist "file"))
((assignment_expression left: (_ object: (_) @_exports property: (_) @bind.variable) right: (_) @value)
  (#any-of? @_exports "exports" "module.exports")
  (#not-match? @value "^(void 0$|[A-Za-z_$][\\w$.]*$|require\\(.*\\)\\.\\w+$|exports\\.\\w+ =)")
  (#set! exported)
  (#set! qualified)
  (#set! hoist "file"))

; Members that are assigned: to `this`, to a prototype, or to another object.
((assignment_expression left: (_ object: (this) property: (_) @bind.attribute) right: (_) @value)
  (#set! hoist "receiver"))
((assignment_expression left: (_ object: (_) @of property: (_) @_prototype) @expr.instance @subject right: (_) @base)
  @scope.extension
  (#eq? @_prototype "prototype")
  (#set! construct))
; The outline has a row for this literal, which is the constructor under another name.
((assignment_expression left: (_ object: (identifier) @bind.export @value property: (_) @_prototype) right: (object))
  (#eq? @_prototype "prototype")
  (#set! hoist "file"))
((assignment_expression left: (_ object: (identifier) @_global property: (_) @bind.function) right: (_ parameters: (_)) @scope.function)
  (#any-of? @_global "window" "globalThis" "global")
  (#set! hoist "file"))
((member_expression object: (_ object: (_) @of property: (_) @_prototype) @expr.instance)
  (#eq? @_prototype "prototype")
  (#set! construct))
((arguments (_ object: (_) @of property: (_) @_prototype) @expr.instance)
  (#eq? @_prototype "prototype")
  (#set! construct))
((assignment_expression
  left: (_ object: [(identifier) (member_expression)] @subject property: (_) @_member)
  right: [(function_expression) (arrow_function) (generator_function) (class) (object)]) @scope.extension
  (#not-eq? @_member "prototype")
  (#not-any-of? @subject "exports" "module.exports" "module"))
((assignment_expression
  left: (_ object: [(identifier) (member_expression)] property: (_) @bind.function)
  right: [(function_expression) (arrow_function) (generator_function)] @scope.function))
((assignment_expression
  left: (_ object: [(identifier) (member_expression)] @_owner property: (_) @bind.variable)
  right: [(class) (object)] @value)
  (#not-eq? @_owner "module")
  (#not-eq? @bind.variable "prototype"))
((call_expression function: (_) @_linker arguments: (_ . (_) @subject . (_) @base)) @scope.extension
  (#any-of? @_linker "Object.setPrototypeOf" "util.inherits" "inherits"))
((call_expression function: (_) @_linker arguments: (_ . (member_expression) @subject (object) @base)) @scope.extension
  (#eq? @_linker "Object.assign"))

; Functions. All but arrows have a `this` of their own.
((function_declaration name: (_) @bind.function) @scope.function (#set! receiver))
((generator_function_declaration name: (_) @bind.function) @scope.function (#set! receiver))
([(function_expression) (generator_function)] @scope.function (#set! receiver))
([(function_expression name: (_) @bind.function body: (_) @in) (generator_function name: (_) @bind.function body: (_) @in)]
  @scope.function)
(arrow_function body: (_) @return) @scope.function
(arrow_function body: (statement_block) @expr.nothing)
(arrow_function parameter: (_) @bind.parameter)
((method_definition name: (_) @bind.function) @scope.function (#set! receiver))
((method_definition ["get" "set"] name: (_) @bind.function) (#set! property))
((method_definition "static" name: (_) @bind.function) @scope (#set! static))
((method_definition name: (private_property_identifier) @bind.function) (#set! private))
((class_static_block) @scope.function (#set! receiver) (#set! static))
(return_statement (_) @return)
([(function_declaration "async") (function_expression "async") (arrow_function "async") (method_definition "async")] @scope
  (#set! wrap "Promise")
  (#set! via "__awaited?"))
; What a generator returns is not what its caller gets.
[(generator_function_declaration "*" @return) (generator_function "*" @return) (method_definition "*" @return)]

; Classes and object literals.
(class_declaration name: (_) @bind.type) @scope.type
((class name: (_) @bind.type) @scope.type (#set! self_named))
(class) @scope.type
((object) @scope.type (#set! instance))
(pair key: (_) @bind.function value: [(function_expression) (arrow_function) (generator_function)] @scope.function)
(pair key: (_) @bind.variable value: (_) @value)
(shorthand_property_identifier) @bind.variable @value

; Variables.
(variable_declarator
  name: (identifier) @bind.function
  .
  value: [(function_expression) (arrow_function) (generator_function)] @scope.function)
(variable_declarator name: (identifier) @bind.type . value: (class) @scope.type)
(variable_declarator name: (identifier) @bind.variable @in . value: [
  (object) @scope.type
  (assignment_expression right: [(object) @scope.type (assignment_expression right: (object) @scope.type)])
])
((variable_declarator
  name: (identifier) @bind.variable
  .
  value: (_ function: (_) @_maker arguments: (_ . (member_expression) @base .)) @scope.type)
  (#eq? @_maker "Object.create")
  (#set! instance))
((variable_declarator name: (_) @bind.variable value: (_)? @value) (#set! hoisted))
((variable_declaration (variable_declarator name: (_) @bind.variable)) (#set! hoist "function"))
; Vue's `v-for` is read as a loop with an empty body, and its `in` gives elements too.
([(for_in_statement kind: _ left: (_) @bind.variable "of" right: (_) @value)
  (for_in_statement kind: _ left: (_) @bind.variable right: (_) @value body: (empty_statement))]
  (#set! via "[Symbol.iterator] __current"))
((for_in_statement kind: _ left: (_) @bind.variable) (#set! hoisted))
((for_in_statement kind: "var" left: (_) @bind.variable) (#set! hoist "function"))
(catch_clause parameter: (_) @bind.variable)
((labeled_statement label: (_) @_label body: (_ (assignment_expression left: (identifier) @bind.variable right: (_) @value)))
  (#eq? @_label "$")
  (#set! hoisted))
(assignment_expression left: (identifier) @bind.assignment right: (_) @value)
(augmented_assignment_expression left: (identifier) @bind.assignment ["??=" "||="] right: (_) @value)

(object_pattern [
  (shorthand_property_identifier_pattern) @part @name
  (object_assignment_pattern left: (_) @part @name)
  (pair_pattern key: (_) @name value: (_) @part)
  (rest_pattern (_) @part)
]) @pattern
(assignment_pattern left: (_) @part) @pattern
(array_pattern (rest_pattern (_) @part)) @pattern
; After a hole, positions cannot be counted.
((array_pattern [(identifier) (assignment_pattern) (object_pattern) (array_pattern)] @part) @pattern
  (#match? @pattern "[\\[,]\\s*,")
  (#set! via "[Symbol.iterator] __current"))
((array_pattern [(identifier) (assignment_pattern) (object_pattern) (array_pattern)] @part) @pattern
  (#set! positional)
  (#set! via "[Symbol.iterator] __current"))
; `({ a } = b)` declares nothing, and `a` is both a member and a variable.
(assignment_expression left: (object_pattern [(shorthand_property_identifier_pattern) @expr.unsure (pair_pattern key: (_) @expr.unsure)]))

; Blocks. The body of a function or namespace needs no scope of its own.
[(else_clause) (for_statement) (for_in_statement) (while_statement) (do_statement) (catch_clause) (finally_clause) (switch_body)]
  @scope.block
(switch_case) @scope.branch
(if_statement consequence: (_) @scope.block)
(try_statement body: (_) @scope.block)
[(program (statement_block) @scope.block) (statement_block (statement_block) @scope.block) (switch_case (statement_block) @scope.block)
  (switch_default (statement_block) @scope.block) (labeled_statement (statement_block) @scope.block)]

; What a test says about a variable: `a instanceof B`, or a call of a type guard.
(if_statement
  condition: (_ [
    (_ left: [(identifier) (member_expression)] @bind.narrowing "instanceof" right: (_) @type)
    (_ arguments: (_ . (identifier) @bind.narrowing)) @value
    (_ [
      (_ left: [(identifier) (member_expression)] @bind.narrowing "instanceof" right: (_) @type)
      (_ arguments: (_ . (identifier) @bind.narrowing)) @value
    ] "&&")
    (_ "&&" right: [
      (_ left: [(identifier) (member_expression)] @bind.narrowing "instanceof" right: (_) @type)
      (_ arguments: (_ . (identifier) @bind.narrowing)) @value
    ])
  ])
  consequence: (_) @in)
(if_statement
  condition: (_ (_ "!" argument: [
    (_ (_ left: [(identifier) (member_expression)] @bind.narrowing "instanceof" right: (_) @type))
    (_ arguments: (_ . (identifier) @bind.narrowing)) @value
  ]))
  consequence: [
    (return_statement) (throw_statement) (continue_statement)
    (statement_block [(return_statement) (throw_statement) (continue_statement)])
  ]) @after
(ternary_expression
  condition: [
    (_ left: [(identifier) (member_expression)] @bind.narrowing "instanceof" right: (_) @type)
    (_ arguments: (_ . (identifier) @bind.narrowing)) @value
  ]
  consequence: (_) @in @scope.branch)
(binary_expression
  left: [
    (_ left: [(identifier) (member_expression)] @bind.narrowing "instanceof" right: (_) @type)
    (_ arguments: (_ . (identifier) @bind.narrowing)) @value
  ]
  "&&"
  right: (_) @in @scope.branch)

; Expressions.
(member_expression object: (_) @of property: (_) @name) @expr.member
(call_expression function: (_) @of arguments: (_) @arguments) @expr.call
((new_expression constructor: (_) @of arguments: (_)? @arguments) @expr.call (#set! construct))
((subscript_expression object: (_) @of index: (string (string_fragment) @name)) @expr.member)
((subscript_expression object: (_) @of index: (_) @item) @expr.index (#set! via "[]"))
((await_expression (_) @of) @expr.same (#set! via "__awaited?"))
(parenthesized_expression (_) @of .) @expr.same
(sequence_expression (_) @of .) @expr.same
(assignment_expression right: (_) @of) @expr.same
(augmented_assignment_expression left: (_) @item ["??=" "||="] right: (_) @item) @expr.union
(ternary_expression consequence: (_) @item alternative: (_) @item) @expr.union
(binary_expression left: (_) @item operator: ["??" "||"] right: (_) @item) @expr.union
(binary_expression operator: "&&" right: (_) @of) @expr.same
((array) @expr.builtin @arguments (#set! builtin "Array"))
((array (spread_element (_) @of) @expr.same) (#set! via "[Symbol.iterator] __current"))
(this) @expr.self
(call_expression function: (super) @expr.name)
(super) @expr.super
