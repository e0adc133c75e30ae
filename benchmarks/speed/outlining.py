"""Outlining one file and whole trees, and indexing them, beside the other outliners."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks import corpora, peers
from benchmarks.speed.measure import (
    OUTLINE,
    Contender,
    Finding,
    Limit,
    Row,
    Timing,
    empty_cache,
    in_turn,
    once,
)

_LONG_FILE = "django/db/models/query.py"
_MEGABYTE = 1e6


def one_file() -> Iterator[Finding]:
    commands = [
        [OUTLINE, _LONG_FILE],
        [peers.locate("ast-grep"), "outline", _LONG_FILE],
        [peers.locate("ast-outline"), _LONG_FILE],
    ]
    root = corpora.fetch_repository("django")
    with empty_cache():
        ours, ast_grep, ast_outline = in_turn([*map(Contender, commands)], root, rounds=21)
    yield Row("outline FILE, Django's query.py", ours, "ast-grep", ast_grep, 1.3)
    yield Row("outline FILE, Django's query.py", ours, "ast-outline", ast_outline, 0.7)
    yield Limit("outline FILE: memory", ours.peak / _MEGABYTE, 40, "MB")


def whole_tree(name: str) -> Iterator[Finding]:
    """Results are declarations, and for an index files. Only Django has targets."""
    root, has_targets = corpora.fetch_repository(name), name == "django"
    contenders = {
        "outline": Contender([OUTLINE, "--json", "."], _counter(b'"qualified":')),
        "ast-grep": ast_grep_outline(),
        "ast-outline": Contender(
            [peers.locate("ast-outline"), "--json", "."], _counter(b'"name":')
        ),
        "ctags": Contender([peers.locate("ctags"), "--recurse", "--exclude=.git", "-f", "-"]),
    }
    rounds = 3 if has_targets else 1
    with empty_cache():
        timings = dict(zip(contenders, in_turn([*contenders.values()], root, rounds), strict=True))
    ours = timings.pop("outline")
    for peer, theirs in timings.items():
        target = 1.9 if has_targets and peer == "ast-grep" else None
        yield Row(f"outline --json, {name}", ours, peer, theirs, target)

    colds = []
    for _ in range(rounds):
        with empty_cache():
            colds.append(index(root)[0])
    cold = sorted(colds)[rounds // 2]
    for peer, target in (("ast-grep", 4), ("ast-outline", 0.7)):
        yield Row(f"cold index, {name}", cold, peer, timings[peer], target if has_targets else None)
    if has_targets:
        yield Limit(f"cold index, {name}: memory", cold.peak / _MEGABYTE, 400, "MB")


def ast_grep_outline() -> Contender:
    command = [peers.locate("ast-grep"), "outline", "--json=stream", "."]
    return Contender(command, _counter(b'"name":'))


def index(root: Path, *options: str) -> tuple[Timing, int]:
    """Run `outline index`. Also gives the index's size in bytes."""
    status = {}

    def files(output: bytes) -> int:
        status.update(json.loads(output))
        return status["indexed"]

    return once(Contender([OUTLINE, "index", "--json", *options], files), root), status["size"]


def _counter(key: bytes) -> Callable[[bytes], int]:
    return lambda output: output.count(key)
