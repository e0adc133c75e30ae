"""Stamps: hashes of a file's metadata, which show that it has not changed."""

import os

from outline.runtime import reraise_if_foreign

UNKNOWN = 0
"""The stamp that matches no file."""
ABSENT = 1

_SECOND = 10**9
_FINE_TICK = _SECOND // 20
_COARSE_TICK = 2 * _SECOND


def stamp_of(path: str) -> int:
    try:
        return _stamp(os.stat(path))
    except OSError as error:
        reraise_if_foreign(error)
        return ABSENT


def settled_stamp(path: str, moment: int) -> int:
    """The stamp, if the file was last changed well before `moment`, a `time.time_ns()`.

    File systems' clocks tick slowly, and a second edit within one tick leaves the stamp as it was.
    """
    try:
        status = os.stat(path)
    except OSError as error:
        reraise_if_foreign(error)
        return ABSENT
    # On Windows, ctime is the time of creation.
    changed = status.st_mtime_ns if os.name == "nt" else status.st_ctime_ns
    tick = _FINE_TICK if changed % _SECOND else _COARSE_TICK
    return _stamp(status) if changed + tick < moment else UNKNOWN


def _stamp(status: os.stat_result) -> int:
    """Size and mtime can survive an edit; ctime cannot."""
    return hash((status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino))
