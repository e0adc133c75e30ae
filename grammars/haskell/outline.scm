[(comment) (haddock) (pragma) (cpp)] @comment

(data_type name: (_) @name constructors: (gadt_constructors) @body) @def.type
(data_type name: (_) @name constructors: (_) @value) @def.type
(data_type (_ operator: (_) @name) constructors: (_)? @value) @def.type
(data_type name: (_) @name) @def.type
(newtype name: (_) @name constructor: (_) @value) @def.type
(type_synomym [name: (_) @name (_ operator: (_) @name)] "=" . (_) @value) @def.type
(type_family [name: (_) @name (_ operator: (_) @name)] "where"? @body) @def.type
(data_family name: (_) @name) @def.type
(type_instance name: (_) @name) @def.type
(data_instance [(data_type) (newtype)] @wrap.inner) @wrap

(data_constructor constructor: (record name: (_) @name fields: (_) @body)) @def.variant
(data_constructor constructor: [(prefix name: (_) @name) (_ operator: (_) @name)]) @def.variant
(gadt_constructor [name: (_) @name names: (binding_list name: (_) @name)]) @def.variant
(newtype_constructor name: (_) @name field: (record)? @body) @def.variant
(field name: (field_name) @name type: (_)) @def.field

(class [name: (_) @name (_ operator: (_) @name)] "where"? @body) @def.interface
; An instance is named after its type, or else its class.
(instance patterns: (type_patterns (_) @name .) "where"? @body) @def.impl
(instance [name: (_) @name (_ operator: (_) @name)] "where"? @body) @def.impl
(deriving_instance patterns: (type_patterns (_) @name .)) @def.impl

; A type signature and the clauses after it are one row.
((declarations (signature name: (_) @name) @def.function) (#set! merge))
((class_declarations (signature [name: (_) @name names: (binding_list name: (_) @name)]) @def.function) (#set! merge))
((instance_declarations (signature name: (_) @name) @def.function) (#set! merge))
((local_binds (_ name: (_) @name type: (_)) @def.function . [(comment) (haddock) (pragma)]* . (function)) (#set! merge))
((default_signature (signature name: (_) @name)) @def.function (#set! merge))
((function name: (_) @name . patterns: (_)? . match: (_) @body) @def.function (#set! merge))
((function . [(_ operator: (_) @name) (_ (_ operator: (_) @name))] match: (_) @body) @def.function
  (#set! merge))
; A name without parameters is a variable in a `where` or `let`.
((bind name: (_) @name . match: (_) @body) @def.function (#set! merge) (#set! placement "outer"))
(bind pattern: (_ element: (variable) @name) match: (_) @value) @def.variable
(local_binds) @local

((pattern_synonym (signature synonym: (constructor) @name)) @def.function (#set! merge))
((pattern_synonym (equation synonym: (_) @name ["=" "<-"] @body)) @def.function (#set! merge))
(foreign_import signature: (signature name: (_) @name)) @def.function

; Hspec's and Tasty's tests, with `$` or without.
((_ left_operand: (_ function: (variable) @_call argument: (_ . (string) @name .)) operator: (operator) @body) @def.test
  (#any-of? @_call "describe" "context" "it" "specify" "prop" "testCase" "testGroup" "testProperty")
  (#eq? @body "$"))
((_ function: (_ function: (variable) @_call argument: (_ . (string) @name .)) argument: (_) @body) @def.test
  (#any-of? @_call "describe" "context" "it" "specify" "prop" "testCase" "testGroup" "testProperty"))

(prefix_id (_) @peel.to) @peel
(infix_id (_) @peel.to) @peel
(qualified id: (name) @peel.to) @peel
(parens type: (_) @peel.to) @peel
(apply constructor: (_) @peel.to) @peel
(equation synonym: [
  (_ function: (_) @peel.to)
  (_ operator: (_) @peel.to)
  (_ constructor: (_) @peel.to)
] @peel)
(_ function: (_ function: [(apply) (constructor)] @peel.to) @peel)
