(comment) @comment

; Special targets, such as .PHONY, only say something about others.
((rule (targets (word) @name) (recipe)? @body) @def.function (#set! name.remove "^\\.[A-Z_]+$"))
((rule (comment) @doc) @doc.for (#match? @doc "^##"))

(variable_assignment name: (_) @name value: (_)? @value @end) @def.variable
(define_directive name: (_) @name "endef" @body) @def.macro

(export_directive (variable_assignment) @wrap.inner) @wrap
(override_directive (_) @wrap.inner) @wrap
(private_directive (_) @wrap.inner) @wrap
