(comment) @comment
(func_literal) @local

(function_declaration name: (identifier) @name) @def.function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: (_) @owner))
  name: (field_identifier) @name) @def.method

(type_spec name: (_) @name type: (struct_type (field_declaration_list) @body)) @def.struct
(type_spec name: (_) @name type: (interface_type "{" @body)) @def.interface
(type_spec name: (_) @name) @def.type
(type_alias name: (_) @name) @def.type

((const_spec (identifier) @name value: (_)? @value) @def.constant (#set! name.remove "^_$"))
((var_spec (identifier) @name value: (_)? @value) @def.variable (#set! name.remove "^_$"))

((field_declaration name: (_) @name type: (struct_type (field_declaration_list) @body)) @def.field
  (#set! placement "member") (#set! name.remove "^_$"))
((field_declaration name: (_) @name tag: (_)? @body) @def.field
  (#set! placement "member") (#set! name.remove "^_$"))
((field_declaration !name type: (_) @name tag: (_)? @body) @def.field (#set! placement "member"))
((method_elem name: (_) @name) @def.method (#set! placement "member"))
; An anonymous struct or interface in a signature declares nothing.
(parameter_declaration type: [(struct_type) (interface_type) (pointer_type (struct_type))] @local)

(call_expression
  function: (selector_expression field: (field_identifier) @_method)
  arguments: (argument_list
    . [(interpreted_string_literal) (raw_string_literal)] @name
    . (func_literal
      parameters: (parameter_list (parameter_declaration type: (pointer_type (qualified_type)))))
      @body)
  (#eq? @_method "Run")) @def.test

(type_declaration [(type_spec) (type_alias)] @wrap.inner) @wrap
(type_declaration "(") @group
(const_declaration (const_spec) @wrap.inner) @wrap
(const_declaration "(") @group
(var_declaration (var_spec) @wrap.inner) @wrap
(var_declaration (var_spec_list (var_spec) @wrap.inner)) @group

(pointer_type (_) @peel.to) @peel
(parenthesized_type (_) @peel.to) @peel
(generic_type type: (_) @peel.to) @peel
(field_declaration !name type: (qualified_type name: (_) @peel.to) @peel)
(generic_type type: (qualified_type name: (_) @peel.to) @peel)
