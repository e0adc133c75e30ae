"""Finding matching lines with ripgrep. It is told the files, so its own rules never apply."""

import contextlib
import functools
import itertools
import os
import re
import sys
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from outline.accidents import Backoff
from outline.errors import OutlineError
from outline.grep.lines import FilePositions
from outline.grep.pattern import BadPattern, Pattern
from outline.notes import Note, Option
from outline.process import (
    POLL_SECONDS,
    Completed,
    LimitReached,
    cancellation,
    check_cancelled,
    run,
)

_TIMEOUT_SECONDS = 120
_PROBE_SECONDS = 5
_MAX_OUTPUT = 16 * 1024 * 1024
_ARGUMENT_CHARACTERS = 8_000 if sys.platform == "win32" else 400_000
_OPERANDS_PER_STEP = 32
_FILES_A_BATCH = 8_000
_CONCURRENT_RUNS = 2
_AHEAD = 3
_AHEAD_IF_BRIEF = 8
_CAN_WALK = sys.platform != "win32"  # There it also skips files with the hidden attribute.
# Only positions are printed: the lines are quoted, and binaries dropped, as for the scanner.
_OPTIONS = (
    "--no-config", "--no-messages", "--no-ignore", "--text", "--crlf", "--no-mmap", "--color=never",
    "--heading", "--with-filename", "--null", "--line-number", "--column", "--max-columns=1",
)  # fmt: skip
_FILE = re.compile(rb"([^\0]+)\0((?:\d+:.*\n)+)(?:\r?\n)?")
_POSITION = re.compile(rb"^(\d+):(?:(\d+):)?", re.MULTILINE)

_probes: dict[str, Backoff | None] = {}
"""For each program that was tried, its failures; None if it works."""


class Group(NamedTuple):
    paths: Sequence[str]
    folder: str | None = None
    """A directory that holds just these and dotfiles. Walking it is quicker than naming each."""


def find_ripgrep() -> str | None:
    """A working `rg` on PATH or in Pi's directory of programs."""
    name = "rg.exe" if sys.platform == "win32" else "rg"
    for folder in (*os.get_exec_path(), os.path.expanduser("~/.pi/agent/bin")):
        program = os.path.join(folder, name)
        # A relative entry of PATH could name a program of the repository that is being read.
        if os.path.isabs(program) and os.access(program, os.X_OK) and _works(program):
            return program
    return None


def _works(program: str) -> bool:
    """A failure may be an accident, so only success is remembered for good."""
    if (failures := _probes.setdefault(program, Backoff())) and failures.is_due():
        with contextlib.suppress(OutlineError):
            if run([program, "--version"], timeout=_PROBE_SECONDS).status == 0:
                _probes[program] = None
        failures.fail()
    return _probes[program] is None


def globs_of_type(name: str) -> list[str]:
    """What the installed ripgrep, if any, means by this type."""
    if program := find_ripgrep():
        listing = run([program, "--no-config", "--type-list"], timeout=_PROBE_SECONDS).stdout
        for line in listing.decode(errors="replace").splitlines():
            if line.startswith(f"{name}: "):
                return line.removeprefix(f"{name}: ").split(", ")
    return []


def search(
    program: str, root: str, groups: Iterable[Group], pattern: Pattern, limit: int
) -> Iterator[FilePositions]:
    """The first `limit` hits of each file that has any, in order."""
    command = [program, *_OPTIONS, f"--max-count={limit}", "--regexp", pattern.rewritten()]
    command += ["--ignore-case"] * pattern.ignore_case + ["--word-regexp"] * pattern.word
    work = functools.partial(_search_batch, command, root)
    batches = _batches(groups)
    if (first := next(batches, None)) is None:
        return
    if not first.is_full:
        yield from work(first)
        return
    from concurrent.futures import ThreadPoolExecutor, wait

    def oldest() -> Iterator[FilePositions]:
        while not wait([running[0]], POLL_SECONDS).done:
            check_cancelled()
        return running.popleft().result()

    stop = threading.Event()
    # While one batch is read, or its process starts or ends, another keeps the cores busy.
    pool = ThreadPoolExecutor(_CONCURRENT_RUNS, initializer=cancellation.set, initargs=(stop,))
    try:
        running = deque([pool.submit(work, first)])
        for batch in batches:
            running.append(pool.submit(work, batch))
            if len(running) > (_AHEAD_IF_BRIEF if limit == 1 else _AHEAD):
                yield from oldest()
        while running:
            yield from oldest()
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


