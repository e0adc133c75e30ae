"""JavaScript's and TypeScript's imports, into `node_modules`."""

import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import Any, cast

from outline.dependencies.disk import table
from outline.dependencies.ecosystems.node import Node, types_name
from outline.dependencies.linking.base import LinkedSystem, Reach, splits
from outline.dependencies.linking.node_entries import Entries, is_declaration_file, without_suffix
from outline.dependencies.linking.project import LinkedProject
from outline.resolve.facts import FileFacts, Scope
from outline.resolve.modules import node
from outline.resolve.modules.base import Module, Outside, Resolved
from outline.resolve.modules.node_manifests import joined, split_specifier

_BUILT_IN = "node:"


class System(LinkedSystem, node.System):
    import_pattern = r"""{name}[^;'"]{{0,2000}}?\b(from|require\s*\()\s*['"]([^'"]+)"""

    def __init__(self, project: LinkedProject, reach: Reach) -> None:
        super().__init__(project, reach)
        self._node = cast(Node, project.installed.ecosystem("node"))

    def entries(self, written: str) -> Iterator[tuple[Module, Sequence[str]]]:
        layout = self._node.layout
        for specifier, rest in splits(written):
            for folder in (layout.base, *layout.folders_with(*self._node.manifests)):
                if module := self._in_package(folder, specifier, required=False):
                    yield module, rest
                    return

    def resolve(self, importer: Scope, specifier: str) -> Resolved:
        path, project = importer.file.path, self.project
        if importer.file.is_prelude or project.is_own(path):
            own = super().resolve(importer, specifier)
            if isinstance(own, Module) or importer.file.is_prelude:
                return own
        else:
            own = Outside(specifier)
        required = self._is_required(path, specifier)
        if specifier.startswith((".", "#")):
            return self._beside(path, specifier, required) or own
        if ambient := self._ambient(path, specifier):
            return ambient
        folder = os.path.dirname(project.absolute(path))
        return self._in_package(folder, specifier.partition("?")[0], required=required) or own

    def import_words(self, file: FileFacts) -> Sequence[str]:
        if self.project.is_own(file.path):
            return super().import_words(file)
        package = self._node.holding(self.project.absolute(file.path))
        name = package.name.rpartition("/")[2].rpartition("__")[2] if package else ""
        return [name or without_suffix(posixpath.basename(file.path))]

    def _is_required(self, path: str, specifier: str) -> bool:
        if path.endswith((".cjs", ".cts")):
            return True
        call = rf"""\brequire\s*\(\s*['"`]{re.escape(specifier)}['"`]"""
        return bool(re.search(call, self.project.text(path)))

    def _beside(self, importer: str, specifier: str, required: bool) -> Module | None:
        """What a file imports from its own package is of its own form, if there is one."""
        is_typed = is_declaration_file(importer) or importer.endswith((".ts", ".tsx", ".mts"))
        manifest = self.project.nearest(importer, "package.json")
        place = joined(posixpath.dirname(importer), specifier)
        for typed in (is_typed, not is_typed) if not self.project.is_own(importer) else ():
            entries = self._entries(typed=typed, required=required)
            if specifier.startswith("."):
                found = entries.at(place)
            else:
                folder = posixpath.dirname(manifest or "")
                found = entries.through(folder, table(self._manifest(folder), "imports"), specifier)
            if found:
                return Module(self, found, (found,))
        return None

    def _in_package(self, folder: str, specifier: str, *, required: bool) -> Module | None:
        name, subpath = split_specifier(specifier)
        if name.startswith(_BUILT_IN) or name in node.NODE_MODULES:
            return self._built_in(folder, specifier) if self.reach.standard else None
        with_types = [(name, True), (types_name(name), True)]
        tries = [(name, False)] if self.reach.other_form else [*with_types, (name, False)]
        for package_name, typed in tries:
            entries = self._entries(typed=typed, required=required)
            if place := self._mounted(folder, package_name):
                if found := entries.exported(place, subpath):
                    return self._ambient(found, specifier) or Module(self, found, (found,))
                main = entries.exported(place, ".") if typed else None
                if main and (ambient := self._ambient(main, specifier)):
                    return ambient
        self.project.unopened["node", name] = None
        return None

    def _built_in(self, folder: str, specifier: str) -> Module | None:
        bare = specifier.removeprefix(_BUILT_IN)
        if not (place := self._mounted(folder, types_name("node"))):
            self.project.unopened["node", _BUILT_IN + bare] = None
            return None
        path = joined(place, f"{bare}.d.ts")
        return self._ambient(path, specifier) or self._ambient(path, _BUILT_IN + bare)

    def _ambient(self, path: str, specifier: str) -> Module | None:
        """The `declare module "name"` of an installed file that is no module itself."""
        text = "" if self.project.is_own(path) else self.project.text(path)
        heading = rf"""(?m)^declare\s+module\s+['"]{re.escape(specifier)}['"]"""
        if "declare module" not in text or not re.search(heading, text):
            return None
        if re.search(r"(?m)^(?:export|import)\s", text):  # It only adds to that module.
            return None
        file = self.project.facts(path)
        names = (n for n in file.namespaces if n.strip("'\"") == specifier) if file else iter(())
        return next((Module(self, path, (path,), name) for name in names), None)

    def _mounted(self, folder: str, name: str) -> str | None:
        package = self._node.find(folder, name)
        if package and package.folder and package.folder != self.project.root:
            return self.project.mount(package.folder, self._node.disk)
        return None

    def _entries(self, *, typed: bool, required: bool) -> Entries:
        return Entries(self.project.exists, self._manifest, typed=typed, required=required)

    def _manifest(self, folder: str) -> dict[str, Any]:
        is_there = self.project.exists(joined(folder, "package.json"))
        return self._node.manifest(self.project.absolute(folder)) if is_there else {}
