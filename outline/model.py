"""What is known about one file."""

from dataclasses import dataclass, field
from typing import Literal, get_args

Kind = Literal[
    "module", "class", "struct", "interface", "enum", "variant", "impl", "type", "function",
    "method", "constructor", "property", "field", "constant", "variable", "macro", "test",
    "section", "key",
]  # fmt: skip
KINDS: tuple[Kind, ...] = get_args(Kind)

TYPE_KINDS = frozenset({"class", "struct", "interface", "enum", "impl", "type"})

Engine = Literal["parser", "rules", "mixed", "none"]
EngineChoice = Literal["auto", "parser", "rules"]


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

    def __reduce__(self) -> tuple[type["Symbol"], tuple[object, ...]]:
        # Workers send these by the thousand, and a dataclass's own pickling is slow.
        span = (self.name, self.qualified, self.kind, self.start, self.end)
        return Symbol, (*span, self.signature, self.parent, self.doc, self.doc_start)

    def to_json(self, *, docs: bool = False) -> dict[str, object]:
        row: dict[str, object] = {
            "name": self.name,
            "qualified": self.qualified,
            "kind": self.kind,
            "start": self.start,
            "end": self.end,
            "signature": self.signature,
            "parent": self.parent,
        }
        return row | {"doc": self.doc} if docs else row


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
        return {
            "path": self.path,
            "language": self.language,
            "engine": self.engine,
            "lines": self.lines,
            "notes": list(map(str, self.notes)),
            "symbols": [symbol.to_json(docs=docs) for symbol in self.symbols],
        }
