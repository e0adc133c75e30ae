"""Writing and clearing out the files that are kept between runs. Both raise OSError."""

from __future__ import annotations

import os
import stat
import time
from contextvars import ContextVar
from typing import NamedTuple

from outline.runtime import ignoring
from outline.settings import cache_dir

_PROJECT_PREFIX = "for-"
_EMPTY_FOLDER_SECONDS = 3600


project: ContextVar[str | None] = ContextVar("project", default=None)
"""The root of the tools that are being called. What they keep, only tools of that root may read."""


class Kept(NamedTuple):
    age: float
    """In seconds since its last change."""
    size: int
    path: str


def replace_file(path: str, data: bytes, *, mode: int | None = None) -> None:
    """A kill or a full disk leaves the old file whole. Without `mode`, it keeps its own."""
    # A file that is a link, as dotfile managers make, stays one.
    target = os.path.realpath(path)
    if mode is None and os.path.exists(target):
        mode = stat.S_IMODE(os.stat(target).st_mode)
    draft = f"{target}.{os.urandom(4).hex()}.new"
    created = 0o666 if mode is None else 0o600
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, created)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            os.chmod(draft, mode)
        os.replace(draft, target)
    finally:
        with ignoring(OSError):
            os.remove(draft)


def project_folder(kind: str, root: str | None) -> str:
    """Where the cache keeps one project's files of a kind. Nothing is created."""
    import hashlib

    if root is None:
        return cache_dir(kind)
    return cache_dir(kind, _PROJECT_PREFIX + hashlib.sha256(os.fsencode(root)).hexdigest()[:12])


def newest_first(folder: str) -> list[Kept]:
    """What lies in a folder, and in the folders of projects inside it."""
    entries = []
    for name in os.listdir(folder):
        with ignoring(OSError):  # Another process may be clearing it too.
            status = os.lstat(path := os.path.join(folder, name))
            age = time.time() - status.st_mtime
            if not name.startswith(_PROJECT_PREFIX) or not stat.S_ISDIR(status.st_mode):
                entries.append(Kept(age, status.st_size, path))
            elif inside := newest_first(path):
                entries += inside
            elif age > _EMPTY_FOLDER_SECONDS:
                os.rmdir(path)
    return sorted(entries)
