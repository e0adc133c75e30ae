"""A file's declarations as the library passes them around.

These are the public `Symbol` and `FileOutline` as tuples, which are several times cheaper to make
and to pickle. They also spare `outline FILE` the import of `dataclasses`, an eighth of its time.
"""

from typing import Literal, NamedTuple, get_args

Kind = Literal[
    "module", "class", "struct", "interface", "enum", "variant", "impl", "type", "function",
    "method", "constructor", "property", "field", "constant", "variable", "macro", "test",
    "section", "key",
]  # fmt: skip
KINDS: tuple[Kind, ...] = get_args(Kind)

TYPE_KINDS = frozenset({"class", "struct", "interface", "enum", "impl", "type"})

Engine = Literal["parser", "rules", "mixed", "none"]
EngineChoice = Literal["auto", "parser", "rules"]


class SymbolRow(NamedTuple):
    """The fields of `Symbol`, in its order."""

    name: str
    qualified: str
    kind: Kind
    start: int
    end: int
    signature: str
    parent: int | None
    doc: str | None = None
    doc_start: int | None = None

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


class FileRows(NamedTuple):
    """The fields of `FileOutline`, in its order."""

    path: str
    language: str | None
    engine: Engine
    lines: int
    notes: tuple[str, ...]
    symbols: tuple[SymbolRow, ...]
    size: int = 0

    def to_json(self, *, docs: bool = False) -> dict[str, object]:
        return {
            "path": self.path,
            "language": self.language,
            "engine": self.engine,
            "lines": self.lines,
            "notes": list(map(str, self.notes)),
            "symbols": [symbol.to_json(docs=docs) for symbol in self.symbols],
        }
