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
_POLL_SECONDS = 0.1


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
    program = os.path.basename(command[0])
    if os.name == "nt":  # Else a `git.exe` in the working directory would come before PATH.
        os.environ.setdefault("NoDefaultCurrentDirectoryInExePath", "1")
    try:
        child = subprocess.Popen(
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
                reader.join(min(left, _POLL_SECONDS))
            if reader.is_alive():
                raise subprocess.TimeoutExpired(program, timeout)
        child.wait(max(0, deadline - time.monotonic()))
    except BaseException as error:
        end_group(child)
        child.wait()
        if isinstance(error, subprocess.TimeoutExpired):
            raise LimitReached(f"{program} did not finish within {timeout:g} s") from None
        raise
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
