"""What `map` returns."""

from dataclasses import dataclass

from outline.results import Declaration, Results


@dataclass(frozen=True, slots=True)
class Package:
    """A package or a member of a workspace."""

    path: str
    """Its folder, which is `.` at the root."""
    name: str
    description: str
    """The first sentence of its own. Empty if it has none."""


@dataclass(frozen=True, slots=True)
class EntryPoint:
    """Where a program starts, or the file that a library's users import."""

    kind: str
    """`command` or `library`."""
    name: str
    path: str
    line: int | None


@dataclass(frozen=True, slots=True)
class FileGroup:
    """Files that the map passes over."""

    path: str
    """A folder, or a pattern for files that lie among the source."""
    files: int


@dataclass(frozen=True)
class RepoMap(Results[Declaration]):
    """The chief declarations, best first, and how the repository is laid out."""

    packages: tuple[Package, ...] = ()
    entry_points: tuple[EntryPoint, ...] = ()
    tests: tuple[FileGroup, ...] = ()
    left_out: tuple[FileGroup, ...] = ()
    """Other code that is not the product: examples, benchmarks, tools, generated and vendored."""
