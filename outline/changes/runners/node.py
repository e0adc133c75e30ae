"""Jest, Vitest, Mocha and Node's own runner."""

import json
import re
from collections.abc import Iterator, Sequence

from outline.changes.runners.command import (
    RunnerCommand,
    folder_of,
    grouped,
    path_argument,
    unique,
)
from outline.changes.selection.conventions import kind_of, name_of, outward
from outline.resolve.graph import Node
from outline.resolve.project import Project

# Each runner's start, and its option for a pattern of titles.
_RUNNERS = {
    "vitest": (("npx", "vitest", "run"), "--testNamePattern"),
    "jest": (("npx", "jest", "--runTestsByPath"), "--testNamePattern"),
    "mocha": (("npx", "mocha"), "--grep"),
    "node:test": (("node", "--test"), None),
}
_IMPORTED = re.compile(r"""["']@?(vitest|jest(?=/globals)|node:test)(?:/globals)?["']""")
_CONFIGURATIONS = {"vitest.config.": "vitest", "jest.config.": "jest", ".mocharc": "mocha"}
# What a title holds in the source but not when it runs: a placeholder, an escape, a cut.
_FILLED_IN = re.compile(
    r"\$\{.*\}|\$[\w#][\w.]*|%[a-zA-Z#$%]|\\u\{?\w+\}?|\\x\w\w|\\.|…|[\x00-\x1f]"
)
_SPECIAL = re.compile(r"[\\^$.*+?()[\]{}|/]")


def commands(project: Project, tests: Sequence[Node]) -> Iterator[RunnerCommand]:
    for (directory, runner), group in grouped(tests, lambda t: _runner(project, t)).items():
        if runner:
            start, option = _RUNNERS[runner]
            files = unique(path_argument(test.file.path, directory) for test in group)
            titles = unique(map(_pattern, group))
            chosen = [f"{option}={'|'.join(titles)}"] if option and all(titles) else []
            yield RunnerCommand(directory, (*start, *files, *chosen))


def _runner(project: Project, test: Node) -> tuple[str, str | None]:
    """In a monorepo, the nearest package that names a runner is the place to run it."""
    path = test.file.path
    imported = _IMPORTED.search(project.text(path))
    nearest = manifest = project.nearest(path, "package.json")
    while manifest:
        folder = folder_of(manifest)
        named = _named_in(project, manifest)
        if named and (not imported or imported[1] in named):
            return folder, imported[1] if imported else named[0]
        manifest = project.nearest(folder, "package.json") if folder else None
    return folder_of(nearest), imported[1] if imported else None


def _named_in(project: Project, manifest: str) -> list[str]:
    """The runners of a package, by its `test` script, its configuration and its dependencies."""
    data = project.manifest(manifest, json.loads)
    scripts = data.get("scripts")
    script = str(scripts.get("test", "")) if isinstance(scripts, dict) else ""
    names = [path.rpartition("/")[2] for path in project.files_in(folder_of(manifest))]
    words = re.findall(r"\w+", script)
    words += [
        runner
        for start, runner in _CONFIGURATIONS.items()
        if any(name.startswith(start) for name in names)
    ]
    for table in (data, data.get("devDependencies"), data.get("dependencies")):
        words += table if isinstance(table, dict) else ()
    return [word for word in words if word in _RUNNERS]


def _pattern(test: Node) -> str:
    """A regular expression for a test's full title. Runners join its parts in different ways."""
    titles = [name_of(row) for row in outward(test) if kind_of(row) == "test"][::-1]
    pieces = [piece for title in titles for piece in _FILLED_IN.split(title) if piece.strip()]
    # Only a line break stops a dot.
    gap = "[^]*" if any("\\" in title or "\n" in title for title in titles) else ".*"
    return gap.join(_SPECIAL.sub(r"\\\g<0>", piece.strip()) for piece in pieces)
