"""What Cargo's manifests say: the crates of a package, and the names of its dependencies."""

import posixpath
import tomllib
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from outline.resolve.project import Project

MANIFEST = "Cargo.toml"
TARGET_FOLDERS = {"bin": "src/bin", "test": "tests", "example": "examples", "bench": "benches"}
DEPENDENCY_TABLES = (
    "dependencies", "dev-dependencies", "dev_dependencies", "build-dependencies",
    "build_dependencies",
)  # fmt: skip


class CargoPackage:
    """A folder with a manifest. Without one, or with a broken one, Cargo's defaults hold."""

    def __init__(self, packages: "Packages", folder: str) -> None:
        self._packages, self._project, self.folder = packages, packages.project, folder
        path = posixpath.join(folder, MANIFEST)
        is_there = self._project.exists(path)
        self.manifest = self._project.manifest(path, tomllib.loads) if is_there else {}
        self.name = _text(self.manifest, "package", "name")

    @cached_property
    def library(self) -> str | None:
        """The root file of its library crate."""
        path = inside(self.folder, _text(self.manifest, "lib", "path") or "src/lib.rs")
        return path if self._project.exists(path) else None

    @property
    def library_name(self) -> str:
        return (_text(self.manifest, "lib", "name") or self.name).replace("-", "_")

    @cached_property
    def roots(self) -> list[str]:
        """The root files of all its crates, the library's first."""
        written = ["src/main.rs", _text(self.manifest, "package", "build") or "build.rs"]
        for kind in TARGET_FOLDERS:
            targets = self.manifest.get(kind)
            for each in targets if type(targets) is list else ():
                usual = f"{TARGET_FOLDERS[kind]}/{_text(each, 'name')}"
                path = _text(each, "path")
                written += [path] if path else [f"{usual}.rs", f"{usual}/main.rs"]
        paths = [self.library or "", *(inside(self.folder, path) for path in written)]
        for name in TARGET_FOLDERS.values():
            if name == "tests" and _table(self.manifest, "package").get("autotests") is False:
                continue  # Its files are then modules of the tests that the manifest lists.
            folder = inside(self.folder, name)
            for path in self._project.below(folder):
                parts = path.removeprefix(folder + "/").split("/")
                if path.endswith(".rs") and parts[1:] in ([], ["main.rs"]):
                    paths.append(path)
        return [path for path in dict.fromkeys(paths) if self._project.exists(path)]

    @property
    def imports_from_the_root(self) -> bool:
        """In the first edition, which is the default, a `use` path starts at the crate's root."""
        edition = _table(self.manifest, "package").get("edition", "2015")
        return bool(self.name) and edition == "2015"

    @cached_property
    def workspace(self) -> "CargoPackage":
        if written := _text(self.manifest, "package", "workspace"):
            return self._packages.at(inside(self.folder, written))
        package = self
        while "workspace" not in package.manifest and package.folder:
            package = self._packages.around(package.folder)
        return package

    @cached_property
    def dependencies(self) -> dict[str, "CargoPackage | str"]:
        """By the name that code uses: a package of the repository, or a published name."""
        found: dict[str, CargoPackage | str] = {}
        for key, entry in self._entries():
            folder = self.folder
            if isinstance(entry, dict) and entry.get("workspace"):
                folder = self.workspace.folder
                entry = _table(self.workspace.manifest, "workspace", "dependencies").get(key)
            renamed = _text(entry, "package")
            if not _text(entry, "path"):
                folder, entry = self.workspace.folder, self._patch(renamed or key)
            name = key.replace("-", "_")
            path = inside(folder, _text(entry, "path"))
            if _text(entry, "path") and self._project.is_folder(path):
                package = self._packages.at(path)
                found[name if renamed else package.library_name or name] = package
            else:
                found.setdefault(name, renamed or key)
        return found

    def _entries(self) -> Iterator[tuple[str, Any]]:
        for holder in (self.manifest, *_table(self.manifest, "target").values()):
            for name in DEPENDENCY_TABLES:
                yield from _table(holder, name).items()

    def _patch(self, name: str) -> Any:
        sources = _table(self.workspace.manifest, "patch").values()
        return next(filter(None, (_table(source, name) for source in sources)), None)


class Packages:
    def __init__(self, project: Project) -> None:
        self.project = project
        self._by_folder: dict[str, CargoPackage] = {}

    def at(self, folder: str) -> CargoPackage:
        if folder not in self._by_folder:
            self._by_folder[folder] = CargoPackage(self, folder)
        return self._by_folder[folder]

    def around(self, path: str) -> CargoPackage:
        return self.at(posixpath.dirname(self.project.nearest(path, MANIFEST) or ""))

    def has_namesake(self, name: str) -> bool:
        """Whether a package of the repository may be the source of a published one."""
        manifests = self.project.holding([name], self.project.files_named(MANIFEST))
        return any(self.at(posixpath.dirname(path)).name == name for path in manifests)


def inside(folder: str, path: str) -> str:
    joined = posixpath.normpath(posixpath.join(folder, path.replace("\\", "/")))
    return "" if joined == "." else joined


def _table(value: Any, *keys: str) -> dict[str, Any]:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def _text(value: Any, *keys: str) -> str:
    text = _table(value, *keys[:-1]).get(keys[-1])
    return text if isinstance(text, str) else ""
