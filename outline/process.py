"""Running outside programs within limits, leaving no process behind."""

import contextlib
import errno
import io
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import IO, NamedTuple

from outline.errors import OutlineError
from outline.runtime import Cancelled as Cancelled
from outline.runtime import cancellation as cancellation
from outline.runtime import check_cancelled as check_cancelled
from outline.runtime import ignoring, reraise_if_foreign

POLL_SECONDS = 0.1
_READ_BYTES = 64 * 1024  # What a pipe holds.

# Where SIGCHLD is ignored or handled, a child's status may be lost, and `subprocess` then reports
# success. So this runs the program, and appends its status to what it wrote to standard error.
_REPORT_STATUS = """
import os, signal, sys
signal.signal(signal.SIGCHLD, signal.SIG_DFL)
try:
    child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, setsigdef=[signal.SIGPIPE])
except OSError as error:
    os.write(2, b"\\0error %d" % error.errno)
else:
    os.write(2, b"\\0status %d" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
"""


class ProgramMissing(OutlineError):
    """The program is not installed, or cannot be run at all."""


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
    stdin: bytes | None = None,
) -> Completed:
    """Run `command` with no shell or terminal. `max_output` bounds both streams together.

    At a limit, and on any exception such as Ctrl-C, the whole process group ends.
    """
    program, launch = os.path.basename(command[0]), _Launch()
    if wrapped := _may_lose_status():
        command = [sys.executable, "-I", "-S", "-c", _REPORT_STATUS, *command]
    try:
        with _as_file(stdin) as source:
            result = _wait(launch.start(command, cwd, env, source), program, timeout, max_output)
    except BaseException:
        launch.abandon()
        raise
    return _with_reported_status(result, program) if wrapped else result


@contextlib.contextmanager
def _as_file(data: bytes | None) -> Iterator[IO[bytes] | int]:
    """A pipe would need one more thread to feed it."""
    if data is None:
        yield subprocess.DEVNULL
        return
    import tempfile

    with tempfile.TemporaryFile() as file:
        file.write(data)
        file.seek(0)
        yield file


def _may_lose_status() -> bool:
    if sys.platform == "win32" or not sys.executable or getattr(sys, "frozen", False):
        return False
    return signal.getsignal(signal.SIGCHLD) != signal.SIG_DFL


def _with_reported_status(result: Completed, program: str) -> Completed:
    stderr, _, report = result.stderr.rpartition(b"\0")
    match report.split():
        case [b"status", number]:
            return Completed(int(number), result.stdout, stderr)
        case [b"error", number]:
            raise _not_started(program, int(number))
    raise OutlineError(f"{program} was killed before it finished; try again")


class _Launch:
    """Starts a child in another thread. Here, Ctrl-C could come before its ID was known."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._abandoned = False
        self._child: subprocess.Popen[bytes] | None = None
        self._error: BaseException | None = None

    def start(
        self,
        command: Sequence[str],
        cwd: str | None,
        env: Mapping[str, str] | None,
        stdin: IO[bytes] | int,
    ) -> "subprocess.Popen[bytes]":
        def spawn() -> None:
            with self._lock:
                try:
                    self._child = None if self._abandoned else _spawn(command, cwd, env, stdin)
                except Exception as error:
                    self._error = error

        _start(thread := threading.Thread(target=spawn, daemon=True))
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


def _not_started(program: str, number: int) -> OutlineError:
    is_passing = number in (errno.EAGAIN, errno.ENOMEM, errno.EMFILE, errno.ENFILE)
    kind = OutlineError if is_passing else ProgramMissing
    return kind(f"cannot run {program}: {os.strerror(number)}")


def _start(thread: threading.Thread) -> None:
    try:
        thread.start()
    except RuntimeError as error:
        reraise_if_foreign(error)
        raise OutlineError(f"cannot run a program: {error}; try again") from None


def _spawn(
    command: Sequence[str], cwd: str | None, env: Mapping[str, str] | None, stdin: IO[bytes] | int
) -> "subprocess.Popen[bytes]":
    program = os.path.basename(command[0])
    if os.name == "nt":  # Else a `git.exe` in the working directory would come before PATH.
        os.environ.setdefault("NoDefaultCurrentDirectoryInExePath", "1")
    try:
        return subprocess.Popen(
            command,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=cwd,
            env=env,
            start_new_session=True,
        )
    except OSError as error:
        raise _not_started(program, error.errno or 0) from None
    except ValueError as error:
        raise OutlineError(f"cannot pass that text to {program}: {error}") from None


def _wait(
    child: "subprocess.Popen[bytes]", program: str, timeout: float, max_output: int | None
) -> Completed:
    stdout, stderr = bytearray(), bytearray()
    overflowed = threading.Event()

    failures: list[BaseException] = []

    def collect(stream: io.BufferedReader, into: bytearray) -> None:
        try:
            with stream:
                # Not `os.read`: under gevent, only `stream` knows how to wait.
                while chunk := stream.read1(_READ_BYTES):
                    into += chunk
                    if max_output is not None and len(stdout) + len(stderr) > max_output:
                        overflowed.set()
                        end_group(child)
                        return
        except BaseException as error:
            failures.append(error)
            end_group(child)

    deadline = time.monotonic() + timeout
    readers = [
        threading.Thread(target=collect, args=pair, daemon=True)
        for pair in ((child.stdout, stdout), (child.stderr, stderr))
    ]
    try:
        for reader in readers:
            _start(reader)
        for reader in readers:
            while reader.is_alive() and (left := deadline - time.monotonic()) > 0:
                check_cancelled()
                reader.join(min(left, POLL_SECONDS))
            if reader.is_alive():
                raise subprocess.TimeoutExpired(program, timeout)
        child.wait(max(0, deadline - time.monotonic()))
    except subprocess.TimeoutExpired:
        raise LimitReached(f"{program} did not finish within {timeout:g} s") from None
    if failures:
        raise OutlineError(f"cannot read the output of {program} ({failures[0]!r}); try again")
    if overflowed.is_set():
        raise LimitReached(f"{program} printed more than {max_output:,} bytes")
    return Completed(child.returncode, bytes(stdout), bytes(stderr))


def end_group(child: "subprocess.Popen[bytes]") -> None:
    """Kill a child that was started in its own session, and all that it started."""
    with ignoring(OSError):
        if hasattr(os, "killpg"):
            os.killpg(child.pid, signal.SIGKILL)
        else:
            child.kill()
