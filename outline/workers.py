"""A parallel map in subprocesses, where a crash or a hang costs one item.

multiprocessing would not do: it imports the caller's `__main__`, and a dead worker breaks its pool.
"""

import contextlib
import faulthandler
import gc
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from typing import IO, Any, NamedTuple, TypeVar

from outline.errors import OutlineError

Item = TypeVar("Item")
Result = TypeVar("Result")

SMALL_JOB = 32
ITEM_SECONDS = 60.0
_MAX_WORKERS = 8
_QUEUED_PER_WORKER = 32
_NAP_SECONDS = 0.005
_MAX_UNYIELDED = 512
_OBJECTS_A_COLLECTION = 30_000  # Parsing makes many objects and few cycles.

# The package is loaded by location, because its parent folder may be the working directory.
_BOOT = """
import importlib.util, sys
origin, sys.path[:] = sys.argv[1], sys.argv[2:]
spec = importlib.util.spec_from_file_location("outline", origin)
sys.modules["outline"] = package = importlib.util.module_from_spec(spec)
spec.loader.exec_module(package)
import outline.workers
outline.workers.serve()
"""


class Failure(NamedTuple):
    """Stands for the result of an item that crashed, hung or raised."""

    reason: str


def parallel_map(
    function: Callable[[Item], Result],
    items: Sequence[Item],
    *,
    small: int = SMALL_JOB,
    timeout: float = ITEM_SECONDS,
) -> Generator[Result | Failure, None, None]:
    """Yield `function(item)` for each item, in order. Up to `small` items stay in this process.

    `function` must be importable, or a `functools.partial` of one that is. An OutlineError that it
    raises ends the map. Closing the generator ends the workers.
    """
    if len(items) <= small or not sys.executable:
        yield from (_apply(function, item) for item in items)
        return
    pool = _Pool(function, items, timeout)
    try:
        for position in range(len(items)):
            result = pool.result(position)
            if isinstance(result, OutlineError):
                raise result
            yield result
    finally:
        pool.close()


def _apply(function: Callable[[Item], Result], item: Item) -> Result | Failure:
    try:
        return function(item)
    except OutlineError:
        raise
    except Exception as error:
        return Failure(f"{type(error).__name__}: {error}")


class _Worker:
    """A subprocess, and the positions of the items that it has yet to answer."""

    def __init__(self, inbox: "queue.SimpleQueue[tuple[_Worker, bytes | None]]") -> None:
        origin = os.path.join(os.path.dirname(os.path.abspath(__file__)), "__init__.py")
        try:
            self._child = subprocess.Popen(
                [sys.executable, "-I", "-c", _BOOT, origin, *_library_path()],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except OSError as error:
            raise OutlineError(f"cannot start a worker ({error}); try again") from None
        self.ready = False
        self.owed: deque[int] = deque()
        threading.Thread(target=self._listen, args=(inbox,), daemon=True).start()

    def _listen(self, inbox: "queue.SimpleQueue[tuple[_Worker, bytes | None]]") -> None:
        assert self._child.stdout
        with self._child.stdout as stream:
            while (message := _receive(stream)) is not None:
                inbox.put((self, message))
        inbox.put((self, None))

    def send(self, value: object) -> None:
        assert self._child.stdin
        with contextlib.suppress(OSError):  # The listener reports a death.
            _send(self._child.stdin, value)

    def end(self) -> None:
        assert self._child.stdin
        self._child.kill()
        self._child.wait()
        with contextlib.suppress(OSError):
            self._child.stdin.close()


class _Pool:
    def __init__(self, function: Callable[..., Any], items: Sequence[Any], timeout: float) -> None:
        self._job = (function, timeout)
        self._items = items
        self._size = min(_usable_cores(), _MAX_WORKERS, len(items))
        self._unsent = deque(range(len(items)))
        self._done: dict[int, Any] = {}
        self._workers: list[_Worker] = []
        self._inbox: queue.SimpleQueue[tuple[_Worker, bytes | None]] = queue.SimpleQueue()

    def result(self, position: int) -> Any:
        while position not in self._done:
            self._hand_out(before=position + _MAX_UNYIELDED)
            if self._inbox.empty() and len(self._unsent) > _MAX_UNYIELDED:
                time.sleep(_NAP_SECONDS)  # Waking for each answer would take a core from a worker.
            self._collect(*self._inbox.get())
        return self._done.pop(position)

    def close(self) -> None:
        for worker in self._workers:
            worker.end()

    def _hand_out(self, before: int) -> None:
        while self._unsent and len(self._workers) < self._size:
            self._workers.append(_Worker(self._inbox))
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
        if message is None:
            self._bury(worker)
        elif worker.ready:
            self._done[worker.owed.popleft()] = pickle.loads(message)
        else:
            worker.ready = True

    def _bury(self, worker: _Worker) -> None:
        worker.end()
        self._workers.remove(worker)
        if not worker.ready:
            raise OutlineError(f"a worker could not start under {sys.executable}; reinstall")
        if worker.owed:
            self._done[worker.owed.popleft()] = Failure("the parser crashed or hung")
            self._unsent = deque(sorted([*worker.owed, *self._unsent]))


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _library_path() -> list[str]:
    """This process's import path, without the working directory and the script's folder."""
    script = getattr(sys.modules.get("__main__"), "__file__", None) or ""
    unsafe = set()
    with contextlib.suppress(FileNotFoundError):  # The working directory may have been deleted.
        unsafe.add(os.path.dirname(os.path.realpath(script)))
        unsafe.add(os.path.realpath("."))
    return [
        entry
        for entry in sys.path
        if os.path.isabs(entry) and os.path.realpath(entry) not in unsafe
    ]


def _send(stream: IO[bytes], value: object) -> None:
    message = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    stream.write(len(message).to_bytes(8) + message)
    stream.flush()


def _receive(stream: IO[bytes]) -> bytes | None:
    size = int.from_bytes(stream.read(8))
    message = stream.read(size)
    return message if size and len(message) == size else None


def _die_after(seconds: float) -> None:
    """Needs no GIL, so it also ends a hang in C. 0 calls it off."""
    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_REAL, seconds)
    elif seconds:
        faulthandler.dump_traceback_later(seconds, exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()


def serve() -> None:
    """The life of a worker. It ends when its input closes, which is when the parent dies."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not pass for an answer.
    messages: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        while (message := _receive(sys.stdin.buffer)) is not None:
            messages.put(message)
        os._exit(0)

    if sys.platform != "win32":  # What the host blocks is inherited, and the timers need it.
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
    threading.Thread(target=listen, daemon=True).start()
    function, timeout = pickle.loads(messages.get())
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    _send(answers, "ready")
    while True:
        for item in pickle.loads(messages.get()):
            _die_after(timeout)
            try:
                result = _apply(function, item)
            except OutlineError as error:
                result = error
            _die_after(0)
            _send(answers, result)
