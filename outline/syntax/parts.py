"""Each declaration's text divided into parts, so that two versions of it can be compared."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from outline.languages import catalog
from outline.rows import FileRows, SymbolRow
from outline.syntax.api import extract_text
from outline.syntax.engine import Extraction
from outline.syntax.findings import CALLABLE_KINDS, Found, Range

_SEPARATOR = re.compile(rb"[ \t]*[,;]?[ \t]*")
_SEPARATOR_BEFORE = b" \t\n,"
_WORD = re.compile(rb"\S+")
_LONGEST_PREFIX = 400
"""Bytes of modifiers and types before a name."""
_LONGEST_REMARK = 400
_INDENTATION = re.compile(rb"[ \t]*")


class Parts(NamedTuple):
    """None of them holds a member's text, or depends on where the declaration stands."""

    decorators: str
    doc: str
    head: str
    """The signature as it is written, with its layout and comments."""
    body: str


class DividedFile(NamedTuple):
    outline: FileRows
    parts: list[Parts]
    """One for each symbol."""
    outside: list[tuple[int, str]]
    """The numbered lines that lie in no declaration, without the blank ones."""


def divide(text: str, path: str) -> DividedFile:
    extraction = extract_text(text, path)
    divider = _Divider(extraction.script or extraction)
    parts = list(map(divider.parts, range(len(extraction.found))))
    outside = list(divider.outside())
    if script := extraction.script:
        outside = [(bisect_right(extraction.starts, script.starts[n - 1]), t) for n, t in outside]
    return DividedFile(extraction.outline, parts, outside)


def is_indented(outline: FileRows, symbol: SymbolRow) -> bool:
    """Whether the indentation of a declaration's own lines is a part of their meaning."""
    return symbol.kind in CALLABLE_KINDS and catalog.named(outline.language or "").indented_bodies


class _Divider:
    def __init__(self, extraction: Extraction) -> None:
        language = extraction.outline.language
        self._lexer = catalog.named(language).lexer if language else None
        self._data, self._starts = extraction.data, extraction.starts
        self._found, self._symbols = extraction.found, extraction.outline.symbols
        self._extents = list(map(self._extent, self._symbols, self._found))
        self._members: dict[int | None, list[Range]] = {}
        for symbol, (start, end) in zip(self._symbols, self._extents, strict=True):
            self._members.setdefault(symbol.parent, []).append(self._with_commas(start, end))

    def parts(self, index: int) -> Parts:
        found, (start, end) = self._found[index], self._extents[index]
        line = self._starts[self._symbols[index].start - 1]
        margin = self._data[line : _end_of(_INDENTATION, self._data, line)].decode()
        docs = [(start, found.start), *filter(None, [found.doc])]
        signature = self._signature_start(self._symbols[index], found)
        decorators = list(_between(sorted(docs), found.start, signature))
        holes = sorted([*decorators, *docs, *self._members.get(index, ())])
        head_end = min(found.head_end, found.end)
        return Parts(
            self._text(decorators, margin),
            self._text(docs, margin),
            self._text(list(_between(holes, found.start, head_end)), margin),
            self._text(list(_between(holes, head_end, end)), margin),
        )

    def outside(self) -> Iterator[tuple[int, str]]:
        for start, end in _between(sorted(self._members.get(None, ())), 0, len(self._data)):
            lines = self._data[start:end].decode(errors="replace").split("\n")
            for number, line in enumerate(lines, bisect_right(self._starts, start)):
                if line.strip():
                    yield number, line.rstrip()

    def _extent(self, symbol: SymbolRow, found: Found) -> Range:
        """With the comment above it, and the one that ends its last line."""
        start = self._starts[symbol.doc_start - 1] if symbol.doc_start else found.start
        if self._data[found.end - 1 : found.end + 1].isalnum():
            # A repair hid the rest of the statement from the parser.
            return start, max(found.end, self._starts[symbol.end] - 1)
        after = _end_of(_SEPARATOR, self._data, found.end)
        rest = self._data[after : after + _LONGEST_REMARK].partition(b"\n")[0]
        token = self._lexer.match(rest) if rest and self._lexer else None
        is_comment = token and (token.lastgroup or "").startswith("comment")
        return start, after + token.end() if token and is_comment else found.end

    def _signature_start(self, symbol: SymbolRow, found: Found) -> int:
        """The first word from which the text, up to the name, reads as the signature does."""
        signature, end = "".join(symbol.signature.split()).encode(), found.name_start + 1
        if found.name_start < found.head_end:
            for word in _WORD.finditer(self._data, max(found.start, end - _LONGEST_PREFIX), end):
                if signature.startswith(b"".join(self._data[word.start() : end].split())):
                    return word.start()
        return found.start

    def _with_commas(self, start: int, end: int) -> Range:
        """A new member brings its separator with it, and that is no change to its owner."""
        before = start
        while before and self._data[before - 1] in _SEPARATOR_BEFORE:
            before -= 1
        return before, _end_of(_SEPARATOR, self._data, end)

    def _text(self, places: Sequence[Range], margin: str) -> str:
        pieces = (self._data[start:end].decode(errors="replace") for start, end in places)
        text = "\n".join(piece.rstrip() for piece in pieces if piece.strip())
        return text.replace("\n" + margin, "\n").strip()


def _end_of(pattern: re.Pattern[bytes], data: bytes, start: int) -> int:
    match = pattern.match(data, start)
    return match.end() if match else start


def _between(holes: Sequence[Range], start: int, end: int) -> Iterator[Range]:
    """What the sorted `holes` leave of a range."""
    for first, last in holes:
        if first >= end:
            break
        if first > start:
            yield start, first
        start = max(start, last)
    if start < end:
        yield start, end
