"""Linux's file events.

The kernel queues an event before the call that caused it returns. So a reader that empties the
queue has missed nothing, which no watcher with a thread of its own can promise.
"""

import ctypes
import errno
import io
import os
import struct
import weakref
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_MODIFY, _ATTRIB, _CLOSE_WRITE = 0x2, 0x4, 0x8
_MOVED_FROM, _MOVED_TO, _CREATE, _DELETE = 0x40, 0x80, 0x100, 0x200
_UNMOUNT, _OVERFLOW, _WATCH_ENDED = 0x2000, 0x4000, 0x8000
_ONLY_DIRECTORY, _DONT_FOLLOW, _IS_DIRECTORY = 0x1000000, 0x2000000, 0x40000000
_ENTRY = _MOVED_FROM | _MOVED_TO | _CREATE | _DELETE
_WANTED = _MODIFY | _ATTRIB | _CLOSE_WRITE | _ENTRY | _ONLY_DIRECTORY | _DONT_FOLLOW
_HEADER = struct.Struct("iIII")
# ext, XFS, Btrfs, tmpfs, overlay, ZFS, F2FS and bcachefs. Others may change behind the kernel.
_LOCAL_FILE_SYSTEMS = (
    0xEF53, 0x58465342, 0x9123683E, 0x01021994, 0x794C7630, 0x2FC12FC1, 0xF2F52010, 0xCA451A4E,
)  # fmt: skip


class Event(NamedTuple):
    path: str
    came_or_went: bool
    reshapes: bool
    """Anything below `path` may have changed: it is a directory, or events were lost."""


class Inotify:
    """Raises OSError where it cannot be trusted."""

    def __init__(self, root: str) -> None:
        self._root = os.path.join(root, "")
        self._libc = ctypes.CDLL(None, use_errno=True)
        descriptor = self._libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
        if descriptor < 0:
            raise OSError(ctypes.get_errno(), "no inotify instance is left")
        self._queue = io.FileIO(descriptor)
        weakref.finalize(self, self._queue.close).atexit = False
        self._folders: dict[int, str] = {}
        self._process = os.getpid()

    def close(self) -> None:
        self._queue.close()

    def watch(self, directories: Iterable[str], under: str = "") -> set[str]:
        """Of `under` and all in it, watch these directories alone. The root is always watched.

        Gives the new ones, each with its slash.
        """
        prefix = under and under + "/"
        folders = {n: f for n, f in self._folders.items() if not f.startswith(prefix)}
        for folder in ("", *(directory + "/" for directory in directories)):
            path = os.fsencode(self._root + folder)
            number = self._libc.inotify_add_watch(self._queue.fileno(), path, _WANTED)
            if number >= 0:
                self._check_local(path)
                if folders.setdefault(number, folder) != folder:
                    raise OSError("a directory is mounted twice")
            elif ctypes.get_errno() not in (errno.ENOENT, errno.ENOTDIR, errno.EACCES):
                raise OSError(ctypes.get_errno(), "no inotify watch is left")
        for number in self._folders.keys() - folders.keys():
            self._libc.inotify_rm_watch(self._queue.fileno(), number)
        new = {folder for _, folder in folders.items() - self._folders.items()}
        self._folders = folders
        return new

    def _check_local(self, path: bytes) -> None:
        status = (ctypes.c_ulong * 32)()  # A struct statfs, which starts with the type.
        if (
            self._libc.statfs(path, status) == 0
            and status[0] & 0xFFFFFFFF not in _LOCAL_FILE_SYSTEMS
        ):
            raise OSError("the file system does not report every change")

    def events(self) -> Iterator[Event]:
        if os.getpid() != self._process:
            raise OSError("a forked process would take its parent's events")
        while data := self._queue.read(1 << 16):
            offset = 0
            while offset < len(data):
                number, mask, _, size = _HEADER.unpack_from(data, offset)
                offset += _HEADER.size + size
                name = os.fsdecode(data[offset - size : offset].rstrip(b"\0"))
                is_root_gone = mask & _WATCH_ENDED and self._folders.get(number) == ""
                if is_root_gone or mask & (_OVERFLOW | _UNMOUNT):
                    yield Event("", came_or_went=True, reshapes=True)
                elif number in self._folders and (name or mask & _IS_DIRECTORY):
                    path = (self._folders[number] + name).removesuffix("/")
                    yield Event(path, bool(mask & _ENTRY), bool(mask & _IS_DIRECTORY))
