"""`Repo`: every look-up over one repository.

Each method imports its own machinery, so that a command loads only what it needs.
"""

import functools
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from types import FunctionType
from typing import TYPE_CHECKING, Any, Self, TypeVar

from outline import runtime
from outline.errors import OutlineError
from outline.files.default_root import find_root
from outline.files.root import NO_WORKING_DIRECTORY, PackageRoot, expand_path
from outline.options import (
    Calls,
    Chunks,
    Defs,
    Diff,
    EntryType,
    Files,
    Grep,
    Impls,
    Map,
    Refs,
    Search,
)
from outline.results import Declaration, Excerpt, Results
from outline.runtime import reraise_if_foreign

if TYPE_CHECKING:
    from outline.changes.affected import AffectedFiles, AffectedTests
    from outline.changes.records import Change
    from outline.dependencies.installed import Installed
    from outline.dependencies.package import Dependency
    from outline.grep.find_files import FileEntry
    from outline.grep.find_text import Match
    from outline.index.api import Index, Progress
    from outline.index.records import IndexStatus
    from outline.model import FileOutline
    from outline.navigate.calls import CallSite
    from outline.navigate.chunks import Chunk
    from outline.navigate.installed import Dependencies
    from outline.navigate.map.records import RepoMap
    from outline.navigate.references import Reference
    from outline.navigate.workspace import IndexedWorkspace
    from outline.ranking.search import Hit
    from outline.rows import EngineChoice
    from outline.scout.contract import EvidenceMap, RepositoryState

_Path = str | os.PathLike[str]
_T = TypeVar("_T")


