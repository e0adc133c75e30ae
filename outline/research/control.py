"""The caller's hold on a research run or a tool call: progress and cancellation."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from typing import NamedTuple

from outline.process import Cancelled, cancellation, check_cancelled
from outline.research.results import ResearchCancelled


class Stopped(BaseException):
    """Carries what ends a run past the handlers that turn errors into notes and tool results."""

    def __init__(self, cause: Exception) -> None:
        self.cause = cause


class Control(NamedTuple):
    progress: Callable[[str], None] | None = None

    def step(self, what: str) -> None:
        check_cancelled()
        if self.progress is not None:
            try:
                self.progress(what)
            except Exception as error:
                raise Stopped(error) from None

    def indexing(self, done: int, total: int) -> None:
        """The `progress` of a Repo's methods."""
        self.step(f"indexed {done:,} of {total:,} files")


@contextlib.contextmanager
def controlled(
    progress: Callable[[str], None] | None, cancel: threading.Event | None, what: str
) -> Iterator[Control]:
    """A whole run. Whatever stops it reaches the caller as an ordinary exception."""
    token = cancellation.set(cancel)
    try:
        yield Control(progress)
    except Stopped as stop:
        raise stop.cause from None
    except Cancelled:
        raise ResearchCancelled(f"{what} was cancelled") from None
    finally:
        cancellation.reset(token)
