"""Running outside programs within limits, leaving no process behind."""

import contextlib
import os
import signal
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from typing import IO, NamedTuple

from outline.errors import OutlineError

cancellation: ContextVar[threading.Event | None] = ContextVar("cancellation", default=None)
"""Does for one thread what Ctrl-C does for a command."""
POLL_SECONDS = 0.1


class Cancelled(BaseException):
    """Like KeyboardInterrupt, it passes the handlers of ordinary failures."""


def check_cancelled() -> None:
    if (event := cancellation.get()) and event.is_set():
        raise Cancelled


class ProgramMissing(OutlineError):
    """The program could not be started."""


class LimitReached(OutlineError):
    """The program was ended because it ran too long or printed too much."""


class Completed(NamedTuple):
    status: int
    stdout: bytes
    stderr: bytes


def run(
    command: Sequence[str],
    *,
    timeout: float,
    max_output: int | None = None,
    cwd: str | None = None,
    env: Mapping[str, str] | None = None,
) -> Completed:
    """Run `command` with no shell, terminal or input. `max_output` bounds both streams together.

    At a limit, and on any exception such as Ctrl-C, the whole process group ends.
    """
    launch = _Launch()
    try:
        child = launch.start(command, cwd, env)
        return _wait(child, os.path.basename(command[0]), timeout, max_output)
    except BaseException:
        launch.abandon()
        raise


class _Launch:
    """Starts a child in another thread. Here, Ctrl-C could come before its ID was known."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._abandoned = False
        self._child: subprocess.Popen[bytes] | None = None
        self._error: BaseException | None = None

    def start(
        self, command: Sequence[str], cwd: str | None, env: Mapping[str, str] | None
    ) -> "subprocess.Popen[bytes]":
        def spawn() -> None:
            with self._lock:
                try:
                    self._child = None if self._abandoned else _spawn(command, cwd, env)
                except Exception as error:
                    self._error = error

        thread = threading.Thread(target=spawn, daemon=True)
        thread.start()
        thread.join()
        if self._error:
            raise self._error
        assert self._child
        return self._child

    def abandon(self) -> None:
        with self._lock:
            self._abandoned = True
        if self._child and self._child.returncode is None:  # Else its ID may be another's.
            end_group(self._child)
            self._child.wait()


def _spawn(
    command: Sequence[str], cwd: str | None, env: Mapping[str, str] | None
) -> "subprocess.Popen[bytes]":
    program = os.path.basename(command[0])
    if os.name == "nt":  # Else a `git.exe` in the working directory would come before PATH.
        os.environ.setdefault("NoDefaultCurrentDirectoryInExePath", "1")
    try:
        return subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=cwd,
            env=env,
            start_new_session=True,
        )
    except OSError as error:
        raise ProgramMissing(f"cannot run {program}: {error.strerror}") from None
    except ValueError as error:
        raise OutlineError(f"cannot pass that text to {program}: {error}") from None


def _wait(
    child: "subprocess.Popen[bytes]", program: str, timeout: float, max_output: int | None
) -> Completed:
    stdout, stderr = bytearray(), bytearray()
    overflowed = threading.Event()

    def collect(stream: IO[bytes], into: bytearray) -> None:
        with stream:
            while chunk := os.read(stream.fileno(), 1 << 20):
                into += chunk
                if max_output is not None and len(stdout) + len(stderr) > max_output:
                    overflowed.set()
                    end_group(child)
                    return

    deadline = time.monotonic() + timeout
    readers = [
        threading.Thread(target=collect, args=pair, daemon=True)
        for pair in ((child.stdout, stdout), (child.stderr, stderr))
    ]
    try:
        for reader in readers:
            reader.start()
        for reader in readers:
            while reader.is_alive() and (left := deadline - time.monotonic()) > 0:
                check_cancelled()
                reader.join(min(left, POLL_SECONDS))
            if reader.is_alive():
                raise subprocess.TimeoutExpired(program, timeout)
        child.wait(max(0, deadline - time.monotonic()))
    except subprocess.TimeoutExpired:
        raise LimitReached(f"{program} did not finish within {timeout:g} s") from None
    if overflowed.is_set():
        raise LimitReached(f"{program} printed more than {max_output:,} bytes")
    return Completed(child.returncode, bytes(stdout), bytes(stderr))


def end_group(child: "subprocess.Popen[bytes]") -> None:
    """Kill a child that was started in its own session, and all that it started."""
    with contextlib.suppress(OSError):
        if hasattr(os, "killpg"):
            os.killpg(child.pid, signal.SIGKILL)
        else:
            child.kill()
