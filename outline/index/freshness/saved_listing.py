"""The file set, with the stamps of all that decides it, so that it need not be listed again."""

import marshal
import os
import time
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator
from dataclasses import replace
from typing import NamedTuple

from outline.accidents import collecting_accidents, report_accident
from outline.checksum import if_intact, with_checksum
from outline.errors import OutlineError
from outline.files.listing import ALL_IGNORED, FileSet, list_files, span_of, within
from outline.index.stamps import settled_stamp, stamp_of

IGNORE_FILES = (".gitignore", ".ignore")
_VARIABLES = (
    "HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM",
)  # fmt: skip
_GIT_FILES = ("HEAD", "index", "info/exclude", "config", "config.worktree")


class Listing(NamedTuple):
    files: FileSet
    inner: dict[str, int]
    """Its directories and their ignore files, relative to the root."""
    outer: dict[str, int]
    """Git's index and settings, and what lies above the root. No watcher sees these."""
    environment: list[str | None]
    is_sound: bool = True
    """False after an accident, such as a git that was killed. It is then to be taken again."""
    is_patched: bool = False
    """Events have changed it since. Its stamps are outdated, so it serves only the watcher."""

    def inner_is_current(self, root: str, folders: Container[str] | None = None) -> bool:
        """Judges by `folders` alone, if they are given."""
        prefix = os.path.join(root, "")
        return all(
            stamp_of(prefix + path) == stamp
            for path, stamp in self.inner.items()
            if folders is None or path[: path.rfind("/") + 1] in folders
        )

    def outer_is_current(self) -> bool:
        same = all(stamp_of(path) == stamp for path, stamp in self.outer.items())
        return same and self.environment == _environment()

    def to_bytes(self) -> bytes:
        files = replace(self.files, notes=tuple(map(str, self.files.notes)))
        return with_checksum(marshal.dumps((tuple(vars(files).values()), *self[1:])))


def listing_from_bytes(stored: bytes | None) -> Listing | None:
    if not stored or (data := if_intact(stored)) is None:
        return None
    fields, *rest = marshal.loads(data)
    files = FileSet(*fields)
    # Marshal stores only the text of a note, and this one names an option.
    notes = tuple(ALL_IGNORED if note == ALL_IGNORED else note for note in files.notes)
    return Listing(replace(files, notes=notes), *rest)


def take_listing(root: str) -> Listing:
    with collecting_accidents() as accidents:
        listing = _take_listing(root)
    return listing._replace(is_sound=not accidents)


def _take_listing(root: str) -> Listing:
    moment = time.time_ns()
    files = list_files(root)
    prefix = os.path.join(root, "")
    folders = ["", *(directory + "/" for directory in files.directories)]

    def present(name: str) -> list[str]:
        return [folder for folder in folders if os.access(prefix + folder + name, os.F_OK)]

    inner = folders + [folder + name for name in IGNORE_FILES for folder in present(name)]
    outer = [*_above(root), *_user_files()]
    repositories = [prefix + folder for folder in present(".git")]
    if any(os.path.exists(path) for path in _above(root)):
        repositories.append(root)
    for repository in dict.fromkeys(repositories):
        outer += _git_inputs(repository)
    return Listing(
        files,
        {path: settled_stamp(prefix + path, moment) for path in inner},
        {path: settled_stamp(path, moment) for path in outer if not os.path.isdir(path)},
        _environment(),
    )


def relisted(listing: Listing, root: str, entry: str) -> Listing | None:
    """The listing after a file or directory came or went; None if more than that changed."""
    with collecting_accidents() as accidents:
        old, part = listing.files, list_files(root, under=entry)
    before, after = old.below(entry), part.below(entry)
    if accidents or (before.gaps, before.installed) != (after.gaps, after.installed):
        return None
    if any(os.path.lexists(os.path.join(root, folder, ".git")) for folder in part.directories):
        return None  # Its settings would have to be among the stamps.

    def spliced(whole: tuple[str, ...], new: tuple[str, ...]) -> tuple[str, ...]:
        paths = list(whole)
        paths[span_of(whole, entry)] = within(new, entry)
        paths[bisect_left(whole, entry) : bisect_right(whole, entry)] = [entry] * (entry in new)
        return tuple(paths)

    files = replace(
        old,
        paths=spliced(old.paths, part.paths),
        links=spliced(old.links, part.links),
        directories=spliced(old.directories, part.directories),
        thinned=(old.thinned or frozenset()) | (part.thinned or frozenset()),
    )
    # The note that every file is ignored is about the whole set.
    if ALL_IGNORED in old.notes or all(path.endswith("ignore") for path in files.paths):
        return None
    return listing._replace(files=files, is_patched=True)


def _environment() -> list[str | None]:
    return [os.environ.get(name) for name in _VARIABLES]


def _above(root: str) -> Iterator[str]:
    """What makes an enclosing directory the root's repository, and the rules on the way to it."""
    directory = root
    while not os.path.exists(os.path.join(directory, ".git")):
        directory, name = os.path.split(directory)
        if not name:
            return
        for entry in (".git", ".git/HEAD", *IGNORE_FILES):
            yield os.path.join(directory, entry)


def _user_files() -> list[str]:
    """Git reads these where they exist."""
    config = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")
    return [
        os.environ.get("GIT_CONFIG_GLOBAL") or os.path.expanduser("~/.gitconfig"),
        os.path.join(config, "git", "config"),
        os.path.join(config, "git", "ignore"),
    ]


def _git_inputs(repository: str) -> list[str]:
    from outline.files.git import run_git, split_records
    from outline.files.root import find_top

    paths = [".git", *(f".git/{name}" for name in _GIT_FILES)]
    try:
        questions = [word for name in _GIT_FILES for word in ("--git-path", name)]
        paths += os.fsdecode(run_git(repository, "rev-parse", *questions).stdout).splitlines()
        settings = split_records(run_git(repository, "config", "-lz", "--show-origin").stdout)
    except OutlineError as error:
        report_accident(str(error))
        settings = []
    top = find_top(repository) or repository
    for origin, setting in zip(settings[::2], settings[1::2], strict=False):
        if origin.startswith("file:"):
            paths.append(os.path.join(top, origin.removeprefix("file:")))
        key, _, value = setting.partition("\n")
        if key == "core.excludesfile":
            paths.append(os.path.join(top, os.path.expanduser(value)))
    return [os.path.join(repository, path) for path in paths]
