"""The caller's hold on a run: progress and cancellation."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from typing import NamedTuple

from outline.research.results import Cancelled


class Stopped(BaseException):
    """Carries what ends a run past the handlers that turn errors into notes and tool results."""

    def __init__(self, cause: Exception) -> None:
        self.cause = cause


class Control(NamedTuple):
    progress: Callable[[str], None] | None = None
    cancel: threading.Event | None = None

    def check(self) -> None:
        if self.cancel is not None and self.cancel.is_set():
            raise Stopped(Cancelled("the research was cancelled"))

    def step(self, what: str) -> None:
        self.check()
        if self.progress is not None:
            try:
                self.progress(what)
            except Exception as error:
                raise Stopped(error) from None

    def indexing(self, done: int, total: int) -> None:
        """The `progress` of a Repo's methods."""
        self.step(f"indexing: {done:,} of {total:,} files")


@contextlib.contextmanager
def controlled(
    progress: Callable[[str], None] | None, cancel: threading.Event | None
) -> Iterator[Control]:
    """A whole run. Whatever stops it reaches the caller as itself."""
    try:
        yield Control(progress, cancel)
    except Stopped as stop:
        raise stop.cause from None
