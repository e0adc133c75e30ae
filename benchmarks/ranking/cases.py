"""The labelled cases: real issues, commits of real projects, and short queries."""

import argparse
import json
import re
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.corpora import build_once, output
from outline.files.classes import classify
from outline.ranking.paths import is_program
from outline.syntax.api import outline_text

# Only their source distributions hold the tests.
_AS_SOURCE = re.compile(r"(Django|pytest|Sphinx|pylint|seaborn)==|sympy==1\.[01]\b")
_PLATFORMS = ("--platform=manylinux2014_x86_64", "--platform=manylinux1_x86_64")
_MOST_CHANGED, _MOST_SOURCES, _FEWEST_WORDS = 10, 3, 4
_HUNK = re.compile(r"^@@ -(\d+)(?:,(\d+))? ", re.MULTILINE)


class Label(NamedTuple):
    path: str
    start: int = 1
    end: int = sys.maxsize


class Case(NamedTuple):
    suite: str
    project: str
    name: str
    root: Path
    """Holds this case's code only until the next case is asked for."""
    text: str
    files: list[Label]
    functions: list[str]
    tests: list[str]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--tasks", type=Path, help="issues as JSON lines: id, release, task, files, functions")
    add("--history", type=Path, nargs="+", default=[], help="Git repositories to take commits from")
    add("--commits", type=int, default=100, help="from each of them (default %(default)s)")
    add("--queries", type=Path, nargs="+", default=[], help="queries as JSON lines, a project each")
    add("--clones", type=Path, nargs="+", default=[], help="Git repositories that --queries pins")
    add("--every", type=int, default=1, metavar="N", help="take only every Nth issue and commit")


def all_cases(arguments: argparse.Namespace) -> Iterator[Case]:
    for path in arguments.queries:
        yield from queries(path, arguments.clones)
    if arguments.tasks:
        yield from issues(arguments.tasks, arguments.every)
    for repository in arguments.history:
        yield from commits(repository, arguments.commits, arguments.every)


def issues(path: Path, every: int = 1) -> Iterator[Case]:
    for task in sorted(_json_lines(path), key=lambda task: task["release"])[::every]:
        project = task["release"].partition("==")[0]
        root, files = release(task["release"]), [Label(path) for path in task["files"]]
        yield Case("issues", project, task["id"], root, task["task"], files, task["functions"], [])


def release(requirement: str) -> Path:
    """A release from PyPI, laid out as its repository is."""
    name = requirement.partition("==")[0]

    def build(folder: Path) -> None:
        download = (sys.executable, "-m", "pip", "download", "--no-deps", requirement)
        root = folder / "root"
        root.mkdir()
        if _AS_SOURCE.match(requirement):
            output(*download, "--no-binary", name, cwd=folder)
            archive = next(folder.glob("*.tar.gz"))
            output("tar", "--extract", "--no-same-owner", "--strip=1", "--file", archive, cwd=root)
        else:
            python = "3.6" if requirement.startswith("scikit-learn==0.") else "3.9"
            wheel = ("--only-binary=:all:", f"--python-version={python}", *_PLATFORMS)
            output(*download, *wheel, cwd=folder)
            with zipfile.ZipFile(archive := next(folder.glob("*.whl"))) as zipped:
                zipped.extractall(root / "lib" if name == "matplotlib" else root)
        archive.unlink()

    return build_once(f"releases/{requirement}", build) / "root"


def commits(repository: Path, count: int, every: int = 1) -> Iterator[Case]:
    """The newest commits that change a few existing source files, each with its parent's code."""
    project = _project_name(repository)
    root = _clone(repository, f"history/{project}")
    log = ("log", "--no-merges", "--no-renames", "--name-status", "--format=%x01%H%x02%B%x02")
    chosen = []
    for entry in output("git", *log, f"-{count * 20}", cwd=repository).split("\x01")[1:]:
        commit, message, listing = entry.split("\x02")
        changes = [line.split("\t") for line in listing.split("\n") if line]
        edited = [path for status, path in changes if status == "M" and is_program(path)]
        sources = [path for path in edited if classify(path) == "source"]
        described = len(message.partition("\n")[0].split()) >= _FEWEST_WORDS
        if described and len(changes) <= _MOST_CHANGED and 0 < len(sources) <= _MOST_SOURCES:
            chosen.append((commit, message, sources, [p for p in edited if classify(p) == "test"]))
    for commit, message, sources, tests in chosen[:count:every]:
        output("git", "checkout", "--quiet", "--force", "--detach", f"{commit}^", cwd=root)
        functions = [name for path in sources for name in _changed_in(root, commit, path)]
        files = [Label(path) for path in sources]
        yield Case("history", project, commit[:10], root, message, files, functions, tests)


def queries(path: Path, clones: list[Path]) -> Iterator[Case]:
    for project in _json_lines(path):
        name, revision = project["name"], project["revision"]
        clone = next((each for each in clones if _has_commit(each, revision)), None)
        if clone is None:
            sys.exit(f"none of --clones has commit {revision} of {name}")
        top = _clone(clone, f"queries/{name}")
        output("git", "checkout", "--quiet", "--force", "--detach", revision, cwd=top)
        for query in project["queries"]:
            labels = [
                Label(*each.values()) if isinstance(each, dict) else Label(each)
                for each in (*query["relevant"], *query.get("secondary", ()))
            ]
            inside = [
                label._replace(path=label.path.removeprefix(project["root"]).lstrip("/"))
                for label in labels
            ]
            text = query["query"]
            yield Case(path.stem, name, text, top / project["root"], text, inside, [], [])


def _changed_in(root: Path, commit: str, path: str) -> list[str]:
    """The outermost functions, or else the classes, whose lines a commit changes."""
    symbols = outline_text((root / path).read_text(errors="replace"), path=path).symbols
    diff = output("git", "diff", "--unified=0", "HEAD", commit, "--", path, cwd=root)
    names = []
    for start, count in _HUNK.findall(diff):
        first = int(start)
        last = first + 1 if count == "0" else first
        around = [symbol for symbol in symbols if symbol.start <= first and last <= symbol.end]
        functions = [s for s in around if s.kind in ("function", "method", "constructor")]
        others = [s for s in around if s.kind not in ("field", "variant", "impl", "module")]
        if not any(symbol.kind == "test" or symbol.name == "tests" for symbol in around):
            names += [f"{path}:{symbol.qualified}" for symbol in functions[:1] or others[-1:]]
    return list(dict.fromkeys(names))


def _clone(repository: Path, name: str) -> Path:
    def build(folder: Path) -> None:
        output("git", "clone", "--quiet", "--shared", repository.resolve(), folder / "root")

    return build_once(name, build) / "root"


def _project_name(repository: Path) -> str:
    return repository.absolute().name.removesuffix(".git")


def _has_commit(repository: Path, revision: str) -> bool:
    return " commit " in output("git", "cat-file", "--batch-check", cwd=repository, stdin=revision)


def _json_lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
