[(comment) (pod)] @comment
(block) @local

(package_statement name: (_) @name (block) @body) @def.module
; Without a block, a package runs to the next one.
((source_file (package_statement name: (_) @name) @def.module) (#set! level "1"))
(class_statement name: (_) @name) @def.class
[(subroutine_declaration_statement name: (_) @name) (method_declaration_statement name: (_) @name)] @def.function

((use_statement module: (_) @_module (list_expression . (_) @name . (_) @value)) @def.constant
  (#eq? @_module "constant"))
((use_statement module: (_) @_module (anonymous_hash_expression (_ (autoquoted_bareword) @name @def.constant)))
  (#eq? @_module "constant"))
(expression_statement [
  (variable_declaration variable: (_ (varname) @name))
  (assignment_expression left: (variable_declaration variable: (_ (varname) @name)) right: (_) @value)
]) @def.variable

((ambiguous_function_call_expression
  function: (_) @_runner
  [(string_literal) (interpolated_string_literal)] @name
  (anonymous_subroutine_expression body: (_) @body)) @def.test
  (#any-of? @_runner "subtest" "describe" "it"))
