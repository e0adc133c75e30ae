"""Writing and clearing out the files that are kept between runs. Both raise OSError."""

from __future__ import annotations

import contextlib
import os
import stat
import time
from typing import NamedTuple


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
        with contextlib.suppress(OSError):
            os.remove(draft)


def newest_first(folder: str) -> list[Kept]:
    entries = []
    for name in os.listdir(folder):
        with contextlib.suppress(OSError):  # Another process may be clearing it too.
            status = os.lstat(path := os.path.join(folder, name))
            entries.append(Kept(time.time() - status.st_mtime, status.st_size, path))
    return sorted(entries)
