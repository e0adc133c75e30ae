; What Objective-C adds to C. A method is named by the first word of its selector.
(protocol_declaration . (identifier) @name . (protocol_reference_list)? . (_) @body) @def.interface
(protocol_declaration . (identifier) @name) @def.interface
(class_interface . (identifier) @name category: (_) . ")" . _ @body) @def.impl
(class_interface . (identifier) @name "(") @def.impl
(class_interface
  . (identifier) @name
  [(instance_variables) (property_declaration) (method_declaration) "@end"] @body) @def.class
(class_implementation . (identifier) @name [(instance_variables) (implementation_definition) "@end"] @body) @def.impl

(method_declaration (method_type) . (identifier) @name) @def.method
(method_definition (method_type) . (identifier) @name (compound_statement) @body) @def.method
(property_declaration (struct_declaration (struct_declarator . (_) @name))) @def.property
(instance_variable (struct_declaration (struct_declarator . (_) @name))) @def.field
(block_pointer_declarator declarator: (_) @peel.to) @peel

; In Objective-C++, the grammar takes these for functions that return a `namespace` or a `class`.
((function_definition type: (_) @_keyword declarator: (identifier) @name body: (_) @body) @def.module
  (#eq? @_keyword "namespace"))
((function_definition type: (_) @_keyword declarator: (identifier) @name body: (_) @body) @def.class
  (#eq? @_keyword "class"))
