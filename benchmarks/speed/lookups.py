"""Look-ups in a repository, from before its index to a warm process, beside ripgrep and fd."""

import itertools
import json
import os
from collections.abc import Iterator
from functools import partial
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
    once,
)
from benchmarks.speed.outlining import ast_grep_outline, index
from outline import Repo

# The index cannot narrow this, and ripgrep is at its quickest, so our own work shows most.
_NOT_NARROWED = r"\(pk\)"
_MEGABYTE = 1e6


class Scenario(NamedTuple):
    name: str
    """Declared once, and used in some tens of files."""
    rare: str
    rare_names: tuple[str, ...]
    """Functions that a few files use. Each is asked about once."""
    saved_file: str
    declaration: str
    """What is added to that file, with a place for a new name."""
    task: str
    targets: dict[str, float]


SCENARIOS = {
    "django": Scenario(
        "get_or_create",
        "CSRF_COOKIE_SAMESITE",
        (
            "slugify",
            "parse_etags",
            "urlize",
            "get_valid_filename",
            "escape_uri_path",
            "naturaltime",
        ),
        "django/db/models/query.py",
        "\ndef {}():\n    pass\n",
        "bulk_create ignores update_fields when a field has a db_column",
        {"defs command, indexed": 1.8, "map command": 5},
    ),
    "linux": Scenario(
        "tcp_send_ack",
        "tcp_v4_early_demux",
        (
            *("ip_options_fragment", "tcp_v4_early_demux", "icmp_global_allow"),
            *("copy_namespaces", "pipe_resize_ring", "tcp_fastopen_add_skb"),
        ),
        "kernel/fork.c",
        "\nstatic int {}(void)\n{{\n\treturn 0;\n}}\n",
        "TCP sends no window probe after the receiver's window closes, so the connection stalls",
        {
            "defs command, no index": 3,
            "cold index": 3,
            "index of a second checkout": 0.1,
            "grep command, not narrowed": 1.5,
            "warm defs": 1 / 100,
            "warm grep, rare literal": 0.04,
            "warm grep, not narrowed": 1.5,
            "warm refs, a rare name": 0.1,
            "warm map": 1,
            "warm defs after a save": 0.2,
            "warm defs after a new file": 0.2,
            "warm defs after a new directory": 0.2,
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
        ours, scan = in_turn([json_command("defs", scenario.name), rg_scan(scenario.name)], root, 5)
        yield row("defs command, no index", ours, "rg", scan)
        cold, size = index(root)
        if "cold index" in scenario.targets:
            yield row("cold index", cold, "ast-grep", once(ast_grep_outline(), root))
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
        (
            "defs command, indexed",
            json_command("defs", scenario.name),
            "rg",
            rg_scan(scenario.name),
        ),
        ("map command", json_command("map"), "rg", rg_scan(scenario.name)),
        (
            "grep command, rare literal",
            json_command("grep", scenario.rare),
            "rg",
            rg_scan(scenario.rare),
        ),
        (
            "grep command, not narrowed",
            json_command("grep", _NOT_NARROWED),
            "rg",
            rg_scan(_NOT_NARROWED),
        ),
        ("files command", json_command("files", "socket|signal"), "fd", fd),
    ):
        timings = in_turn([ours, theirs], root, 9)
        yield work, timings[0], peer, timings[1]


def _warm(root: Path, scenario: Scenario) -> Iterator[_Measured]:
    patterns = (scenario.name, scenario.rare, _NOT_NARROWED)
    scan, rare_scan, full_scan = in_turn([*map(rg_scan, patterns)], root, 5)
    original, names = (root / scenario.saved_file).read_text(), []
    suffix, unasked = Path(scenario.saved_file).suffix, iter(scenario.rare_names)

    def write(place: str, before: str = "") -> None:
        names.append(f"added_by_benchmark_{len(names)}")
        path = root / place.format(names[-1])
        path.parent.mkdir(exist_ok=True)
        draft = path.with_name("draft~")
        draft.write_text(before + scenario.declaration.format(names[-1]))
        os.replace(draft, path)

    def find_saved() -> int:
        if not (found := repo.defs(names[-1]).results):
            raise SystemExit(f"stale answer: {names[-1]} was not found")
        return len(found)

    with Repo(root, watch=True) as repo:
        repo.index()  # Or else names would be read in the background, during the timings.
        for work, ask, peer, rounds in (
            ("warm defs", lambda: repo.defs(scenario.name).results, scan, 51),
            ("warm refs, a rare name", lambda: repo.refs(next(unasked)).results, scan, 5),
            ("warm grep, rare literal", lambda: repo.grep(scenario.rare).results, rare_scan, 21),
            ("warm grep, not narrowed", lambda: repo.grep(_NOT_NARROWED).results, full_scan, 5),
            ("warm map", lambda: repo.map().results, scan, 3),
            ("warm scout", lambda: repo.scout(scenario.task).targets, scan, 5),
        ):
            yield work, calls(lambda ask=ask: len(ask()), rounds), "rg", peer
        save = partial(write, scenario.saved_file, original)
        yield "warm map after a save", calls(lambda: len(repo.map()), 3, before=save), "rg", scan
        for what, change in (
            ("a save", save),
            ("a new file", partial(write, "{}" + suffix)),
            ("a new directory", partial(write, "{}/first" + suffix)),
        ):
            yield f"warm defs after {what}", calls(find_saved, 11, before=change), "rg", scan


def json_command(*words: str) -> Contender:
    return Contender([OUTLINE, *words, "--json"], lambda text: len(json.loads(text)["results"]))


def rg_scan(pattern: str) -> Contender:
    return Contender([peers.locate("rg"), "--no-config", "--line-number", pattern, "."])


def _source_size(root: Path) -> int:
    paths = corpora.output("git", "ls-files", "-z", cwd=root).split("\0")[:-1]
    return sum(os.lstat(root / path).st_size for path in paths)
