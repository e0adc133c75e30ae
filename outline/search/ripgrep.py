"""Finding matching lines with ripgrep. It is handed the files, so its own rules never apply."""

import contextlib
import functools
import itertools
import os
import re
import sys
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from outline.errors import OutlineError
from outline.process import Completed, LimitReached, run
from outline.search.lines import FileHits
from outline.search.pattern import BadPattern, Pattern

_TIMEOUT_SECONDS = 120
_PROBE_SECONDS = 5
_MAX_OUTPUT = 16 * 1024 * 1024
_ARGUMENT_CHARACTERS = 8_000 if sys.platform == "win32" else 400_000
# Only positions are printed: the lines are quoted, and binaries dropped, as for the scanner.
_OPTIONS = (
    "--no-config", "--no-messages", "--no-ignore", "--text", "--crlf", "--no-mmap", "--color=never",
    "--heading", "--with-filename", "--null", "--line-number", "--column", "--max-columns=1",
)  # fmt: skip
_FILE = re.compile(rb"([^\0]+)\0((?:\d+:.*\n)+)(?:\r?\n)?")
_POSITION = re.compile(rb"^(\d+):(?:(\d+):)?", re.MULTILINE)


@functools.cache
def find_ripgrep() -> str | None:
    """A working `rg` on PATH or in Pi's directory of programs."""
    name = "rg.exe" if sys.platform == "win32" else "rg"
    for folder in (*os.get_exec_path(), os.path.expanduser("~/.pi/agent/bin")):
        program = os.path.join(folder, name)
        # A relative entry of PATH could name a program of the repository that is being read.
        if os.path.isabs(program) and os.access(program, os.X_OK):
            with contextlib.suppress(OutlineError):
                if run([program, "--version"], timeout=_PROBE_SECONDS).status == 0:
                    return program
    return None


def globs_of_type(name: str) -> list[str]:
    """What the installed ripgrep, if any, means by this type."""
    if program := find_ripgrep():
        listing = run([program, "--no-config", "--type-list"], timeout=_PROBE_SECONDS).stdout
        for line in listing.decode(errors="replace").splitlines():
            if line.startswith(f"{name}: "):
                return line.removeprefix(f"{name}: ").split(", ")
    return []


def search(
    program: str, root: str, paths: Iterable[str], pattern: Pattern, limit: int
) -> Iterator[FileHits]:
    """The first `limit` hits of each file that has any, in order."""
    command = [program, *_OPTIONS, f"--max-count={limit}", "--regexp", pattern.rewritten()]
    command += ["--ignore-case"] * pattern.ignore_case + ["--word-regexp"] * pattern.word
    work = functools.partial(_search_batch, command, root)
    batches = _batches(paths)
    first = list(itertools.islice(batches, 2))
    if len(first) < 2:
        yield from itertools.chain.from_iterable(map(work, first))
        return
    from concurrent.futures import ThreadPoolExecutor

    # While one batch is read, or its process starts or ends, another keeps the cores busy.
    with ThreadPoolExecutor(len(first)) as pool:
        running = deque(pool.submit(work, batch) for batch in first)
        while running:
            upcoming = next(batches, None)
            found = running.popleft().result()
            if upcoming:
                running.append(pool.submit(work, upcoming))
            yield from found


def _batches(paths: Iterable[str]) -> Iterator[list[str]]:
    """Each short enough for a command line."""
    batch: list[str] = []
    size = 0
    for path in paths:
        batch.append(path)
        size += len(path) + 1
        if size > _ARGUMENT_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _search_batch(command: list[str], root: str, paths: Sequence[str]) -> Iterator[FileHits]:
    """Runs at once. Its output is read as the iterator is."""
    operands = ["./-" if path == "-" else path for path in paths]  # `-` is standard input.
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    try:
        result = run(
            [*command, "--", *operands], cwd=root, timeout=_TIMEOUT_SECONDS, max_output=_MAX_OUTPUT
        )
    except LimitReached as error:
        if time.monotonic() >= deadline or len(paths) == 1:
            raise OutlineError(f"{error}; narrow the search with PATH or --glob") from None
        halves = (paths[: len(paths) // 2], paths[len(paths) // 2 :])
        return (found for half in halves for found in _search_batch(command, root, half))
    if result.status not in (0, 1) and (result.stderr or result.status != 2):
        raise _failure(result.status, result.stderr.decode(errors="replace"))
    return _read_output(result, root, paths)


def _read_output(result: Completed, root: str, paths: Sequence[str]) -> Iterator[FileHits]:
    rows = {
        os.fsdecode(path).removeprefix("./"): text for path, text in _FILE.findall(result.stdout)
    }
    for path in paths if result.status == 2 else sorted(rows):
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
