"""The labelled cases: tasks with what their fixes changed, and short queries."""

import argparse
import json
import re
import subprocess
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.corpora import build_once, output

# Only their source distributions hold the tests.
_AS_SOURCE = re.compile(r"(Django|pytest|Sphinx|pylint|seaborn)==|sympy==1\.[01]\b")
_PLATFORMS = ("--platform=manylinux2014_x86_64", "--platform=manylinux1_x86_64")

SET_ASIDE = frozenset(
    [
        "jhy/jsoup",
        "apache/commons-compress",
        "prettier/prettier",
        "grommet/grommet",
        "ansible/ansible",
        "tokio-rs/tokio",
        "tokio-rs/axum",
        "rustls/rustls",
        "nlohmann/json",
        "scikit-learn",
        "xarray",
    ]
)
"""No weight is fitted on these projects' tasks, and no signal is chosen by them.

In each set of tasks they are the first by the SHA-256 of their names.
"""
USERS_TEXTS = ("issues", "defects4j", "multimodal")
"""The suites whose tasks are as users wrote them. The others are rewritten or generated."""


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
    base: str = ""
    """The commit before the fix, where it is known."""

    @property
    def is_query(self) -> bool:
        return self.name == self.text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--tasks", type=Path, nargs="+", default=[],
        help="JSON lines: id, task, files, and either release and functions, "
        "or set, repo, base and tests",
    )  # fmt: skip
    add("--queries", type=Path, nargs="+", default=[], help="queries as JSON lines, a project each")
    add("--clones", type=Path, nargs="+", default=[], help="Git repositories that hold the commits")
    add("--set-aside", action="store_true", help="take the tasks of the projects set aside")
    add(
        "--most", type=int, default=10, metavar="N",
        help="of a project's rewritten or generated tasks, take about N (default %(default)s)",
    )  # fmt: skip
    add(
        "--share-days", type=int, default=0, metavar="N",
        help="to save indexing when fitting, let a task use the code of one up to N days older",
    )  # fmt: skip


def all_cases(arguments: argparse.Namespace) -> Iterator[Case]:
    for path in arguments.queries:
        yield from queries(path, arguments.clones)
    groups: dict[tuple[str, str], list[dict]] = defaultdict(list)
    for task in (task for path in arguments.tasks for task in _json_lines(path)):
        project = task.get("repo") or task["release"].partition("==")[0]
        if (project in SET_ASIDE) == arguments.set_aside:
            groups[task.get("set", "issues"), project].append(task)
    for (suite, project), tasks in groups.items():
        most = len(tasks) if suite in USERS_TEXTS else arguments.most
        for task, root in _checkouts(tasks, arguments.clones, most, arguments.share_days):
            labels = [Label(path) for path in task["files"]]
            functions, tests = task.get("functions", []), task.get("tests", [])
            base = task.get("base", "")
            yield Case(
                suite, project, task["id"], root, task["task"], labels, functions, tests, base
            )


def _checkouts(
    tasks: list[dict], clones: list[Path], most: int, days: int
) -> Iterator[tuple[dict, Path]]:
    """One project's tasks, each with its code. By date, so that the index has little to redo."""
    if "release" in tasks[0]:
        for task in sorted(tasks, key=lambda task: task["release"]):
            yield task, release(task["release"])
    elif root := _clone(clones, tasks[0]["base"], f"tasks/{tasks[0]['repo']}"):
        batches = _batches(root, tasks if days else tasks[:most], days)
        chosen: list[list[dict]] = []
        for batch in sorted(batches, key=len, reverse=True):
            chosen += [batch] * (sum(map(len, chosen)) < most)
        for batch in filter(chosen.__contains__, batches):
            _check_out(root, batch[0]["base"])
            yield from ((task, root) for task in batch)


def _batches(root: Path, tasks: list[dict], days: int) -> list[list[dict]]:
    """Tasks by date, in runs that can share the code of the first: it has all their files."""
    bases = [task["base"] for task in tasks]
    log = output("git", "log", "--no-walk", "--format=%H %ct", *bases, cwd=root).split()
    day_of = {base: int(time) / 86_400 for base, time in zip(log[::2], log[1::2], strict=True)}
    batches: list[list[dict]] = []
    paths, last_day = set[str](), 0.0
    for task in sorted(tasks, key=lambda task: day_of[task["base"]]):
        if day_of[task["base"]] >= last_day or not paths.issuperset(task["files"]):
            batches.append([])
            listing = output("git", "ls-tree", "-rz", "--name-only", task["base"], cwd=root)
            paths, last_day = set(listing.split("\0")), day_of[task["base"]] + days
        batches[-1].append(task)
    return batches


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


def queries(path: Path, clones: list[Path]) -> Iterator[Case]:
    for project in _json_lines(path):
        name, revision = project["name"], project["revision"]
        if (top := _clone(clones, revision, f"queries/{name}")) is None:
            continue
        _check_out(top, revision)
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


def _clone(clones: list[Path], revision: str, name: str) -> Path | None:
    """A work tree of the repository that has this commit."""
    clone = next((each for each in clones if _has_commit(each, revision)), None)
    if clone is None:
        print(f"{name} is left out: none of --clones has commit {revision}", file=sys.stderr)
        return None

    def build(folder: Path) -> None:
        options = ("--quiet", "--shared", "--no-checkout")
        output("git", "clone", *options, clone.resolve(), folder / "root")

    return build_once(name, build) / "root"


def _check_out(root: Path, revision: str) -> None:
    """A copy may lack its largest files. Git then complains, and writes the rest."""
    for step in ("checkout", "--quiet", "--force", "--detach", revision), ("clean", "-qfdx"):
        subprocess.run(["git", *step], cwd=root, capture_output=True)
    if not output("git", "rev-parse", "HEAD", cwd=root).startswith(revision):
        sys.exit(f"cannot check out {revision} in {root}")


def _has_commit(repository: Path, revision: str) -> bool:
    return " commit " in output("git", "cat-file", "--batch-check", cwd=repository, stdin=revision)


def _json_lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
