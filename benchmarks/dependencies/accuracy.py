"""Whether an imported name opens where jedi, or the TypeScript compiler, finds it."""

import json
import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.corpora import build_once, output
from benchmarks.dependencies.projects import Project, installed, tools
from outline import Excerpt, Repo

TARGET = 0.95
_ORACLES = Path(__file__).with_name("oracles")
_STUBS = (".pyi", ".d.ts", ".d.mts", ".d.cts")
_PACKAGE = re.compile(r".*/(?:node_modules/(?:@types/)?((?:@[^/]+/)?[^/]+)|site-packages/(\w+))")
_Answer = dict[str, Any]


class Score(NamedTuple):
    names: int
    opened: int
    first: int
    """How often it is the first thing shown. A bare name may be imported from several packages."""
    compiled: int
    """Names that are not counted: only jedi's own stubs describe them, and no installed file."""
    misses: list[str]


def truth(project: Project) -> list[_Answer]:
    root = installed(project)

    def build(folder: Path) -> None:
        oracle = (
            (tools() / "python/bin/python", _ORACLES / "imports_python.py")
            if project.is_python
            else ("node", _ORACLES / "imports.js", tools() / "node_modules/typescript")
        )
        (folder / "names.jsonl").write_text(output(*oracle, cwd=root))

    kept = build_once(f"dependencies/truth/{root.parent.name}", build) / "names.jsonl"
    return [json.loads(line) for line in kept.read_text().splitlines()]


def score(project: Project) -> Score:
    names = opened = first = compiled = 0
    misses = []
    with Repo(installed(project)) as repo:
        repo.index()
        for answer in truth(project):
            shown = _shown(repo, answer)
            verdicts = [_is_right(repo.root, each, answer) for each in shown]
            if not any(verdicts) and all("/typeshed/" in p["path"] for p in answer["places"]):
                compiled += 1
                continue
            names, opened, first = names + 1, opened + any(verdicts), first + any(verdicts[:1])
            if not any(verdicts):
                ours = ", ".join(f"{each.path}:{each.start}" for each in shown[:2]) or "nothing"
                theirs = "{path}:{line}".format_map(answer["places"][0]).removeprefix(repo.root)
                misses.append(f"{answer['written']} ({answer['qualified']}): {ours}, not {theirs}")
    return Score(names, opened, first, compiled, misses)


def _shown(repo: Repo, answer: _Answer) -> tuple[Excerpt, ...]:
    """By the name that the code uses, or with its module if the project has one of that name."""
    shown = repo.show(answer["written"]).results
    is_own = shown and not os.path.isabs(shown[0].path) and not _PACKAGE.match(f"/{shown[0].path}")
    return repo.show(answer["qualified"]).results if is_own else shown


def _is_right(root: str, shown: Excerpt, answer: _Answer) -> bool:
    path = os.path.realpath(os.path.join(root, shown.path))
    for place in answer["places"]:
        # A whole file holds every line, so it counts only where the name is a module's.
        last = shown.start if shown.kind == "module" else shown.end
        if path == os.path.realpath(place["path"]) and shown.start <= place["line"] <= last:
            return True
        is_namesake = shown.name == place["name"] and _package(path) == _package(place["path"])
        if is_namesake and place["path"].endswith(_STUBS) and not path.endswith(_STUBS):
            return True
    return False


def _package(path: str) -> str:
    """Empty for a standard library."""
    match = None if "/typeshed/stdlib/" in path else _PACKAGE.match(path)
    return match[1] or match[2] if match else ""
