"""What the store keeps."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from outline.files.classes import FileClass


@dataclass(frozen=True, slots=True)
class IndexStatus:
    """The state of a repository's index."""

    root: str
    path: str | None
    """Where the index is kept; None if there is none."""
    files: int
    indexed: int
    """How many of the files it knows as they are now."""
    size: int
    """In bytes."""
    notes: tuple[str, ...]


class Content(NamedTuple):
    """What is derived from a file's bytes and language. Identical files share one."""

    language: str | None
    length: int
    gap: str | None
    """Why declarations or uses may be missing."""
    parsed: bool
    symbols: bytes
    imports: bytes
    names: str
    grams: str
    words: str

    def size(self) -> int:
        return sum(map(len, (self.symbols, self.names, self.grams, self.words)))


class FileSnapshot(NamedTuple):
    """A file as it was found on disk. `content` is None if it was only hashed."""

    path: str
    stamp: int
    file_class: "FileClass"
    digest: bytes
    content: Content | None = None
    is_provisional: bool = False
    """An accident has left `content` short of what the bytes hold, so it is to be read again."""


class File(NamedTuple):
    """A file that the store knows."""

    content: int
    file_class: "FileClass"
    language: str | None
    length: int
    """In search terms: 0 for a file that has no language, or is too large to parse."""
    stamp: int


class StoredNames(NamedTuple):
    """A content's packed NameTable, and the tokens by which it is found."""

    content: int
    table: bytes
    tokens: str


class PackedFacts(NamedTuple):
    """What the resolver reads of a content."""

    gap: str | None
    parsed: bool
    symbols: bytes
    names: bytes | None
    """Its NameTable; None if that has not been read yet."""
