"""Python's packages: relative imports, `src/` layouts, and the roots that manifests name."""

import posixpath
import sys
import tomllib
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

from outline.resolve.facts import Binding, Scope
from outline.resolve.modules.base import Module, ModuleSystem, Outside, Resolved
from outline.resolve.project import Project
from outline.syntax.names.table import Flag

_SUFFIXES = (".py", ".pyi")
_MANIFESTS = ("pyproject.toml", "setup.cfg", "setup.py")
_USUAL_ROOTS = ("", "src", "lib", "python")
_ROOT_KEYS = (
    "tool.setuptools.packages.find.where", "tool.setuptools.package-dir.",
    "tool.poetry.packages.from", "tool.maturin.python-source", "tool.pdm.build.package-dir",
    "tool.uv.build-backend.module-root", "tool.pytest.ini_options.pythonpath",
    "tool.pytest.pythonpath", "tool.mypy.mypy_path", "tool.pyright.extraPaths",
)  # fmt: skip
_PACKAGE_KEYS = ("tool.hatch.build.targets.wheel.packages", "tool.hatch.build.packages")


class System(ModuleSystem):
    def __init__(self, project: Project) -> None:
        super().__init__(project)
        # Every import of every file asks for these.
        self._modules: dict[tuple[str, bool], Module | None] = {}
        self._imported: dict[tuple[str, str], Resolved] = {}

    def resolve(self, importer: Scope, specifier: str) -> Resolved:
        dotted = "".join(specifier.split())
        names = [name for name in dotted.split(".") if name]
        module: Resolved
        if dots := len(dotted) - len(dotted.lstrip(".")):
            folder = importer.file.path
            for _ in range(dots):
                folder = posixpath.dirname(folder)
            module = self._module_at(folder, is_folder=True)
        else:
            module = self._top_level(importer.file.path, names.pop(0)) if names else None
        for name in names:
            if isinstance(module, Module):
                module = self.child(module, name)
            elif module:
                module = Outside(f"{module.name}.{name}")
        return module

    def root(self, user: Scope, name: str) -> Resolved:
        return self._top_level(user.file.path, name)

    def child(self, module: Module, name: str) -> Resolved:
        if found := self._module_at(posixpath.join(module.place, name)):
            return found
        # The parts of a namespace package may lie under several roots.
        owners = [] if module.files else [r for r in self._all_roots if module.place.startswith(r)]
        tails = [module.place.removeprefix(root).lstrip("/") for root in owners]
        places = (posixpath.join(root, tail, name) for tail in tails for root in self._all_roots)
        return next(filter(None, map(self._module_at, places)), None)

    def provider(self, parameter: Binding) -> Binding | None:
        """pytest's fixture of that name: in the class, the module, or a `conftest.py` above."""
        user = parameter.scope.owner
        if user is None or not (user.name.startswith("test") or user.flags & Flag.PROVIDER):
            return None
        for scope in chain(user.scope.outward(), self._conftests(user.file.path)):
            for binding in scope.named(parameter.name):
                if binding.flags & Flag.PROVIDER and binding is not user:
                    return binding
        return None

    def _conftests(self, path: str) -> Iterator[Scope]:
        while found := self.project.nearest(path, "conftest.py"):
            if file := self.project.facts(found):
                yield file.scope(0)
            path = posixpath.dirname(found)

    def _top_level(self, importer: str, name: str) -> Resolved:
        if (key := (self._import_root(importer), name)) not in self._imported:
            self._imported[key] = self._find_top_level(*key)
        return self._imported[key]

    def _find_top_level(self, import_root: str, name: str) -> Resolved:
        # A file that shadows the standard library is far less likely than a namesake in `tests/`.
        is_standard = name in sys.stdlib_module_names
        roots = [import_root] if is_standard else self._roots_for(import_root)
        modules = [self._module_at(posixpath.join(root, name)) for root in roots]
        if regular := next((module for module in modules if module and module.files), None):
            return regular
        if is_standard:
            return Outside(name)
        if namespace := next(filter(None, modules), None):
            return namespace
        # A script may have put any folder on the path.
        places = self._top_levels.get(name, ())
        return self._module_at(places[0]) if len(places) == 1 else None if places else Outside(name)

    def _module_at(self, place: str, *, is_folder: bool = False) -> Module | None:
        if (place, is_folder) not in self._modules:
            self._modules[place, is_folder] = self._find_module(place, is_folder)
        return self._modules[place, is_folder]

    def _find_module(self, place: str, is_folder: bool) -> Module | None:
        stems = [posixpath.join(place, "__init__"), *([] if is_folder else [place])]
        for path in (stem + suffix for stem in stems for suffix in _SUFFIXES):
            if self.project.exists(path):
                return Module(self, place, (path,))
        holds_code = any(path.endswith(_SUFFIXES) for path in self.project.below(place))
        return Module(self, place) if holds_code else None

    def _import_root(self, path: str) -> str:
        """The folder above a file's outermost package, which pytest and scripts put on the path."""
        folder = posixpath.dirname(path)
        while folder and self._is_package(folder):
            folder = posixpath.dirname(folder)
        return folder

    def _is_package(self, folder: str) -> bool:
        return self.project.exists(f"{folder}/__init__.py" if folder else "__init__.py")

    def _roots_for(self, folder: str) -> Sequence[str]:
        """An importer's own root, those of the projects around it, and then all others."""
        roots = [folder]
        while True:
            if not self._is_package(folder):
                roots += self._project_roots.get(folder, [folder])
            if not folder:
                return list(dict.fromkeys([*roots, *self._all_roots]))
            folder = posixpath.dirname(folder)

    @cached_property
    def _all_roots(self) -> list[str]:
        return [root for roots in self._project_roots.values() for root in roots]

    @cached_property
    def _project_roots(self) -> dict[str, list[str]]:
        """For each folder with a manifest, and for the top, where its packages lie."""
        project = self.project
        folders = {posixpath.dirname(p) for name in _MANIFESTS for p in project.files_named(name)}
        found = {}
        for folder in sorted(folders | {""}):
            named = (*self._declared_roots(folder), *_USUAL_ROOTS)
            roots = (posixpath.normpath(posixpath.join(folder, root)) for root in named)
            places = dict.fromkeys("" if root == "." else root for root in roots)
            found[folder] = [place for place in places if project.is_folder(place)]
        return found

    def _declared_roots(self, folder: str) -> Iterator[str]:
        if self.project.exists(path := posixpath.join(folder, "pyproject.toml")):
            manifest = self.project.manifest(path, tomllib.loads)
            for key in _ROOT_KEYS:
                yield from _texts_at(manifest, key.split("."))
            for key in _PACKAGE_KEYS:
                yield from map(posixpath.dirname, _texts_at(manifest, key.split(".")))
        if self.project.exists(path := posixpath.join(folder, "setup.cfg")):
            options = self.project.manifest(path, _read_options)
            lines = options.get("package_dir", "").split("\n")
            yield from (line.strip()[1:].strip() for line in lines if line.strip().startswith("="))

    @cached_property
    def _top_levels(self) -> dict[str, list[str]]:
        """The modules and packages that lie in no package, by name."""

        def find() -> dict[str, list[str]]:
            places: dict[str, list[str]] = {}
            for path in self.project.paths:
                if path.endswith(".py"):
                    place = path[:-3].removesuffix("/__init__")
                    folder, name = posixpath.split(place)
                    if not self._is_package(folder):
                        places.setdefault(name, []).append(place)
            # A checkout of one package may be that package's own folder.
            if self._is_package(""):
                places.setdefault(posixpath.basename(self.project.root), []).append("")
            return places

        return self.project.derived("python top levels", find)


def _read_options(text: str) -> dict[str, str]:
    import configparser

    parser = configparser.RawConfigParser(strict=False)
    try:
        parser.read_string(text)
    except configparser.Error as error:
        raise ValueError(error) from None
    return dict(parser["options"]) if parser.has_section("options") else {}


def _texts_at(value: Any, keys: Sequence[str]) -> Iterator[str]:
    """The strings under a path of keys, through any lists on the way."""
    if isinstance(value, list):
        for item in value:
            yield from _texts_at(item, keys)
    elif keys and isinstance(value, dict):
        yield from _texts_at(value.get(keys[0]), keys[1:])
    elif not keys and isinstance(value, str):
        yield value
