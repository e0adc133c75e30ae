"""The file set: which files of a repository exist, for every command.

One walk of the disk decides what is there and of which type, so nothing is reached through a link
and nothing deleted is listed. What it leaves out is decided, in this order, by `.ignore` files, and
then by git or, where git has no say, by `.gitignore` files. Other worktrees are left out as well.
"""

import bisect
import codecs
import contextlib
import functools
import itertools
import os
import stat
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from outline.accidents import report_accident
from outline.errors import OutlineError, RefusedFile
from outline.files.root import PackageRoot, find_top, is_repository
from outline.files.worktrees import is_other_worktree
from outline.notes import Note, Option, Phrase
from outline.runtime import ignoring, reraise_if_foreign

if TYPE_CHECKING:
    from outline.files.git_listing import GitView
    from outline.files.ignore_patterns import Patterns

_Rules = tuple[tuple[str, "Patterns"], ...]
"""Ignore files, deepest first, each with the prefix of its directory."""

_Gaps = tuple[tuple[str, tuple[str, ...]], ...]

NO_CHECKOUT = "submodules that are not checked out"
OTHER_WORKTREES = "other worktrees of this repository, left out unless named"
ALL_IGNORED = Note(
    "ignore rules hide every file here; ",
    Option("--hidden"),
    " shows them to ",
    Phrase("files and grep", for_tools="fd and rg"),
)

_SPARSE = "outside the sparse checkout, so not read (see `git sparse-checkout add`)"
_PYTHON_INSTALLS = (".venv", ".tox", ".nox", "site-packages", "dist-packages")
_NODE_INSTALLS = ("node_modules", "bower_components")
_IN_UTF_16 = "ignore files in UTF-16 have no effect, as in git; save as UTF-8"
_PATHS_PER_NOTE = 3


@dataclass(frozen=True)
class FileSet:
    """Sorted paths, relative to the root, with forward slashes. Dotfiles are included."""

    paths: tuple[str, ...]
    """Regular files."""
    links: tuple[str, ...] = ()
    directories: tuple[str, ...] = ()
    """Empty ones too, but not the root."""
    notes: tuple[str, ...] = ()
    thinned: frozenset[str] | None = None
    """The directories below which something is ignored; None if that is not known."""
    gaps: _Gaps = ()
    """Paths that could not be listed, by cause. `notes` starts with one for each cause."""
    installed: tuple[str, ...] = ()
    """The outermost directories that hold installed packages, although they are not ignored."""

    def without_installed(self) -> "FileSet":
        def kept(paths: tuple[str, ...]) -> tuple[str, ...]:
            for folder in self.installed:
                span = span_of(paths, folder)
                paths = paths[: span.start] + paths[span.stop :]
            return paths

        if not self.installed:
            return self
        folders = tuple(folder for folder in kept(self.directories) if folder not in self.installed)
        return replace(self, paths=kept(self.paths), links=kept(self.links), directories=folders)

    def below(self, directory: str) -> "FileSet":
        """What a listing of `directory` alone would give."""
        if not directory:
            return self
        paths, links, folders = (
            tuple(within(group, directory)) for group in (self.paths, self.links, self.directories)
        )
        notes, gaps = self.notes_about(directory), self._gaps_near(directory)
        installed = tuple(folder for folder in self.installed if _concerns(folder + "/", directory))
        return FileSet(paths, links, folders, notes, self.thinned, gaps, installed)

    def notes_about(self, path: str) -> tuple[str, ...]:
        """Those that bear on a file or directory."""
        if not path:
            return self.notes
        return _gap_notes(self._gaps_near(path)) + self.notes[len(self.gaps) :]

    def _gaps_near(self, path: str) -> _Gaps:
        near = (
            (gap, tuple(place for place in places if _concerns(place, path)))
            for gap, places in self.gaps
        )
        return tuple((gap, places) for gap, places in near if places)


def list_files(root: str, *, hidden: bool = False, under: str = "") -> FileSet:
    """The file set of `root`, or of its directory `under`. `hidden` adds what is ignored."""
    if not os.path.isdir(root):
        raise OutlineError(f"{root}: not a directory; give --root a directory")
    return _Walk(root, hidden, under).run()


def within(paths: Sequence[str], directory: str) -> Sequence[str]:
    """Those of the sorted `paths` that lie below `directory`."""
    if not directory:
        return paths
    return paths[span_of(paths, directory)]


def span_of(paths: Sequence[str], directory: str) -> slice:
    after_slash = chr(ord("/") + 1)
    start = bisect.bisect_left(paths, directory + "/")
    return slice(start, bisect.bisect_left(paths, directory + after_slash, start))


def some_of(paths: Sequence[str]) -> str:
    """A few of `paths`, for a note."""
    rest = len(paths) - _PATHS_PER_NOTE
    return ", ".join(paths[:_PATHS_PER_NOTE]) + (f" and {rest:,} more" if rest > 0 else "")


def _gap_notes(gaps: _Gaps) -> tuple[str, ...]:
    return tuple(f"{gap}: {some_of(places)}" for gap, places in gaps)


