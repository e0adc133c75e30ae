"""pytest, unittest and Django's runner."""

import posixpath
from collections.abc import Iterator, Sequence

from outline.changes.runners.command import (
    RunnerCommand,
    folder_of,
    grouped,
    path_argument,
    relative,
    unique,
)
from outline.changes.selection.conventions import (
    kind_of,
    may_be_test_case,
    name_of,
    outward,
    rows_in,
)
from outline.resolve.graph import Node
from outline.resolve.project import Project

_MANIFESTS = ("pytest.ini", "pyproject.toml", "setup.cfg", "tox.ini", "setup.py")
_REQUIREMENTS = ("requirements.txt", "requirements-dev.txt", "requirements-test.txt", "Pipfile")


def commands(project: Project, tests: Sequence[Node]) -> Iterator[RunnerCommand]:
    for (directory, program), group in grouped(tests, lambda t: _runner(project, t)).items():
        if program == "pytest":
            ids = ["::".join([path_argument(t.file.path, directory), *_names(t)]) for t in group]
            yield RunnerCommand(directory, ("pytest", *unique(ids)))
        elif program == "unittest":
            labels = unique(_label(test, directory) for test in group)
            yield RunnerCommand(directory, ("python", "-m", "unittest", *labels))
        else:
            labels = unique(_label(test, folder_of(program)) for test in group)
            verb = ["test"] if program.endswith("manage.py") else []
            script = path_argument(program, directory)
            yield RunnerCommand(directory, ("python", script, *verb, *labels))


def _runner(project: Project, test: Node) -> tuple[str, str]:
    """The directory to run in, and `pytest`, `unittest` or the path of Django's script."""
    path = test.file.path
    manifests = [found for name in _MANIFESTS if (found := project.nearest(path, name))]
    home = max(map(folder_of, manifests), key=len, default="")
    beside = [posixpath.join(home, name) for name in _REQUIREMENTS]
    if project.nearest(path, "conftest.py") or any(
        each.endswith("pytest.ini") or "pytest" in project.text(each)
        for each in (*manifests, *beside)
    ):
        return home, "pytest"
    script = project.nearest(path, "runtests.py")
    if script and "django" in project.text(script) and "test_labels" in project.text(script):
        return home, script
    if script := project.nearest(path, "manage.py"):
        return folder_of(script), script
    folder = path.removeprefix(home).lstrip("/").partition("/")[0]
    sources = posixpath.join(home, folder)
    is_in_sources = folder in ("src", "lib") and not project.exists(f"{sources}/__init__.py")
    top = sources if is_in_sources else home  # Where the names of modules start.
    is_plain = kind_of(test) == "function" or test.file.occurrences("pytest")
    is_importable = all(map(str.isidentifier, _label(test, top).split(".")))
    classes = [row for row in (*outward(test), *rows_in(test)) if kind_of(row) == "class"]
    is_unittest = any(map(may_be_test_case, classes)) and is_importable and not is_plain
    return (top, "unittest") if is_unittest else (home, "pytest")


def _names(test: Node) -> list[str]:
    return [name_of(row) for row in outward(test)][::-1]


def _label(test: Node, directory: str) -> str:
    module = relative(test.file.path, directory).removesuffix(".py").replace("/", ".")
    return ".".join([module, *_names(test)]).lstrip("-")
