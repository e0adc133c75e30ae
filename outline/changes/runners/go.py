"""`go test`."""

from collections.abc import Iterator, Sequence

from outline.changes.runners.command import RunnerCommand, folder_of, grouped, relative, unique
from outline.changes.selection.conventions import kind_of, name_of
from outline.resolve.graph import Node
from outline.resolve.project import Project


def commands(project: Project, tests: Sequence[Node]) -> Iterator[RunnerCommand]:
    modules = grouped(tests, lambda test: folder_of(project.nearest(test.file.path, "go.mod")))
    for directory, group in modules.items():
        # A suite's methods run under a test that has another name, so all of their package runs.
        for is_named, part in grouped(group, lambda test: kind_of(test) == "function").items():
            folders = unique(folder_of(relative(test.file.path, directory)) for test in part)
            packages = [f"./{folder}" if folder else "." for folder in folders]
            chosen = ["-run", f"^({'|'.join(unique(map(name_of, part)))})$"] if is_named else []
            yield RunnerCommand(directory, ("go", "test", *packages, *chosen))
