"""Failures that say nothing about the input: a kill, a time-out, a lack of memory.

What was made during one is never kept as a fact. It is tried again, at once for the first few
times and then ever more rarely, so that a failure which does recur does not cost every call.
"""

import contextlib
import time
from collections.abc import Iterator
from contextvars import ContextVar

RETRY_SECONDS = (0, 0, 60, 3600, 86_400)
"""The wait after the first failure, the second, and so on. The last one repeats."""

_causes: ContextVar[list[str] | None] = ContextVar("accidents", default=None)


def report_accident(cause: str) -> None:
    """Tell whoever would keep the present result that another try might give a better one."""
    if (causes := _causes.get()) is not None and cause not in causes:
        causes.append(cause)


@contextlib.contextmanager
def collecting_accidents() -> Iterator[list[str]]:
    causes: list[str] = []
    token = _causes.set(causes)
    try:
        yield causes
    finally:
        _causes.reset(token)


def next_try(failures: int) -> float:
    """When to try again after so many failures in a row, as a `time.time()`."""
    wait = RETRY_SECONDS[min(failures, len(RETRY_SECONDS)) - 1]
    return time.time() + wait if wait else 0


class Backoff:
    """The failures in a row of one thing."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.failures, self._due = 0, 0.0

    def fail(self) -> None:
        self.failures += 1
        self._due = next_try(self.failures)

    def is_due(self) -> bool:
        return time.time() >= self._due
