"""Maven and Gradle."""

import posixpath
from collections.abc import Iterator, Sequence

from outline.changes.runners.command import RunnerCommand, folder_of, grouped, relative, unique
from outline.changes.selection.conventions import kind_of, name_of, outward
from outline.files.module_names import stem_of
from outline.model import TYPE_KINDS
from outline.resolve.graph import Node
from outline.resolve.project import Project

_BUILD_FILES = ("pom.xml", "build.gradle", "build.gradle.kts")
_SETTINGS = ("settings.gradle", "settings.gradle.kts")


def commands(project: Project, tests: Sequence[Node]) -> Iterator[RunnerCommand]:
    for build, group in grouped(
        tests, lambda t: _nearest(project, t.file.path, _BUILD_FILES)
    ).items():
        if build:
            yield (_maven if build.endswith("pom.xml") else _gradle)(project, build, group)


def _maven(project: Project, build: str, tests: Sequence[Node]) -> RunnerCommand:
    module = top = folder_of(build)
    while top and (outer := project.nearest(top, "pom.xml")):
        if "<module>" not in project.text(outer):
            break
        top = folder_of(outer)
    names = unique("#".join(filter(None, _class_and_method(test))) for test in tests)
    arguments = [_program(project, top, "mvnw", "mvn"), "test", f"-Dtest={','.join(names)}"]
    if module != top:  # The modules that it needs are built too, and have none of these tests.
        only = ("-pl", f"./{relative(module, top)}", "-am")
        arguments += [*only, "-Dsurefire.failIfNoSpecifiedTests=false", "-DfailIfNoTests=false"]
    return RunnerCommand(top, tuple(arguments))


def _gradle(project: Project, build: str, tests: Sequence[Node]) -> RunnerCommand:
    top = folder_of(_nearest(project, build, _SETTINGS) or build)
    module = folder_of(relative(build, top))
    # A project's name may differ from its folder's, so it is chosen by the folder.
    arguments = [_program(project, top, "gradlew", "gradle")]
    arguments += ["-p", f"./{module}", "test"] if module else [":test"]
    for name in unique(".".join(filter(None, _class_and_method(test))) for test in tests):
        arguments += ["--tests", name]
    return RunnerCommand(top, tuple(arguments))


def _nearest(project: Project, path: str, names: Sequence[str]) -> str | None:
    found = filter(None, (project.nearest(path, name) for name in names))
    return max(found, key=lambda each: len(folder_of(each)), default=None)


def _program(project: Project, folder: str, wrapper: str, installed: str) -> str:
    return f"./{wrapper}" if project.exists(posixpath.join(folder, wrapper)) else installed


def _class_and_method(test: Node) -> tuple[str, str]:
    types = [name_of(row) for row in outward(test) if kind_of(row) in TYPE_KINDS][::-1]
    name = "$".join(types) or stem_of(posixpath.basename(test.file.path))
    is_method = kind_of(test) in ("method", "function") and name_of(test).isidentifier()
    return ".".join(filter(None, [test.file.table.package, name])), name_of(test) * is_method
