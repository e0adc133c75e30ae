(comment) @comment

; A resource's type is its owner, as in the reference `aws_s3_bucket.logs`.
(config_file (body
  (block . (identifier) @_type . [(string_lit) (identifier)] @owner . [(string_lit) (identifier)] @name . (block_start) @body)
  @def.struct)
  (#any-of? @_type "resource" "data" "ephemeral" "action"))
(config_file (body
  (block . (identifier) @_type . [(string_lit) (identifier)] @name . (block_start) @body) @def.module)
  (#eq? @_type "module"))
(config_file (body
  (block . (identifier) @_type . [(string_lit) (identifier)] @name . (block_start) @body) @def.variable)
  (#any-of? @_type "variable" "output"))
(config_file (body (block . (identifier) @_type . (string_lit) @name . (block_start) @body) @def.test)
  (#eq? @_type "run"))

; Any other block is named by its last label, or else by its type.
(block [(string_lit) (identifier)] @name . (block_start) @body) @def.section

(config_file (body (attribute . (identifier) @name (expression) @value) @def.variable))
((block . (identifier) @_type (body (attribute . (identifier) @name (expression) @value) @def.variable))
  (#eq? @_type "locals"))
