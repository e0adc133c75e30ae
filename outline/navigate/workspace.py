"""A repository as the look-ups see it when it has, or may come to have, an index."""

import contextlib
import copy
import functools
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar

from outline.errors import OutlineError
from outline.files.listing import FileSet
from outline.files.root import resolve_path
from outline.grep.workspace import DiskWorkspace
from outline.index.api import Index
from outline.index.view import View
from outline.rows import SymbolRow

if TYPE_CHECKING:
    from outline.index.api import Progress
    from outline.navigate.installed import Dependencies
    from outline.navigate.scanning import FileScanner
    from outline.resolve.project import FactsCache
    from outline.resolve.resolver import Resolver

T = TypeVar("T")

_FEW_WITHOUT_NAMES = 64
"""So few files are not worth a process in the background."""


class IndexedWorkspace:
    """A `Workspace`."""

    def __init__(self, root: str, base: str, encoding: str | None, *, watch: bool) -> None:
        self.root, self.base, self.encoding = root, base, encoding
        self.index = Index(root, encoding, watch)
        self.dependencies: Callable[[], Dependencies] | None = None
        """Opens the installed packages for one query. None if names are not followed there."""
        self.wants_near_names: Callable[[], bool] = lambda: True
        """Asked after a miss. To find them takes several times as long as the look-up."""
        self._facts_cache = functools.cache(_new_facts_cache)

    def including(self, path: str | None) -> "IndexedWorkspace":
        """This workspace, with a user's PATH in its views even if that is ignored or installed."""
        with contextlib.suppress(OutlineError):  # The look-up reports a PATH that is wrong.
            if place := self.place(path):
                wider = copy.copy(self)
                wider.index = self.index.including([place])
                return wider
        return self

    def file_set(self, under: str = "") -> FileSet:
        return self.index.file_set(under)

    def symbols(self, paths: Sequence[str]) -> Mapping[str, Sequence[SymbolRow]]:
        known = self.index.symbols(paths)
        found: dict[str, Sequence[SymbolRow]] = {
            p: rows for p, rows in known.items() if rows is not None
        }
        if unknown := [path for path in paths if path not in known]:
            found |= DiskWorkspace(self.root, self.base, self.encoding).symbols(unknown)
        return found

    def candidates(self, literals: Sequence[Sequence[str]]) -> Collection[str] | None:
        def narrow(view: View) -> Collection[str] | None:
            known = view.candidates(literals) if view.files else None
            return None if known is None else [*known, *view.pending]

        # Without a watcher, finding what has changed costs about as much as the search.
        if not self.index.watching:
            return None
        candidates = self.index.partial(narrow)
        self.index.build_in_background()
        return candidates

    def parser(self) -> "FileScanner":
        from outline.navigate.scanning import FileScanner

        return FileScanner(self.root, self.encoding)

    def resolving(
        self,
        ask: Callable[["Resolver"], T],
        *,
        needs_index: bool = False,
        progress: "Progress | None" = None,
    ) -> T:
        """Call `ask` with a resolver for the files as they are now.

        `needs_index` is for questions that would otherwise scan the files for many names.
        """
        from outline.index.name_tables import worth_reading_ahead

        lacks_names = False

        def read(view: View) -> T:
            nonlocal lacks_names
            lacks_names = (
                self.index.watching and len(worth_reading_ahead(view)) > _FEW_WITHOUT_NAMES
            )
            return ask(self.resolver_of(view))

        answer = self.index.complete(read, progress) if needs_index else self.index.partial(read)
        self.index.build_in_background(before_any_look_up=lacks_names)
        return answer

    def resolver_of(self, view: View) -> "Resolver":
        from outline.resolve.project import Project
        from outline.resolve.resolver import Resolver

        return Resolver(Project(view, self._facts_cache()))

    def place(self, path: str | None) -> str:
        """A user's PATH, relative to the root."""
        return resolve_path(self.root, self.base, path) if path else ""

    def path_filter(self, path: str | None) -> Callable[[str], bool]:
        """A test for the files at or below a user's PATH. None is the whole repository."""
        if not (place := self.place(path)):
            return bool
        return lambda other: other == place or other.startswith(place + "/")


def _new_facts_cache() -> "FactsCache":
    from outline.resolve.project import FactsCache

    return FactsCache()
