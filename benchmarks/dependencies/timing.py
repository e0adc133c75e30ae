"""How long the first `show` into a package takes, and how `--in all` grows with the references."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.corpora import fetch_repository, output
from benchmarks.dependencies.projects import PROJECTS, installed
from benchmarks.speed.measure import (
    OUTLINE,
    Contender,
    Finding,
    Limit,
    Row,
    empty_cache,
    in_turn,
    once,
)
from outline import Registry

_FIRST_SHOWS = {
    "httpx": "httpcore.ConnectionPool.handle_request",
    "fastapi": "starlette.routing.Router.url_path_for",
    "eslint": "espree.parse",
    "@sanity/ui": "react.useState",
}
_FEW, _MANY = 10, 100
_SOUGHT = "ConnectError"


def first_shows(rounds: int) -> Iterator[Finding]:
    """The project has no index, and nothing of the package has been read.

    The peer outlines the file that the answer is in.
    """
    for project in (each for each in PROJECTS if each.name in _FIRST_SHOWS):
        root, name = installed(project), _FIRST_SHOWS[project.name]
        with empty_cache():
            path = output(OUTLINE, "defs", name, cwd=root).partition(":")[0]
            pairs = []
            for _ in range(rounds):
                shutil.rmtree(Path(os.environ["OUTLINE_HOME"], "cache", "dependencies"))
                commands = ([OUTLINE, "show", name], [OUTLINE, path])
                pairs.append([once(Contender(command), root) for command in commands])
        ours, plain = (
            runs[0]._replace(seconds=median(run.seconds for run in runs))
            for runs in zip(*pairs, strict=True)
        )
        yield Row(f"first `show {name}` in {project.name}", ours, "`outline FILE`", plain, 5)


def over_references(rounds: int) -> Iterator[Finding]:
    """Each reference is a clone of httpx, with its own index."""
    source = fetch_repository("httpx")
    ask = Contender([OUTLINE, "defs", _SOUGHT, "--in", "all", "--max-bytes", "0"])
    with empty_cache() as scratch:
        registry, timings = Registry(), {}
        for number in range(1, _MANY + 1):
            output("git", "clone", "--quiet", source, copy := scratch / f"copy{number}")
            with registry.open(registry.add(str(copy)).repo.id) as repo:
                repo.index()
            if number in (_FEW, _MANY):
                clones = [each.path for each in registry.references()]
                scan = Contender(["rg", "--word-regexp", f"class {_SOUGHT}", *clones])
                timings[number] = in_turn([ask, scan], scratch, rounds)
    (few, _), (many, scanned) = timings[_FEW], timings[_MANY]
    most, what = _MANY / _FEW, f"`defs --in all`, {_MANY} references against {_FEW}"
    yield Limit(f"{what}: time", many.seconds / few.seconds, most, "times")
    yield Limit(f"{what}: memory", many.peak / few.peak, most, "times")
    yield Row(f"`defs --in all` over {_MANY} indexed references", many, "rg", scanned, 1)
