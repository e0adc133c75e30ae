"""Timing a command or a call, and the memory of all of a command's processes."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

OUTLINE = Path(sys.executable).with_name("outline")
Command = Sequence[str | Path]


class Timing(NamedTuple):
    seconds: float
    results: int
    """What was found, which exposes unequal work."""
    peak: int | None = None
    """Bytes: the sum of each process's own peak. None for a call in this process."""


class Contender(NamedTuple):
    command: Command
    count: Callable[[bytes], int] = lambda output: output.count(b"\n")


class Row(NamedTuple):
    work: str
    ours: Timing
    peer: str
    theirs: Timing
    target: float | None = None

    @property
    def ratio(self) -> float:
        return self.ours.seconds / self.theirs.seconds


class Limit(NamedTuple):
    """A figure that is no ratio of times."""

    what: str
    value: float
    most: float | None
    unit: str


Finding = Row | Limit


def once(contender: Contender, cwd: Path) -> Timing:
    """One run, whose memory is sampled meanwhile. Its time is good to a hundredth or so."""
    peaks: dict[int, int] = {}
    peak, start = 0, time.perf_counter()
    with tempfile.TemporaryFile() as output, _started(contender.command, cwd, output) as child:
        while child.poll() is None:
            peaks = {pid: _peak_of(pid) or peaks.get(pid, 0) for pid in _family(child.pid)}
            peak = max(peak, sum(peaks.values()))
            time.sleep(min(0.001 + (time.perf_counter() - start) / 100, 0.2))
        seconds = time.perf_counter() - start
        output.seek(0)
        return Timing(seconds, contender.count(output.read()), peak)


def in_turn(contenders: Sequence[Contender], cwd: Path, rounds: int) -> list[Timing]:
    """The median of runs that alternate, after one that warms the caches and gives the memory."""
    timings = [once(contender, cwd) for contender in contenders]
    times = [[_seconds(each.command, cwd) for each in contenders] for _ in range(rounds)]
    medians = map(median, zip(*times, strict=True))
    return [old._replace(seconds=new) for old, new in zip(timings, medians, strict=True)]


def calls(ask: Callable[[], int], rounds: int, before: Callable[[], object] = bool) -> Timing:
    """The median of calls in this process, after one that is not timed."""
    times = []
    for _ in range(rounds + 1):
        before()
        start = time.perf_counter()
        results = ask()
        times.append(time.perf_counter() - start)
    return Timing(median(times[1:]), results)


@contextlib.contextmanager
def empty_cache() -> Iterator[Path]:
    """A scratch folder that also holds outline's state, with no index in it."""
    with tempfile.TemporaryDirectory(prefix="outline-speed-") as folder:
        before = dict(os.environ)
        os.environ["OUTLINE_HOME"] = os.path.join(folder, "home")
        try:
            yield Path(folder)
        finally:
            os.environ.clear()
            os.environ.update(before)


def memory_of(pid: int, field: str) -> int:
    with contextlib.suppress(OSError):
        for line in Path(f"/proc/{pid}/status").read_text().splitlines():
            if line.startswith(f"{field}:"):
                return int(line.split()[1]) * 1024
    return 0


def _peak_of(pid: int) -> int:
    return memory_of(pid, "VmHWM")


def _family(pid: int) -> Iterator[int]:
    yield pid
    with contextlib.suppress(OSError):
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                yield from _family(int(child))


def _seconds(command: Command, cwd: Path) -> float:
    # Not /dev/null: some searchers see it, and stop at the first match.
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        with _started(command, cwd, output) as child:
            child.wait()
            return time.perf_counter() - start


@contextlib.contextmanager
def _started(command: Command, cwd: Path, output: object) -> Iterator[subprocess.Popen[bytes]]:
    with tempfile.TemporaryFile() as errors:
        streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": errors}
        with subprocess.Popen(command, cwd=cwd, **streams) as child:
            yield child
        if child.returncode:
            errors.seek(0)
            complaint = errors.read().decode(errors="replace")[-2000:]
            sys.exit(f"{' '.join(map(str, command))} ended with {child.returncode}:\n{complaint}")
