"""The captures and settings of `names.scm`. docs/resolution.md says what each one states."""

from outline.syntax.names.table import BindingKind, Flag, ScopeKind, members_of

SCOPES = {f"scope.{name}": kind for name, kind in members_of(ScopeKind).items() if name != "file"}
BINDINGS = {f"bind.{name}": kind for name, kind in members_of(BindingKind).items()}
EXPRESSIONS = frozenset(
    f"expr.{kind}"
    for kind in (
        "name", "member", "key", "label", "root", "unsure", "field", "module", "builtin", "call",
        "generic", "index", "union", "intersection", "tuple", "instance", "type_of", "same",
        "self", "self_type", "super", "nothing", "unknown", "arithmetic", "any",
    )
)  # fmt: skip
FLAGS = members_of(Flag)

CAPTURES = frozenset({
    *SCOPES, *BINDINGS, *EXPRESSIONS, "bind.none", "scope", "pattern", "part",
    "name", "of", "item", "arguments", "type", "value", "after", "in",
    "body", "end", "subject", "result", "base", "return",
    "export", "package", "prefix", "prefixed", "identifier", "opaque", "injection.content",
    "identifier.type",
    "prose", "template",
})  # fmt: skip
SETTINGS = {
    **dict.fromkeys(("name", "name.remove", "name.suffix", "builtin", "wrap", "via"), ".+"),
    "name.case": "pascal|camel",
    "hoist": "function|type|file|receiver",
    "value": "self|self_type",
    "positional": "|same",
    **dict.fromkeys(
        (*FLAGS, "as_previous", "numbered", "path", "use", "construct", "argument"), ""
    ),
    **dict.fromkeys(("language", "prefix", "suffix", "blank"), ".+"),
    "unquote": "",
    "heading": "",
    "tentative": "",
    **dict.fromkeys(("except", "replace", "with", "separators"), ".+"),
}
"""Each key, with a pattern for its value."""
