"""Go's imports, into the modules that `go.mod` chooses."""

import os
import posixpath
from collections.abc import Iterator, Sequence
from typing import cast

from outline.dependencies.ecosystems.go import Go
from outline.dependencies.linking.base import LinkedSystem, Reach, splits
from outline.dependencies.linking.project import LinkedProject
from outline.dependencies.package import Package
from outline.resolve.modules import go
from outline.resolve.modules.base import Module


class System(LinkedSystem, go.System):
    import_pattern = r'{name}[ \t]+"([^"]+)"'

    def __init__(self, project: LinkedProject, reach: Reach) -> None:
        super().__init__(project, reach)
        self._go = cast(Go, project.installed.ecosystem("go"))
        self._mains: dict[str, str | None] = {}
        """For each mounted module, the folder of the `go.mod` that led to it."""

    def entries(self, written: str) -> Iterator[tuple[Module, Sequence[str]]]:
        for main in self._go.layout.folders_with(*self._go.manifests):
            for path, rest in splits(written):
                for folder in self._installed_folders(main, self._import_path(path)):
                    if name := self._package_name(folder):
                        yield Module(self, folder, self._built_with("", folder), name), rest
                        return

    def _import_path(self, written: str) -> str:
        """A module may be given by its last name."""
        named = () if "/" in written else self._go.named(written)
        return next((each.name for each in named if not each.is_standard), written)

    def _folders_for(self, folder: str, specifier: str) -> Iterator[str]:
        project = self.project
        if project.is_own(posixpath.join(folder, "_")) or project.own.is_folder(folder):
            yield from filter(project.own.is_folder, super()._folders_for(folder, specifier))
            main = self._go.main_folder(project.absolute(folder))
        else:
            main = self._mains.get(project.mount_of(folder) or "") or self._go.main_folder("")
        yield from self._installed_folders(main, specifier)

    def _installed_folders(self, main: str | None, path: str) -> Iterator[str]:
        modules = list(self._go.providing(main, path)) if main else []
        for module in modules:
            if module.folder:
                yield self._inside(main, module, path[len(module.name) + 1 :])
            else:
                self.project.unopened["go", module.name] = None
        if not modules and self.reach.standard and (standard := self._go.standard(main)):
            is_vendored = "." in path.partition("/")[0]
            yield self._inside(main, standard, posixpath.join("vendor" * is_vendored, path))

    def _inside(self, main: str | None, module: Package, path: str) -> str:
        self._mains[self.project.mount(module.folder, self._go.disk)] = main
        return self.project.place_of(os.path.normpath(os.path.join(module.folder, path)))

    def _built_with(self, user: str, folder: str) -> tuple[str, ...]:
        """Of an installed package, nobody means the tests."""
        paths = super()._built_with(user, folder)
        return tuple(p for p in paths if self.project.is_own(p) or not p.endswith("_test.go"))
