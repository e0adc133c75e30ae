(invocation (object_reference name: (_) @ref.call))
(create_trigger [(keyword_function) (keyword_procedure)] . (object_reference name: (_) @ref.call))

; A table counts as a type.
(relation (object_reference name: (_) @ref.type))
(from (object_reference name: (_) @ref.type))
(insert (object_reference name: (_) @ref.type))
(_ [(keyword_references) (keyword_on)] . (object_reference name: (_) @ref.type))
(column_definition custom_type: (object_reference name: (_) @ref.type))
