"""Which paths the tools may read, and the open repositories that answer for them."""

import os
import threading
from collections.abc import Sequence

from outline.errors import OutlineError
from outline.files.confine import holds
from outline.files.git import run_git
from outline.files.root import expand_path, find_top
from outline.notes import Note
from outline.registry import Registry
from outline.render.missing import file_before_selector, namesakes
from outline.render.text import display_path
from outline.repo import Repo
from outline.storage import project_folder

_MOST_OPEN = 8
_READABLE_CACHES = ("output", "librarian")
_GIT_ENDINGS = ("/.git", "", ".git/.git", ".git")
"""What git tries after a local source's path, in its order."""


class Places:
    def __init__(
        self,
        root: str | os.PathLike[str] | None,
        allow: Sequence[str | os.PathLike[str]],
        *,
        watch: bool,
        encoding: str | None,
    ) -> None:
        self.encoding, self._watch = encoding, watch
        self.home = Repo(root, watch=watch, encoding=encoding)
        self.registry = Registry()
        self._allowed = [_allowed_directory(path) for path in allow]
        self._others: dict[str, Repo] = {}
        self._lock = threading.Lock()

    def repo(self, reference: str | None) -> Repo:
        """The repository that a `repo` argument names."""
        if not reference:
            return self.home
        try:
            return self.opened(self.registry.get(reference).path)
        except OutlineError as error:
            raise OutlineError(Note(error, f", or leave repo out for {self.home.root}")) from None

    def resolve(self, repo: Repo, path: str | None) -> str:
        """The absolute form of a path that exists and may be read."""
        absolute = expand_path(repo.base, path or ".")
        self.confine(absolute)
        if not os.path.exists(absolute):
            shown, way_out = display_path("", absolute), _way_out(repo, absolute)
            raise OutlineError(f"{shown}: no such file or directory; {way_out}")
        return absolute

    def confine(self, absolute: str) -> str:
        """The readable directory that holds what a path leads to."""
        real = os.path.realpath(absolute)
        if holds(self.home.root, real):
            return self.home.root
        others = [project_folder(kind, self.home.root) for kind in _READABLE_CACHES]
        others += (reference.path for reference in self.registry.references())
        directories = [*self._allowed, *map(os.path.realpath, others)]
        if holders := [directory for directory in directories if holds(directory, real)]:
            return min(holders, key=len)
        raise OutlineError(
            f"{absolute}: outside the repository {self.home.root} and the references; "
            "the user can allow its directory when starting the tools (--allow)"
        )

    def confine_repository(self, directory: str) -> None:
        """A clone reads a repository's Git directory, and that may lie anywhere."""
        self.confine(directory)
        for place in filter(os.path.exists, (directory + ending for ending in _GIT_ENDINGS)):
            self.confine(place)
            asked = run_git(self.home.root, f"--git-dir={place}", "rev-parse", "--git-common-dir")
            if asked.status == 0:
                self.confine(os.path.join(self.home.root, os.fsdecode(asked.stdout.rstrip(b"\n"))))
                return

    def indexing(self, repo: Repo, real: str) -> Repo:
        """The repository whose index covers a path: `repo` itself if the path lies in it."""
        if holds(repo.root, real):
            return repo
        start = real if os.path.isdir(real) else os.path.dirname(real)
        top = find_top(start)
        return self.opened(top if top and holds(self.confine(real), top) else start)

    def opened(self, directory: str) -> Repo:
        directory = os.path.realpath(directory)
        if directory == self.home.root:
            return self.home
        with self._lock:
            repo = self._others.pop(directory, None)
            repo = repo or Repo(directory, watch=self._watch, encoding=self.encoding)
            self._others[directory] = repo
            stale = list(self._others)[:-_MOST_OPEN]
        self.release(*stale)
        return repo

    def release(self, *directories: str) -> None:
        for directory in directories:
            with self._lock:
                repo = self._others.pop(os.path.realpath(directory), None)
            if repo:
                repo.close()

    def close(self) -> None:
        self.release(*self._others)
        self.home.close()


def _way_out(repo: Repo, missing: str) -> str:
    if file_before_selector(missing):
        return "show takes PATH:Name, PATH:LINE and PATH:START-END"
    if "*" in missing:
        return "a path is no pattern: rg and fd have `glob` for that"
    return namesakes(repo, missing) or "`fd` finds files by name"


def _allowed_directory(path: str | os.PathLike[str]) -> str:
    real = os.path.realpath(os.path.expanduser(path))
    if not os.fspath(path) or not os.path.isdir(real):
        raise OutlineError(f"{os.fspath(path)!r}: not a directory, so it cannot be allowed")
    return real
