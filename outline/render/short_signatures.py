"""Signatures with less detail, for languages that write a type after its name."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from outline.rows import SymbolRow
from outline.syntax.findings import DATA_KINDS

LANGUAGES = ("rust", "typescript", "tsx")
"""Those whose signatures are long enough to need this, and have the syntax that it expects."""

_TOKEN = re.compile(
    r""""(?:[^"\\]|\\.)*"|(?<![&<])'[^'<>]*'(?!\w)|`[^`]*`|[=-]>| [<>]=? |::|[\w$#]+|."""
)
_CLOSERS = {"(": ")", "<": ">", "[": "]", "{": "}"}
_CALLABLE_KINDS = ("function", "method", "constructor", "property")


class Brevity(IntEnum):
    """Each leaves out what those before it do, and what it names."""

    NONE = 0
    GENERICS = 1
    """Type parameters and their bounds, the insides of type literals, and default values."""
    PARAMETER_TYPES = 2
    RESULTS = 3
    """The types of results, and the types and values of data."""
    PARAMETERS = 4
    SLIGHT_FUNCTIONS = 5
    """All but the names of neighbouring functions of a few lines."""


class _Piece(NamedTuple):
    """A token, or a pair of brackets with all that they hold."""

    text: str
    opener: str = ""


def abridged(symbol: SymbolRow, brevity: Brevity) -> str:
    if not brevity or symbol.kind in ("test", "macro"):
        return symbol.signature
    pieces = _pieces(symbol.signature)
    if symbol.kind == "impl":
        return _impl(_before(pieces, "where"), brevity)
    names = (symbol.name, f'"{symbol.name}"', f"'{symbol.name}'")
    after_name = len(_before(pieces, *names)) + 1
    if after_name > len(pieces):
        return symbol.signature
    head = "".join(piece.text for piece in pieces[:after_name])
    rest = _before(pieces[after_name:], "where")
    if symbol.kind in _CALLABLE_KINDS:
        return head + _parameters_and_result(rest, brevity)
    if rest and rest[0].opener == "<":
        rest = rest[1:]
    if symbol.kind in (*DATA_KINDS, "type", "variant", "struct") and brevity >= Brevity.RESULTS:
        return head
    if brevity >= Brevity.RESULTS:
        rest = [piece for piece in rest if piece.opener != "<"]
    return head + _joined(rest)


def _impl(pieces: list[_Piece], brevity: Brevity) -> str:
    """A trait keeps its arguments, since they alone may tell two of its impls apart."""
    texts = [piece.text for piece in pieces]
    own_type = texts.index("for") if "for" in texts else 0
    return _joined(
        [
            piece
            for place, piece in enumerate(pieces)
            if piece.opener != "<"
            or not (texts[place - 1] == "impl" or (brevity >= Brevity.RESULTS and place > own_type))
        ]
    )


def _parameters_and_result(rest: list[_Piece], brevity: Brevity) -> str:
    place = next((place for place, piece in enumerate(rest) if piece.opener == "("), None)
    if place is None:
        return _joined(rest) if brevity < Brevity.PARAMETERS else ""
    parameters = rest[place].text[1:].removesuffix(")")
    if brevity >= Brevity.PARAMETERS:
        return "(…)" if parameters else "()"
    # What stands between a name and its parameters is as in `<T>`, ` = async ` or `: Handler = `.
    lead = _joined([piece for piece in rest[:place] if piece.opener != "<"], trimmed=False)
    ends = ("=",) if brevity == Brevity.GENERICS else ("=", ":")
    listed = ", ".join(_joined(_before(each, *ends)).strip() for each in _split(parameters))
    result = _joined(rest[place + 1 :]) if brevity < Brevity.RESULTS else ""
    return f"{lead}({listed}){result}"


def _pieces(text: str) -> list[_Piece]:
    pieces: list[_Piece] = []
    expected: list[str] = []
    start = 0
    for token in _TOKEN.finditer(text):
        if token[0] in _CLOSERS:
            start = start if expected else token.start()
            expected.append(_CLOSERS[token[0]])
        elif not expected:
            pieces.append(_Piece(token[0]))
        elif token[0] in expected:
            # A `<` that is left open was a comparison.
            while token[0] != expected[-1] == ">":
                expected.pop()
            if token[0] == expected[-1] and expected.pop() and not expected:
                pieces.append(_Piece(text[start : token.end()], text[start]))
    return [*pieces, _Piece(text[start:])] if expected else pieces


def _split(parameters: str) -> Iterator[list[_Piece]]:
    parameter: list[_Piece] = []
    for piece in _pieces(parameters):
        if piece.text == ",":
            yield parameter
            parameter = []
        else:
            parameter.append(piece)
    yield from [parameter] if parameter else ()


def _before(pieces: list[_Piece], *words: str) -> list[_Piece]:
    places = (place for place, piece in enumerate(pieces) if piece.text in words)
    return pieces[: next(places, len(pieces))]


def _joined(pieces: list[_Piece], *, trimmed: bool = True) -> str:
    text = "".join(
        "{…}" if piece.opener == "{" and len(piece.text) > 2 else piece.text for piece in pieces
    )
    return text.rstrip() if trimmed else text
