"""`go test`."""

import re
from collections.abc import Sequence

from outline.changes.runners.command import (
    Commands,
    RunnerCommand,
    folder_of,
    grouped,
    relative,
    unique,
)
from outline.changes.selection.conventions import kind_of, name_of
from outline.resolve.graph import Node
from outline.resolve.project import Project

_CONSTRAINT = re.compile(r"^//(?:go:build| \+build) (.*)", re.MULTILINE)
_REQUIRED_TAG = re.compile(r"!\([^)]*\)|![\w.]+|([\w.]+)")
# The toolchain sets these by itself, and to force one breaks the standard library.
_TOOLCHAIN_TAG = re.compile(
    r"""go1\.\d+|goexperiment\..*|cgo|gc|gccgo|race|[am]san|ignore|unix|aix|android|darwin|dragonfly
    |(?:free|net|open)bsd|hurd|illumos|ios|js|linux|nacl|plan9|solaris|wasip1|windows|zos
    |(?:386|amd64|arm(?:64)?|loong64|mips\w*|ppc64\w*|riscv64|s390x|wasm)(?:\..*)?""",
    re.VERBOSE,
)


def commands(project: Project, tests: Sequence[Node]) -> Commands:
    def setting(test: Node) -> tuple[str, tuple[str, ...], bool]:
        module = folder_of(project.nearest(test.file.path, "go.mod"))
        # A suite's methods run under a test that has another name, so all of their package runs.
        return module, _tags(project.text(test.file.path)), kind_of(test) == "function"

    for (directory, tags, is_named), group in grouped(tests, setting).items():
        folders = unique(folder_of(relative(test.file.path, directory)) for test in group)
        arguments = [f"./{folder}" if folder else "." for folder in folders]
        if tags:
            arguments.append(f"-tags={','.join(tags)}")
        if is_named:
            arguments += ["-run", f"^({'|'.join(unique(map(name_of, group)))})$"]
        yield RunnerCommand(directory, ("go", "test", *arguments))


def _tags(text: str) -> tuple[str, ...]:
    """The build tags that a file is compiled with, such as `integration`."""
    constraint = _CONSTRAINT.search(text.partition("\npackage ")[0])
    tags = _REQUIRED_TAG.findall(constraint[1]) if constraint else []
    return tuple(tag for tag in tags if tag and not _TOOLCHAIN_TAG.fullmatch(tag))
