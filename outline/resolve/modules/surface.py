"""Each ecosystem's conventions for where a package is entered, and for who may use what."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from outline.resolve.facts import Binding
from outline.resolve.modules import node
from outline.resolve.modules.cargo_packages import Packages, inside
from outline.resolve.modules.packages import Manifest
from outline.resolve.project import Project
from outline.syntax.names.table import Flag


class Visibility(Enum):
    PUBLIC = 0
    PACKAGE = 1
    """The rest of its package or program may use it, but no user of that."""
    PRIVATE = 2


_PRIVATE = re.compile(r"(?:^|\s)(?:private|fileprivate|defp|local)\s")
_RESTRICTED = re.compile(r"(?:^|\s)(?:(?:protected|internal)\s|pub\s*\()")
_PUBLIC = re.compile(r"(?:^|\s)(?:public|open|pub)\s")
_INTERNAL_FOLDER = re.compile(r"(?:^|/)(?:_?internals?|impl|detail|_[a-z]\w*)/")
_UNMARKED = {
    "java": Visibility.PACKAGE, "csharp": Visibility.PACKAGE, "swift": Visibility.PACKAGE,
    "rust": Visibility.PRIVATE, "zig": Visibility.PRIVATE,
}  # fmt: skip
_BUILD_SCRIPT = re.compile(
    r"""(?:^|/)(?: (?:setup|noxfile|fabfile|versioneer|hatch_build|conanfile)\.py | build\.zig
      | (?<!src/)build\.rs | magefile\.go | mix\.exs | Package\.swift
      | (?:gulpfile|Gruntfile)\.\w+ | [\w.-]+\.conf(?:ig)?(?:\.\w+)?\.[cm]?[jt]s | \.[^/]+
      | [^/]+\.(?:gradle|gradle\.kts|sbt|gemspec|podspec|rake|bzl) | Rakefile | Gemfile
      | gradlew | mvnw | configure | autogen\.sh )$""",
    re.VERBOSE,
)
_BUILD_LANGUAGES = ("makefile", "cmake", "dockerfile")
_STARTS_AT_MAIN = ("c", "cpp", "objc", "csharp", "dart", "go", "java", "kotlin", "scala", "rust")
MAIN_NAMES = ("main", "Main")


def visibility(binding: Binding) -> Visibility:
    """Of a declaration by itself. A member of an interface is as visible as that is."""
    file, name = binding.file, binding.name
    language = file.language.name
    modifiers = file.symbols.signature[binding.symbol].partition(f" {name}")[0] + " "
    is_special = name.startswith("__") and name.endswith("__")
    is_top_level = binding.scope_index == 0 and file.symbols.qualified[binding.symbol] == name
    if (name.startswith(("_", "#")) and not is_special) or _PRIVATE.search(modifiers):
        return Visibility.PRIVATE
    if language == "go" and not name[:1].isupper():
        return Visibility.PRIVATE if binding.is_member else Visibility.PACKAGE
    if file.rules.explicit_exports and is_top_level and not _is_exported(binding):
        return Visibility.PRIVATE
    if file.language.family == "c" and is_top_level and not file.path.endswith((".h", ".hpp")):
        return Visibility.PRIVATE if "static " in modifiers else Visibility.PACKAGE
    if _RESTRICTED.search(modifiers):
        return Visibility.PACKAGE
    symbols = file.symbols
    parent = symbols.parent[binding.symbol]
    is_promised = parent is not None and symbols.kind[parent] == "interface"
    if language in _UNMARKED and not (
        _PUBLIC.search(modifiers) or is_promised or binding.flags & Flag.MACRO
    ):
        return _UNMARKED[language]
    return Visibility.PACKAGE if _INTERNAL_FOLDER.search(file.path) else Visibility.PUBLIC


def _is_exported(binding: Binding) -> bool:
    """By its own mark, or by a later statement such as `export {a}` or `module.exports = a`."""
    file = binding.file
    values = (each.value for each in file.imports if each.flags & Flag.EXPORTED)
    return bool(binding.flags & Flag.EXPORTED) or any(
        0 <= value < file.count and file.word(value) == binding.name for value in values
    )


def is_build_script(path: str, language: str | None) -> bool:
    return language in _BUILD_LANGUAGES or bool(_BUILD_SCRIPT.search(path))


def starts_at_main(language: str | None) -> bool:
    """Whether a function of that name is where its programs start, and not just a habit."""
    return language in _STARTS_AT_MAIN


def is_run_as_module(path: str) -> bool:
    return path.endswith("/__main__.py")


def is_folder_module(path: str) -> bool:
    """Whether a file offers the names of its folder to users who import that folder."""
    return path.endswith("/__init__.py")


def is_folder_package(path: str) -> bool:
    """Whether the folder of this file is a package of its own, though it has no manifest."""
    return path.endswith(".go")


class Command(NamedTuple):
    name: str
    path: str
    function: str = ""


def libraries_of(project: Project, manifest_path: str) -> Sequence[str]:
    """The files that a user of a package imports, the main one first."""
    folder, name = posixpath.split(manifest_path)
    if name == "package.json":
        return node.System(project).entries_of(folder)
    if name == "Cargo.toml":
        return [library] if (library := Packages(project).at(folder).library) else []
    if name in ("pyproject.toml", "setup.cfg", "setup.py"):
        pattern = re.compile(r"(?:src/|lib/|python/)?\w+/__init__\.py")
    elif name.endswith(".gemspec") or name == "pubspec.yaml":
        pattern = re.compile(r"lib/[^/]+\.(?:rb|dart)")
    else:
        return []
    start = len(folder) + 1 if folder else 0
    return [path for path in project.below(folder) if pattern.fullmatch(path, start)]


def builds_a_program(project: Project, manifest_path: str) -> bool:
    """By convention, where the manifest names no command."""
    folder, name = posixpath.split(manifest_path)
    main = {"Cargo.toml": "src/main.rs", "go.mod": "main.go"}.get(name)
    return main is not None and project.exists(posixpath.join(folder, main))


def commands_of(project: Project, manifest_path: str, manifest: Manifest) -> Iterator[Command]:
    folder, kind = posixpath.split(manifest_path)
    for name, target in manifest.commands.items():
        module, is_python, function = target.partition(":")
        if is_python:
            stem = module.strip().replace(".", "/")
            roots = (inside(folder, root + stem) for root in ("", "src/", "lib/", "python/"))
            paths = [root + ending for root in roots for ending in ("/__init__.py", ".py")]
        elif kind == "package.json":
            paths = [*node.System(project).sources_of(folder, target), inside(folder, target)]
        else:
            paths = [inside(folder, target)]
        if path := next(filter(project.exists, paths), None):
            yield Command(name, path, function.partition("[")[0].strip())
