(preproc_include path: (_) @import.module) @import
(call_expression function: [(identifier) @ref.call (field_expression field: (_) @ref.call)])
(type_identifier) @ref.type
