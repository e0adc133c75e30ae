"""Dart's libraries: relative and `package:` imports, `show` and `hide`, and parts."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from outline.resolve.facts import Binding, FileFacts, Scope
from outline.resolve.modules.base import Module, ModuleSystem, Outside, Resolved
from outline.syntax.names.table import WILDCARD, BindingKind

_URI = re.compile(r"""['"]([^'"]*)['"]""")
_COMBINATOR = re.compile(r"\b(show|hide)\s+([\w$]+(?:\s*,\s*[\w$]+)*)")
_PART = re.compile(r"""^part\s+['"]([^'"]+)['"]""", re.MULTILINE)
_PART_OF = re.compile(r"""^part\s+of\s+(?:['"]([^'"]+)['"]|\w)""", re.MULTILINE)
_NAME = re.compile(r"""^name\s*:\s*['"]?(\w+)""", re.MULTILINE)
_OWN = "own library"


class System(ModuleSystem):
    """A module's `place` is the text that follows its URI in the directive."""

    def resolve(self, importer: Scope, specifier: str) -> Resolved:
        uris = _URI.findall(specifier)  # Several where platforms have a library each.
        paths = [path for uri in uris if (path := self._path_of(importer.file.path, uri))]
        if paths:
            files = tuple(file for path in paths for file in self._library(path))
            return Module(self, _URI.sub("", specifier), files)
        scheme, _, rest = uris[0].partition(":") if uris else ("", "", "")
        package = rest.partition("/")[0]
        is_outside = scheme == "dart" or (scheme == "package" and package not in self._packages)
        return Outside(package) if is_outside else None

    def root(self, user: Scope, name: str) -> Resolved:
        return self.module_of(user)

    def surrounding(self, scope: Scope) -> Sequence[Module]:
        return [Module(self, _OWN, self._library(self._main_file(scope.file.path)))]

    def implicit(self, file: FileFacts) -> Sequence[Module]:
        modules = self._imported_for_part(file, WILDCARD)
        return [module for module in modules if isinstance(module, Module)]

    def unimported(self, user: Scope, name: str) -> Resolved:
        return next(self._imported_for_part(user.file, name), None)

    def files_with(self, module: Module, name: str) -> Sequence[str]:
        if name.startswith("_") and module.place != _OWN:
            return ()
        for verb, names in _COMBINATOR.findall(module.place):
            if (name in re.findall(r"[\w$]+", names)) != (verb == "show"):
                return ()
        return module.files

    def can_see(self, user: FileFacts, declarer: FileFacts, name: str) -> bool:
        is_same_library = self._main_file(user.path) == self._main_file(declarer.path)
        return is_same_library or not name.startswith("_")

    def _imported_for_part(self, part: FileFacts, name: str) -> Iterator[Resolved]:
        """A part has the imports of its library."""
        path = self._main_file(part.path)
        main = self.project.facts(path) if path != part.path else None
        imports: Sequence[Binding] = main.scope(0).named(name) if main else ()
        for each in imports:
            if each.kind == BindingKind.IMPORT and each.value >= each.file.count:
                yield self.resolve(each.scope, each.file.word(each.value))

    def _library(self, main: str) -> tuple[str, ...]:
        def read() -> tuple[str, ...]:
            parts = (self._path_of(main, uri) for uri in _PART.findall(self.project.text(main)))
            return (main, *filter(None, parts))

        return self.project.derived(("dart library", main), read)

    def _main_file(self, path: str) -> str:
        def find() -> str:
            if not (directive := _PART_OF.search(self.project.text(path))):
                return path
            if directive[1]:
                return self._path_of(path, directive[1]) or path
            stem = posixpath.basename(path).partition(".")[0]
            holders = self.project.holding_any([stem], "dart")
            return next((each for each in holders if path in self._library(each)[1:]), path)

        return self.project.derived(("dart main file", path), find)

    def _path_of(self, importer: str, uri: str) -> str | None:
        if uri.startswith("package:"):
            package, _, rest = uri.removeprefix("package:").partition("/")
            # Copies of a package may share its name, and then the nearest is meant.
            folders = sorted(
                self._packages.get(package, ()),
                key=lambda folder: -len(posixpath.commonprefix([f"{folder}/", importer])),
            )
            paths = [posixpath.join(folder, "lib", rest) for folder in folders]
        else:
            paths = [posixpath.normpath(posixpath.join(posixpath.dirname(importer), uri))]
        return next(filter(self.project.exists, paths), None)

    @cached_property
    def _packages(self) -> dict[str, list[str]]:
        """The folders of the repository's packages, by name."""
        packages: dict[str, list[str]] = {}
        for path in self.project.files_named("pubspec.yaml"):
            folder = posixpath.dirname(path)
            usual = posixpath.basename(folder or self.project.root)
            name = self.project.manifest(path, _read_name).get("name", usual)
            packages.setdefault(name, []).append(folder)
        return packages


def _read_name(text: str) -> dict[str, Any]:
    if not (match := _NAME.search(text)):
        raise ValueError("it names no package")
    return {"name": match[1]}
