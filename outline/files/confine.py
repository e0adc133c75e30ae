"""Keeping the paths that an agent names inside the directories that it was given."""

import os
from collections.abc import Sequence

from outline.errors import OutlineError
from outline.files.root import expand_path


def confine(roots: Sequence[str], base: str, path: str) -> str:
    """The absolute form of a PATH that starts at `base`, if it leads into one of `roots`.

    `~`, `@`, `..` and links are resolved first, so `roots` must hold no links. The PATH need not
    exist, and a refusal does not tell whether it does.
    """
    try:
        absolute = expand_path(base, path)
        real = os.path.realpath(absolute)
    except ValueError:
        raise OutlineError(f"{path!r} is not a valid path") from None
    if any(holds(root, real) for root in roots):
        return absolute
    raise OutlineError(f"{path}: outside {roots[0]}; name a path inside it")


def holds(directory: str, path: str) -> bool:
    """Whether `path` is `directory` or lies below it. Neither may hold a link."""
    return os.path.join(path, "").startswith(os.path.join(directory, ""))
