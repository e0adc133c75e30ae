"""Which files `grep` reads."""

import functools
import os
from collections.abc import Callable, Iterable, Iterator, Sequence

from outline.errors import RefusedFile
from outline.files.listing import span_of, within
from outline.grep.filters import glob_filter, type_filter
from outline.grep.lines import starts_as_binary
from outline.grep.pattern import Literals
from outline.grep.ripgrep import Group
from outline.grep.scope import SearchScope, open_scope
from outline.grep.workspace import Workspace
from outline.runtime import reraise_if_foreign
from outline.source import is_wide_text, wide_refusal

_LARGE_BYTES = 4 * 1024 * 1024
_FILES_PER_GROUP = 2000
_FEWEST_FILES_TO_WALK = 8
# Not worth a look at their size: should one be binary, it is still dropped, after the search.
_USUALLY_TEXT = (
    ".c", ".h", ".py", ".js", ".ts", ".go", ".rs", ".java", ".cc", ".cpp", ".cs", ".rb", ".php",
    ".tsx", ".md", ".rst", ".txt", ".json", ".yaml", ".html", ".po",
)  # fmt: skip


class Selection:
    """The files below some places. One that is named itself passes every filter."""

    def __init__(
        self,
        workspace: Workspace,
        places: Sequence[str],
        *,
        globs: Sequence[str],
        types: Sequence[str],
        hidden: bool,
        literals: Literals,
    ) -> None:
        self._workspace, self._literals = workspace, literals
        self._tests: list[Callable[[str], object]] = [type_filter(types)] if types else []
        if globs:
            start = os.path.relpath(workspace.base, workspace.root).replace(os.sep, "/")
            self._tests.append(glob_filter(globs, start + "/"))
        self._named: list[str] = []
        self._scopes: list[SearchScope] = []
        for place in places:
            if os.path.isdir(os.path.join(workspace.root, place)):
                self._scopes.append(open_scope(workspace, place, hidden=hidden))
            else:
                self._check_named(place)
                self._named.append(place)
        self.large_binaries = 0
        self.notes = [note for scope in self._scopes for note in scope.found.notes]

    def paths(self, *, dotfiles: bool) -> list[str]:
        """Sorted, and without those that the index rules out."""
        paths = list(self._named)
        for scope in self._scopes:
            below: Sequence[str] = scope.found.paths
            if scope.in_file_set and self._candidates is not None:
                below = within(self._candidates, scope.prefix[:-1])
                if folders := scope.found.installed:  # The index knows nothing of these.
                    unindexed = (within(scope.found.paths, folder) for folder in folders)
                    below = sorted(set(below).union(*unindexed))
            paths += self._filter(below if dotfiles else scope.without_dotfiles(below))
        return paths if len(self._named) + len(self._scopes) == 1 else sorted(set(paths))

    def filters_pass_nothing(self) -> bool:
        passing = (path for scope in self._scopes for path in self._filter(scope.found.paths))
        return bool(self._tests) and not self._named and not any(passing)

    def groups(self, paths: Sequence[str], *, dotfiles: bool) -> Iterator[Group]:
        """The result of `paths`, without large binaries, and by directory where one is whole."""
        done = 0
        folders = self._scopes[0].whole_folders() if self._is_unfiltered(dotfiles) else []
        for folder in sorted(folders, key=lambda folder: folder + "/"):
            span = span_of(paths, folder)
            yield from self._loose(paths[done : span.start])
            inside = self._without_large_binaries(paths[span])
            is_whole = _FEWEST_FILES_TO_WALK <= len(inside) == span.stop - span.start
            yield Group(inside, folder if is_whole else None)
            done = span.stop
        yield from self._loose(paths[done:])

    def _is_unfiltered(self, dotfiles: bool) -> bool:
        """Whether the files are those that ripgrep would find in one directory."""
        is_plain = len(self._scopes) == 1 and not (self._named or self._tests or dotfiles)
        return is_plain and self._scopes[0].in_file_set and self._candidates is None

    def _loose(self, paths: Sequence[str]) -> Iterator[Group]:
        for start in range(0, len(paths), _FILES_PER_GROUP):
            yield Group(self._without_large_binaries(paths[start : start + _FILES_PER_GROUP]))

    def _without_large_binaries(self, paths: Sequence[str]) -> Sequence[str]:
        """Both engines read a file to its end, which these would make slow."""
        prefix = os.path.join(self._workspace.root, "")
        doubtful = [path for path in paths if not path.endswith(_USUALLY_TEXT)]
        large = {path for path in doubtful if self._is_large_binary(prefix + path)}
        self.large_binaries += len(large)
        return [path for path in paths if path not in large] if large else paths

    def _is_large_binary(self, path: str) -> bool:
        try:
            large = os.stat(path).st_size > _LARGE_BYTES
        except OSError as error:
            reraise_if_foreign(error)
            return False
        return large and starts_as_binary(path, self._workspace.encoding)

    @functools.cached_property
    def _candidates(self) -> list[str] | None:
        candidates = self._workspace.candidates(self._literals) if self._literals else None
        return None if candidates is None else sorted(set(candidates))

    def _filter(self, paths: Iterable[str]) -> Iterable[str]:
        for test in self._tests:
            paths = filter(test, paths)
        return paths

    def _check_named(self, place: str) -> None:
        path = os.path.join(self._workspace.root, place)
        if not os.path.isfile(path):
            raise RefusedFile(f"{place}: a pipe or device; save its text to a file")
        if not os.access(path, os.R_OK):
            raise RefusedFile(f"{place}: cannot be read; check its permissions")
        if is_wide_text(path, self._workspace.encoding):
            raise wide_refusal(place)
        if starts_as_binary(path, self._workspace.encoding):
            way_out = "if it is text in UTF-16 with no BOM, give --encoding"
            raise RefusedFile(f"{place}: binary file; {way_out}", "binary")
