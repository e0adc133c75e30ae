(import_directive source: (_) @import.module) @import
(import_directive import_name: (_) @import.name source: (_) @import.module)

(call_expression function: (expression [(identifier) @ref.call (member_expression property: (_) @ref.call)]))
(emit_statement name: (expression [(identifier) @ref.call (member_expression property: (_) @ref.call)]))
(revert_statement error: (expression (identifier) @ref.call))
(modifier_invocation (identifier) @ref.call)
(inheritance_specifier ancestor: (_ (identifier) @ref.base .))
(user_defined_type (identifier) @ref.type)