def _concerns(place: str, directory: str) -> bool:
    """Whether a gap lies in `directory`, or on the way to it."""
    folder = place[: place.rfind("/") + 1]
    return folder.startswith(directory + "/") or (directory + "/").startswith(folder)


class _Directory(NamedTuple):
    """A directory to read, and what decides about its entries."""

    prefix: str
    git: "GitView | None" = None
    gitignores: _Rules = ()
    ignores: _Rules = ()


class _Walk:
    def __init__(self, root: str, hidden: bool, under: str) -> None:
        self.root = os.path.join(root, "")
        self.package = root if isinstance(root, PackageRoot) else None
        self.hidden = hidden or self.package is not None
        self.under = under + "/" if under else ""
        self.paths: list[str] = []
        self.links: list[str] = []
        self.directories: list[str] = []
        self.installed: list[str] = []
        self.gaps: dict[str, list[str]] = {}
        self.ignoring: set[str] = set()
        """The directories, as prefixes, in which something is ignored."""
        self.pending: list[_Directory] = []
        self.undecided: dict[GitView, list[_Directory]] = {}

    def run(self) -> FileSet:
        self.enter(_Directory(""), repository=find_top(self.root) is not None)
        while self.pending or self.undecided:
            if self.pending:
                self.read(self.pending.pop())
            else:
                self.ask_git(*self.undecided.popitem())
        gaps = tuple((gap, tuple(sorted(places))) for gap, places in sorted(self.gaps.items()))
        notes = list(_gap_notes(gaps))
        is_ignoring = self.ignoring and not self.package and OTHER_WORKTREES not in self.gaps
        if is_ignoring and all(path.endswith("ignore") for path in self.paths):
            notes.append(ALL_IGNORED)
        found = (tuple(sorted(paths)) for paths in (self.paths, self.links, self.directories))
        thinned = frozenset(above for prefix in self.ignoring for above in _folders_of(prefix))
        return FileSet(
            next(found),
            next(found),
            next(found),
            tuple(notes),
            thinned,
            gaps,
            tuple(sorted(self.installed)),
        )

    def enter(self, place: _Directory, *, repository: bool = False) -> None:
        if repository and self.leaves_out_worktree(place.prefix):
            self.gaps.setdefault(OTHER_WORKTREES, []).append(place.prefix)
            self.ignoring.add(place.prefix[: place.prefix.rfind("/", 0, -1) + 1])
            return
        if repository and not self.hidden:
            place = self.consult_git(place)
        if place.prefix and place.prefix.startswith(self.under):
            self.directories.append(place.prefix[:-1])
        self.pending.append(place)

    def leaves_out_worktree(self, prefix: str) -> bool:
        """It is a second copy of the code, and often another agent's to edit."""
        is_named = not prefix or (self.hidden and self.under.startswith(prefix))
        return not is_named and is_other_worktree(self.root + prefix[:-1])

    def consult_git(self, place: _Directory) -> _Directory:
        from outline.files.git_listing import GitView

        try:
            git = GitView(self.root, place.prefix, self.under[len(place.prefix) : -1])
        except OutlineError as error:
            report_accident(str(error))
            gap = f"ignore files were read without git ({error})"
            self.gaps.setdefault(gap, []).append(place.prefix or ".")
            excludes = self.with_rules((), place.prefix, ".git/info/exclude")
            return place._replace(git=None, gitignores=excludes)
        if absent := _outermost_absent(self.root, git.skipped):
            self.gaps.setdefault(_SPARSE, []).extend(absent)
        # A root that its repository ignores, such as an installed package, is a tree of its own.
        return place._replace(git=None if git.ignores_all else git, gitignores=())

    def ask_git(self, git: "GitView", places: list[_Directory]) -> None:
        """Of a directory with no listed file, only git knows whether it is empty or ignored."""
        ignored = git.ignored([place.prefix for place in places])
        self.ignoring.update(prefix[: prefix.rfind("/", 0, -1) + 1] for prefix in ignored)
        for place in places:
            if place.prefix not in ignored:
                self.enter(place)

    def read(self, place: _Directory) -> None:
        prefix = place.prefix
        try:
            with os.scandir(self.root + prefix) as scan:
                entries = {entry.name: entry for entry in scan}
        except OSError as error:
            reraise_if_foreign(error)
            if not isinstance(error, FileNotFoundError | NotADirectoryError | PermissionError):
                report_accident(str(error))
            if not isinstance(error, FileNotFoundError | NotADirectoryError):
                self.gaps.setdefault("directories that cannot be read", []).append(prefix or ".")
            return
        if not entries and place.git and place.git.lists(prefix[:-1]):
            self.gaps.setdefault(NO_CHECKOUT, []).append(prefix)
        entries.pop(".git", None)
        if self.package and (foreign := [n for n in entries if not self.package.owns(prefix + n)]):
            self.ignoring.add(prefix)
            entries = {name: entries[name] for name in entries.keys() - foreign}
        if prefix and _holds_installed_packages(place, entries):
            self.add_installed(prefix[:-1])
        if not self.hidden:
            place = self.with_ignore_files(place, entries)
        if not prefix.startswith(self.under):
            step = self.under[len(prefix) :].partition("/")[0]
            entries = {step: entries[step]} if step in entries else {}
        # Nearly every entry is a regular file that git lists, so that case comes first.
        listed = place.git.files if place.git and not place.ignores else ()
        for name, entry in entries.items():
            path = prefix + name
            if entry.is_file(follow_symlinks=False):
                if path in listed or self.admits(place, path):
                    self.paths.append(path)
            elif _is_link(entry):
                if self.admits(place, path):
                    self.links.append(path)
            elif entry.is_dir(follow_symlinks=False):
                self.meet_directory(place, path)

    def add_installed(self, folder: str) -> None:
        if not any(above in self.installed for above in _folders_of(folder)):
            self.installed.append(folder)

    def admits(self, place: _Directory, path: str) -> bool:
        ignored = _verdict(place.ignores, path, False)
        if ignored is None:
            git = place.git
            ignored = not git.lists(path) if git else _verdict(place.gitignores, path, False)
        if ignored:
            self.ignoring.add(place.prefix)
        return not ignored

    def meet_directory(self, parent: _Directory, path: str) -> None:
        place, git = _Directory(path + "/", *parent[1:]), parent.git
        ignored = _verdict(place.ignores, path, True)
        if ignored is None:
            ignored = _verdict(place.gitignores, path, True)
        if ignored:
            self.ignoring.add(parent.prefix)
        elif git and git.lists_below(place.prefix):
            self.enter(place)
        elif not git or ignored is False:
            self.enter(place._replace(git=None), repository=is_repository(self.root + path))
        elif (git.lists(path) or git.lists(place.prefix)) and is_repository(self.root + path):
            self.enter(place, repository=True)
        else:
            self.undecided.setdefault(git, []).append(place)

    def with_ignore_files(
        self, place: _Directory, entries: dict[str, os.DirEntry[str]]
    ) -> _Directory:
        for name in (".ignore", ".gitignore"):
            if name in entries and _is_utf_16(entries[name]):
                self.gaps.setdefault(_IN_UTF_16, []).append(place.prefix + name)
        if ".ignore" in entries:
            place = place._replace(ignores=self.with_rules(place.ignores, place.prefix, ".ignore"))
        if not place.git and ".gitignore" in entries:
            gitignores = self.with_rules(place.gitignores, place.prefix, ".gitignore")
            place = place._replace(gitignores=gitignores)
        return place

    def with_rules(self, rules: _Rules, prefix: str, name: str) -> _Rules:
        from outline.files.ignore_patterns import read_patterns
        from outline.source import read_bytes

        path = self.root + prefix + name
        with contextlib.suppress(RefusedFile):
            if not os.path.islink(path):  # Git does not follow these either.
                return ((prefix, read_patterns(read_bytes(path))), *rules)
        if os.path.lexists(path):
            if os.path.isfile(path) and not os.path.islink(path):
                report_accident(f"{path} was not read")
            self.gaps.setdefault("ignore files that were not read", []).append(prefix + name)
        return rules


