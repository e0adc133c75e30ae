"""Where a repository starts, and which part of it a user's PATH means."""

import os

from outline.errors import OutlineError


class OutsideRoot(OutlineError):
    """A PATH that exists, but not under the root."""

    def __init__(self, path: str, root: str, absolute: str) -> None:
        super().__init__(f"{path}: outside the repository {root}; name its own with --root")
        self.absolute = absolute


def find_root(start: str) -> str:
    """The Git top level around the directory `start`, else `start`: absolute, without links."""
    return find_top(start) or os.path.realpath(start)


def find_top(start: str) -> str | None:
    """The Git top level around the directory `start`, if there is one."""
    directory = os.path.realpath(start)
    while not is_repository(directory):
        directory, name = os.path.split(directory)
        if not name:
            return None
    return directory


def is_repository(directory: str) -> bool:
    """In a submodule or a linked worktree `.git` is a file."""
    marker = os.path.join(directory, ".git")
    return os.path.isfile(os.path.join(marker, "HEAD")) or os.path.isfile(marker)


def expand_path(base: str, path: str) -> str:
    """The absolute form of a PATH. `~` and a leading `@` are expanded unless the name exists."""
    for form in (path, path.removeprefix("@")):
        if os.path.lexists(os.path.join(base, form)) and form != "~":
            return os.path.abspath(os.path.join(base, form))
    return os.path.abspath(os.path.join(base, os.path.expanduser(path.removeprefix("@"))))


def resolve_path(root: str, base: str, path: str | None) -> str:
    """A PATH that starts at `base`, relative to `root`, with forward slashes: "" is the root.

    None means `base`. Links are resolved, so `root` must hold none. Raises OutsideRoot.
    """
    absolute = expand_path(base, path or ".")
    if not os.path.exists(absolute):
        raise OutlineError(f"{path}: no such file or directory; `outline files NAME` finds one")
    absolute = os.path.realpath(absolute)
    prefix = os.path.join(root, "")
    if not os.path.join(absolute, "").startswith(prefix):
        raise OutsideRoot(path or base, root, absolute)
    return absolute[len(prefix) :].replace(os.sep, "/")
