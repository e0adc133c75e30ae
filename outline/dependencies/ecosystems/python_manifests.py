"""The distributions that a Python project's manifests require."""

import ast
import configparser
import os
import re
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

from outline.dependencies.disk import Disk, table

MANIFESTS = (
    "pyproject.toml", "setup.py", "setup.cfg", "requirements.txt", "Pipfile", "environment.yml",
)  # fmt: skip
_NAME = re.compile(r"\s*([A-Za-z0-9][\w.-]*)\s*(?:$|[\[(<>=!~;@#\\])|.*#egg=([\w.-]+)")
_REQUIREMENTS_FILE = re.compile(r"(?:.*[-_.])?requirements(?:[-_.].*)?\.(?:txt|in)")
_INCLUDE = re.compile(r"\s*(?:-r|--requirement)[\s=]*(\S+)")


class Requirement(NamedTuple):
    name: str
    is_optional: bool
    """It belongs to an extra, a group or a platform, so that its absence is no fault."""


def normalized(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def requirements_in(disk: Disk, folder: str) -> Iterator[Requirement]:
    yield from _from_pyproject(disk.toml(folder, "pyproject.toml"))
    pipfile = disk.toml(folder, "Pipfile")
    yield from parsed(list(table(pipfile, "packages")))
    yield from parsed(list(table(pipfile, "dev-packages")), is_optional=True)
    yield from _from_setup_cfg(disk.text(folder, "setup.cfg"))
    yield from _from_setup_py(disk.text(folder, "setup.py"))
    files = [name for name in disk.names(folder) if _REQUIREMENTS_FILE.fullmatch(name)]
    files += (
        os.path.join("requirements", name)
        for name in disk.names(os.path.join(folder, "requirements"))
        if name.endswith((".txt", ".in"))
    )
    for name in files:
        # Beside a `.in` file, the `.txt` is compiled from it, and has the indirect ones too.
        if not (name.endswith(".txt") and name.removesuffix("txt") + "in" in files):
            is_main = os.path.splitext(name)[0] == "requirements"
            lines = _lines(disk, os.path.join(folder, name), set())
            yield from parsed(list(lines), is_optional=not is_main)


def parsed(value: Any, *, is_optional: bool = False) -> Iterator[Requirement]:
    """The requirements in a text, or in any nesting of lists and tables of them."""
    if isinstance(value, str):
        for line in value.splitlines():
            if match := _NAME.match(line):
                yield Requirement(match[1] or match[2], is_optional or ";" in line)
    elif isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            if not isinstance(item, dict):  # Such as `{include-group = "tests"}`.
                yield from parsed(item, is_optional=is_optional)


def _from_pyproject(manifest: dict[str, Any]) -> Iterator[Requirement]:
    project, poetry = table(manifest, "project"), table(manifest, "tool", "poetry")
    yield from parsed(project.get("dependencies"))
    for name, entry in table(poetry, "dependencies").items():
        if name != "python":
            yield Requirement(name, not {"optional", "markers", "python"}.isdisjoint(table(entry)))
    groups = [
        project.get("optional-dependencies"),
        manifest.get("dependency-groups"),
        *(table(manifest, "tool", tool).get("dev-dependencies") for tool in ("uv", "pdm", "rye")),
        list(table(poetry, "dev-dependencies")),
        *(list(table(group, "dependencies")) for group in table(poetry, "group").values()),
    ]
    for group in groups:
        yield from parsed(group, is_optional=True)


def _from_setup_cfg(text: str) -> Iterator[Requirement]:
    parser = configparser.RawConfigParser(strict=False)
    try:
        parser.read_string(text)
    except configparser.Error:
        return
    yield from parsed(parser.get("options", "install_requires", fallback=""))
    if parser.has_section("options.extras_require"):
        yield from parsed(dict(parser["options.extras_require"]), is_optional=True)


def _from_setup_py(text: str) -> Iterator[Requirement]:
    """Only what it spells out in the call, or in a variable that the call names."""
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    assigned = {
        target.id: node.value
        for node in nodes
        if isinstance(node, ast.Assign)
        for target in node.targets
        if isinstance(target, ast.Name)
    }
    for node in nodes:
        if isinstance(node, ast.keyword) and node.arg in ("install_requires", "extras_require"):
            value = assigned.get(node.value.id) if isinstance(node.value, ast.Name) else node.value
            groups = value.values if isinstance(value, ast.Dict) else [value]
            items = [item for each in groups for item in getattr(each, "elts", [each])]
            texts = [item.value for item in items if isinstance(item, ast.Constant)]
            yield from parsed(texts, is_optional=node.arg == "extras_require")


def _lines(disk: Disk, path: str, seen: set[str]) -> Iterator[str]:
    if (real := disk.real(path)) and real not in seen:
        seen.add(real)
        for line in disk.text(real).splitlines():
            if included := _INCLUDE.match(line):
                yield from _lines(disk, os.path.join(os.path.dirname(path), included[1]), seen)
            else:
                yield line
