(use_statement module: (_) @import.module) @import
(require_expression (bareword) @import.module) @import

[(function_call_expression function: (_) @ref.call) (ambiguous_function_call_expression function: (_) @ref.call)]
(function (varname) @ref.call)
(method_call_expression method: (_) @ref.call)
