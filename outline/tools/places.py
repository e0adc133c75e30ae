"""Which paths the tools may read, and the open repositories that answer for them."""

import copy
import os
import threading
from collections.abc import Callable, Sequence
from typing import NoReturn, Self

from outline.errors import OutlineError
from outline.files.confine import holds
from outline.files.default_root import find_project
from outline.files.git import run_git
from outline.files.root import expand_path, find_top
from outline.notes import Note
from outline.registry import Registry
from outline.render.missing import file_before_selector, namesakes
from outline.render.text import display_path
from outline.repo import Repo, open_from
from outline.settings import DEPENDENCY_PREFIX
from outline.storage import project_folder

_MOST_OPEN = 8
_READABLE_CACHES = ("output", "librarian")
_GIT_ENDINGS = ("/.git", "", ".git/.git", ".git")
"""What git tries after a local source's path, in its order."""


class _NoProject(Repo):
    """Stands for a working directory, such as the home directory, that must not be searched."""

    def refuse(self) -> NoReturn:
        raise OutlineError(
            f"there is no project to read, as the tools were started in {self.root}; the user "
            "can start the agent in a project, or name one with `outline serve --root DIR`"
        )

    def _workspace(self, path: object = None) -> NoReturn:
        self.refuse()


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
        self.registry = Registry()
        self._allowed = [_allowed_directory(path) for path in allow]
        self._others: dict[tuple[str, str], Repo] = {}
        """By root and base."""
        self._lock = threading.Lock()
        self._is_named = root is not None
        self._start = self._around_working_directory() if root is None else self._open(root, root)
        self.home = self._start
        self.other_roots: list[str] = []
        """The directories that the caller works in, besides `home`."""

    @property
    def has_project(self) -> bool:
        return not isinstance(self.home, _NoProject)

    def following(self, roots: Sequence[str | os.PathLike[str]]) -> Self:
        """These places for a caller who works in `roots` now. Open repositories are shared."""
        existing = [os.path.realpath(root) for root in roots if os.path.isdir(root)]
        if self._is_named or not existing:
            return self
        places = copy.copy(self)
        projects = ((top, base) for base in existing if (top := find_project(base)))
        if project := next(projects, None):
            places.home = self._kept_open(*project)
        # The first is only where the host was started. The user has named each of the rest.
        started_in = os.path.realpath(roots[0])
        named = dict.fromkeys(root for root in existing if root != started_in)
        places.other_roots = [root for root in named if not places._is_at_home(root)]
        return places

    def repo(self, reference: str | None) -> Repo:
        """The repository that a `repo` argument names."""
        if not reference:
            return self.home
        if reference.startswith(DEPENDENCY_PREFIX):
            return self._package(reference.removeprefix(DEPENDENCY_PREFIX))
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
        if self._is_at_home(real):
            return self.home.root
        others = [project_folder(kind, self.home.root) for kind in _READABLE_CACHES]
        others += (reference.path for reference in self.registry.references())
        directories = [*self._allowed, *self.other_roots, *map(os.path.realpath, others)]
        if holders := [directory for directory in directories if holds(directory, real)]:
            return min(holders, key=len)
        if isinstance(self.home, _NoProject):
            self.home.refuse()
        if holder := self.home._installed().holder(real):
            return holder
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
        if holds(repo.root, real) and not isinstance(repo, _NoProject):
            return repo
        start = real if os.path.isdir(real) else os.path.dirname(real)
        top = find_top(start)
        return self.opened(top if top and holds(self.confine(real), top) else start)

    def is_installed(self, repo: Repo, real: str) -> bool:
        """Whether a file outside a repository belongs to one of that repository's packages."""
        is_outside = self.has_project and repo._follows_imports and not holds(repo.root, real)
        return is_outside and repo._installed().holding(real) is not None

    def scanning(self, repo: Repo, real: str) -> Repo:
        """The repository to scan a path with. Any will do, since that needs no index."""
        return self.indexing(repo, real) if isinstance(repo, _NoProject) else repo

    def opened(self, directory: str) -> Repo:
        directory = os.path.realpath(directory)
        if directory == self.home.root and self.has_project:
            return self.home
        return self._kept_open(directory, directory)

    def release(self, directory: str) -> None:
        real = os.path.realpath(directory)
        self._close([key for key in list(self._others) if key[0] == real])

    def close(self) -> None:
        self._close(list(self._others))
        self._start.close()

    def _is_at_home(self, real: str) -> bool:
        return self.has_project and holds(self.home.root, real)

    def _around_working_directory(self) -> Repo:
        here = _NoProject(".", encoding=self.encoding)
        if project := find_project(here.base):
            return self._open(project, here.base)
        is_allowed = any(holds(directory, here.base) for directory in self._allowed)
        return self._open(here.base, here.base) if is_allowed else here

    def _open(self, root: str | os.PathLike[str], base: str | os.PathLike[str]) -> Repo:
        repo = open_from(
            os.fspath(base), os.fspath(root), watch=self._watch, encoding=self.encoding
        )
        repo._allowed = self._allowed
        return repo

    def _package(self, name: str) -> Repo:
        """It is looked up for each call, so an upgrade is seen at once."""
        found = self.home.dependency(name)
        version = ascii((getattr(found.root, "members", ()), found._origin))
        return self._kept((found.root, version), lambda: found)

    def _kept_open(self, root: str, base: str) -> Repo:
        start = self._start
        if (root, base) == (start.root, start.base) and not isinstance(start, _NoProject):
            return start
        return self._kept((root, base), lambda: self._open(root, base))

    def _kept(self, key: tuple[str, str], open_it: Callable[[], Repo]) -> Repo:
        with self._lock:
            repo = self._others.pop(key, None) or open_it()
            self._others[key] = repo
            stale = list(self._others)[:-_MOST_OPEN]
        self._close(stale)
        return repo

    def _close(self, keys: Sequence[tuple[str, str]]) -> None:
        for key in keys:
            with self._lock:
                repo = self._others.pop(key, None)
            if repo:
                repo.close()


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
