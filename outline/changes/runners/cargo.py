"""`cargo test`."""

import posixpath
from collections.abc import Iterator, Sequence

from outline.changes.runners.command import RunnerCommand, folder_of, grouped, relative, unique
from outline.changes.selection.conventions import name_of, outward
from outline.resolve.graph import Node
from outline.resolve.project import Project


def commands(project: Project, tests: Sequence[Node]) -> Iterator[RunnerCommand]:
    for manifest, group in grouped(
        tests, lambda t: project.nearest(t.file.path, "Cargo.toml")
    ).items():
        if manifest:
            directory = folder_of(manifest)
            targets = [_targets(project, manifest, test.file.path) for test in group]
            options = unique(option for each in targets for option in each) if all(targets) else []
            # A filter is a part of a test's path, so it need not spell the file's own module.
            filters = unique("::".join(map(name_of, list(outward(t))[::-1])) for t in group)
            chosen = ["--", *filters] if all(filters) else []
            yield RunnerCommand(directory, ("cargo", "test", *options, *chosen))


def _targets(project: Project, manifest: str, path: str) -> list[str]:
    """The options that spare building the other targets. Empty where the layout does not tell."""
    directory = folder_of(manifest)
    top, *rest = relative(path, directory).split("/")
    if top == "tests" and len(rest) == 1:
        is_custom = any(word in project.text(manifest) for word in ("[[test]]", "autotests"))
        return [] if is_custom else [f"--test={rest[0].removesuffix('.rs')}"]
    if top != "src":
        return []
    has_library = project.exists(posixpath.join(directory, "src/lib.rs"))
    has_program = project.exists(posixpath.join(directory, "src/main.rs")) or rest[0] == "bin"
    return ["--lib"] * has_library + ["--bins"] * has_program
