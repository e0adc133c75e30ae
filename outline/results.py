"""What the look-ups return. Paths are relative to the root, with forward slashes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from outline.model import Symbol
from outline.rows import Kind

T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Results(Generic[T_co]):
    """A look-up's answer. `notes` states every gap: a skipped file, a limit, a guess."""

    root: str
    results: tuple[T_co, ...]
    truncated: bool = False
    notes: tuple[str, ...] = ()

    def __iter__(self) -> Iterator[T_co]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    def __bool__(self) -> bool:
        """An answer with no results is an answer all the same, and may have notes."""
        return True


@dataclass(frozen=True, slots=True)
class Declaration:
    """A declaration and the file that holds it."""

    path: str
    name: str
    qualified: str
    kind: Kind
    start: int
    end: int
    signature: str


@dataclass(frozen=True, slots=True)
class UnlistedDeclaration(Declaration):
    """What an import can name, though no outline has a row for it: a module, a nameless export."""


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Source text. For a plain range of lines, the fields that describe a declaration are None."""

    path: str
    name: str | None
    qualified: str | None
    kind: Kind | None
    start: int
    end: int
    signature: str | None
    text: str
    text_start: int
    """The line on which `text` starts: above `start` when it has a doc comment or context."""
    members: tuple[Symbol, ...] = ()
    """The declarations inside the span; their `parent` is an index into this tuple."""
    _line_numbers: tuple[int, ...] = field(default=(), repr=False)
    """In a notebook, the line of the file that holds each line of `text`."""
