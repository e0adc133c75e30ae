"""Words that name no file: what they hold besides, or which file was meant."""

import contextlib
import os
import re
from collections.abc import Callable

from outline.errors import OutlineError
from outline.files.root import expand_path
from outline.grep.pattern import escape
from outline.render.text import display_path
from outline.repo import Repo

_MOST_SUGGESTED = 5
_FILE_NAME = re.compile(r"[^\s.]*+(?:\.[^\s.]*+)++")


def split_file(
    repo: Repo, written: str, confine: Callable[[str], object] = str
) -> tuple[str | None, str]:
    """The file and the name of `PATH:Name`. `A::b` is a name, and so is Lua's `a.B:c`.

    `confine` raises for a path that may not be looked at.
    """
    file, _, name = written.partition(":")
    has_suffix = _FILE_NAME.fullmatch(file)
    if not name.strip(":") or (name[0] == ":" and not has_suffix):
        return None, written
    path = expand_path(repo.base, file)
    try:
        confine(path)
    except OutlineError:
        if has_suffix:
            raise
        return None, written  # A test's title may start with a slash.
    if os.path.isfile(path):
        return path, name.lstrip(":")
    if has_suffix and (found := namesakes(repo, path)):
        raise OutlineError(f"{file}: no such file; {found}")
    return None, written


def checked_target(repo: Repo, written: str, confine: Callable[[str], object] = str) -> str:
    """A target whose file, if it names one, is there and may be read."""
    file, name = split_file(repo, written, confine)
    return f"{file}:{name}" if file else written


def file_before_selector(missing: str) -> bool:
    """Whether this is a target of `show`: a file, and then a name or lines."""
    return os.path.isfile(re.sub(r"[:#][^/]*$", "", missing))


def namesakes(repo: Repo, missing: str) -> str | None:
    """One often knows a file's name, but not its folder."""
    with contextlib.suppress(OutlineError):
        name = f"^{escape(os.path.basename(missing))}$"
        found = repo.files(name, repo.root, limit=_MOST_SUGGESTED)
        if paths := [display_path(found.root, entry.path) for entry in found.results]:
            return f"with that name: {', '.join(paths)}" + ", and more" * found.truncated
    return None
