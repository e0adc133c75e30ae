"""Look-ups in a repository, from before its index to a warm process, beside ripgrep and fd."""

import itertools
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks import corpora, peers
from benchmarks.speed.measure import (
    OUTLINE,
    Contender,
    Finding,
    Limit,
    Row,
    Timing,
    calls,
    empty_cache,
    in_turn,
)
from benchmarks.speed.outlining import index
from outline import Repo

# The index cannot narrow this, and ripgrep is at its quickest, so our own work shows most.
_NOT_NARROWED = r"\(pk\)"
_MEGABYTE = 1e6


class Scenario(NamedTuple):
    name: str
    """Declared once, and used in some tens of files."""
    rare: str
    saved_file: str
    declaration: str
    """What is added to that file, with a place for a new name."""
    task: str
    targets: dict[str, float]


SCENARIOS = {
    "django": Scenario(
        "get_or_create",
        "CSRF_COOKIE_SAMESITE",
        "django/db/models/query.py",
        "\ndef {}():\n    pass\n",
        "bulk_create ignores update_fields when a field has a db_column",
        {"defs command, indexed": 2},
    ),
    "linux": Scenario(
        "tcp_send_ack",
        "tcp_v4_early_demux",
        "kernel/fork.c",
        "\nstatic int {}(void)\n{{\n\treturn 0;\n}}\n",
        "TCP sends no window probe after the receiver's window closes, so the connection stalls",
        {
            "defs command, no index": 3,
            "cold index": 450,
            "index of a second checkout": 0.1,
            "grep command, not narrowed": 1.5,
            "warm defs": 1 / 100,
            "warm grep, rare literal": 1 / 20,
            "warm grep, not narrowed": 1.5,
            "warm defs after a save": 1 / 5,
            "warm scout": 3,
        },
    ),
}
_Measured = tuple[str, Timing, str, Timing]


def lookups(name: str) -> Iterator[Finding]:
    scenario, root = SCENARIOS[name], corpora.fetch_repository(name)

    def row(work: str, ours: Timing, peer: str, theirs: Timing) -> Row:
        return Row(f"{work}, {name}", ours, peer, theirs, scenario.targets.get(work))

    with empty_cache() as scratch:
        ours, scan = in_turn([_outline("defs", scenario.name), _rg(scenario.name)], root, 5)
        yield row("defs command, no index", ours, "rg", scan)
        cold, size = index(root)
        yield row("cold index", cold, "rg", scan)
        most = 1500 if "cold index" in scenario.targets else None
        yield Limit(f"cold index, {name}: memory", cold.peak / _MEGABYTE, most, "MB")
        yield Limit(f"index, {name}: size", size / _MEGABYTE, _source_size(root) / _MEGABYTE, "MB")
        yield from itertools.starmap(row, _commands(root, scenario))
        # The corpus is shared, so only this checkout is edited.
        corpora.output("git", "clone", "--quiet", "--shared", root, second := scratch / name)
        yield row("index of a second checkout", index(second)[0], "the first", cold)
        yield from itertools.starmap(row, _warm(second, scenario))


def _commands(root: Path, scenario: Scenario) -> Iterator[_Measured]:
    fd = Contender([peers.locate("fd"), "socket|signal"])
    for work, ours, peer, theirs in (
        ("defs command, indexed", _outline("defs", scenario.name), "rg", _rg(scenario.name)),
        ("refs command, indexed", _outline("refs", scenario.name), "rg", _rg(scenario.name)),
        ("grep command, rare literal", _outline("grep", scenario.rare), "rg", _rg(scenario.rare)),
        ("grep command, not narrowed", _outline("grep", _NOT_NARROWED), "rg", _rg(_NOT_NARROWED)),
        ("files command", _outline("files", "socket|signal"), "fd", fd),
    ):
        timings = in_turn([ours, theirs], root, 9)
        yield work, timings[0], peer, timings[1]


def _warm(root: Path, scenario: Scenario) -> Iterator[_Measured]:
    patterns = (scenario.name, scenario.rare, _NOT_NARROWED)
    scan, rare_scan, full_scan = in_turn([*map(_rg, patterns)], root, 5)
    saved, names = root / scenario.saved_file, []
    original = saved.read_text()

    def save() -> None:
        names.append(f"added_by_benchmark_{len(names)}")
        draft = saved.with_name("draft~")
        draft.write_text(original + scenario.declaration.format(names[-1]))
        os.replace(draft, saved)

    def find_saved() -> int:
        if not (found := repo.defs(names[-1]).results):
            raise SystemExit(f"stale answer: {names[-1]} was not found")
        return len(found)

    with Repo(root, watch=True) as repo:
        for work, ask, peer, rounds in (
            ("warm defs", lambda: repo.defs(scenario.name).results, scan, 51),
            ("warm refs", lambda: repo.refs(scenario.name).results, scan, 5),
            ("warm grep, rare literal", lambda: repo.grep(scenario.rare).results, rare_scan, 21),
            ("warm grep, not narrowed", lambda: repo.grep(_NOT_NARROWED).results, full_scan, 5),
            ("warm map", lambda: repo.map().results, scan, 1),
            ("warm scout", lambda: repo.scout(scenario.task).targets, scan, 5),
        ):
            yield work, calls(lambda ask=ask: len(ask()), rounds), "rg", peer
        yield "warm defs after a save", calls(find_saved, 11, before=save), "rg", scan


def _outline(*words: str) -> Contender:
    return Contender([OUTLINE, *words, "--json"], lambda text: len(json.loads(text)["results"]))


def _rg(pattern: str) -> Contender:
    return Contender([peers.locate("rg"), "--no-config", "--line-number", pattern, "."])


def _source_size(root: Path) -> int:
    paths = corpora.output("git", "ls-files", "-z", cwd=root).split("\0")[:-1]
    return sum(os.lstat(root / path).st_size for path in paths)
