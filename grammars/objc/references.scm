(message_expression receiver: (_) . method: (identifier) @ref.call)
(class_interface superclass: (_) @ref.base)
(protocol_reference_list (identifier) @ref.base)
(parameterized_arguments (type_name (type_identifier) @ref.base))
(call_expression function: (identifier) @ref.call)
(type_identifier) @ref.type
