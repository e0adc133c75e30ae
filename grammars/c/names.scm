; Tags and enumerators do not belong to a struct that they are declared in.
((enum_specifier name: (_) @bind.type body: (_)) (#set! hoist "file"))
((enumerator name: (_) @bind.variable) (#set! hoist "file"))
((field_declaration type: (_ name: (_) @bind.type body: (_))) (#set! hoist "file"))
