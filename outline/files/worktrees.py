"""Telling another worktree of a repository from a submodule or a repository of its own."""

import contextlib
import os

from outline.errors import OutlineError
from outline.files.root import find_top, is_repository, resolve_path
from outline.runtime import reraise_if_foreign

_LONGEST_POINTER = 8192


def is_other_worktree(directory: str) -> bool:
    """Whether the repository at `directory` shares its history with the checkout around it."""
    if not (around := find_top(os.path.dirname(directory))):
        return False
    inner, outer = _git_directory(directory), _git_directory(around)
    # A bare repository has no index, and then the worktrees inside it are all the code there is.
    has_checkout = os.path.exists(os.path.join(outer, "index"))
    return has_checkout and _common_directory(inner) == _common_directory(outer)


def worktree_holding(root: str, base: str, path: str) -> str:
    """The other worktree inside `root` that a user's PATH leads into, else `root`."""
    holder = directory = root
    with contextlib.suppress(OutlineError):  # The look-up reports a PATH that is wrong.
        for name in filter(None, resolve_path(root, base, path).split("/")):
            directory = os.path.join(directory, name)
            if is_repository(directory) and is_other_worktree(directory):
                holder = directory
    return holder


def _git_directory(top: str) -> str:
    return _follow(top, ".git", "gitdir: ") or os.path.realpath(os.path.join(top, ".git"))


def _common_directory(git_directory: str) -> str:
    return _follow(git_directory, "commondir") or git_directory


def _follow(directory: str, name: str, label: str = "") -> str | None:
    """Where one of git's one-line files points: see gitrepository-layout(5)."""
    if not os.path.isfile(path := os.path.join(directory, name)):
        return None
    try:
        with open(path, "rb") as file:
            target = os.fsdecode(file.read(_LONGEST_POINTER)).removeprefix(label).rstrip("\r\n")
        return os.path.realpath(os.path.join(directory, target))
    except (OSError, ValueError) as error:
        reraise_if_foreign(error)
        return None
