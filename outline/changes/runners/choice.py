"""Which runner takes which tests."""

from collections.abc import Sequence

from outline.changes.runners import cargo, go, jvm, node, python
from outline.changes.runners.command import RunnerCommand, grouped, unique
from outline.files.listing import some_of
from outline.resolve.graph import Node
from outline.resolve.project import Project

_BY_SUFFIX = {
    suffix: commands
    for suffixes, commands in (
        ("py", python.commands),
        ("js jsx mjs cjs ts tsx mts cts", node.commands),
        ("go", go.commands),
        ("rs", cargo.commands),
        ("java kt scala groovy", jvm.commands),
    )
    for suffix in suffixes.split()
}


def commands_for(
    project: Project, tests: Sequence[Node]
) -> tuple[tuple[RunnerCommand, ...], list[str]]:
    """The commands, and a note on the tests that they leave out.

    A test that is a file's top level stands for all of the file.
    """
    groups = grouped(tests, lambda test: _BY_SUFFIX.get(test.file.path.rpartition(".")[2]))
    made = [
        each
        for commands, group in groups.items()
        for each in (commands(project, group) if commands else group)
    ]
    left = unique(each.file.path for each in made if isinstance(each, Node))
    notes = [f"found no test runner that we know for {some_of(left)}"] if left else []
    return tuple(each for each in made if isinstance(each, RunnerCommand)), notes