def _surviving_crashes(cls: type[_T]) -> type[_T]:
    """Makes every public method of a watching Repo do its parsing in a worker."""

    def guarded(method: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(method)
        def call(self: "Repo", *arguments: Any, **options: Any) -> Any:
            with runtime.for_long_lived_caller(self._watch):
                return _with_origin(self, method(self, *arguments, **options))

        return call

    for name, member in list(vars(cls).items()):
        if isinstance(member, FunctionType) and not name.startswith("_"):
            setattr(cls, name, guarded(member))
    return cls


@_surviving_crashes
class Repo:
    """A directory of code, whose files every answer describes as they are at that moment.

    With no `root`, it is the repository around the working directory, and relative paths start at
    the working directory; else they start at `root`. `watch` is for long-lived callers: it follows
    the file system's events, and builds the index in the background. Threads may share a Repo.

    `map`, `search` and `scout` build the index if need be, and tell `progress(done, total)`.
    What that callback raises ends the work, and what was indexed by then is kept.
    """

    def __init__(
        self, root: _Path | None = None, *, watch: bool = False, encoding: str | None = None
    ) -> None:
        self._base = _directory("." if root is None else os.fspath(root))
        self._root = find_root(self._base) if root is None else self._base
        if encoding is not None:
            from outline.source import find_codec

            encoding = find_codec(encoding).name
        self._encoding, self._watch = encoding, watch
        self._allowed: Sequence[str] | None = None
        """Where else than in package managers' directories a package may lie. None is anywhere."""
        self._follows_imports = True
        """Whether a name that is not declared here is looked up in the installed packages."""
        self._wants_near_names: Callable[[], bool] = lambda: True
        self._origin: tuple[Repo, str] | None = None
        """For an installed package, the project that has it, and the note that names it."""
        self._lock = threading.Lock()
        self._opened: dict[int, dict[str, IndexedWorkspace]] = {}
        """By process, then root. A forked child must not use or close what its parent opened."""

    @property
    def root(self) -> str:
        """Absolute, without links. The paths in results are relative to it."""
        return self._root

    @property
    def base(self) -> str:
        """Where the relative paths in arguments start."""
        return self._base

    def __repr__(self) -> str:
        return f"Repo({self._root!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the watcher and any work in the background. A later call starts afresh."""
        with self._lock:
            opened = self._opened.pop(os.getpid(), {})
        for workspace in opened.values():
            workspace.index.close()
        if self._watch:
            from outline.workers import end_idle_workers

            end_idle_workers()

    def outline(
        self,
        path: _Path,
        *,
        language: str | None = None,
        engine: "EngineChoice" = "auto",
        depth: int | None = None,
    ) -> "FileOutline":
        """The declarations of a file, at every depth unless `depth` is given."""
        from outline.model import outline_of
        from outline.source import read_source
        from outline.syntax.api import outline_source

        absolute = expand_path(self._base, os.fspath(path))
        name = absolute.removeprefix(os.path.join(self._root, "")).replace(os.sep, "/")
        source = read_source(absolute, encoding=self._encoding, label=name)
        rows = outline_source(source, path=name, language=language, engine=engine, depth=depth)
        return outline_of(rows)

    def chunks(
        self, *paths: _Path | Sequence[_Path], size: int = Chunks.size.default
    ) -> "Results[Chunk]":
        """Files, or those of directories, in pieces of at most `size` bytes that tile them."""
        from outline.navigate.chunks import chunks

        texts = [text for path in paths for text in _texts(path)]
        return chunks(texts, root=self._root, base=self._base, size=size, encoding=self._encoding)

    def show(
        self, *targets: _Path | Sequence[_Path], context: int = 0, rev: str | None = None
    ) -> Results[Excerpt]:
        """The source of `PATH:Name`, `PATH:LINE`, `PATH:START-END` or a bare `Name`.

        With `rev`, as it was in that revision.
        """
        from outline.navigate.show import show

        texts = [text for target in targets for text in _texts(target)]
        if rev is not None:
            from outline.changes.show_past import show_past

            return show_past(self._workspace(), texts, rev, context)
        return show(
            texts,
            root=self._root,
            base=self._base,
            context=context,
            encoding=self._encoding,
            lookup=self.defs,
        )

    def files(
        self,
        pattern: str = "",
        path: _Path | None = None,
        *,
        glob: bool = False,
        type: "EntryType | None" = None,
        extension: str | Sequence[str] = (),
        case_sensitive: bool | None = None,
        hidden: bool = False,
        dotfiles: bool = False,
        max_depth: int | None = None,
        limit: int = Files.limit.default,
    ) -> "Results[FileEntry]":
        """Files, directories and links whose name matches a regex, or a glob."""
        from outline.grep.find_files import find_files

        return find_files(
            self._workspace(),
            pattern or "",
            _text(path),
            glob=glob,
            type=type,
            extension=extension,
            case_sensitive=case_sensitive,
            hidden=hidden,
            dotfiles=dotfiles,
            max_depth=max_depth,
            limit=limit,
        )

    def grep(
        self,
        pattern: str,
        path: _Path | Sequence[_Path] | None = None,
        *,
        fixed_strings: bool = False,
        glob: str | Sequence[str] = (),
        type: str | Sequence[str] = (),
        case_sensitive: bool | None = None,
        word: bool = False,
        hidden: bool = False,
        dotfiles: bool = False,
        context: int = 0,
        limit: int = Grep.limit.default,
    ) -> "Results[Match]":
        """The lines that match, each with its declaration. `limit` counts for each file."""
        return grep_to_print(
            self,
            pattern,
            path,
            fixed_strings=fixed_strings,
            glob=glob,
            type=type,
            case_sensitive=case_sensitive,
            word=word,
            hidden=hidden,
            dotfiles=dotfiles,
            context=context,
            limit=limit,
        )

    def defs(
        self,
        name: str,
        path: _Path | None = None,
        *,
        kind: str | Sequence[str] = (),
        limit: int = Defs.limit.default,
    ) -> Results[Declaration]:
        """Where a bare or qualified name is declared, source first. A miss notes near names."""
        from outline.navigate.defs import defs
        from outline.navigate.naming import in_either_form

        return in_either_form(
            name,
            lambda form: defs(
                self._workspace(path), form, _text(path), kind=kind, limit=limit, or_installed=True
            ),
        )

    def refs(
        self,
        name: str,
        path: _Path | None = None,
        *,
        role: str | Sequence[str] = (),
        limit: int = Refs.limit.default,
        by_name: bool = False,
        overrides: bool = False,
    ) -> "Results[Reference]":
        """The uses of `PATH:Name`, `PATH:LINE` or a name, the certain ones first.

        A bare name gives every use of it, by what it means. `by_name` resolves nothing.
        `overrides` adds its bases and overrides, their uses and the declarations: a whole rename.
        """
        from outline.navigate.refs import refs

        return refs(
            self._workspace(path),
            name,
            _text(path),
            role=role,
            limit=limit,
            by_name=by_name,
            overrides=overrides,
        )

    def impls(
        self, name: str, path: _Path | None = None, *, limit: int = Impls.limit.default
    ) -> Results[Declaration]:
        """The subtypes and implementers of a type, or the overrides of a member, at any depth."""
        from outline.navigate.impls import impls

        return impls(self._workspace(path), name, _text(path), limit=limit)

    def calls(
        self,
        name: str,
        *,
        callers: bool = False,
        to: str | None = None,
        depth: int | None = None,
        limit: int = Calls.limit.default,
        progress: "Progress | None" = None,
    ) -> "Results[CallSite]":
        """What a declaration calls, its `callers`, or the shortest chains of calls `to` another."""
        from outline.navigate.calls import calls

        return calls(
            self._workspace(),
            name,
            callers=callers,
            to=to,
            depth=depth,
            limit=limit,
            progress=progress,
        )

    def dependencies(self, pattern: str = "") -> "Results[Dependency]":
        """The installed packages, direct ones first. `pattern` is a part of a name, or a glob."""
        return self._installed().listing(pattern or "")

    def dependency(self, name: str) -> "Repo":
        """An installed package as a repository of its own. Close it after use.

        `name` is the package's, or one that it is imported as, and may end in `@VERSION`.
        """
        from outline.dependencies.installed import origin_note, root_of

        package = self._installed().find(name)
        opened = Repo(root_of(package), encoding=self._encoding)
        opened._origin = (self._origin[0] if self._origin else self), origin_note(package)
        return opened

    def diff(
        self,
        rev: str | None = None,
        *,
        staged: bool = False,
        path: _Path | None = None,
        limit: int = Diff.limit.default,
    ) -> "Results[Change]":
        """The declarations that changed, with the uses that the change may have broken.

        `rev` is what `git diff` takes. With none, it is the work tree against HEAD.
        """
        from outline.changes.diff import diff

        return diff(self._workspace(path), rev, staged=staged, path=_text(path), limit=limit)

    def affected(
        self,
        *targets: _Path | Sequence[_Path],
        rev: str | None = None,
        files: bool = False,
        limit: int | None = None,
        progress: "Progress | None" = None,
    ) -> "AffectedTests | AffectedFiles":
        """The tests to run for declarations, files or directories, best first.

        With no target, those for `diff(rev)`. `files` gives the cautious set of test files.
        """
        from outline.changes.affected_request import affected

        texts = [text for target in targets for text in _texts(target)]
        workspace = self._workspace(texts[0].partition(":")[0] if texts else None)
        return affected(workspace, texts, rev=rev, files=files, limit=limit, progress=progress)

    def map(
        self,
        path: _Path | None = None,
        *,
        focus: _Path | Sequence[_Path] = (),
        limit: int = Map.limit.default,
        progress: "Progress | None" = None,
    ) -> "RepoMap":
        """The packages and the chief declarations. `focus` leans toward paths or names."""
        from outline.navigate.map.api import repo_map

        texts = _texts(focus)
        return repo_map(
            self._workspace(path or "."), _text(path), focus=texts, limit=limit, progress=progress
        )

    def search(
        self,
        query: str,
        path: _Path | None = None,
        *,
        limit: int = Search.limit.default,
        explain: bool = False,
        progress: "Progress | None" = None,
    ) -> "Results[Hit]":
        """Declarations ranked for an identifier or a few words."""
        from outline.ranking.search import check_query, search

        check_query(query, limit)
        workspace = self._workspace(path)
        wanted = workspace.path_filter(_text(path))
        found = workspace.index.complete(
            lambda view: search(view, query, wanted, limit=limit, explain=explain), progress
        )
        if found.results:
            return found
        from outline.navigate.absence import absence_notes

        return replace(found, notes=found.notes + absence_notes(workspace, query.split(), wanted))

    def scout(
        self,
        task: str,
        *,
        limit: int | None = None,
        signal: str | None = None,
        progress: "Progress | None" = None,
    ) -> "EvidenceMap":
        """The owners, couplings, tests and constraints of a task in plain words."""
        from outline.scout.mapping import check_task, scout

        check_task(task, limit)  # Before the wait for the index.
        return self._workspace().index.complete(
            lambda view: scout(view, task, limit=limit, signal=signal), progress
        )

    def fingerprint(self) -> "RepositoryState":
        """The commit, and a hash of all that differs from it."""
        from outline.scout.fingerprint import fingerprint

        return fingerprint(self._root)

    def verify(
        self,
        evidence: "EvidenceMap | Mapping[str, Any] | str",
        *,
        before: "RepositoryState | Mapping[str, str] | str | None" = None,
    ) -> tuple[str, ...]:
        """The defects of an evidence map or its JSON text; none if it is valid and current."""
        from outline.scout.verify import verify

        return verify(self._workspace(), evidence, before=before)

    def index(self, *, names: bool = False, progress: "Progress | None" = None) -> "IndexStatus":
        """Build the index ahead of time, or bring it up to date.

        With `names`, or `watch`, it also reads what `refs` and `calls` would read on first use.
        """
        return self._workspace().index.build(progress, names=names or self._watch)

    def index_status(self) -> "IndexStatus":
        return self._workspace().index.status()

    def clear_index(self) -> None:
        self._workspace().index.clear()

    def _installed(self) -> "Installed":
        """As they are now. A package finds its own dependencies where its project does."""
        project = self._origin[0] if self._origin else self
        return _installed(
            project._root, project._base, project._workspace().index, project._allowed
        )

    def _workspace(self, path: _Path | None = None) -> "IndexedWorkspace":
        """One that reads `path`, even if that is ignored, installed, or in another worktree."""
        from outline.files.worktrees import worktree_holding
        from outline.navigate.workspace import IndexedWorkspace

        root = worktree_holding(self._root, self._base, os.fspath(path)) if path else self._root
        with self._lock:
            opened = self._opened.setdefault(os.getpid(), {})
            if root not in opened:
                watch = self._watch and root == self._root
                opened[root] = IndexedWorkspace(root, self._base, self._encoding, watch=watch)
                opened[root].wants_near_names = self._wants_near_names
                if self._origin:
                    opened[root].dependencies = self._origin[0]._workspace().dependencies
                elif self._follows_imports:
                    project = root, self._base, opened[root].index, self._allowed
                    opened[root].dependencies = functools.partial(_follower, *project)
            workspace = opened[root]
        return workspace.including(_text(path))


def open_from(base: str, root: str, **options: Any) -> Repo:
    """A `Repo` at `root`, whose relative paths start at the directory `base` inside it."""
    repo = Repo(root, **options)
    repo._base = _directory(base)
    return repo


def diff_to_print(repo: Repo, rev: str | None, **options: Any) -> "Results[Change]":
    """`Repo.diff` with the private options `with_tests` and `progress`, for the text."""
    from outline.changes.diff import diff

    with runtime.for_long_lived_caller(repo._watch):
        return diff(repo._workspace(options.get("path")), rev, **options)


def grep_to_print(
    repo: Repo, pattern: str, path: _Path | Sequence[_Path] | None, **options: Any
) -> "Results[Match]":
    """`Repo.grep` with the private option `group_bytes`, for callers that print only so much."""
    from outline.grep.find_text import grep

    with runtime.for_long_lived_caller(repo._watch):
        return _with_origin(repo, grep(repo._workspace(), pattern, _texts(path), **options))


def _installed(root: str, base: str, index: "Index", allowed: Sequence[str] | None) -> "Installed":
    from outline.dependencies.ecosystems.base import Layout
    from outline.dependencies.installed import Installed

    return Installed(
        Layout(root, base, lambda: index.file_set().without_installed().paths, allowed)
    )


def _follower(*project: Any) -> "Dependencies":
    from outline.dependencies.following import Follower

    return Follower(_installed(*project))


def _with_origin(repo: Repo, answer: _T) -> _T:
    """An answer from an installed package ends by naming it."""
    if repo._origin and isinstance(answer, Results) and repo._origin[1] not in answer.notes:
        return replace(answer, notes=(*answer.notes, repo._origin[1]))
    return answer


def _directory(path: str) -> str:
    if isinstance(path, PackageRoot):
        return path
    try:
        if os.path.isdir(absolute := os.path.realpath(os.path.expanduser(path))):
            return absolute
    except FileNotFoundError:
        raise OutlineError(NO_WORKING_DIRECTORY) from None
    except (OSError, ValueError) as error:
        reraise_if_foreign(error)
        pass
    raise OutlineError(f"{path}: not a directory; name the repository's directory as the root")


def _texts(paths: _Path | Sequence[_Path] | None) -> list[str]:
    several = [paths] if isinstance(paths, str | os.PathLike) else paths or ()
    return [os.fspath(path) for path in several]


def _text(path: _Path | None) -> str | None:
    return None if path is None else os.fspath(path)
