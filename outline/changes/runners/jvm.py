"""Maven and Gradle."""

import posixpath
import re
from collections.abc import Mapping, Sequence

from outline.changes.runners.command import (
    Commands,
    RunnerCommand,
    folder_of,
    grouped,
    relative,
    unique,
)
from outline.changes.selection.conventions import (
    base_names,
    kind_of,
    name_of,
    outward,
    parent_of,
    rows_in,
)
from outline.files.module_names import stem_of
from outline.resolve.graph import Node
from outline.resolve.project import Project
from outline.rows import TYPE_KINDS

_BUILD_FILES = ("pom.xml", "build.gradle", "build.gradle.kts")
_SETTINGS = ("settings.gradle", "settings.gradle.kts")
_SOURCE_SET = re.compile(r"(?:(.*?)/)??src/(\w+)/")
_MODULE = re.compile(r"<(?:module|subproject)>\s*([^<]*?)\s*<")
_XML_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_ANDROID = re.compile(r"^android\s*\{", re.MULTILINE)


def commands(project: Project, tests: Sequence[Node]) -> Commands:
    builds = grouped(tests, lambda test: _nearest(project, test.file.path, _BUILD_FILES))
    reactors: dict[str, dict[str, list[Node]]] = {}
    for build, group in builds.items():
        if not build:
            yield from group
        elif build.endswith("pom.xml"):
            module = folder_of(build)
            reactors.setdefault(_reactor(project, module), {})[module] = group
        else:
            for (module, source_set), part in grouped(group, _source_set).items():
                # A subproject needs no build file of its own.
                folder = max(module, folder_of(build), key=len)
                yield _gradle(project, build, folder, source_set, part)
    yield from (_maven(project, top, modules) for top, modules in reactors.items())


def _source_set(test: Node) -> tuple[str, str]:
    """The folder that holds `src`, and the name of the folder in it."""
    layout = _SOURCE_SET.match(test.file.path)
    return (layout[1] or "", layout[2]) if layout else ("", "test")


def _reactor(project: Project, module: str) -> str:
    """The folder of the outermost POM that builds a module."""
    top = folder = module
    while folder and (outer := project.nearest(folder, "pom.xml")):
        folder = folder_of(outer)
        listed = _MODULE.findall(_XML_COMMENT.sub("", project.text(outer)))
        folders = [posixpath.normpath(each).removesuffix("/pom.xml") for each in listed]
        if relative(top, folder) in folders:
            top = folder
    return top


def _maven(project: Project, top: str, modules: Mapping[str, Sequence[Node]]) -> RunnerCommand:
    names = ",".join(_filters([test for tests in modules.values() for test in tests], "#"))
    arguments = [_program(project, top, "mvnw", "mvn"), "test", f"-Dtest={names}"]
    if list(modules) != [top]:  # The modules that they need are built too, and have none of these.
        only = ("-pl", ",".join(f"./{relative(module, top)}" for module in modules), "-am")
        arguments += [*only, "-Dsurefire.failIfNoSpecifiedTests=false", "-DfailIfNoTests=false"]
    return RunnerCommand(top, tuple(arguments))


def _gradle(
    project: Project, build: str, module: str, source_set: str, tests: Sequence[Node]
) -> RunnerCommand:
    top = folder_of(_nearest(project, build, _SETTINGS) or build)
    task = source_set if source_set.endswith("Test") else "test"
    # Only the task of one variant or platform takes `--tests`.
    if task == "test" and _ANDROID.search(project.text(build)):
        task = "testDebugUnitTest"
    elif task == "commonTest":
        task = "jvmTest"
    arguments = [_program(project, top, "gradlew", "gradle")]
    # A project's name may differ from its folder's, so it is chosen by the folder.
    arguments += ["-p", f"./{relative(module, top)}", task] if module != top else [f":{task}"]
    for name in _filters(tests, "."):
        arguments += ["--tests", name]
    return RunnerCommand(top, tuple(arguments))


def _nearest(project: Project, path: str, names: Sequence[str]) -> str | None:
    found = filter(None, (project.nearest(path, name) for name in names))
    return max(found, key=lambda each: len(folder_of(each)), default=None)


def _program(project: Project, folder: str, wrapper: str, installed: str) -> str:
    return f"./{wrapper}" if project.exists(posixpath.join(folder, wrapper)) else installed


def _filters(tests: Sequence[Node], before_method: str) -> list[str]:
    filters = []
    for test in tests:
        name = name_of(test)
        if kind_of(test) in ("method", "function") and name.isidentifier():
            # A JUnit 4 runner, which a base class may choose, adds the parameters to the name.
            has_runner = base_names(parent_of(test)) or test.file.occurrences("RunWith")
            filters.append(_class_name(test) + before_method + name + "*" * bool(has_runner))
            continue
        # A class does not stand for the classes in it, and may not be named as its file is.
        inner = [row for row in rows_in(test) if _may_hold_tests(row)]
        classes = inner if inner and test.symbol is None else [test, *inner]
        filters += map(_class_name, classes)
    return unique(filters)


def _may_hold_tests(row: Node) -> bool:
    if kind_of(row) != "class" or any(kind_of(each) != "class" for each in outward(row)):
        return False
    marks = row.file.occurrences_in(*row.file.span_of(row.symbol or 0))
    return parent_of(row).symbol is None or any("Test" in row.file.word(each) for each in marks)


def _class_name(test: Node) -> str:
    types = [name_of(row) for row in outward(test) if kind_of(row) in TYPE_KINDS][::-1]
    name = "$".join(types) or stem_of(posixpath.basename(test.file.path))
    return ".".join(filter(None, [test.file.table.package, name]))
