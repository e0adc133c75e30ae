"""What a package says about itself, in its manifest or in the comment that documents its folder."""

import configparser
import contextlib
import posixpath
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple
from xml.etree import ElementTree

from outline import jsonc

Read = Callable[[str], str]
"""Gives the text of a path, which is empty if it cannot be read."""

_DESCRIPTION_WIDTH = 160
_GO_FILES_READ = 40


class Manifest(NamedTuple):
    name: str
    description: str = ""
    is_published: bool = True
    commands: Mapping[str, str] = MappingProxyType({})
    """The programs that it installs, each with its target as the manifest writes it."""
    needs: Sequence[str] = ()
    """The names of the packages that it is built with."""


def is_manifest(path: str) -> bool:
    return _reader_of(path) is not None


def read_manifest(path: str, read: Read) -> Manifest | None:
    """None if it declares no package, as a workspace's may not. ValueError if it is broken."""
    if not (reader := _reader_of(path)) or not (text := read(path)).strip():
        return None
    try:
        manifest = reader(text, posixpath.basename(path))
    except (ElementTree.ParseError, configparser.Error, RecursionError) as error:
        raise ValueError(error) from None
    if not manifest.name:
        return None
    return manifest._replace(description=first_sentence(manifest.description))


def describe_folder(files: Sequence[str], read: Read) -> str:
    """The description of the folder that directly holds these files, or an empty text."""
    for path in files:
        with contextlib.suppress(ValueError):
            if (manifest := read_manifest(path, read)) and manifest.description:
                return manifest.description
    return folder_comment(files, read)


def folder_comment(files: Sequence[str], read: Read) -> str:
    """The first sentence of the comment that documents a folder as a package or a module."""
    go = [path for path in files if path.endswith(".go") and not path.endswith("_test.go")]
    go.sort(key=lambda path: not path.endswith("doc.go"))
    for path in (*(p for p in files if posixpath.basename(p) in _COMMENTS), *go[:_GO_FILES_READ]):
        if found := _COMMENTS.get(posixpath.basename(path), _GO_COMMENT).search(read(path)[:8000]):
            return first_sentence(_COMMENT_MARKS.sub("", found["text"]))
    return ""


def first_sentence(text: str) -> str:
    paragraph = re.split(r"\n[ \t]*(?:\r?\n|[=~-]{3})", text.strip(), maxsplit=1)[0]
    line = " ".join(paragraph[: 10 * _DESCRIPTION_WIDTH].split())
    line = re.split(r"(?<=[a-z)`\"]{2}\.)(?<!etc\.) ", line, maxsplit=1)[0]
    return line if len(line) <= _DESCRIPTION_WIDTH else line[: _DESCRIPTION_WIDTH - 1] + "…"


_COMMENT_MARKS = re.compile(r"^[ \t]*(?://!?|\*(?!/))[ \t]?", re.MULTILINE)
_GO_COMMENT = re.compile(
    r"^(?://[ ]?|/\*\s*)(?P<text>(?:Package|Command) \w+\s(?s:.*?))(?:\*/|^package )", re.MULTILINE
)
_RUST_COMMENT = re.compile(r"^(?://!|/\*!)(?P<text>(?s:.*?))(?:\*/|\n(?=\s*//[^!])|\n\n|\Z)", re.M)
_COMMENTS = {
    "__init__.py": re.compile(r"\A(?:\s|#.*+)*+r?(\"\"\"|''')(?P<text>(?s:.*?))\1"),
    "package-info.java": re.compile(r"/\*\*(?P<text>(?s:.*?))(?:\*/|<p>|\s@\w)"),
    "lib.rs": _RUST_COMMENT,
    "mod.rs": _RUST_COMMENT,
}


def _table(value: Any, *keys: str) -> dict[str, Any]:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def _text(table: Mapping[str, Any], key: str) -> str:
    return value if isinstance(value := table.get(key), str) else ""


def _texts(table: Mapping[str, Any]) -> dict[str, str]:
    return {key: value for key, value in table.items() if isinstance(value, str)}


def _named(table: Mapping[str, Any]) -> Manifest:
    return Manifest(_text(table, "name"), _text(table, "description"))


def _package_json(text: str, _: str) -> Manifest:
    data = _table(jsonc.loads(text))
    commands = _texts(_table(data, "bin"))
    if only := _text(data, "bin"):
        commands = {_text(data, "name").rpartition("/")[2]: only}
    # A package that is bundled into this one is among the development dependencies.
    needs = [*_table(data, "dependencies"), *_table(data, "devDependencies")]
    is_published = not data.get("private")
    return _named(data)._replace(is_published=is_published, commands=commands, needs=needs)


def _composer(text: str, _: str) -> Manifest:
    data = _table(jsonc.loads(text))
    paths = listed if isinstance(listed := data.get("bin"), list) else [listed]
    commands = {posixpath.basename(path): path for path in paths if isinstance(path, str)}
    return _named(data)._replace(commands=commands)


