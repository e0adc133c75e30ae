"""Building an index in another process, while a long-lived caller goes on answering.

A thread would compete with the look-ups, and a fork would catch it holding a lock.
"""

import contextlib
from collections.abc import Callable
from typing import TYPE_CHECKING

from outline.accidents import Backoff

if TYPE_CHECKING:
    from outline.workers.launch import BackgroundJob


class BackgroundBuild:
    """Not for two threads at once."""

    def __init__(self, *, is_allowed: bool) -> None:
        self.is_allowed = is_allowed
        self._job: BackgroundJob | None = None
        self._failures = Backoff()

    def is_running(self) -> bool:
        if self._job and not self._job.is_running():
            self.stop()
        return self._job is not None

    def start(self, build: Callable[[], None]) -> None:
        """It counts as a failure until `succeeded`, so that a hopeless build is seldom repeated."""
        if self.is_allowed and not self.is_running() and self._failures.is_due():
            from outline.workers.launch import BackgroundJob, CannotStart, can_start

            self._failures.fail()
            with contextlib.suppress(CannotStart):
                self._job = BackgroundJob(build) if can_start() else None

    def succeeded(self) -> None:
        self._failures.reset()

    def stop(self) -> None:
        job, self._job = self._job, None
        if job:
            job.end()
