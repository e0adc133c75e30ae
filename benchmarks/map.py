"""Whether `outline map` shows what a project's own guide talks about.

    python -m benchmarks.map [--release FOLDER] CHECKOUT...

A checkout's folder is named as in PROJECTS. FOLDER holds the source of another version of outline,
which is measured too. `map` reads no guide, so the guides are a signal from outside it.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from outline import outline_file

BUDGETS = (4000, 16_000)


class Project(NamedTuple):
    guide: str
    """Glob patterns, separated by spaces."""
    product: str
    """A regular expression for the paths of the code that the project ships."""


PROJECTS = {
    "gin": Project("README.md docs/doc.md", r"(?!testdata|.*test).*\.go"),
    "ripgrep": Project(
        "crates/*/README.md crates/*/src/lib.rs", r"crates/(core|\w+/src)/(?!.*testutil).*\.rs"
    ),
    "zod": Project("packages/docs/content/*.mdx", r"packages/zod/src/(?!.*(test|bench)).*\.ts"),
    "requests": Project("README.md docs/user/*.rst", r"src/requests/.*\.py"),
    "gson": Project("UserGuide.md Troubleshooting.md", r"(gson|extras|proto)/src/main/.*\.java"),
    # These are set aside: measure them, but fit nothing to them.
    "cobra": Project("README.md site/content/**/*.md", r"(?!.*_test).*\.go"),
    "axum": Project("axum/README.md axum/src/docs/**/*.md", r"axum[\w-]*/src/(?!.*test).*\.rs"),
    "mobx": Project("docs/*.md", r"packages/[\w-]+/src/.*\.[jt]sx?"),
    "flask": Project("docs/quickstart.rst docs/tutorial/*.rst docs/patterns/*.rst", r"src/.*\.py"),
    "javapoet": Project("README.md", r"src/main/.*\.java"),
}

_MEMBERS = ("method", "property")
_KINDS = ("class", "struct", "interface", "enum", "type", "function", "macro", *_MEMBERS)
_CODE = re.compile(r"```(?s:.*?)```|``.+?``|`[^`\n]+`")
_INDENTED = re.compile(r"^(?: {3,}|\t).*", re.MULTILINE)
_PROSE_IN_CODE = re.compile(r'"[^"\n]*"|(?://|#) .*')
_CRATE_COMMENT = re.compile(r"^//!(.*)|^/\*!((?s:.*?))\*/", re.MULTILINE)


class Row(NamedTuple):
    path: str
    name: str
    kind: str


class Score(NamedTuple):
    recall: float
    """Of the declared names that the guide mentions, those that the map shows."""
    precision: float
    """Of the map's rows, those that the guide mentions."""
    strays: float
    """Of the map's rows, those outside the product."""


def code_in(guide: Path) -> str:
    """The code blocks and spans of a page, less their strings and comments."""
    text = guide.read_text(errors="replace")
    if guide.suffix == ".rs":
        text = "\n".join(map("".join, _CRATE_COMMENT.findall(text)))
    blocks = _INDENTED.findall(text) if guide.suffix == ".rst" else []
    return _PROSE_IN_CODE.sub("", "\n".join([*_CODE.findall(text), *blocks]))


class Guide:
    def __init__(self, root: Path, project: Project) -> None:
        code = "\n".join(
            code_in(page) for glob in project.guide.split() for page in root.glob(glob)
        )
        self._words = set(re.findall(r"[\w$]+", code))
        self._members = set(re.findall(r"(?:\.|::|#)([\w$]+)", code))
        self.is_product = re.compile(project.product).fullmatch
        paths = _run(["git", "ls-files", "-z"], root).split("\0")
        self.names = {
            symbol.name
            for path in filter(self.is_product, paths)
            for symbol in outline_file(root / path).symbols
            if self.mentions(Row(path, symbol.name, symbol.kind))
        }

    def mentions(self, row: Row) -> bool:
        words = self._members if row.kind in _MEMBERS else self._words
        return row.kind in _KINDS and row.name in words and bool(self.is_product(row.path))

    def score(self, rows: list[Row]) -> Score:
        mentioned = list(filter(self.mentions, rows))
        return Score(
            len({row.name for row in mentioned}) / len(self.names),
            len(mentioned) / len(rows),
            sum(not self.is_product(row.path) for row in rows) / len(rows),
        )


def _run(command: list[str], root: Path, **variables: str) -> str:
    environment = os.environ | variables
    return subprocess.check_output(command, cwd=root, env=environment, encoding="utf-8")


def shown_rows(root: Path, source: Path, home: str) -> Iterator[list[Row]]:
    """For each budget, the declarations that the text of the map has room for."""

    def outline_map(*options: str) -> str:
        command = [sys.executable, "-P", "-m", "outline", "map", *options]
        return _run(command, root, PYTHONPATH=str(source), OUTLINE_HOME=home)

    results = json.loads(outline_map("--json", "--limit", "1000"))["results"]
    rows = {(r["path"], r["start"]): Row(r["path"], r["name"], r["kind"]) for r in results[::-1]}
    for budget in BUDGETS:
        path, shown = "", []
        for line in outline_map("--max-bytes", str(budget)).splitlines():
            if start := re.match(r" +(\d+)", line):
                shown.append(rows[path, int(start[1])])
            else:
                path = line
        yield shown


def _print_row(title: str, names: object, scores: list[Score]) -> None:
    cells = [f"{100 * value:.0f}" for score in scores for value in score]
    print("|", " | ".join([title, str(names), *cells]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.map", description=__doc__)
    parser.add_argument("checkouts", nargs="+", type=Path, metavar="CHECKOUT")
    parser.add_argument("--release", type=Path, metavar="FOLDER")
    parser.add_argument("--home", metavar="FOLDER", help="keep the indexes here between runs")
    arguments = parser.parse_args()
    if unknown := [each.name for each in arguments.checkouts if each.name not in PROJECTS]:
        parser.error(f"no guide is known for {', '.join(unknown)}; add it to PROJECTS")
    versions = {"release": arguments.release, "now": Path(__file__).parent.parent}
    titles = [f"{field}, {budget} bytes" for budget in BUDGETS for field in Score._fields]
    print("| Project | Names in the guide |", " | ".join(titles), "|")
    guides = {root: Guide(root, PROJECTS[root.name]) for root in arguments.checkouts}
    with tempfile.TemporaryDirectory() as scratch:
        for version, source in versions.items():
            table = []
            for root, guide in guides.items() if source else ():
                shown = shown_rows(root, source.resolve(), f"{arguments.home or scratch}/{version}")
                table.append(scores := list(map(guide.score, shown)))
                _print_row(f"{root.name}, {version}", len(guide.names), scores)
            if table:
                columns = zip(*table, strict=True)
                means = [Score(*map(fmean, zip(*each, strict=True))) for each in columns]
                _print_row(f"mean, {version}", "", means)


if __name__ == "__main__":
    main()
