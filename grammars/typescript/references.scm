; What TypeScript adds to javascript/common-references.scm.
(import_statement (import_require_clause source: (_) @import.module)) @import

(extends_clause value: [(identifier) @ref.base (member_expression property: (_) @ref.base)])
(implements_clause [(type_identifier) @ref.base (generic_type name: (type_identifier) @ref.base)])
(extends_type_clause [(type_identifier) @ref.base (generic_type name: (type_identifier) @ref.base)])
(type_identifier) @ref.type
