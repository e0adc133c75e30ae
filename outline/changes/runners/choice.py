"""Which runner takes which tests."""

from collections.abc import Sequence

from outline.changes.runners import cargo, go, jvm, node, python
from outline.changes.runners.command import RunnerCommand, grouped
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


def commands_for(project: Project, tests: Sequence[Node]) -> tuple[RunnerCommand, ...]:
    """A test that is a file's top level stands for all of the file."""
    groups = grouped(tests, lambda test: _BY_SUFFIX.get(test.file.path.rpartition(".")[2]))
    return tuple(
        command
        for commands, group in groups.items()
        if commands
        for command in commands(project, group)
    )
