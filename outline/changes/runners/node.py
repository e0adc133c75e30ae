"""Jest, Vitest, Mocha and Node's own runner."""

import json
import re
from collections.abc import Sequence

from outline.changes.runners.command import (
    Commands,
    RunnerCommand,
    folder_of,
    grouped,
    path_argument,
    unique,
)
from outline.changes.runners.node_scripts import Invocation, invocations
from outline.changes.selection.conventions import kind_of, name_of, outward
from outline.resolve.graph import Node
from outline.resolve.project import Project

# What each runner needs before the files, and its option for a pattern of titles.
_RUNNERS = {
    "vitest": (["run"], "--testNamePattern"),
    "jest": (["--runTestsByPath"], "--testNamePattern"),
    "mocha": ([], "--grep"),
    "node:test": (["--test"], None),
}
_IMPORTED = re.compile(
    r"""\b(?:from|require\()\s*["']@?
    (vitest|jest(?=/globals)|node:test|bun:test|playwright(?=/test)|ava|tape?|uvu)
    (?:/globals|/test)?["']""",
    re.VERBOSE,
)
_CONFIGURATIONS = {"vitest.config.": "vitest", "jest.config.": "jest", ".mocharc": "mocha"}
# What a title holds in the source but not when it runs: a placeholder, an escape, a cut.
_FILLED_IN = re.compile(
    r"""\$\{[^{}]*\} | \$\{.* | \$[\w\#][\w.]* | %[a-zA-Z\#$%]
    | \\u\{\w+\} | \\u\w{4} | \\x\w\w | \\. | … | [\x00-\x1f]""",
    re.VERBOSE,
)
_EMPTY_TITLES = ('""', "''", "``")
"""A row keeps its quotes if it would have no name without them."""
_LONGEST_PIECE = 60
"""So much of a title nearly always tells it from the others, and keeps the command short."""
_SPECIAL = re.compile(r"[\\^$.*+?()[\]{}|/]")
_GLOB = re.compile(r"[*?[{]|[+@!]\(")


def commands(project: Project, tests: Sequence[Node]) -> Commands:
    for (directory, call), group in grouped(tests, lambda t: _runner(project, t)).items():
        if not call or call.runner not in _RUNNERS:
            yield from group
            continue
        before_files, option = _RUNNERS[call.runner]
        files = unique(path_argument(test.file.path, directory) for test in group)
        start = ["env", *call.environment] if call.environment else []
        if call.runner == "node:test":
            start += [*(["npx", call.program] if call.program else ["node"]), *call.options]
            # Since version 21, `node --test` reads a path as a glob. Plain `node` runs one file.
            for file in list(filter(_GLOB.search, files)):
                files.remove(file)
                yield RunnerCommand(directory, (*start, file))
            if files:
                yield RunnerCommand(directory, (*start, *before_files, *files))
            continue
        titles = unique(_pattern(project, test) for test in group)
        chosen = [f"{option}={'|'.join(titles)}"] if all(titles) else []
        start += ["npx", *(call.program or call.runner).split(), *before_files]
        yield RunnerCommand(directory, (*start, *files, *call.options, *chosen))


def _runner(project: Project, test: Node) -> tuple[str, Invocation | None]:
    """In a monorepo, the nearest package that names a runner is the place to run it."""
    path = test.file.path
    imported = _IMPORTED.search(project.text(path))
    nearest = manifest = project.nearest(path, "package.json")
    while manifest:
        folder = folder_of(manifest)
        for each in _named_in(project, manifest):
            if not imported or imported[1] == each.runner:
                return folder, each
        manifest = project.nearest(folder, "package.json") if folder else None
    return folder_of(nearest), Invocation(imported[1]) if imported else None


def _named_in(project: Project, manifest: str) -> list[Invocation]:
    """The runners of a package, by its scripts, its configuration and its dependencies."""
    data = project.manifest(manifest, json.loads)
    scripts = data.get("scripts")
    names = [path.rpartition("/")[2] for path in project.files_in(folder_of(manifest))]
    words = [
        runner
        for start, runner in _CONFIGURATIONS.items()
        if any(name.startswith(start) for name in names)
    ]
    for table in (data, data.get("devDependencies"), data.get("dependencies")):
        words += table if isinstance(table, dict) else ()
    scripted = invocations(scripts) if isinstance(scripts, dict) else []
    return [*scripted, *(Invocation(word) for word in words if word in _RUNNERS)]


def _pattern(project: Project, test: Node) -> str:
    """A regular expression for a test's full title.

    It has no anchors: runners join the parts in different ways, and wrappers of `it` add to them.
    """
    titles = [name_of(row) for row in outward(test) if kind_of(row) == "test"][::-1]
    titles = [title for title in titles if title not in _EMPTY_TITLES]
    # A row's name is on one line, also where its title is not.
    is_rewrapped = any(title.rstrip("…") not in project.text(test.file.path) for title in titles)
    pieces = [piece for title in titles for piece in _FILLED_IN.split(title)]
    pieces = [piece[:_LONGEST_PIECE] for piece in pieces]
    words = " ".join(pieces).split() if is_rewrapped else filter(None, map(str.strip, pieces))
    # Only a line break stops a dot.
    gap = "[^]*" if is_rewrapped or any("\\" in title for title in titles) else ".*"
    return gap.join(_SPECIAL.sub(r"\\\g<0>", word) for word in words)
