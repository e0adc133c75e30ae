"""Rust's paths, into the crates that `Cargo.lock` chooses."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import cast

from outline.dependencies.ecosystems.cargo import Cargo
from outline.dependencies.linking.base import LinkedSystem, Reach
from outline.dependencies.linking.project import LinkedProject
from outline.dependencies.package import Package
from outline.resolve.facts import FileFacts, Scope
from outline.resolve.modules import cargo
from outline.resolve.modules.base import Module, Resolved


class System(LinkedSystem, cargo.System):
    import_pattern = r"\buse\s+(?:::)?(\w+)[^;]*{name}"

    def __init__(self, project: LinkedProject, reach: Reach) -> None:
        super().__init__(project, reach)
        self._cargo = cast(Cargo, project.installed.ecosystem("rust"))
        self._workspaces: dict[str, str] = {}
        """For each mounted crate, the folder of the lock file that led to it."""

    def entries(self, written: str) -> Iterator[tuple[Module, Sequence[str]]]:
        first, *rest = written.removesuffix("!").split(".")
        for package in self._cargo.named(first) if rest else ():
            if module := self._library(package, self._cargo.workspace_of("")):
                yield module, rest
                return

    def unimported(self, user: Scope, name: str) -> Resolved:
        own, project = super().unimported(user, name), self.project
        if isinstance(own, Module) or user.file.is_prelude or name[:1].isupper():
            return own
        crate = self._packages.around(user.file.path)
        folder = project.absolute(crate.folder)
        workspace = self._workspaces.get(crate.folder) or self._cargo.workspace_of(folder)
        if isinstance(published := crate.dependencies.get(name), str):
            package = self._cargo.dependency(workspace, folder, published)
            if package is None:
                project.unopened["rust", published] = None
            return (package and self._library(package, workspace)) or own
        # A library may be named unlike its package, as `md5` is in `md-5`.
        for other in crate.dependencies.values() if own is None else ():
            package = (
                self._cargo.dependency(workspace, folder, other) if isinstance(other, str) else None
            )
            if package and self._cargo.library_name(package) == name:
                return self._library(package, workspace)
        return own

    def files_with(self, module: Module, name: str) -> Sequence[str]:
        """An exported macro lies at its crate's root, wherever it is written."""
        project, found = self.project, super().files_with(module, name)
        if not module.files or module.namespace or project.is_own(module.place):
            return found
        if module.place != self._packages.around(module.place).library:
            return found
        sources = [p for p in project.below(posixpath.dirname(module.place)) if p.endswith(".rs")]
        search = re.compile(rf"#\[macro_export\b[^;]*?\bmacro_rules!\s*{re.escape(name)}\b").search
        declaring = (p for p in project.holding([name], sources) if search(project.text(p)))
        return list(dict.fromkeys([*found, *declaring]))

    def can_see(self, user: FileFacts, declarer: FileFacts, name: str) -> bool:
        if self.project.is_own(declarer.path):
            return self.project.is_own(user.path) and super().can_see(user, declarer, name)
        return True

    def _library(self, package: Package, workspace: str) -> Module | None:
        if not package.folder:
            self.project.unopened["rust", package.name] = None
            return None
        place = self.project.mount(package.folder, self._cargo.disk)
        self._workspaces[place] = workspace
        if not (library := self._packages.at(place).library):
            return None
        self.project.mount(
            self.project.absolute(posixpath.dirname(library)), self._cargo.disk, is_searched=True
        )
        return self._file_module(library)
