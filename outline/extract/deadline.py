"""The time that one engine may spend on one file."""

import time

SECONDS = 5
RULES_SECONDS = 3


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
        return left <= 0

    def check(self) -> None:
        if self.passed():
            raise ParserUnusable(f"parsing took more than {self._seconds} s")
