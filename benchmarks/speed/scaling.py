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


def _users(files: int, uses: int) -> dict[str, str]:
    """Test files that call one function."""
    tests = "".join(f"def test_{n}():\n    shared({n})\n" for n in range(uses))
    users = {f"tests/test_{n}.py": f"from core import shared\n{tests}" for n in range(files)}
    return {"core.py": "def shared(value):\n    return value\n", **users}


def _chain(length: int) -> dict[str, str]:
    """Each module calls the one before it, and a test calls the last."""
    link = "from m{0} import step{0}\ndef step{1}():\n    step{0}()\n"
    test = f"from m{length} import step{length}\ndef test_all():\n    step{length}()\n"
    links = {f"m{n + 1}.py": link.format(n, n + 1) for n in range(length)}
    return {"m0.py": "def step0():\n    pass\n", **links, "test_all.py": test}


class Case(NamedTuple):
    work: str
    files: Callable[[int], dict[str, str]]
    """The input at a given multiple of its size."""
    words: tuple[str, ...]
    key: bytes = b'"path":'
    edit: tuple[str, str] | None = None
    """A replacement in every file, made after the input is committed."""


_CASES = (
    Case("files: cold map", lambda k: _modules(1000 * k, 10), ("map", "--limit=100000")),
    Case("file size: outline", lambda k: {"a.py": _module(0, 50, 120 * k)}, ("a.py",), b'"kind":'),
    Case(
        "declarations a file: cold map",
        lambda k: {"a.py": _module(0, 3500 * k, 1)},
        ("map", "--limit=100000"),
    ),
    Case("matches: grep", lambda k: _modules(50, 30 * k), ("grep", "shared", "--limit=1000")),
    *(
        Case(f"{what}: {words[0]}", files, words, edit=("shared(value)", "shared(value, more)"))
        for what, files in (
            ("files", lambda k: _users(100 * k, 3)),
            ("uses a file", lambda k: _users(5, 200 * k)),
        )
        for words in (
            ("refs", "core.py:shared", "--limit=100000"),
            ("calls", "core.py:shared", "--callers", "--limit=100000"),
            ("diff",),
            ("affected", "core.py:shared", "--files"),
        )
    ),
    Case("changed files: diff", lambda k: _modules(30 * k, 3), ("diff",), edit=("1)", "-1)")),
    Case("depth: calls", lambda k: _chain(3 * k), ("calls", "test_all", "--to", "step0")),
    Case("depth: affected", lambda k: _chain(3 * k), ("affected", "step0")),
)


def growth() -> Iterator[Finding]:
    for case in _CASES:
        small, large = (sorted(_run(case, size) for _ in range(3))[1] for size in (1, 10))
        yield Row(f"10 x {case.work}", large, "1 x", small, 10)
        yield Limit(f"10 x {case.work}: memory", large.peak / small.peak, 10, "x")


def _run(case: Case, size: int) -> Timing:
    with empty_cache() as scratch:
        _write(root := scratch / "input", files := case.files(size))
        if case.edit:
            corpora.commit_all(root, "The input")
            _write(root, {name: text.replace(*case.edit) for name, text in files.items()})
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
            asks += [repo.impls, repo.calls, repo.affected]
            repo.index()
            for call in range(_CALLS):
                if call == _CALLS // 10:
                    early = memory_of(os.getpid(), "VmRSS")
                if call % 20 == 0:
                    _write(root, {"p0/m0.py": _module(0, 10) + _module(1000 + call, 1)})
                rng.choice(asks)(f"job_{rng.randrange(300)}_{rng.randrange(10)}")
            late = memory_of(os.getpid(), "VmRSS")
    yield Limit(f"memory after {_CALLS:,} calls, to that after 1,000", late / early, _FLAT, "x")
