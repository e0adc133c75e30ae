"""The ways in which people write a qualified name."""

import re
import unicodedata

_SEPARATOR = re.compile(r"(?<=\w)(?:::|#|->|\\)\$?(?=[\w~])|(?<=\w\.)\$(?=\w)")
_RECEIVER = re.compile(r"\(\*?(\w+)\)(?=\.\w)")
_CALL = re.compile(r"(?<=\w)(?<!operator)\(\)$")


def dotted(name: str) -> str:
    """`A::b`, `A#b`, `A->b()`, `A\\b`, `(*A).b` and `A::$b` are all `A.b`. Use it on both sides."""
    name = _RECEIVER.sub(r"\1", unicodedata.normalize("NFC", name))
    return _CALL.sub("", _SEPARATOR.sub(lambda match: "" if match[0] == "$" else ".", name))