def _holds_installed_packages(place: _Directory, entries: dict[str, os.DirEntry[str]]) -> bool:
    name = place.prefix[:-1].rpartition("/")[2]
    if name in _NODE_INSTALLS:  # Some projects keep their own modules there.
        return not (place.git and place.git.tracks_below(place.prefix))
    return name in _PYTHON_INSTALLS or "pyvenv.cfg" in entries or "conda-meta" in entries


def _outermost_absent(root: str, paths: Sequence[str]) -> list[str]:
    """For each path, its first part that is not on the disk: a directory ends with a slash."""
    exists = functools.cache(lambda path: os.path.lexists(root + path))
    absent: set[str] = set()
    for path in paths:
        steps = [*(folder + "/" for folder in _folders_of(path)), path]
        absent.update(itertools.islice(itertools.filterfalse(exists, steps), 1))
    return sorted(absent)


def _is_utf_16(entry: os.DirEntry[str]) -> bool:
    """As Windows PowerShell's `>` writes."""
    from outline.source import open_without_waiting

    if entry.is_file(follow_symlinks=False):
        with (
            ignoring(OSError),
            open(entry, "rb", 0, opener=open_without_waiting) as file,
        ):
            return file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    return False


def _is_link(entry: os.DirEntry[str]) -> bool:
    if sys.platform == "win32":  # A junction passes for a plain directory.
        tag = entry.stat(follow_symlinks=False).st_reparse_tag
        return entry.is_symlink() or tag == stat.IO_REPARSE_TAG_MOUNT_POINT
    return entry.is_symlink()


def _folders_of(path: str) -> Iterator[str]:
    return (path[:index] for index, character in enumerate(path) if character == "/")


def _verdict(rules: _Rules, path: str, is_directory: bool) -> bool | None:
    for prefix, patterns in rules:
        if (verdict := patterns.verdict(path[len(prefix) :], is_directory)) is not None:
            return verdict
    return None
