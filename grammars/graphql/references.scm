(implements_interfaces (named_type (name) @ref.base))
(named_type (name) @ref.type)
(fragment_spread (fragment_name (name) @ref.call))
(directive (name) @ref.call)
