; Items.
(function_item name: (_) @bind.function parameters: (_) return_type: (_)? @result body: (_) @body) @scope.function
(function_signature_item name: (_) @bind.function return_type: (_)? @result) @scope.function
[(struct_item name: (_) @bind.type) (union_item name: (_) @bind.type) (enum_item name: (_) @bind.type)] @scope.type
(trait_item name: (_) @bind.type) @scope.interface
(trait_item bounds: (_ [(type_identifier) (scoped_type_identifier) (generic_type)] @base)) @scope
(impl_item trait: (_)? @base type: (_) @subject) @scope.extension
(mod_item name: (_) @bind.module body: (_)) @scope.module
(mod_item name: (_) @bind.module @name !body) @value @expr.module
(type_item name: (_) @bind.alias type: (_) @type)
(type_item name: (_) @bind.alias type_parameters: (_)) @scope.function
((associated_type name: (_) @bind.alias) (#set! abstract))
(associated_type name: (_) @bind.alias bounds: (_) @type)
([(const_item name: (_) @bind.variable type: (_) @type) (static_item name: (_) @bind.variable type: (_) @type)]
  (#set! hoisted)
  (#set! static))
(field_declaration name: (_) @bind.variable type: (_) @type)
((struct_item body: (ordered_field_declaration_list type: (_) @bind.variable @type)) (#set! numbered))
(enum_variant name: (_) @bind.variant !body)
(enum_variant name: (_) @bind.variant body: (field_declaration_list)) @scope.type
(enum_variant name: (_) @bind.variant body: (ordered_field_declaration_list)) @scope.function
(enum_variant body: (ordered_field_declaration_list type: (_) @bind.parameter @type))
[(function_item (visibility_modifier) name: (_) @export)
 (function_signature_item (visibility_modifier) name: (_) @export)
 (struct_item (visibility_modifier) name: (_) @export)
 (union_item (visibility_modifier) name: (_) @export)
 (enum_item (visibility_modifier) name: (_) @export)
 (trait_item (visibility_modifier) name: (_) @export)
 (mod_item (visibility_modifier) name: (_) @export)
 (type_item (visibility_modifier) name: (_) @export)
 (const_item (visibility_modifier) name: (_) @export)
 (static_item (visibility_modifier) name: (_) @export)
 (extern_crate_declaration (visibility_modifier)) @export
 (use_declaration (visibility_modifier)) @export]

; Parameters. A `where` clause declares a type parameter once more, with more bounds.
([(self_parameter (self) @bind.parameter) (parameter pattern: (self) @bind.parameter)] (#set! receiver))
(parameter pattern: _ @bind.parameter type: (_) @type)
(type_parameter name: (_) @bind.type_parameter bounds: (_)? @type default_type: (_)? @value)
(const_parameter name: (_) @bind.type_parameter)
((where_predicate left: (type_identifier) @bind.type_parameter bounds: (_) @type)
  (#not-eq? @bind.type_parameter "Self"))
(where_predicate left: (scoped_type_identifier name: (_) @bind.narrowing) bounds: (_) @type)
[(lifetime (identifier) @expr.label) (label (identifier) @expr.label)]

; Imports. Each path in a list goes on from the path before the list.
(use_declaration argument: [(identifier) @bind.import (scoped_identifier name: (_) @bind.import)] @value)
(use_list [(identifier) @bind.import (scoped_identifier name: (_) @bind.import)] @value)
(scoped_use_list
  path: [(identifier) @bind.import (scoped_identifier name: (_) @bind.import)] @value
  list: (_ (self)))
(scoped_use_list path: (_) @value list: (_ (use_as_clause path: (self) alias: (_) @bind.import)))
(use_as_clause path: (_) @value alias: (_) @bind.import)
(use_wildcard (_) @value @type "*" @bind.import)
(scoped_use_list path: (_) @value list: (_ (use_wildcard . "*" @bind.import)))
(scoped_use_list
  path: (_) @prefix
  list: (_ [
    (identifier) @prefixed
    (scoped_identifier) @prefixed
    (use_wildcard) @prefixed
    (use_as_clause path: (_) @prefixed)
    (scoped_use_list path: (_) @prefixed)
    (use_list [(identifier) (scoped_identifier) (use_wildcard)] @prefixed)
    (use_list [(use_as_clause path: (_) @prefixed) (scoped_use_list path: (_) @prefixed)])
  ]))
(extern_crate_declaration name: (_) @expr.root @bind.import @value !alias)
(extern_crate_declaration name: (_) @expr.root @value alias: (_) @bind.import)

; Macros. Their arguments are read again: as items among items, and elsewhere as expressions.
; One that returns early, as `try!` does, gives what its argument holds. Any other gives its body.
((macro_definition name: (_) @bind.function . (macro_rule) @value @expr.builtin)
  (#match? @value "\\$\\w+\\s*\\{[^$]*?\\b(Ok|Some|Ready)\\(\\w+\\)\\s*=>\\s*\\w+\\s*,")
  (#set! macro)
  (#set! builtin "UnwrappingMacro"))
((macro_definition name: (_) @bind.function @export) (#set! macro))
(macro_definition name: (_) @bind.function . (macro_rule) @value .)
((macro_rule right: (_) @value) @expr.builtin (#set! builtin "Macro"))
((macro_invocation macro: (identifier) @expr.name) (#set! macro))
((macro_invocation macro: (scoped_identifier path: (_) @of name: (_) @name) @expr.member) (#set! path) (#set! macro))
((attribute . (identifier) @expr.name) (#set! macro))
([(source_file (macro_invocation (token_tree) @injection.content))
  (source_file (expression_statement (macro_invocation (token_tree) @injection.content)))
  (declaration_list (macro_invocation (token_tree) @injection.content))]
  (#match? @injection.content "\\b(fn|struct|enum|trait|impl|mod|type|const|static|use|macro_rules)\\s")
  (#set! blank "\\A.|.\\Z|\\b(else\\s+)?if\\s+#\\[cfg[^{]*\\{|(?m:^\\s*\\}\\s*else\\s+(if\\s+#\\[cfg[^{]*)?\\{)")
  (#set! suffix ";"))
((macro_invocation macro: (_) @_name (token_tree) @injection.content)
  (#match? @_name "(thread_local|lazy_static)$")
  (#set! blank "\\A.|.\\Z")
  (#set! suffix ";"))
((macro_invocation macro: (_) @_name (token_tree) @injection.content)
  (#match? @_name "matches$")
  (#set! prefix "match")
  (#set! replace "(?s)\\A.((?:[^,()]|\\((?:[^()]|\\([^()]*+\\))*+\\))*+),(.*[^,\\s])[,\\s]*.\\Z")
  (#set! with " \\1{\\2=>0}")
  (#set! tentative))
; What `quote!` holds is code for some other place.
((macro_invocation macro: (_) @_name (token_tree) @injection.content)
  (#not-match? @_name "quote|stringify|matches$|^cfg$")
  (#set! tentative)
  (#set! blank "(?<=[(=] |, )[?%](?=[a-z])|(?<=\\()[?%](?=[a-z])")
  (#set! separators ", ; : = => -> @")
  (#set! suffix ";"))
(metavariable) @prose
((macro_rule right: (_) @injection.content)
  (#set! tentative)
  (#set! blank "\\$\\(|\\)[,;|]?[*+]")
  (#set! separators ", ; : = => -> @")
  (#set! suffix ";"))
((macro_invocation macro: (_) @_name (token_tree) @template)
  (#match? @_name "(print|write)(ln)?$|format|panic|assert|unreachable|todo|unimplemented|bail|anyhow|ensure|trace|debug|info|warn|error"))
((attribute (identifier) @_name arguments: (_) @injection.content)
  (#eq? @_name "derive")
  (#set! tentative)
  (#set! suffix ";"))
([(attribute (identifier) @_name arguments: (_) @prose) (macro_invocation macro: (identifier) @_name (token_tree) @prose)]
  (#any-of? @_name "cfg" "allow" "expect" "deny" "forbid" "doc" "inline" "repr" "feature" "deprecated" "should_panic")
  (#not-match? @prose "[.!]\\w*\\("))
((macro_invocation macro: (identifier) @_name (token_tree) @of) @expr.same (#eq? @_name "vec") (#set! via "to_vec"))
((macro_invocation macro: (identifier) @_name) @expr.builtin (#eq? @_name "format") (#set! builtin "String"))
((macro_invocation macro: (_) @_name (token_tree) @of) @expr.same (#match? @_name "\\b(try|ready)$") (#set! via "unwrap"))
((macro_invocation macro: (identifier) @_name (token_tree) @of) @expr.same (#any-of? @_name "dbg" "pin"))
(macro_invocation macro: (_) @of (token_tree) @item) @expr.call

; Paths.
([(scoped_identifier path: (_) name: (super)) (super) (crate)] @expr.module)
[(scoped_identifier path: (self) @expr.module)
 (scoped_type_identifier path: (self) @expr.module)
 (scoped_use_list path: (self) @expr.module)
 (use_wildcard (self) @expr.module)]
((scoped_identifier path: (metavariable) @expr.module) (#eq? @expr.module "$crate"))
([(scoped_identifier path: (_) @of name: (identifier) @name) (scoped_type_identifier path: (_) @of name: (_) @name)] @expr.member
  (#set! path))
; Among a macro's tokens, `List<T>::new()` is read as two comparisons.
(binary_expression operator: [">" ">>"] right: (_ function: (scoped_identifier !path name: (_) @expr.unsure)))
[(scoped_identifier !path name: (_) @name) (scoped_type_identifier !path name: (_) @name)] @expr.root

; Types. A reference is the same as what it refers to, and `dyn` or `impl` the same as their trait.
([(generic_type type: (_) @of type_arguments: (_) @arguments)
  (generic_type_with_turbofish type: (_) @of type_arguments: (_) @arguments)
  (generic_function function: (_) @of type_arguments: (_) @arguments)] @expr.generic
  (#set! except "lifetime"))
(type_binding name: (_) @expr.label type: (_) @of) @expr.same
[(reference_type type: (_) @of) (pointer_type type: (_) @of) (dynamic_type trait: (_) @of)
 (abstract_type trait: (_) @of) (higher_ranked_trait_bound type: (_) @of) (bracketed_type (_) @of)] @expr.same
([(bounded_type) (trait_bounds)] @expr.intersection @arguments (#set! except "lifetime removed_trait_bound"))
(qualified_type type: (_) @item alias: (_) @item) @expr.intersection
(primitive_type) @identifier
; In `Vec<_>`, the iterator that is collected tells the type.
([(let_declaration
    type: (_ type: (_) @_holder type_arguments: (_ . (_) @expr.type_of .))
    value: (_ function: (_ value: (_) @of field: (_) @_name)))
  (generic_function
    function: (_ value: (_) @of field: (_) @_name)
    type_arguments: (_ (_ type: (_) @_holder type_arguments: (_ . (_) @expr.type_of .))))]
  (#eq? @expr.type_of "_")
  (#eq? @_name "collect")
  (#match? @_holder "Vec|Set$")
  (#set! via "next unwrap"))
((type_identifier) @expr.unknown (#eq? @expr.unknown "_"))
(tuple_type . (_) @of . ")") @expr.same
[(tuple_type) (tuple_expression)] @expr.tuple @arguments
((array_type element: (_) @item) @expr.generic (#set! builtin "Slice"))
(function_type return_type: (_)? @result) @scope.function
(function_type parameters: (_ (_type) @bind.parameter @type))

; Variables. In a pattern, a capital marks a constant or a variant, which binds nothing.
[(block) (match_arm) (if_expression condition: (let_chain)) (while_expression condition: (let_chain))] @scope.block
(let_declaration pattern: (_) @bind.variable type: (_)? @type value: (_)? @value) @after
(if_expression condition: (let_condition pattern: (_) @bind.variable) consequence: (_) @in)
(while_expression condition: (let_condition pattern: (_) @bind.variable) body: (_) @in)
(let_condition pattern: (_) @bind.variable value: (_) @value)
((for_expression pattern: (_) @bind.variable value: (_) @value body: (_) @in) (#set! via "into_iter? next unwrap"))
(match_expression value: (_) @value body: (_ (match_arm pattern: (_ . [
  (identifier) (tuple_struct_pattern) (struct_pattern) (tuple_pattern) (slice_pattern) (or_pattern)
  (reference_pattern) (ref_pattern) (mut_pattern) (captured_pattern)
] @bind.variable))))
(assignment_expression left: (identifier) @bind.assignment right: (_) @value)
((call_expression function: (_ value: (identifier) @bind.assignment field: (_) @_adder) arguments: (_) @value)
  (#eq? @_adder "push")
  (#set! element))
((call_expression function: (_ field: (_) @_adder) arguments: (_) @expr.builtin @arguments)
  (#eq? @_adder "push")
  (#set! builtin "Vec"))
([(match_pattern . (identifier) @pattern) (let_condition pattern: (identifier) @pattern)
  (tuple_struct_pattern "(" (identifier) @pattern) (tuple_pattern (identifier) @pattern)
  (slice_pattern (identifier) @pattern) (or_pattern (identifier) @pattern)
  (reference_pattern (identifier) @pattern) (captured_pattern (identifier) @pattern)
  (field_pattern pattern: (identifier) @pattern)]
  (#match? @pattern "^[A-Z]"))
; After `..` the positions are not known.
[(tuple_pattern (remaining_field_pattern) @type (_) @part)
 (tuple_struct_pattern (remaining_field_pattern) @type (_) @part)] @pattern
((tuple_pattern [(_) "_"] @part) @pattern (#set! positional))
(tuple_struct_pattern type: (_) @of [(_) "_"] @part) @pattern
(struct_pattern type: (_) @of (field_pattern name: (_) @name pattern: _ @part)) @pattern
(struct_pattern type: (_) @of (field_pattern name: (shorthand_field_identifier) @name @part)) @pattern
(slice_pattern (captured_pattern (remaining_field_pattern)) @part) @pattern
((slice_pattern (_) @part) @pattern (#set! via "index"))
[(or_pattern (_) @part) (reference_pattern (_) @part) (ref_pattern (_) @part) (mut_pattern (_) @part)
 (captured_pattern (_) @part)] @pattern

; Closures.
(closure_expression return_type: (_)? @result body: (_) @body) @scope.function
(closure_expression body: (_) @return) @scope
(closure_parameters [
  (identifier) (tuple_pattern) (tuple_struct_pattern) (struct_pattern) (slice_pattern) (reference_pattern)
  (ref_pattern) (mut_pattern) "_"
] @bind.parameter)

; Expressions.
(self) @expr.self
(field_expression value: (_) @of field: (field_identifier) @name) @expr.member
(field_expression value: (_) @of field: (integer_literal) @name) @expr.field
; Whatever the receiver is, these give the type that they are asked for.
((call_expression
  function: (generic_function function: (_ field: (_) @_name) type_arguments: (_ . (_) @of .))) @expr.instance
  (#any-of? @_name "collect" "sum" "product"))
(call_expression function: (_) @of arguments: (_) @arguments) @expr.call
; `(self.hook)()` calls a field, not a method.
(call_expression function: (parenthesized_expression (_) @item) @expr.any)
(struct_expression name: (_) @of) @expr.call
(struct_expression name: (_) @of body: (_ (field_initializer field: (field_identifier) @name) @expr.label))
(struct_expression name: (_) @of body: (_ (shorthand_field_initializer (identifier) @expr.key)))
((try_expression (_) @of) @expr.same (#set! via "unwrap"))
((await_expression (_) @of) @expr.same (#set! via "awaited?"))
((index_expression . (_) @of (range_expression)) @expr.same (#set! via "deref?"))
((index_expression . (_) @of) @expr.same (#set! via "index"))
; The first `*` may only undo a reference, so it opens nothing but the library's pointers.
((unary_expression "*" (unary_expression "*" (_) @of)) @expr.same (#set! via "deref?"))
(unary_expression "*" (self) @of) @expr.same
((unary_expression "*" (_) @of) @expr.same (#set! via "pointee?"))
[(reference_expression value: (_) @of) (parenthesized_expression (_) @of) (unsafe_block (_) @of)
 (block (_) @of .) (else_clause (_) @of)] @expr.same
(type_cast_expression type: (_) @of) @expr.instance
(if_expression consequence: (_) @item alternative: (_) @item) @expr.any
(match_expression body: (_ (match_arm value: (_) @item))) @expr.any
((array_expression . (_) @value) @expr.builtin (#set! builtin "Slice"))
(([(string_literal) (raw_string_literal)] @expr.builtin (#match? @expr.builtin "^b")) (#set! builtin "Slice"))
((array_expression) @expr.builtin (#set! builtin "Slice"))
((range_expression . (_) @value) @expr.builtin (#set! builtin "Range"))
((binary_expression left: (_) @of operator: "+") @expr.same (#set! via "add"))
((binary_expression left: (_) @of operator: "-") @expr.same (#set! via "sub"))
((binary_expression operator: ["==" "!=" "<" ">" "<=" ">=" "&&" "||"]) @expr.builtin (#set! builtin "bool"))
