"""The root that is taken when none is named.

People keep their dotfiles in a repository at the home directory, which then lies around every
folder of theirs. It is not the project of those folders.
"""

import os

from outline.errors import OutlineError
from outline.files.root import find_top
from outline.runtime import ignoring


def find_root(start: str) -> str:
    """The Git top level around the directory `start`, else `start`: absolute, without links."""
    directory, top = os.path.realpath(start), find_top(start)
    if not top or top == directory:
        return directory
    return top if not is_too_wide(top) or _is_source_of(top, directory) else directory


def find_project(start: str) -> str | None:
    """As `find_root`, for a directory that nobody chose. None if it is no project's.

    Hosts start servers in `/` or the home directory. Such a root would lay private files open.
    """
    if (top := find_top(start)) and not is_too_wide(top):
        return top
    directory = os.path.realpath(start)
    parent, name = os.path.split(directory)
    holds_settings = parent == _home() and name.startswith(".")
    return None if is_too_wide(directory) or holds_settings else directory


def is_too_wide(directory: str) -> bool:
    """Whether it is the home directory, one above that, or the top of a disk."""
    above_home = os.path.join(_home(), "").startswith(os.path.join(directory, ""))
    return above_home or directory == os.path.dirname(directory)


def _home() -> str:
    return os.path.realpath(os.path.expanduser("~"))


def _is_source_of(top: str, directory: str) -> bool:
    """In containers and CI, the home directory is often the checkout of a real project."""
    from outline.files.git import run_git

    if os.path.relpath(directory, top).startswith("."):
        return False
    with ignoring(OutlineError):
        return bool(run_git(directory, "ls-files", "-z").stdout)
    return False