class _Batch(NamedTuple):
    operands: list[str]
    paths: list[str]
    """The files that they stand for, sorted."""
    is_full: bool = False


def _batches(groups: Iterable[Group]) -> Iterator[_Batch]:
    """Each short enough for a command line."""
    batch, size = _Batch([], []), 0
    for operands, paths in itertools.chain.from_iterable(map(_in_steps, groups)):
        batch.operands.extend(operands)
        batch.paths.extend(paths)
        size += sum(map(len, operands)) + len(operands)
        if size > _ARGUMENT_CHARACTERS or len(batch.paths) > _FILES_A_BATCH:
            yield batch._replace(is_full=True)
            batch, size = _Batch([], []), 0
    if batch.paths:
        yield batch


def _in_steps(group: Group) -> Iterator[tuple[Sequence[str], Sequence[str]]]:
    """A few operands at a time, with the files that they stand for."""
    if group.folder and _CAN_WALK:
        yield [group.folder], group.paths
        return
    for start in range(0, len(group.paths), _OPERANDS_PER_STEP):
        paths = group.paths[start : start + _OPERANDS_PER_STEP]
        yield paths, paths


def _search_batch(command: list[str], root: str, batch: _Batch) -> Iterator[FilePositions]:
    """Runs at once. Its output is read as the iterator is."""
    operands = ["./-" if path == "-" else path for path in batch.operands]  # `-` is standard input.
    paths, deadline = batch.paths, time.monotonic() + _TIMEOUT_SECONDS
    try:
        result = run(
            [*command, "--", *operands], cwd=root, timeout=_TIMEOUT_SECONDS, max_output=_MAX_OUTPUT
        )
    except LimitReached as error:
        if time.monotonic() >= deadline or len(paths) == 1:
            way_out = Note("narrow the search with PATH or ", Option("--glob"))
            raise OutlineError(Note(f"{error}; ", way_out)) from None
        halves = (paths[: len(paths) // 2], paths[len(paths) // 2 :])
        parts = (part for half in halves for part in _batches([Group(half)]))
        return (found for part in parts for found in _search_batch(command, root, part))
    if result.status not in (0, 1) and (result.stderr or result.status != 2):
        raise _failure(result.status, result.stderr.decode(errors="replace"))
    return _read_output(result, root, paths)


def _read_output(result: Completed, root: str, paths: Sequence[str]) -> Iterator[FilePositions]:
    rows = {
        os.fsdecode(path).removeprefix("./"): text for path, text in _FILE.findall(result.stdout)
    }
    # A walk may meet a file that has come since the listing.
    for path in paths if result.status == 2 else filter(rows.__contains__, paths):
        if path in rows:
            found = _POSITION.findall(rows[path])
            yield path, [(int(line), int(column or 1) - 1) for line, column in found]
        elif not os.access(os.path.join(root, path), os.R_OK):
            yield path, None


def _failure(status: int, complaint: str) -> OutlineError:
    lines = complaint.strip().splitlines() or [f"status {status}"]
    cause = next((line[7:] for line in lines if line.startswith("error: ")), lines[0])
    if "regex" in complaint:
        return BadPattern(cause.rstrip("."))
    return OutlineError(f"ripgrep failed ({cause}); `outline doctor` shows which one is used")
