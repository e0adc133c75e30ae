"""What `files` and `grep` need from a repository, and the plain way to provide it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from outline.files.listing import FileSet, list_files
from outline.rows import SymbolRow


class Workspace(Protocol):
    @property
    def root(self) -> str:
        """Absolute, without links."""

    @property
    def base(self) -> str:
        """Where a relative PATH starts, and what no PATH means."""

    @property
    def encoding(self) -> str | None: ...

    def file_set(self, under: str = "") -> FileSet:
        """The file set as it is now. What lies outside the directory `under` may be left out."""

    def symbols(self, paths: Sequence[str]) -> Mapping[str, Sequence[SymbolRow]]:
        """The current declarations of these files. One that cannot be parsed is left out."""

    def candidates(self, literals: Sequence[Sequence[str]]) -> Collection[str] | None:
        """The files of the set that may hold all literals of one of these groups; None if unknown.

        A literal is lower-case ASCII, at least three long, and is sought in case-folded text.
        A file whose current text is not indexed, as a large or binary one, is always a candidate.
        """


@dataclass(frozen=True)
class DiskWorkspace:
    """Lists and parses on every call."""

    root: str
    base: str
    encoding: str | None = None

    def file_set(self, under: str = "") -> FileSet:
        return list_files(self.root, under=under)

    def symbols(self, paths: Sequence[str]) -> Mapping[str, Sequence[SymbolRow]]:
        from outline.index.unindexed import parse_files
        from outline.languages.catalog import may_be_source

        found: dict[str, Sequence[SymbolRow]] = dict.fromkeys(paths, ())
        for file in parse_files(self.root, self.encoding, list(filter(may_be_source, paths))):
            if file.parsed:
                found[file.path] = file.symbols.rows()
            else:
                del found[file.path]
        return found

    def candidates(self, literals: Sequence[Sequence[str]]) -> Collection[str] | None:
        return None
