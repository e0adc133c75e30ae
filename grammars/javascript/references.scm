; What differs from TypeScript. The rest is in common-references.scm.
(class_heritage [(identifier) @ref.base (member_expression property: (_) @ref.base)])
