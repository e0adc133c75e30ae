[(comment) (block_comment)] @comment
(annotation) @attach

(package_clause name: (_) @name body: (_)) @def.module
(package_object name: (_) @name) @def.module
(class_definition name: (_) @name) @def.class
(object_definition name: (_) @name) @def.class
(trait_definition name: (_) @name) @def.interface
(enum_definition name: (_) @name) @def.enum
(simple_enum_case name: (_) @name) @def.variant
(full_enum_case name: (_) @name) @def.variant
(enum_case_definitions [(simple_enum_case) (full_enum_case)] @wrap.inner) @wrap
(type_definition name: (_) @name) @def.type

(parameter (_ [(function_declaration) (val_declaration) (type_definition)] @def.none))
((function_definition name: (_) @name) @def.constructor (#eq? @name "this"))
(instance_expression (_ "{" (_ "def" name: (_) @name) @def.method))
(instance_expression (_ ":" (_ "def" name: (_) @name) @def.method))
(function_definition name: (_) @name) @def.function
(function_declaration name: (_) @name) @def.function

; An extension, and a given that has no name, are named after their type.
((extension_definition parameters: (parameters . (parameter type: (_) @name)) @_receiver
  (#not-match? @_receiver "^\\(\\s*using\\b")) @def.impl)
(given_definition name: (_) @name body: (with_template_body)) @def.impl
(given_definition name: (_) @name) @def.variable
((given_definition !name return_type: (_) @name) @def.impl (#set! placement "outer"))

((template_body (_ pattern: (_) @name value: (_) @value) @def.variable) (#set! placement "any"))
(val_definition pattern: (_) @name value: (_) @value) @def.variable
(var_definition pattern: (_) @name value: (_) @value) @def.variable
((val_declaration name: (_) @name) @def.variable (#set! placement "any"))
((var_declaration name: (_) @name) @def.variable (#set! placement "any"))
((class_parameter ["val" "var"] name: (_) @name) @def.field (#set! placement "any"))
((class_definition "case" [(identifier) (type_parameters) (access_modifier)]
  . class_parameters: (_ (_ name: (_) @name) @def.field)) (#set! placement "any"))
[(block) (indented_block) (case_block) (colon_argument)] @local

((call_expression
  function: (_ function: (identifier) @_callee arguments: (arguments . (string) @name))
  arguments: (_) @body) @def.test
  (#match? @_callee "^(test|describe|it|they|suite|property|[fF]eature|[sS]cenario)$"))
((infix_expression
  left: [(string) @name (_ operator: (identifier) right: (string) @name)]
  operator: (identifier) @_verb
  right: (_) @body) @def.test
  (#eq? @_verb "in"))
((call_expression
  function: (postfix_expression
    [(string) @name (_ right: (string) @name)] . (identifier) @_verb)
  arguments: (colon_argument) @body) @def.test
  (#any-of? @_verb "in" "should" "must" "can" "when"))
((infix_expression left: (string) @name operator: (_) @_verb right: (block) @body) @def.test
  (#any-of? @_verb "should" "must" "can" "when" "-" ">>"))

(identifiers (identifier) @peel.to) @peel
[(tuple_pattern) (case_class_pattern) (wildcard)] @peel
(tuple_pattern [(identifier) (tuple_pattern) (case_class_pattern) (typed_pattern)] @peel.to) @peel
(case_class_pattern [(identifier) (tuple_pattern) (case_class_pattern) (typed_pattern)] @peel.to) @peel
(typed_pattern pattern: (_) @peel.to) @peel
(infix_pattern left: (_) @peel.to right: (_) @peel.to) @peel
(capture_pattern name: (_) @peel.to) @peel
(generic_type type: (_) @peel.to) @peel
(stable_type_identifier (type_identifier) @peel.to) @peel
