"""A thread for each call, so that a slow one holds up no other."""

import threading
import time
import traceback
from collections.abc import Callable
from typing import Self, TypeVar

from outline.errors import OutlineError

T = TypeVar("T")

_GRACE_SECONDS = 2


class Jobs:
    """Leaving the block cancels what still runs, and gives it a moment to end its programs."""

    def __init__(self) -> None:
        self._running: dict[threading.Thread, threading.Event] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        running = self._running.copy()
        for cancel in running.values():
            cancel.set()
        deadline = time.monotonic() + _GRACE_SECONDS
        for thread in running:
            thread.join(max(deadline - time.monotonic(), 0))

    def start(
        self, work: Callable[[threading.Event], T], done: Callable[[T | OutlineError], None]
    ) -> threading.Event:
        """Call `done(work(cancel))`, or `done(error)`. Returns `cancel`."""
        cancel = threading.Event()

        def run() -> None:
            outcome: T | OutlineError
            try:
                outcome = work(cancel)
            except OutlineError as error:
                outcome = error
            except Exception as error:
                traceback.print_exc()
                outcome = OutlineError(f"a fault in outline itself: {error!a:.500}")
            del self._running[thread]
            done(outcome)

        thread = threading.Thread(target=run, daemon=True)
        self._running[thread] = cancel
        thread.start()
        return cancel
