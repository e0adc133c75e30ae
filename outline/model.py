"""The outline of one file, as callers get it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import starmap
from operator import attrgetter

from outline.rows import Engine, FileRows, Kind, SymbolRow

_FIELDS = attrgetter(*SymbolRow._fields)


@dataclass(frozen=True, slots=True)
class Symbol:
    """A declaration. Lines count from 1 and the span is inclusive."""

    name: str
    qualified: str
    kind: Kind
    start: int
    end: int
    signature: str
    parent: int | None
    """The index of the lexically enclosing symbol."""
    doc: str | None = None
    """The first line of the doc comment or docstring."""
    doc_start: int | None = None
    """The line on which the comment above the declaration starts."""

    def to_json(self, *, docs: bool = False) -> dict[str, object]:
        return SymbolRow._make(_FIELDS(self)).to_json(docs=docs)


@dataclass(frozen=True, slots=True)
class FileOutline:
    """The declarations of one file: flat, in source order, at every depth."""

    path: str
    language: str | None
    engine: Engine
    lines: int
    notes: tuple[str, ...]
    symbols: tuple[Symbol, ...]
    size: int = field(default=0, compare=False)
    """The text's bytes in UTF-8, where it has an outline."""

    def to_json(self, *, docs: bool = False) -> dict[str, object]:
        """The object that `outline --json` prints."""
        head = (self.path, self.language, self.engine, self.lines, self.notes)
        return FileRows(*head, rows_of(self.symbols)).to_json(docs=docs)


def symbols_of(rows: Iterable[SymbolRow]) -> tuple[Symbol, ...]:
    return tuple(starmap(Symbol, rows))


def outline_of(rows: FileRows) -> FileOutline:
    head = (rows.path, rows.language, rows.engine, rows.lines, rows.notes)
    return FileOutline(*head, symbols_of(rows.symbols), rows.size)


def rows_of(symbols: Iterable[Symbol]) -> tuple[SymbolRow, ...]:
    return tuple(map(SymbolRow._make, map(_FIELDS, symbols)))
