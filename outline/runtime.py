"""The process that the library runs in, which is usually another program's.

That program's signal handlers, collector, heap and exceptions are not ours to touch, and a parser
that crashes must not take it down.
"""

import contextlib
import sys
from collections.abc import Iterator
from contextvars import ContextVar

from outline.settings import MAX_PARSED_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    import threading
    from collections.abc import Callable
    from typing import TypeVar

    _T = TypeVar("_T")

cancellation: "ContextVar[threading.Event | None]" = ContextVar("cancellation", default=None)
"""Does for one thread what Ctrl-C does for a command."""
long_lived: ContextVar[bool] = ContextVar("long_lived", default=False)
"""Set during the calls of a server or a watching Repo, which parse only in workers."""

# A tree of real code takes 45 times its source, and recovery makes several of a denser one.
_BYTES_PER_SOURCE_BYTE = 500
_BYTES_FOR_A_GRAMMAR = 64 * 1024 * 1024

_is_ours = _is_worker = False
_is_decided: ContextVar[bool] = ContextVar("is_decided", default=False)


class Cancelled(BaseException):
    """Like KeyboardInterrupt, it passes the handlers of ordinary failures."""


def check_cancelled() -> None:
    if (event := cancellation.get()) and event.is_set():
        raise Cancelled


def own_process(*, worker: bool = False) -> None:
    """Declare that the process is our command or worker, and so may be tuned."""
    global _is_ours, _is_worker
    _is_ours, _is_worker = True, worker


def is_own_process() -> bool:
    return _is_ours


def reraise_if_foreign(error: BaseException) -> None:
    """Let an exception pass that the program raised into our code, as for a job's time limit.

    Its type does not tell: a signal handler may raise TimeoutError, which is an OSError.
    """
    entry = error.__traceback__
    while entry and (inner := entry.tb_next):
        # Python calls a signal handler with the frame that it interrupts.
        for value in inner.tb_frame.f_locals.values():
            if any(item is entry.tb_frame for item in (value if type(value) is tuple else [value])):
                raise error
        entry = inner


@contextlib.contextmanager
def ignoring(*kinds: type[BaseException]) -> Iterator[None]:
    """Like `contextlib.suppress`, but only for exceptions that our own code caused."""
    try:
        yield
    except kinds as error:
        reraise_if_foreign(error)


def away_from_signals(function: "Callable[[], _T]") -> "_T":
    """Call it in another thread, since signal handlers run only in the main one.

    For `regex.compile`, which drops a handler's exception or turns it into KeyboardInterrupt.
    """
    import threading

    if _is_ours or threading.current_thread() is not threading.main_thread():
        return function()
    results: list[_T] = []

    def call() -> None:
        with contextlib.suppress(Exception):
            results.append(function())

    with ignoring(RuntimeError):  # No thread can be had.
        (thread := threading.Thread(target=call, daemon=True)).start()
        thread.join()
    return results[0] if results else function()  # A failure is repeated here, to be raised.


@contextlib.contextmanager
def for_long_lived_caller(is_one: bool) -> Iterator[None]:
    token = long_lived.set(is_one or long_lived.get())
    try:
        yield
    finally:
        long_lived.reset(token)


def must_parse_in_worker(size: int = MAX_PARSED_BYTES) -> bool:
    """tree-sitter ends the process when memory runs out, and some grammars crash on some text."""
    if _is_worker or _is_decided.get():
        return False
    if long_lived.get():
        return True
    room = memory_left()
    return room is not None and room < _BYTES_FOR_A_GRAMMAR + size * _BYTES_PER_SOURCE_BYTE


@contextlib.contextmanager
def parsing_here() -> Iterator[None]:
    """Within this, no parse is passed on to a worker."""
    token = _is_decided.set(True)
    try:
        yield
    except SystemError as error:
        # tree-sitter reads on after an exception in its reader, and Python then wraps that.
        cause: BaseException = error
        while isinstance(cause, SystemError) and cause.__cause__:
            cause = cause.__cause__
        raise cause from None
    finally:
        _is_decided.reset(token)


def memory_left() -> int | None:
    """Under `ulimit -v` or `-d`; None if there is no such limit."""
    if sys.platform == "win32":
        return None
    import resource

    # Each limit, with the column of /proc/self/statm that counts against it.
    limits = [
        (limit, column)
        for kind, column in ((resource.RLIMIT_AS, 0), (resource.RLIMIT_DATA, 5))
        if (limit := resource.getrlimit(kind)[0]) != resource.RLIM_INFINITY
    ]
    if not limits:
        return None
    with ignoring(OSError), open("/proc/self/statm", "rb") as file:
        pages = file.read().split()
        return min(limit - int(pages[column]) * resource.getpagesize() for limit, column in limits)
    return 0
