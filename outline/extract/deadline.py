"""The time that one engine may spend on one file."""

import time

SECONDS = 5


class ParserUnusable(Exception):
    """The parser cannot serve this text. The message says why."""


class Deadline:
    """Counts processor time, so that a busy machine gives the same answers as an idle one."""

    def __init__(self) -> None:
        self._end = time.thread_time() + SECONDS
        self._calls = 0
        self._passed = False

    def passed(self, *_progress: object) -> bool:
        """Cheap enough for an inner loop, as it reads the clock only now and then."""
        self._calls += 1
        if self._calls % 16 == 0:
            self._passed = time.thread_time() > self._end
        return self._passed

    def check(self) -> None:
        if time.thread_time() > self._end:
            raise ParserUnusable(f"parsing took more than {SECONDS} s")
