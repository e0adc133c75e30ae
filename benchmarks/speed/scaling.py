"""Whether time and memory grow faster than the input, and whether a long-lived process grows."""

import os
import random
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks import corpora
from benchmarks.speed.measure import (
    OUTLINE,
    Contender,
    Finding,
    Limit,
    Row,
    Timing,
    empty_cache,
    memory_of,
    once,
)
from outline import Repo

_CALLS = 10_000
_FLAT = 1.1


def _module(number: int, functions: int, statements: int = 3) -> str:
    body = "".join(f"    value = shared(value, {n})\n" for n in range(statements))
    return "".join(f"def job_{number}_{n}(value):\n{body}\n" for n in range(functions))


def _modules(count: int, functions: int) -> dict[str, str]:
    return {f"p{n // 50}/m{n}.py": _module(n, functions) for n in range(count)}


class Case(NamedTuple):
    work: str
    files: Callable[[int], dict[str, str]]
    """The input at a given multiple of its size."""
    words: tuple[str, ...]
    key: bytes = b'"path":'


_CASES = (
    Case("files: cold map", lambda k: _modules(1000 * k, 10), ("map", "--limit=100000")),
    Case("file size: outline", lambda k: {"a.py": _module(0, 50, 120 * k)}, ("a.py",), b'"kind":'),
    Case(
        "declarations a file: cold map",
        lambda k: {"a.py": _module(0, 3500 * k, 1)},
        ("map", "--limit=100000"),
    ),
    Case("matches: grep", lambda k: _modules(50, 30 * k), ("grep", "shared", "--limit=1000")),
    Case("matches: refs", lambda k: _modules(50, 30 * k), ("refs", "shared", "--limit=100000")),
)


def growth() -> Iterator[Finding]:
    for case in _CASES:
        small, large = (sorted(_run(case, size) for _ in range(3))[1] for size in (1, 10))
        yield Row(f"10 x {case.work}", large, "1 x", small, 10)
        yield Limit(f"10 x {case.work}: memory", large.peak / small.peak, 10, "x")


def _run(case: Case, size: int) -> Timing:
    with empty_cache() as scratch:
        _write(root := scratch / "input", case.files(size))
        command = [OUTLINE, *case.words, "--json"]
        return once(Contender(command, lambda output: output.count(case.key)), root)


def _write(root: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def long_life() -> Iterator[Finding]:
    """Mixed calls with edits between them, on the `Repo` that a server keeps."""
    rng = random.Random(0)
    with empty_cache() as scratch:
        _write(root := scratch / "input", _modules(300, 10))
        corpora.output("git", "init", "--quiet", root)
        with Repo(root, watch=True) as repo:
            asks = [repo.defs, repo.refs, repo.grep, repo.show, repo.files, repo.search]
            repo.index()
            for call in range(_CALLS):
                if call == _CALLS // 10:
                    early = memory_of(os.getpid(), "VmRSS")
                if call % 20 == 0:
                    _write(root, {"p0/m0.py": _module(0, 10) + _module(1000 + call, 1)})
                rng.choice(asks)(f"job_{rng.randrange(300)}_{rng.randrange(10)}")
            late = memory_of(os.getpid(), "VmRSS")
    yield Limit(f"memory after {_CALLS:,} calls, to that after 1,000", late / early, _FLAT, "x")
