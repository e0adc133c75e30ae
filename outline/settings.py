"""Limits that several parts share, and where state is kept."""

import os
import sys

from outline.errors import OutlineError

MAX_FILE_BYTES = 16 * 1024 * 1024
MAX_PARSED_BYTES = 4 * 1024 * 1024
"""The line rules read a larger file, whose tree would pass the limits of time and memory."""
LARGE_FILE_BYTES = 2 * 1024 * 1024
"""A larger file is parsed only where that is needed: not for a range, nor if it is generated."""
DEFAULT_MAX_BYTES = 16_000
MAX_DEPTH = 5
DEPENDENCY_PREFIX = "dep:"
"""Where a reference is expected, it starts the name of an installed package."""


def cache_dir(*parts: str) -> str:
    """A location for what can be rebuilt. Nothing is created."""
    if home := os.environ.get("OUTLINE_HOME"):
        return os.path.join(os.path.abspath(os.path.expanduser(home)), "cache", *parts)
    # Every command needs this, and importing platformdirs would slow it by a tenth.
    if sys.platform == "linux":
        base = os.environ.get("XDG_CACHE_HOME", "").strip()
        return os.path.join(
            base if os.path.isabs(base) else os.path.expanduser("~/.cache"), "outline", *parts
        )
    import platformdirs

    return os.path.join(platformdirs.user_cache_dir("outline", appauthor=False), *parts)


def data_dir(*parts: str) -> str:
    """A location for what must never be lost. Nothing is created."""
    if home := os.environ.get("OUTLINE_HOME"):
        return os.path.join(os.path.abspath(os.path.expanduser(home)), "data", *parts)
    import platformdirs

    return os.path.join(platformdirs.user_data_dir("outline", appauthor=False), *parts)


def make_private_dir(path: str) -> str:
    """Create `path` and its missing parents with mode 0700. Raises OSError."""
    parent = os.path.dirname(path)
    if parent and parent != path and not os.path.isdir(parent):
        make_private_dir(parent)
    os.makedirs(path, mode=0o700, exist_ok=True)
    return path


def check_range(name: str, value: int, lowest: int, highest: int | None = None) -> int:
    """Return `value`, or refuse it with the range that the option accepts."""
    whole = isinstance(value, int) and not isinstance(value, bool)
    if whole and value >= lowest and (highest is None or value <= highest):
        return value
    allowed = f"{lowest} or more" if highest is None else f"from {lowest} to {highest}"
    raise OutlineError(f"{name} must be a whole number, {allowed}, not {value!r}")
