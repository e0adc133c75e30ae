"""Python's imports, along the path of the project's environment."""

import os
import posixpath
import sys
from collections.abc import Iterator, Sequence
from typing import cast

from outline.dependencies.ecosystems.python import Python, SearchPath
from outline.dependencies.ecosystems.python_distributions import BINARY_SUFFIXES, SOURCE_SUFFIXES
from outline.dependencies.ecosystems.python_environments import Environment
from outline.dependencies.linking.base import LinkedSystem, Reach
from outline.dependencies.linking.project import LinkedProject
from outline.files.confine import holds
from outline.resolve.modules import python
from outline.resolve.modules.base import Module, Outside, Resolved

_STUBS = "-stubs"


class System(LinkedSystem, python.System):
    import_pattern = r"\b(?:from\s+([\w.]+)\s+import\s*(?:\([^)]*|[^\n(]*)|import\s+([^\n]*)){name}"

    def __init__(self, project: LinkedProject, reach: Reach) -> None:
        super().__init__(project, reach)
        self._python = cast(Python, project.installed.ecosystem("python"))
        self._suffixes = SOURCE_SUFFIXES[::-1] if reach.other_form else SOURCE_SUFFIXES

    def is_unmistakable(self, written: str) -> bool:
        """After `from jose import jwt`, `jwt` is not the package that something else installed."""
        return self._python.requires(written.partition(".")[0])

    def entries(self, written: str) -> Iterator[tuple[Module, Sequence[str]]]:
        first, *rest = written.split(".")
        for environment in self._python.environments() if rest and first.isidentifier() else ():
            if isinstance(module := self._installed(environment, first), Module):
                yield module, rest
                return

    def _top_level(self, importer: str, name: str) -> Resolved:
        own = super()._top_level(importer, name) if self.project.is_own(importer) else Outside(name)
        if isinstance(own, Module) and own.files:
            return own
        # A folder with no `__init__.py` yields to a real package, as it does in Python.
        found = self._installed(self._environment_for(importer), name)
        return (
            found
            if isinstance(found, Module) and (found.files or not isinstance(own, Module))
            else own
        )

    def child(self, module: Module, name: str) -> Resolved:
        is_own = self.project.is_own(module.files[0] if module.files else module.place)
        if is_own:
            found = super().child(module, name)
            if found or module.files:
                return found
        elif found := self._module_at(posixpath.join(module.place, name)):
            return found
        environment = self._environment_for(module.place)
        dotted = (
            posixpath.basename(module.place) if is_own else self._dotted(environment, module.place)
        )
        if dotted == "os" and name == "path":
            return self._installed(environment, os.path.__name__)
        return self._installed(environment, f"{dotted}.{name}") if dotted else None

    def _module_at(self, place: str, *, is_folder: bool = False) -> Module | None:
        project = self.project
        if not project.mount_of(place) or project.own.is_folder(place):
            return super()._module_at(place, is_folder=is_folder)
        stems = [posixpath.join(place, "__init__"), *([] if is_folder else [place])]
        for path in (stem + suffix for stem in stems for suffix in self._suffixes):
            if project.exists(path):
                return Module(self, place, (path,))
        is_namespace = not place.endswith("__pycache__") and project.is_folder(place)
        return Module(self, place) if is_namespace else None

    def _installed(self, environment: Environment | None, dotted: str) -> Resolved:
        """An Outside is a module that is there, but has no source."""
        first, *rest = dotted.split(".")
        is_standard = first in sys.stdlib_module_names
        # What `typing_extensions` declares, the prelude describes.
        if (is_standard or first == "typing_extensions") and not self.reach.standard:
            return None
        places = self._places(environment, first, rest, is_standard) if environment else []
        modules = list(filter(None, map(self._module_at, places)))
        if found := next((each for each in modules if each.files), next(iter(modules), None)):
            return found
        is_compiled = any(map(self._is_compiled, places)) or (
            environment is not None and is_standard and not rest
        )
        if is_compiled or not rest:
            self.project.unopened["python", dotted] = None
        return Outside(dotted) if is_compiled else None

    def _places(
        self, environment: Environment, first: str, rest: list[str], is_standard: bool
    ) -> list[str]:
        search = self._python.search_path(environment)
        if is_standard:
            search = SearchPath(tuple(filter(None, [environment.standard])))
        names = [first + _STUBS, first] if self.reach.other_form else [first, first + _STUBS]
        tops = [(os.path.join(folder, name), rest) for name in names for folder in search.folders]
        parts = [first, *rest]
        for length in range(1, len(parts) + 1):
            if mapped := search.mapped.get(".".join(parts[:length])):
                tops.append((mapped.removesuffix(".py"), parts[length:]))
        places = []
        for top, inside in tops:
            for path in (top, *(top + suffix for suffix in SOURCE_SUFFIXES)):
                if os.path.exists(path):
                    self.project.mount(path, self._python.disk)
            places.append(posixpath.join(self.project.mount(top, self._python.disk), *inside))
        return places

    def _is_compiled(self, place: str) -> bool:
        folder, name = os.path.split(self.project.absolute(place))
        return any(
            each.endswith(BINARY_SUFFIXES)
            for each in self._python.disk.children(folder, f"{name}.")
        )

    def _environment_for(self, place: str) -> Environment | None:
        path = self.project.absolute(place)
        if self.project.is_own(place):
            return self._python.environment(os.path.dirname(path))
        holders = (e for e in self._python.environments() if any(holds(s, path) for s in e.sites))
        return next(holders, None) or next(self._python.environments(), None)

    def _dotted(self, environment: Environment | None, place: str) -> str:
        path = self.project.absolute(place)
        folders = self._python.search_path(environment).folders if environment else ()
        standard = environment.standard if environment else ""
        around = [each for each in (*folders, standard) if each and holds(each, path)]
        inside = os.path.relpath(path, max(around, key=len)) if around else ""
        return inside.replace(_STUBS, "").replace(os.sep, ".")
