"""A repository as the look-ups see it when it has, or may come to have, an index."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from outline.index.fresh import Index
from outline.index.view import View
from outline.languages.catalog import may_be_source
from outline.model import Symbol
from outline.tree.listing import FileSet
from outline.tree.root import resolve_path

if TYPE_CHECKING:
    from outline.search.parsing import Parser


class IndexedWorkspace:
    """A `Workspace`."""

    def __init__(self, root: str, base: str, encoding: str | None, *, watch: bool) -> None:
        self.root, self.base, self.encoding = root, base, encoding
        self.index = Index(root, encoding, watch)

    def file_set(self, under: str = "") -> FileSet:
        return self.index.file_set(under)

    def symbols(self, paths: Sequence[str]) -> Mapping[str, Sequence[Symbol]]:
        found = self.index.symbols(paths)
        if unknown := [path for path in paths if path not in found and may_be_source(path)]:
            for file in self.parser().outlines(unknown):
                found[file.path] = file.symbols.rows() if file.parsed else None
        return {path: rows for path in paths if (rows := found.get(path, ())) is not None}

    def candidates(self, literals: Sequence[Sequence[str]]) -> Collection[str] | None:
        def narrow(view: View) -> Collection[str] | None:
            known = view.candidates(literals) if view.files else None
            return None if known is None else [*known, *view.pending]

        # Without a watcher, finding what has changed costs about as much as the search.
        return self.index.partial(narrow) if self.index.watching else None

    def parser(self) -> "Parser":
        from outline.search.parsing import Parser

        return Parser(self.root, self.encoding)

    def path_filter(self, path: str | None) -> Callable[[str], bool]:
        """A test for the files at or below a user's PATH. None is the whole repository."""
        place = resolve_path(self.root, self.base, path) if path else ""
        if not place:
            return bool
        return lambda other: other == place or other.startswith(place + "/")
