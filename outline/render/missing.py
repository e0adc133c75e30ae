"""The way out of a path that does not exist."""

import contextlib
import os
import re

from outline.errors import OutlineError
from outline.render.text import display_path
from outline.repo import Repo
from outline.search.pattern import escape

_MOST_SUGGESTED = 5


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
