"""Reading the places that a repository points to, which may be anywhere.

A repository can ship links, `.pth` files and manifests. So every path is resolved, and then read
only if it lies in a directory that the user or a package manager chose.
"""

import contextlib
import os
import sys
import tomllib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from outline import jsonc
from outline.errors import RefusedFile
from outline.files.confine import holds
from outline.files.default_root import is_too_wide
from outline.runtime import ignoring
from outline.source import read_source


class Disk:
    """Paths are absolute. What is missing, unreadable or refused reads as empty."""

    def __init__(self, admitted: Sequence[str] | None, unreadable: dict[str, None]) -> None:
        self._admitted = None if admitted is None else list(admitted)
        """Directories without links. None admits all."""
        self._unreadable = unreadable
        """Takes the manifests that could not be parsed."""
        self._data: dict[str, dict[str, Any]] = {}

    def admit(self, directories: Iterable[str]) -> None:
        """Add directories that the user's own settings name, and so may be links."""
        if self._admitted is not None:
            real = map(os.path.realpath, filter(None, directories))
            self._admitted += (each for each in real if not is_too_wide(each))

    def holder(self, real: str) -> str | None:
        """The admitted directory around a path that has no links."""
        if self._admitted is None:
            return real
        return next((each for each in self._admitted if holds(each, real)), None)

    def real(self, path: str) -> str | None:
        """Where a path leads, if that may be read. It need not exist."""
        with ignoring(ValueError, OSError):
            return real if self.holder(real := os.path.realpath(path)) else None
        return None

    def folder(self, path: str) -> str | None:
        """As `real`, for a directory that exists and could be a package's."""
        real = self.real(path) if os.path.isdir(path) else None
        return real if real and not is_too_wide(real) else None

    def is_file(self, path: str) -> bool:
        return os.path.isfile(path) and self.real(path) is not None

    def refusal(self, path: str) -> str:
        """Why a package at `path` may not be read, in words that follow its name. Else empty."""
        if (real := self.real(path)) is None:
            return (
                f"leads outside the repository and the package managers' directories ({path}); "
                "the user can allow its directory when starting the tools (--allow)"
            )
        return f"leads to {real}, which is no package" if is_too_wide(real) else ""

    def names(self, folder: str) -> list[str]:
        with ignoring(OSError):
            return sorted(os.listdir(folder)) if os.path.isdir(folder) and self.real(folder) else []
        return []

    def children(self, folder: str, start: str = "") -> list[str]:
        """The paths of a folder's entries whose names have this start."""
        return [os.path.join(folder, name) for name in self.names(folder) if name.startswith(start)]

    def text(self, *parts: str) -> str:
        with contextlib.suppress(RefusedFile):
            return read_source(path).text if self.is_file(path := os.path.join(*parts)) else ""
        return ""

    def json(self, *parts: str) -> dict[str, Any]:
        return self._parsed(os.path.join(*parts), jsonc.loads)

    def toml(self, *parts: str) -> dict[str, Any]:
        return self._parsed(os.path.join(*parts), tomllib.loads)

    def _parsed(self, path: str, parse: Callable[[str], Any]) -> dict[str, Any]:
        if path not in self._data:
            self._data[path] = {}
            try:
                if (text := self.text(path)).strip() and isinstance(data := parse(text), dict):
                    self._data[path] = data
            except (ValueError, RecursionError):
                self._unreadable[path] = None
        return self._data[path]


def upward(folder: str) -> Iterator[str]:
    """A folder, and each one around it."""
    yield folder
    while (parent := os.path.dirname(folder)) != folder:
        yield (folder := parent)


def setting(name: str, *default: str) -> str:
    """The directory that an environment variable names, or else a default that may start at `~`."""
    # A relative one would start in the repository, which could make it a link.
    value = os.path.expanduser(os.environ.get(name) or os.path.join("", *default))
    return value if os.path.isabs(value) else ""


def user_folders(name: str) -> list[str]:
    """Where a program of this name keeps its data and its cache on this system."""
    bases = [setting("XDG_DATA_HOME", "~/.local/share"), setting("XDG_CACHE_HOME", "~/.cache")]
    if sys.platform == "darwin":
        places = ("Library", "Library/Application Support", "Library/Caches")
        bases += [os.path.expanduser(f"~/{place}") for place in places]
    elif sys.platform == "win32":
        bases += [setting("LOCALAPPDATA"), setting("APPDATA")]
    return [os.path.join(base, name) for base in bases if base]


def programs_on_path(root: str, *names: str) -> Iterator[str]:
    """The programs with one of these names that the user's PATH has outside the repository."""
    for folder in filter(os.path.isabs, os.get_exec_path()):
        if not holds(root, os.path.normpath(folder)):
            paths = (os.path.join(folder, name + end) for name in names for end in ("", ".exe"))
            yield from filter(os.path.isfile, paths)


def table(value: Any, *keys: str) -> dict[str, Any]:
    """The table under a path of keys in a manifest, which may have any shape."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def string(value: Any, *keys: str) -> str:
    found = table(value, *keys[:-1]).get(keys[-1])
    return found if isinstance(found, str) else ""
