"""Rust's modules: the tree that `mod` declarations make of a crate, and the crates around it."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from outline.resolve.facts import Binding, FileFacts, Scope
from outline.resolve.modules.base import Module, ModuleSystem, Outside, Resolved
from outline.resolve.modules.cargo_packages import CargoPackage, Packages, inside
from outline.resolve.project import Project
from outline.syntax.names.table import NONE, ROLES, BindingKind, ScopeKind

_STANDARD_CRATES = ("std", "core", "alloc", "proc_macro")
_PATH_ATTRIBUTE = re.compile(r'#\[\s*(cfg_attr\b[^\]]*?,\s*)?path\s*=\s*r?"([^"]+)"')
_MACRO = re.compile(r"(#\[macro_export\b[^{};]*?)?\bmacro_rules!\s*(\w+)")
# Places of modules that only hold what a file sees with no import. A path follows each.
_MACROS, _ROOT_IMPORTS = "macros:", "root imports:"


class System(ModuleSystem):
    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._packages = Packages(project)
        self._declarers: dict[str, Binding | None] = {}
        self._crates: dict[str, str | None] = {}
        self._reach: dict[CargoPackage, set[CargoPackage] | None] = {}

    def resolve(self, importer: Scope, specifier: str) -> Resolved:
        """`crate`, a path of `self` and `super`, or the name in a `mod name;`."""
        if specifier in ("crate", "$crate"):
            root = self._crate_of(importer.file.path)
            return self._file_module(root) if root else None
        steps = "".join(specifier.split()).split("::")
        if steps[0] not in ("self", "super"):
            declared = [each for each in importer.named(specifier) if _has_own_file(each)]
            files = [path for each in declared for path in self._files_of(each)]
            return self._file_module(*dict.fromkeys(files)) if files else None
        scope: Scope | None = _module_around(importer)
        for _ in range(steps.count("super")):
            scope = scope and self._parent(scope)
        return self.module_of(scope) if scope else None

    def root(self, user: Scope, name: str) -> Resolved:
        path = user.file.path
        if name == "self":
            return self.resolve(user, "crate")
        if (crate := self.unimported(user, name)) or not (root := self._crate_of(path)):
            return crate
        file = self.project.facts(root)
        is_from_root = file and self._packages.around(path).imports_from_the_root
        return self.resolve(file.scope(0), name) if file and is_from_root else None

    def unimported(self, user: Scope, name: str) -> Resolved:
        package = self._packages.around(user.file.path)
        crate = package if name == package.library_name else package.dependencies.get(name)
        if isinstance(crate, CargoPackage):
            return self._file_module(crate.library) if crate.library else None
        if crate and self._packages.has_namesake(crate):
            return None
        return Outside(name) if crate or name in _STANDARD_CRATES else None

    def module_of(self, scope: Scope) -> Module:
        return self._file_module(scope.file.path)._replace(namespace=scope.namespace)

    def for_wildcard(self, module: Module, importer: Scope) -> Module:
        """Private names pass only to the modules inside the one that declares them."""
        scope: Scope | None = _module_around(importer)
        seen = set()
        while scope and scope not in seen:
            if scope.file.path in module.files and scope.namespace == module.namespace:
                return module
            seen.add(scope)
            scope = self._parent(scope)
        return module._replace(shows_internal=False)

    def implicit(self, file: FileFacts) -> Sequence[Module]:
        is_old = self._packages.around(file.path).imports_from_the_root
        places = (_MACROS, _ROOT_IMPORTS) if is_old else (_MACROS,)
        return [Module(self, place + file.path, shows_internal=True) for place in places]

    def files_with(self, module: Module, name: str) -> Sequence[str]:
        if module.place.startswith(_MACROS):
            return self._macro_files(module.place.removeprefix(_MACROS), name)
        if module.place.startswith(_ROOT_IMPORTS):
            return self._imported_root(module.place.removeprefix(_ROOT_IMPORTS), name)
        # An exported macro lies at its crate's root, wherever it is written.
        if module.namespace or not self._is_root(module.place):
            return module.files
        exported = (path for path, is_exported in self._macros().get(name, ()) if is_exported)
        ours = [path for path in exported if self._crate_of(path) == module.place]
        return list(dict.fromkeys([*module.files, *ours]))

    def can_see(self, user: FileFacts, declarer: FileFacts, name: str) -> bool:
        ours, theirs = map(self._packages.around, (user.path, declarer.path))
        reach = self._reached_from(ours)
        if reach is not None and theirs.name and theirs not in reach:
            return False
        # No library sees what a binary or a test declares.
        is_library = ours.library is not None and self._crate_of(user.path) == ours.library
        return not is_library or self._crate_of(declarer.path) in (None, theirs.library)

    def ancestry(self, path: str) -> tuple[str | None, list[Binding]]:
        """The root of a file's crate, and the modules that the file lies in, innermost first."""
        root, modules = self._crate_of(path), list[Binding]()
        while root and (declarer := self._declarer(path)) and declarer not in modules:
            inline = (each.owner for each in declarer.scope.outward() if each.parent)
            modules += [declarer, *filter(None, inline)]
            path = declarer.file.path
        return root, modules

    def _file_module(self, *paths: str) -> Module:
        return Module(self, paths[0], paths, "", shows_internal=True)

    def _is_root(self, path: str) -> bool:
        package = self._packages.around(path)
        if path in package.roots:
            return True
        # A package may keep its sources in the folder of another, or have no manifest.
        return posixpath.basename(path) in ("lib.rs", "main.rs") and not self._declarer(path)

    def _crate_of(self, path: str) -> str | None:
        if path not in self._crates:
            chain = [path]
            while (declarer := self._declarer(chain[-1])) and declarer.file.path not in chain:
                chain.append(declarer.file.path)
            self._crates[path] = chain[-1] if self._is_root(chain[-1]) else None
        return self._crates[path]

    def _parent(self, module: Scope) -> Scope | None:
        if module.parent:
            return _module_around(module.parent)
        declarer = self._declarer(module.file.path)
        return _module_around(declarer.scope) if declarer else None

    def _declarer(self, path: str) -> Binding | None:
        """The `mod name;` that a file is the body of."""
        if path not in self._declarers:
            self._declarers[path] = None  # Two files may declare each other.
            package = self._packages.around(path)
            if path != package.library:
                files = filter(None, map(self.project.facts, self._possible_parents(path, package)))
                self._declarers[path] = next(
                    (
                        each
                        for file in files
                        for each in file.bindings_with("kind", BindingKind.MODULE)
                        if _has_own_file(each) and path in self._files_of(each)
                    ),
                    None,
                )
        return self._declarers[path]

    def _possible_parents(self, path: str, package: CargoPackage) -> Iterator[str]:
        """The nearest first. An inline module adds a folder, and `#[path]` may lead anywhere."""
        folder = posixpath.dirname(path)
        name = posixpath.basename(folder if path.endswith("/mod.rs") else path).removesuffix(".rs")
        while True:
            usual = [f"{folder}.rs", *(inside(folder, f"{n}.rs") for n in ("mod", "lib", "main"))]
            roots = [root for root in package.roots if posixpath.dirname(root) == folder]
            near = [each for each in dict.fromkeys(usual + roots) if each != path]
            yield from self.project.holding([name], list(filter(self.project.exists, near)))
            if len(folder) <= len(package.folder):
                break
            folder = posixpath.dirname(folder)
        if path not in package.roots:
            sources = [each for each in self.project.below(package.folder) if each.endswith(".rs")]
            named = posixpath.basename(path)
            yield from (each for each in self.project.holding([named], sources) if each != path)

    def _files_of(self, declared: Binding) -> list[str]:
        """Several where `cfg_attr` chooses the path."""
        beside, folder = self._folders(declared.scope)
        written = self._path_attributes(declared)
        paths = [inside(beside, path) for _, path in written]
        if all(condition for condition, _ in written):
            name = declared.name.removeprefix("r#")
            paths += (inside(folder, f"{name}.rs"), inside(folder, f"{name}/mod.rs"))
        return list(filter(self.project.exists, paths))

    def _folders(self, scope: Scope) -> tuple[str, str]:
        """Where a `#[path]` in this scope starts, and where its other modules lie."""
        path = scope.file.path
        beside = posixpath.dirname(path)
        folder = beside if self._owns_its_folder(path) else path.removesuffix(".rs")
        for inline in reversed(list(scope.outward())):
            if inline.kind == ScopeKind.MODULE and inline.owner:
                written = self._path_attributes(inline.owner)
                folder = inside(beside, written[0][1]) if written else inside(folder, inline.name)
                beside = folder
        return beside, folder

    def _owns_its_folder(self, path: str) -> bool:
        if path.endswith("/mod.rs") or self._is_root(path):
            return True
        declarer = self._declarer(path)
        if declarer is None:
            return not self.project.is_folder(path.removesuffix(".rs"))
        return bool(self._path_attributes(declarer))

    def _path_attributes(self, declared: Binding) -> list[tuple[str, str]]:
        """Each with its condition, if it has one."""
        if declared.symbol == NONE:
            return []
        path, start = declared.file.path, declared.file.span_of(declared.symbol)[0]
        data = self.project.derived(("bytes", path), lambda: self.project.text(path).encode())
        lines = data[start : declared.start].decode(errors="replace").split("\n")
        code = " ".join(line for line in lines if not line.lstrip().startswith("//"))
        return _PATH_ATTRIBUTE.findall(code)

    def _macros(self) -> dict[str, list[tuple[str, bool]]]:
        """The files that declare a macro of each name, and whether they export it."""

        def find() -> dict[str, list[tuple[str, bool]]]:
            macros: dict[str, list[tuple[str, bool]]] = {}
            for path in self.project.holding_any(["macro_rules"], "rust"):
                for export, name in _MACRO.findall(self.project.text(path)):
                    macros.setdefault(name, []).append((path, bool(export)))
            return macros

        return self.project.derived("rust macros", find)

    def _macro_files(self, user: str, name: str) -> list[str]:
        """`#[macro_use]` spreads macros with no import, so take the only one within reach."""
        if not (declared := self._macros().get(name)):
            return []
        crate = self._crate_of(user)
        paths = {path for path, _ in declared if crate and self._crate_of(path) == crate}
        if not paths and crate and re.search(r"macro_use\]\s*extern", self.project.text(crate)):
            package = self._packages.around(user)
            near = (package, *package.dependencies.values())
            exported = (path for path, is_exported in declared if is_exported)
            paths = {path for path in exported if self._packages.around(path) in near}
        return list(paths) if len(paths) == 1 else []

    def _imported_root(self, user: str, name: str) -> list[str]:
        file, root = self.project.facts(user), self._crate_of(user)
        if not file or not root:
            return []
        roles = (ROLES[file.table.role[each]] for each in file.occurrences(name))
        return [root] if "import" in roles else []

    def _reached_from(self, package: CargoPackage) -> set[CargoPackage] | None:
        """A package and its dependencies at any depth. None if the manifests do not tell."""
        if package not in self._reach:
            reached: list[CargoPackage] = [package]
            is_known = True
            for each in reached:
                is_known = is_known and bool(each.name)
                for dependency in each.dependencies.values():
                    if isinstance(dependency, str):
                        is_known = is_known and not self._packages.has_namesake(dependency)
                    elif dependency not in reached:
                        reached.append(dependency)
            self._reach[package] = set(reached) if is_known else None
        return self._reach[package]


def _module_around(scope: Scope) -> Scope:
    return next(each for each in scope.outward() if each.kind <= ScopeKind.MODULE)


def _has_own_file(binding: Binding) -> bool:
    return binding.kind == BindingKind.MODULE and not binding.body
