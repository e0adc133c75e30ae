((block . (identifier) @_type
  (body (attribute . (identifier) @_key (expression (literal_value (string_lit) @import.module)))))
  (#eq? @_type "module")
  (#eq? @_key "source"))

(function_call (identifier) @ref.call . "(")

; What `var.x`, `local.x`, `module.x` or `aws_s3_bucket.x` refers to.
((variable_expr) @_root . (get_attr (identifier) @ref.type)
  (#match? @_root "^(var|local|module)$|_"))
((variable_expr) @_root . (get_attr) . (get_attr (identifier) @ref.type) (#eq? @_root "data"))
