"""Resolved answers on Django, beside one ripgrep scan and beside CodeGraph."""

import json
import time
from collections.abc import Callable, Iterator, Sized
from pathlib import Path
from statistics import median

from benchmarks import corpora, peers
from benchmarks.speed.lookups import json_command, rg_scan
from benchmarks.speed.measure import Contender, Finding, Row, Timing, empty_cache, in_turn, once
from benchmarks.speed.outlining import index
from outline import Repo

_METHOD = "QuerySet.get_or_create"
_ROUNDS = 3
_Question = Callable[[Repo], Sized]
# A row is the median of its questions.
_WARM: dict[str, tuple[float, list[_Question]]] = {
    f"refs {_METHOD}": (0.5, [lambda repo: repo.refs(_METHOD)]),
    "impls": (
        0.5,
        [
            lambda repo, name=name: repo.impls(name)
            for name in (_METHOD, "Storage", "BaseCache.get_many", "BaseDatabaseWrapper", "Loader")
        ],
    ),
    f"calls {_METHOD}": (0.5, [lambda repo: repo.calls(_METHOD)]),
    f"calls --callers {_METHOD}": (0.5, [lambda repo: repo.calls(_METHOD, callers=True)]),
    "refs QuerySet.filter": (5, [lambda repo: repo.refs("QuerySet.filter", limit=100_000)]),
    "calls --to": (
        3,
        [
            lambda repo, start=start, end=end: repo.calls(start, to=end)
            for start, end in (
                (_METHOD, "SQLCompiler.execute_sql"),
                (_METHOD, "Model.save_base"),
                ("WSGIHandler.__call__", "URLResolver.resolve"),
                ("QuerySet.filter", "Query.build_lookup"),
                ("django/shortcuts.py:render", "Lexer.tokenize"),
                ("BaseForm.is_valid", "Field.run_validators"),
                ("execute_from_command_line", "MigrationExecutor.migrate"),
            )
        ],
    ),
    "affected": (
        3,
        [
            lambda repo, name=name: repo.affected(name)
            for name in (_METHOD, "parse_etags", "Paginator.page")
        ],
    ),
}


def resolved_answers() -> Iterator[Finding]:
    root = corpora.fetch_repository("django")
    with empty_cache() as scratch:
        cold, refs = index(root)[0], json_command("refs", _METHOD)
        first = once(refs, root)
        ours, scan = in_turn([refs, rg_scan("get_or_create")], root, 9)
        yield Row("refs command, the first after a build", first, "rg", scan)
        yield Row(f"refs {_METHOD} command", ours, "rg", scan, 3)
        yield Row("index --names after a build", index(root, "--names")[0], "the build", cold)
        for work, (target, questions) in _WARM.items():
            timings = sorted(_first_answer(root, question) for question in questions)
            yield Row(f"warm {work}", timings[len(timings) // 2], "rg", scan, target)

        corpora.output("git", "clone", "--quiet", "--shared", root, copy := scratch / "django")
        codegraph = peers.codegraph(scratch)
        built = once(Contender([*codegraph, "init", "--yes", copy]), copy)
        yield Row("cold index, django", cold, "CodeGraph", built)
        callers = Contender(
            [*codegraph, "callers", "get_or_create", "--json", "--limit=200"], _count_callers
        )
        (theirs,) = in_turn([callers], copy, 5)
        (ours,) = in_turn([json_command("calls", "--callers", _METHOD)], root, 5)
        yield Row("calls --callers command", ours, "CodeGraph", theirs)


def _first_answer(root: Path, question: _Question) -> Timing:
    """Each round has a new `Repo`, which has answered only about some unrelated names."""
    times = []
    for _ in range(_ROUNDS):
        with Repo(root, watch=True) as repo:
            repo.refs("Signer.sign")
            repo.affected("Signer.unsign")
            start = time.perf_counter()
            results = len(question(repo))
            times.append(time.perf_counter() - start)
    return Timing(median(times), results)


def _count_callers(output: bytes) -> int:
    return len(json.loads(output)["callers"])
