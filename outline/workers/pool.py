"""A parallel map, and the workers that stand by for a long-lived caller's small jobs."""

import contextlib
import os
import pickle
import queue
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from typing import Any, TypeAlias, TypeVar

from outline import runtime
from outline.errors import OutlineError
from outline.process import POLL_SECONDS
from outline.workers.launch import CannotStart, WorkerProcess, can_start
from outline.workers.protocol import Failure, Job, failure_of, receive

Item = TypeVar("Item")
Result = TypeVar("Result")
_Inbox: TypeAlias = "queue.SimpleQueue[tuple[_Worker, bytes | None]]"

SMALL_JOB = 32
ITEM_SECONDS = 60.0
_MAX_WORKERS = 8
_MAX_IDLE_WORKERS = 2
_QUEUED_PER_WORKER = 32
_NAP_SECONDS = 0.005
_MAX_UNYIELDED = 512
# What a fault of ours raises. Any other exception may be the program's, such as a job's time limit.
_OUR_FAULTS = (
    ArithmeticError, AssertionError, AttributeError, LookupError, MemoryError, RecursionError,
    TypeError, ValueError,
)  # fmt: skip

_idle: dict[int, list["_Worker"]] = {}
"""By process, since a forked one must not use its parent's."""


def parallel_map(
    function: Callable[[Item], Result],
    items: Sequence[Item],
    *,
    small: int = SMALL_JOB,
    timeout: float = ITEM_SECONDS,
    parses: bool = True,
) -> Generator[Result | Failure, None, None]:
    """Yield `function(item)` for each item, in order.

    Up to `small` items stay in this process, unless `function` parses and a crash must not happen
    here. It must be importable, or a `functools.partial` of one that is. An OutlineError that it
    raises ends the map. Closing the generator ends the workers.
    """
    is_small, done = len(items) <= small, 0
    if items and can_start() and (not is_small or (parses and runtime.must_parse_in_worker())):
        size = 1 if is_small else min(_usable_cores(), _MAX_WORKERS, len(items))
        try:
            with contextlib.closing(_Pool(Job(function, timeout), items, size)) as pool:
                while done < len(items):
                    if isinstance(result := pool.result(done), OutlineError):
                        raise result
                    done += 1
                    yield result
        except CannotStart:
            # An embedded interpreter may never have workers, and must still answer.
            if not (is_small and runtime.long_lived.get()):
                raise
    for item in items[done:]:
        runtime.check_cancelled()
        yield _apply_here(function, item)


def end_idle_workers() -> None:
    while worker := _take_idle():
        worker.end()


def _apply_here(function: Callable[[Item], Result], item: Item) -> Result | Failure:
    try:
        with runtime.parsing_here():
            return function(item)
    except _OUR_FAULTS as error:
        runtime.reraise_if_foreign(error)
        if type(error).__module__ != "builtins":
            raise
        return failure_of(error)


class _Worker(WorkerProcess):
    """A worker, and the positions of the items that it has yet to answer."""

    def __init__(self, inbox: _Inbox) -> None:
        super().__init__(answers=True)
        self.inbox = inbox
        self.surroundings = _surroundings()
        self.ready = self.was_idle = self.is_dead = False
        self.owed: deque[int] = deque()
        try:
            threading.Thread(target=self._listen, daemon=True).start()
        except RuntimeError as error:
            runtime.reraise_if_foreign(error)
            self.end()
            raise CannotStart(f"cannot start a worker ({error}); try again") from None

    def _listen(self) -> None:
        assert self.child.stdout
        try:
            with contextlib.suppress(Exception), self.child.stdout as stream:
                while (message := receive(stream)) is not None:
                    self.inbox.put((self, message))
        finally:  # A failure to read counts as its death.
            self.is_dead = True
            self.inbox.put((self, None))


class _Pool:
    def __init__(self, job: Job, items: Sequence[Any], size: int) -> None:
        self._job, self._items, self._size = job, items, size
        self._unsent = deque(range(len(items)))
        self._done: dict[int, Any] = {}
        self._workers: list[_Worker] = []
        self._false_starts = 0
        self._inbox: _Inbox = queue.SimpleQueue()

    def result(self, position: int) -> Any:
        while position not in self._done:
            runtime.check_cancelled()
            self._hand_out(before=position + _MAX_UNYIELDED)
            if self._inbox.empty() and len(self._unsent) > _MAX_UNYIELDED:
                time.sleep(_NAP_SECONDS)  # Waking for each answer would take a core from a worker.
            with contextlib.suppress(queue.Empty):
                self._collect(*self._inbox.get(timeout=POLL_SECONDS))
        return self._done.pop(position)

    def close(self) -> None:
        """Starting a worker and loading its grammars takes far longer than a small job."""
        idle = _idle.setdefault(os.getpid(), [])
        for worker in self._workers:
            is_free = worker.ready and not worker.owed
            if is_free and runtime.long_lived.get() and len(idle) < _MAX_IDLE_WORKERS:
                idle.append(worker)
            else:
                worker.end()

    def _hire(self) -> _Worker:
        while worker := _take_idle():
            worker.inbox, worker.ready, worker.was_idle = self._inbox, False, True
            if not worker.is_dead and worker.surroundings == _surroundings():
                return worker
            worker.end()
        return _Worker(self._inbox)

    def _hand_out(self, before: int) -> None:
        while self._unsent and len(self._workers) < self._size:
            self._workers.append(self._hire())
            self._workers[-1].send(self._job)
        # Queues shorten toward the end, so that the workers finish together.
        depth = min(_QUEUED_PER_WORKER, 2 + len(self._unsent) // (8 * self._size))
        for worker in self._workers:
            if len(worker.owed) <= depth // 2:
                batch = []
                while self._unsent and self._unsent[0] < before and len(worker.owed) < depth:
                    worker.owed.append(self._unsent.popleft())
                    batch.append(self._items[worker.owed[-1]])
                if batch:
                    worker.send(batch)

    def _collect(self, worker: _Worker, message: bytes | None) -> None:
        if worker not in self._workers:
            return
        if message is None:
            self._bury(worker)
        elif worker.ready:
            result = pickle.loads(message)
            self._done[worker.owed.popleft()] = result
        else:
            worker.ready = True

    def _bury(self, worker: _Worker) -> None:
        worker.end()
        self._workers.remove(worker)
        if not worker.ready and not worker.was_idle:
            self._false_starts += 1
            if self._false_starts > self._size:  # One each may have been killed as it started.
                raise CannotStart(f"a worker could not start under {sys.executable}; reinstall")
        if worker.ready and worker.owed:
            self._done[worker.owed.popleft()] = Failure(_cause_of_death())
        self._unsent = deque(sorted([*worker.owed, *self._unsent]))


def _cause_of_death() -> str:
    limit = "" if runtime.memory_left() is None else " under the process's memory limit"
    return f"the parser crashed or hung{limit}"


def _take_idle() -> _Worker | None:
    try:
        return _idle[os.getpid()].pop()
    except LookupError:
        return None


def _surroundings() -> object:
    """What a worker has inherited, and would not follow if it changed."""
    with contextlib.suppress(FileNotFoundError):  # The working directory may have been deleted.
        return os.getcwd(), dict(os.environ)
    return dict(os.environ)


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
