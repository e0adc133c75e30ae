"""What the index learns from a file besides its outline."""

from typing import Literal, NamedTuple

from outline.rows import FileRows

Certainty = Literal["certain", "dispatch", "possible"]
Role = Literal["call", "import", "type", "other"]
Relation = Literal["call", "type", "base"]


class Import(NamedTuple):
    module: str
    """As written, without quotes: `..models`, `./goal`, `net/http`, `linux/fs.h`, `crate::a`."""
    names: tuple[str, ...]
    """The names taken from it, as the module declares them."""


class PackedNames(NamedTuple):
    table: bytes
    """The file's NameTable."""
    words: list[str]
    extended: list[str]
    """The names of the types that it adds members to."""
    is_final: bool
    """False if a limit of time or memory cut it short, so that another try may do better."""


class Facts(NamedTuple):
    outline: FileRows
    imports: tuple[Import, ...] = ()
    names: PackedNames | None = None


class Use(NamedTuple):
    """An occurrence of a name in code, other than where it is declared."""

    line: int
    role: Role
    symbol: int | None
    cell_line: int = 0
    """Its place among the lines of a notebook's cells that share that line of the file."""
