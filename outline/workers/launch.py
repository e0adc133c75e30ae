"""Starting a worker process, writing to it, and ending it."""

import contextlib
import os
import signal
import subprocess
import sys
import weakref
from collections.abc import Callable, Iterator
from importlib.util import find_spec

from outline.errors import OutlineError
from outline.runtime import ignoring, reraise_if_foreign
from outline.workers.protocol import Job, send

# The package is loaded by location, because its parent folder may be the working directory.
_BOOT = """
import importlib.util, sys
origin, sys.path[:] = sys.argv[1], sys.argv[2:]
spec = importlib.util.spec_from_file_location("outline", origin)
sys.modules["outline"] = package = importlib.util.module_from_spec(spec)
spec.loader.exec_module(package)
import outline.workers.serving
outline.workers.serving.serve()
"""
_DEPENDENCIES = ("orjson", "regex", "tree_sitter", "tree_sitter_language_pack", "webencodings")


class CannotStart(OutlineError):
    """No worker can be had."""


def can_start() -> bool:
    """In a frozen application, `sys.executable` is that application."""
    return bool(sys.executable) and not getattr(sys, "frozen", False)


class WorkerProcess:
    def __init__(self, *, answers: bool) -> None:
        package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
        origin = os.path.join(package, "__init__.py")
        try:
            self.child = subprocess.Popen(
                [sys.executable, "-I", "-c", _BOOT, origin, *_library_path()],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE if answers else subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except OSError as error:
            reraise_if_foreign(error)
            raise CannotStart(f"cannot start a worker ({error}); try again") from None
        self.end: Callable[[], object] = weakref.finalize(self, _end, self.child, os.getpid())

    def send(self, value: object) -> None:
        """To a dead worker, this does nothing: its output ends, and that is noticed."""
        assert self.child.stdin
        with ignoring(OSError), _without_sigpipe():
            send(self.child.stdin, value)


class BackgroundJob(WorkerProcess):
    """Calls a function in a process of its own, which holds no lock or thread in this one."""

    def __init__(self, function: Callable[[], object]) -> None:
        super().__init__(answers=False)
        self.send(Job(_call_and_exit, 0))
        self.send([function])

    def is_running(self) -> bool:
        return self.child.poll() is None


def _call_and_exit(function: Callable[[], object]) -> None:
    try:
        function()
    finally:
        os._exit(0)


def _end(child: "subprocess.Popen[bytes]", parent: int) -> None:
    if os.getpid() == parent:  # A forked process leaves its parent's workers alone.
        assert child.stdin
        child.kill()
        child.wait()
        with ignoring(OSError), _without_sigpipe():
            child.stdin.close()


@contextlib.contextmanager
def _without_sigpipe() -> Iterator[None]:
    """Python ignores the signal, but a program may restore it, and would die of a closed pipe."""
    if sys.platform == "win32" or signal.getsignal(signal.SIGPIPE) == signal.SIG_IGN:
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGPIPE])
    try:
        yield
    finally:
        if signal.SIGPIPE not in before:
            if signal.SIGPIPE in signal.sigpending():
                signal.sigwait([signal.SIGPIPE])
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGPIPE])


def _library_path() -> list[str]:
    """This process's import path, without the working directory and the script's folder.

    Either may be the repository that is being read. One that holds our dependencies, as after
    `pip install --target`, is needed all the same, and comes last so that it shadows nothing.
    """
    script = getattr(sys.modules.get("__main__"), "__file__", None) or ""
    unsafe = set()
    with contextlib.suppress(FileNotFoundError):  # The working directory may have been deleted.
        unsafe.add(os.path.dirname(os.path.realpath(script)))
        unsafe.add(os.path.realpath("."))
    safe = [
        entry
        for entry in sys.path
        if os.path.isabs(entry) and os.path.realpath(entry) not in unsafe
    ]
    origins = (spec.origin for spec in map(find_spec, _DEPENDENCIES) if spec and spec.origin)
    sites = (os.path.dirname(os.path.dirname(os.path.abspath(origin))) for origin in origins)
    return list(dict.fromkeys([*safe, *sites]))
