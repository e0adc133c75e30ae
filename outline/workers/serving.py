"""The life of a worker. It ends when its input closes, which is when the parent dies."""

import faulthandler
import gc
import os
import pickle
import queue
import signal
import sys
import threading
from typing import Any

from outline import runtime
from outline.errors import OutlineError
from outline.workers.protocol import READY, Job, failure_of, receive, send

_OBJECTS_PER_COLLECTION = 30_000  # Parsing makes many objects and few cycles.


def serve() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not pass for an answer.
    messages: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while (message := receive(sys.stdin.buffer)) is not None:
                messages.put(message)
        finally:
            os._exit(0)

    runtime.own_process(worker=True)
    if sys.platform != "win32":  # What the parent blocks or ignores is inherited.
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
        for number in (signal.SIGALRM, signal.SIGVTALRM, signal.SIGCHLD):
            signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=listen, daemon=True).start()
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    while True:
        message = pickle.loads(messages.get())
        if isinstance(message, Job):
            job = message
            send(answers, READY)
        else:
            for item in message:
                send(answers, _result(job, item))


def _result(job: Job, item: Any) -> Any:
    _die_after(job.timeout)
    try:
        return job.function(item)
    except OutlineError as error:
        return error
    except Exception as error:
        return failure_of(error)
    finally:
        _die_after(0)


def _die_after(seconds: float) -> None:
    """Needs no GIL, so it also ends a hang in C. 0 calls it off."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_REAL, seconds)
    elif seconds:
        faulthandler.dump_traceback_later(seconds, exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()
