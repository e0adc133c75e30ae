"""The ways in which people write a qualified name."""

import re
import unicodedata
from collections.abc import Callable

from outline.rows import SymbolRow

_SEPARATOR = re.compile(r"(?<=\w)(?:::|#|->|\\)\$?(?=[\w~])|(?<=\w\.)\$(?=\w)")
_RECEIVER = re.compile(r"\(\*?(\w+)\)(?=\.\w)")
# Rust's way into the crate, Elixir's arity, and parameters such as Swift's `(_:with:)`.
_EXTRAS = re.compile(r"^(?:(?:crate|self|Self|super)::)+|(?<=[\w?!])/[0-9]$|(?<=\w)\([^()]+\)$")
_LUA_METHOD = re.compile(r"(?<=\w):(?=[^\W\d]\w*(?:\(\))?$)")  # A key may hold that colon too.
_CALL = re.compile(r"(?<=\w)(?<!operator)\(\)$")


def dotted(name: str) -> str:
    """`A::b`, `A#b`, `A->b()`, `A\\b`, `(*A).b` and `A::$b` are all `A.b`. Use it on both sides."""
    if name.isascii() and name.replace(".", "_").isidentifier():
        return name
    name = _RECEIVER.sub(r"\1", unicodedata.normalize("NFC", name))
    return _CALL.sub("", _SEPARATOR.sub(lambda match: "" if match[0] == "$" else ".", name))


def called(name: str) -> Callable[[SymbolRow], bool]:
    """Tells the symbols that `name` stands for, with any of their owners before it."""
    ending = "." + dotted(name)
    return lambda symbol: symbol.name == name or f".{dotted(symbol.qualified)}".endswith(ending)


def other_spellings(name: str) -> list[str]:
    """What to try after a miss. No reader can tell composed accents from decomposed ones."""
    plain = _LUA_METHOD.sub(".", _EXTRAS.sub("", name))
    forms = (plain, *(unicodedata.normalize(form, plain) for form in ("NFC", "NFD")))
    return [form for form in dict.fromkeys(forms) if form and form != name]
