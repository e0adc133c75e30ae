"""The time and memory that one engine may spend on one file."""

import contextlib
import os
import sys
import time

from outline.accidents import report_accident
from outline.runtime import ignoring, is_own_process

SECONDS = 5
RULES_SECONDS = 3
MAX_STEPS = 6_000_000
"""Parser steps in one parse. 2 MiB of real code takes up to two thirds of these."""
MAX_GROWTH = 600 * 1024 * 1024

_STEPS_PER_CALLBACK = 100
_STEPS_PER_MEMORY_CHECK = 20_000


class ParserUnusable(Exception):
    """The parser cannot serve this text. The message says why."""


class Deadline:
    """Counts processor time, so that a busy machine gives the same answers as an idle one."""

    def __init__(self, seconds: float | None = None) -> None:
        self._seconds = seconds or SECONDS
        self._end = time.thread_time() + self._seconds
        # The wall clock is far cheaper to read, and a thread cannot outrun it.
        self._not_before = time.monotonic() + self._seconds

    def passed(self, *_progress: object) -> bool:
        """Cheap enough for an inner loop."""
        if time.monotonic() < self._not_before:
            return False
        left = self._end - time.thread_time()
        self._not_before = time.monotonic() + left
        if left <= 0:
            report_accident("a time limit")
        return left <= 0

    def check(self) -> None:
        if self.passed():
            raise ParserUnusable(f"parsing took more than {self._seconds} s")


class ParseBudget:
    """Limits one parse's steps and memory. Steps alone do not bound it on very ambiguous text."""

    def __init__(self, deadline: Deadline) -> None:
        self._deadline = deadline
        self._steps = 0
        if is_own_process() and _used_bytes() > MAX_GROWTH // 4:
            _return_freed_memory()
        self._most_bytes = _used_bytes() + MAX_GROWTH

    def is_spent(self, *_progress: object) -> bool:
        self._steps += _STEPS_PER_CALLBACK
        if self._steps % _STEPS_PER_MEMORY_CHECK == 0 and _used_bytes() > self._most_bytes:
            report_accident("the memory limit")  # Other threads' memory counts too.
            self._steps += MAX_STEPS
        return self._steps > MAX_STEPS or self._deadline.passed()


def _return_freed_memory() -> None:
    """glibc keeps the memory of freed trees, which this parse could reuse without being charged."""
    with contextlib.suppress(ImportError, OSError, AttributeError, TypeError):
        import ctypes

        ctypes.CDLL(None).malloc_trim(0)


def _used_bytes() -> int:
    """Where only the peak is known, each hostile file may raise it by MAX_GROWTH again."""
    if sys.platform == "win32":
        return 0
    with ignoring(OSError), open("/proc/self/statm", "rb") as sizes:
        return int(sizes.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
