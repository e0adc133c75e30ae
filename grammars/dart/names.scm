; The grammar is flat: `a.b(c)` and `p.List<T>?` are runs of siblings. Each sibling stands for the
; run up to it, so the last one is the whole.

; Libraries. The module system reads the whole directive, with its `show` and `hide`.
[(import_specification) (library_export)] @expr.module
(import_specification (identifier) @bind.import) @value
((import_specification (configurable_uri) @bind.import) @value
  (#not-match? @value "['\")]\\s*(deferred\\s+)?as\\s")
  (#set! name "*"))
((library_export (configurable_uri) @bind.export) @value (#set! name "*"))
(_ (combinator (identifier) @expr.member)) @of
(dotted_identifier_list (identifier) @expr.root)

; Types.
(class_definition name: (_) @bind.type body: (_) @body) @scope.type
(enum_declaration name: (_) @bind.type body: (_) @body) @scope.type
(mixin_declaration (identifier) @bind.type (class_body) @body) @scope.interface
(extension_declaration class: [(type_identifier) (type_arguments) (nullable_type)] @subject . body: (_)) @scope.extension
(superclass [(type_identifier) (type_arguments) (nullable_type)] @base . (mixins))
(superclass [(type_identifier) (type_arguments) (nullable_type)] @base .)
[(mixins [(type_identifier) (type_arguments) (nullable_type)] @base . ",") (mixins [(type_identifier) (type_arguments) (nullable_type)] @base .) (interfaces [(type_identifier) (type_arguments) (nullable_type)] @base . ",") (interfaces [(type_identifier) (type_arguments) (nullable_type)] @base .)]
(mixin_declaration [(type_identifier) (type_arguments) (nullable_type)] @base . (class_body))
(type_parameter . (type_identifier) @bind.type_parameter (type_bound (_) @type .)?)
(type_alias . (type_identifier) @bind.alias "=" (_) @type .) @scope.function
((enum_constant name: (_) @bind.variant) (#set! static))
(function_type) @scope.function @body
((type_identifier) @of . "." . (type_identifier) @expr.member)
((type_identifier) @of . (type_arguments (_) @item . ["," ">"]) @expr.generic)
([(type_identifier) (type_arguments)] @of . (nullable_type) @expr.same)

; Functions. A body follows its signature. A constructor without a name is called `new`.
((function_signature [(type_identifier) (type_arguments) (nullable_type)]? @result . name: (_) @bind.function) @scope.function . (function_body) @body @end)
((method_signature (function_signature [(type_identifier) (type_arguments) (nullable_type)]? @result . name: (_) @bind.function)) @scope.function . (function_body) @body @end)
((declaration (function_signature [(type_identifier) (type_arguments) (nullable_type)]? @result . name: (_) @bind.function)) @scope.function @body (#set! abstract))
([(getter_signature [(type_identifier) (type_arguments) (nullable_type)]? @result . name: (_) @bind.function) (setter_signature name: (_) @bind.function)] @scope.function
  . (function_body) @body @end
  (#set! property))
((method_signature [(getter_signature [(type_identifier) (type_arguments) (nullable_type)]? @result . name: (_) @bind.function) (setter_signature name: (_) @bind.function)]) @scope.function
  . (function_body) @body @end
  (#set! property))
((declaration (getter_signature [(type_identifier) (type_arguments) (nullable_type)]? @result . name: (_) @bind.function)) @scope.function (#set! property))
((declaration (_ . (identifier) @result . (identifier) @bind.function . (formal_parameter_list))) @scope.function (#set! static))
((method_signature (_ . (identifier) @result . (identifier) @bind.function)) @scope.function . (function_body) @end (#set! static))
((declaration [(constructor_signature . (identifier) @bind.function . (formal_parameter_list))
               (constant_constructor_signature (const_builtin) . (identifier) @bind.function . (formal_parameter_list))]) @scope.function
  (#set! name "new"))
((declaration (constant_constructor_signature (identifier) @result . (identifier) @bind.function)) @scope.function (#set! static))
((method_signature [(constructor_signature . (identifier) @bind.function . (formal_parameter_list))
                    (factory_constructor_signature . (identifier) @bind.function . (formal_parameter_list))]) @scope.function
  . (function_body) @end (#set! name "new"))
((method_signature (operator_signature)) @scope.function . (function_body) @body @end)
(declaration [(operator_signature) (setter_signature) (redirecting_factory_constructor_signature)]) @scope.function
(function_expression body: (_) @body) @scope.function
(function_expression body: (function_expression_body "=>" (_) @return .))
(formal_parameter [(type_identifier) (type_arguments) (nullable_type)] @type . name: (_) @bind.parameter)
(formal_parameter (identifier) @bind.parameter)
(constructor_param (this) @of (identifier) @expr.member)
(super_formal_parameter (super) @of (identifier) @expr.member)
(initializer_list_entry (super) @of . (identifier) @expr.member)
(redirection (this) @of . (identifier) @expr.member)
((field_initializer . (identifier) @expr.member) @of @expr.self)

; Variables and fields.
[(block) (for_statement) (for_element) (if_statement) (try_statement) (switch_statement_case) (switch_expression_case)] @scope.block
(initialized_variable_definition [(type_identifier) (type_arguments) (nullable_type)] @type . name: (_) @bind.variable)
(initialized_variable_definition name: (_) @bind.variable value: (_) @value .)
(initialized_variable_definition name: (_) @bind.variable)
([(type_identifier) (type_arguments) (nullable_type)] @type . (initialized_identifier_list (_ . (identifier) @bind.variable)))
([(type_identifier) (type_arguments) (nullable_type)] @type . (static_final_declaration_list (_ . (identifier) @bind.variable)))
[(initialized_identifier . (identifier) @bind.variable (_) @value .) (static_final_declaration . (identifier) @bind.variable (_) @value .)]
(initialized_identifier . (identifier) @bind.variable)
(for_loop_parts [(type_identifier) (type_arguments) (nullable_type)] @type . name: (_) @bind.variable)
((for_loop_parts name: (_) @bind.variable (_) @value .) (#set! via "$element"))
((catch_clause (catch_parameters (identifier) @bind.variable)) . (block) @in)
(variable_pattern [(type_identifier) (type_arguments) (nullable_type)]? @type . (identifier) @bind.variable)
(pattern_variable_declaration (_ (constant_pattern (identifier) @bind.variable)))
; After any other test, the variable's type is not known.
(if_statement
  . (type_test_expression . (identifier) @bind.narrowing . (type_test (is_operator) @_is (_) @type .))
  . consequence: (block) @in
  (#eq? @_is "is"))
(type_test_expression . (identifier) @bind.narrowing . (type_test))

; Expressions.
(this) @expr.self
(super) @expr.super
([(identifier) (selector) (this) (super) (parenthesized_expression) (unconditional_assignable_selector) (string_literal) (const_object_expression) (new_expression)] @of . (selector [(unconditional_assignable_selector (identifier) @name) (conditional_assignable_selector (identifier) @name)]) @expr.member)
([(identifier) (selector) (this) (super) (parenthesized_expression) (unconditional_assignable_selector) (string_literal) (const_object_expression) (new_expression)] @of . [(unconditional_assignable_selector (identifier) @name) (conditional_assignable_selector (identifier) @name)] @expr.member)
([(identifier) (selector) (this) (super) (parenthesized_expression) (unconditional_assignable_selector) (string_literal) (const_object_expression) (new_expression)] @of . (selector (argument_part (type_arguments (_) @item . ["," ">"]) @expr.generic)))
(selector (argument_part (type_arguments) @of (arguments) @arguments)) @expr.call
([(identifier) (selector) (this) (super) (parenthesized_expression) (unconditional_assignable_selector) (string_literal) (const_object_expression) (new_expression)] @of . (selector (argument_part (arguments) @arguments)) @expr.call)
((identifier) @of . (selector (argument_part (arguments (named_argument (label (identifier) @expr.label))))))
([(identifier) (selector) (this) (super) (parenthesized_expression) (unconditional_assignable_selector) (string_literal) (const_object_expression) (new_expression)] @of . (selector "!") @expr.same)
([(identifier) (selector) (this) (super) (parenthesized_expression) (unconditional_assignable_selector) (string_literal) (const_object_expression) (new_expression)] @of . (selector (_ (index_selector))) @expr.same (#set! via "$index"))
([(cascade_section) (identifier) (selector)] @of . (cascade_section) @expr.same)
([(cascade_section) (identifier) (selector)] @of . (cascade_section (cascade_selector (identifier) @expr.member)))
[(unconditional_assignable_selector (identifier) @expr.member) (conditional_assignable_selector (identifier) @expr.member)
 (cascade_selector (identifier) @expr.member) (object_pattern (identifier) @expr.member)]
(label (identifier) @expr.label)
[(new_expression [(type_identifier) (type_arguments) (nullable_type)] @of . (arguments)) (const_object_expression [(type_identifier) (type_arguments) (nullable_type)] @of . (arguments))] @expr.instance
[(new_expression [(type_identifier) (type_arguments) (nullable_type)] @of . (identifier) @expr.member) (const_object_expression [(type_identifier) (type_arguments) (nullable_type)] @of . (identifier) @expr.member)
 (constructor_invocation [(type_identifier) (type_arguments) (nullable_type)] @of . (identifier) @expr.member)] @expr.instance
(type_cast_expression (type_cast (_) @of .)) @expr.instance
(parenthesized_expression (_) @of .) @expr.same
((await_expression (_) @of .) @expr.same (#set! via "$await?"))