def _cargo(text: str, _: str) -> Manifest:
    data = tomllib.loads(text)
    package = _table(data, "package")
    targets = map(_table, listed if isinstance(listed := data.get("bin"), list) else ())
    return _named(package)._replace(
        is_published=package.get("publish") not in (False, []),
        commands={_text(each, "name"): _text(each, "path") for each in targets},
        needs=list(_table(data, "dependencies")),
    )


def _pyproject(text: str, _: str) -> Manifest:
    data = tomllib.loads(text)
    project = _table(data, "tool", "poetry") | _table(data, "project")
    commands = _texts(_table(project, "scripts") | _table(project, "gui-scripts"))
    return _named(project)._replace(commands=commands)


def _setup_cfg(text: str, _: str) -> Manifest:
    parser = configparser.RawConfigParser(strict=False)
    parser.read_string(text)
    scripts = parser.get("options.entry_points", "console_scripts", fallback="")
    metadata = dict(parser["metadata"]) if parser.has_section("metadata") else {}
    return _named(metadata)._replace(commands=dict(_CONSOLE_SCRIPT.findall(scripts)))


_CONSOLE_SCRIPT = re.compile(r"([\w.-]++)\s*=\s*([\w.]+:[\w.]+)")


def _literal(text: str, *keys: str) -> str:
    """The first string that a manifest in code gives to a key. Nothing is run."""
    for key in keys:
        found = re.search(rf"""\b{key}[\s=:(]++(["'])(.+?)\1""", text)
        if found and "#{" not in found[2]:
            return found[2]
    return ""


def _setup_py(text: str, _: str) -> Manifest:
    call = text.rpartition("setup(")[2]
    scripts = call.partition("console_scripts")[2].partition("]")[0]
    commands = dict(_CONSOLE_SCRIPT.findall(scripts))
    return Manifest(_literal(call, "name"), _literal(call, "description"), commands=commands)


def _gemspec(text: str, name: str) -> Manifest:
    return Manifest(posixpath.splitext(name)[0], _literal(text, "summary", "description"))


def _swift_package(text: str, _: str) -> Manifest:
    return Manifest(_literal(text.partition("Package(")[2], "name"))


def _mix(text: str, _: str) -> Manifest:
    app = re.search(r"\bapp:\s*:(\w+)", text)
    return Manifest(app[1] if app else "", _literal(text, "description"))


def _gradle(text: str, _: str) -> Manifest:
    own = re.search(r"""^description\s*=?\s*(["'])(.+?)\1""", text, re.MULTILINE)
    return Manifest(FOLDER_NAME, own[2] if own else "")


FOLDER_NAME = "."
"""The name of a package that is called after its folder."""


def _go_mod(text: str, _: str) -> Manifest:
    module = re.search(r'^module[\s(]+"?([^\s"]+)', text, re.MULTILINE)
    return Manifest(module[1] if module else "")


def _pubspec(text: str, _: str) -> Manifest:
    def value(key: str) -> str:
        found = re.search(rf"^{key}:[ \t]*(?:[>|][+-]?)?(.*(?:\n[ \t].*)*)", text, re.MULTILINE)
        return found[1].partition(" #")[0].strip().strip("\"'") if found else ""

    return Manifest(value("name"), value("description"), value("publish_to") != "none")


def _elements(text: str, *paths: str) -> Iterator[str]:
    root = ElementTree.fromstring(text.lstrip())
    for path in paths:
        yield root.findtext("/".join("{*}" + tag for tag in path.split("/")), "").strip()


def _pom(text: str, _: str) -> Manifest:
    keys = ("artifactId", "description", "name", "properties/maven.deploy.skip")
    name, description, title, skips_deploy = _elements(text, *keys)
    description = description or (title if " " in title else "")
    return Manifest(name, "" if "${" in description else description, skips_deploy != "true")


def _csproj(text: str, name: str) -> Manifest:
    description, packs = _elements(text, "PropertyGroup/Description", "PropertyGroup/IsPackable")
    return Manifest(posixpath.splitext(name)[0], description, packs.lower() != "false")


_READERS: dict[str, Callable[[str, str], Manifest]] = {
    "package.json": _package_json, "composer.json": _composer, "Cargo.toml": _cargo,
    "pyproject.toml": _pyproject, "setup.cfg": _setup_cfg, "setup.py": _setup_py,
    "go.mod": _go_mod, "pom.xml": _pom, "build.gradle": _gradle, "build.gradle.kts": _gradle,
    "pubspec.yaml": _pubspec, "Package.swift": _swift_package, "mix.exs": _mix,
    ".gemspec": _gemspec, ".csproj": _csproj,
}  # fmt: skip


def _reader_of(path: str) -> Callable[[str, str], Manifest] | None:
    return _READERS.get(path[path.rfind("/") + 1 :]) or _READERS.get(path[path.rfind(".") :])
