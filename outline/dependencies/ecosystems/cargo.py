"""Rust's crates: Cargo's registry and Git checkouts, vendored crates, and those given by path."""

import os
from collections.abc import Iterator
from typing import Any, NamedTuple

from outline.dependencies.disk import Disk, setting, string, table, upward
from outline.dependencies.ecosystems.base import Ecosystem, Layout, deepest_holding
from outline.dependencies.package import NOT_INSTALLED, Package
from outline.files.confine import holds
from outline.resolve.modules.cargo_packages import DEPENDENCY_TABLES, MANIFEST

_LOCK = "Cargo.lock"
_CRATES_IO = ("crates.io", "github.com-1ecc6299db9ec823")
"""What the names of the default registry's folders hold, since and before Cargo 1.70."""
_CHECKOUT_DEPTH = 3
_NO_LOCK = "is declared, but no Cargo.lock gives its version; `cargo fetch` writes one"


class _Locked(NamedTuple):
    name: str
    version: str
    source: str
    dependencies: tuple[str, ...]
    """Each is a name, with a version and a source where the name alone would be ambiguous."""


class Cargo(Ecosystem):
    name = "rust"
    manifests = (MANIFEST,)

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._home = setting("CARGO_HOME", "~/.cargo") or os.path.expanduser("~/.cargo")
        self._registries = os.path.join(self._home, "registry", "src")
        self._checkouts = os.path.join(self._home, "git", "checkouts")
        self._locks: dict[str, list[_Locked]] = {}
        self._found: dict[tuple[str, _Locked], Package] = {}
        self._paths: dict[str, dict[str, str]] = {}
        self._user_sources = list(_directory_sources(Disk(None, {}), self._home))
        self.disk.admit([self._registries, self._checkouts, *self._user_sources])
        for folder in layout.around(layout.root)[1:]:  # The workspace that the root is a part of.
            self.disk.admit(
                p for n in (_LOCK, MANIFEST) if not os.path.islink(p := f"{folder}/{n}")
            )

    def workspace_of(self, folder: str) -> str:
        """The folder with the lock file for code in a folder of the project."""
        around = self.layout.around(folder)
        locked = (each for each in around if os.path.isfile(os.path.join(each, _LOCK)))
        nearest = (each for each in around if os.path.isfile(os.path.join(each, MANIFEST)))
        return next(locked, None) or next(nearest, None) or self.layout.root

    def dependency(self, workspace: str, folder: str, name: str) -> Package | None:
        """What the crate in `folder` gets for the published or local crate `name`."""
        own = table(self.disk.toml(folder, MANIFEST), "package")
        lock = self._lock(workspace)
        users = [each for each in lock if each.name == own.get("name")]
        users = [each for each in users if each.version == own.get("version")] or users
        for written in users[0].dependencies if users else (name,):
            wanted, *version = written.split()
            for entry in lock if wanted == name else ():
                if entry.name == name and version[:1] in ([], [entry.version]):
                    return self._located(workspace, entry)
        path = self._path_dependencies(workspace).get(name)
        return self._by_path(path, name) if path else None

    def library_name(self, package: Package) -> str:
        manifest = self.disk.toml(package.folder, MANIFEST) if package.folder else {}
        return (string(manifest, "lib", "name") or package.name).replace("-", "_")

    def packages(self) -> Iterator[Package]:
        members: dict[str, list[str]] = {}
        for folder in self.layout.folders_with(*self.manifests):
            members.setdefault(self.workspace_of(folder), []).append(folder)
        for workspace, folders in members.items():
            own = {string(self.disk.toml(each, MANIFEST), "package", "name") for each in folders}
            for folder in folders:
                for name, _ in self._declared(workspace, folder):
                    problem = NOT_INSTALLED if self._lock(workspace) else _NO_LOCK
                    missing = Package(name, "", self.name, problem=problem)
                    package = self.dependency(workspace, folder, name) or missing
                    yield package._replace(is_direct=True)
            for entry in self._lock(workspace):
                if entry.source or (
                    entry.name not in own and entry.name in self._path_dependencies(workspace)
                ):
                    yield self._located(workspace, entry)

    def named(self, name: str) -> Iterator[Package]:
        """By its published name, its library's, or the one that the project gives it."""
        name, packages = name.replace("-", "_"), list(self.packages())
        yield from (each for each in packages if each.name.replace("-", "_") == name)
        for folder in self.layout.folders_with(*self.manifests):
            workspace = self.workspace_of(folder)
            for published, key in self._declared(workspace, folder):
                package = self.dependency(workspace, folder, published)
                if package and name in (key.replace("-", "_"), self.library_name(package)):
                    yield package

    def holding(self, path: str) -> Package | None:
        return deepest_holding(self.packages(), path)

    def _declared(self, workspace: str, folder: str) -> Iterator[tuple[str, str]]:
        """Each dependency's published name, and its key in the manifest."""
        shared = table(self.disk.toml(workspace, MANIFEST), "workspace", "dependencies")
        for key, entry in _entries(self.disk.toml(folder, MANIFEST)):
            entry = shared.get(key) if table(entry).get("workspace") else entry
            yield string(entry, "package") or key, key

    def _lock(self, workspace: str) -> list[_Locked]:
        if workspace not in self._locks:
            entries = self.disk.toml(workspace, _LOCK).get("package")
            self._locks[workspace] = [
                _Locked(
                    string(entry, "name"),
                    string(entry, "version"),
                    string(entry, "source"),
                    tuple(n for n in _list(entry.get("dependencies")) if isinstance(n, str) and n),
                )
                for entry in map(table, _list(entries))
            ]
        return self._locks[workspace]

    def _located(self, workspace: str, entry: _Locked) -> Package:
        if (workspace, entry) not in self._found:
            name, version = entry.name, entry.version
            package = Package(name, version, self.name, problem=NOT_INSTALLED)
            if not entry.source:
                path = self._path_dependencies(workspace).get(name)
                package = self._by_path(path, name)._replace(version=version) if path else package
            elif path := next(self._places(workspace, entry), None):
                package = self.at(path, name, version, missing=NOT_INSTALLED)
            self._found[workspace, entry] = package
        return self._found[workspace, entry]

    def _places(self, workspace: str, entry: _Locked) -> Iterator[str]:
        versioned = f"{entry.name}-{entry.version}"
        for vendor in self._vendor_folders(workspace):
            yield from self._vendored(vendor, entry)
        if entry.source.startswith("git+"):
            commit = entry.source.rpartition("#")[2]
            for repository in self.disk.children(self._checkouts):
                for checkout in self.disk.children(repository, commit[:7]):
                    yield from self._crates_in(checkout, entry.name)
            return
        registries = self.disk.children(self._registries)
        # Two registries may have crates of one name and version.
        is_default = _CRATES_IO[0] in entry.source
        registries.sort(key=lambda each: any(mark in each for mark in _CRATES_IO) != is_default)
        yield from filter(os.path.isdir, (os.path.join(each, versioned) for each in registries))
        # `cargo vendor` prints the settings that put its folder to use, but does not save them.
        yield from self._vendored(os.path.join(workspace, "vendor"), entry)

    def _vendored(self, vendor: str, entry: _Locked) -> Iterator[str]:
        for name in (f"{entry.name}-{entry.version}", entry.name):
            path = os.path.join(vendor, name)
            version = string(self.disk.toml(path, MANIFEST), "package", "version")
            if version == entry.version or (os.path.isdir(path) and not self.disk.real(path)):
                yield path

    def _vendor_folders(self, workspace: str) -> list[str]:
        configs = (os.path.join(folder, ".cargo") for folder in upward(workspace))
        own = [path for config in configs for path in _directory_sources(self.disk, config)]
        return [*own, *self._user_sources]

    def _crates_in(self, checkout: str, name: str) -> Iterator[str]:
        level = [checkout]
        for _ in range(_CHECKOUT_DEPTH + 1):
            for folder in level:
                if string(self.disk.toml(folder, MANIFEST), "package", "name") == name:
                    yield folder
            inside = (path for folder in level for path in self.disk.children(folder))
            level = [p for p in inside if os.path.isdir(p) and not p.endswith(".git")]

    def _path_dependencies(self, workspace: str) -> dict[str, str]:
        """The folders that manifests give for crates, by name, followed to any depth."""
        if workspace not in self._paths:
            paths = self._paths[workspace] = {}
            own = (each for each in self.layout.folders_with(MANIFEST) if holds(workspace, each))
            folders = list(dict.fromkeys([workspace, *own]))
            for folder in folders:
                manifest = self.disk.toml(folder, MANIFEST)
                tables = [table(manifest, "workspace", "dependencies")]
                tables += map(table, table(manifest, "patch").values())
                entries = [*_entries(manifest), *(item for each in tables for item in each.items())]
                for key, entry in entries:
                    if written := string(entry, "path"):
                        path = os.path.normpath(os.path.join(folder, written))
                        paths.setdefault(string(entry, "package") or key, path)
                        real = self.disk.folder(path)
                        folders += [real] if real and real not in folders else []
        return self._paths[workspace]

    def _by_path(self, path: str, name: str) -> Package:
        version = string(self.disk.toml(path, MANIFEST), "package", "version")
        package = self.at(path, name, version, missing=f"should be in {path}, which is not there")
        return package._replace(is_checkout=True)


def _directory_sources(disk: Disk, config_folder: str) -> Iterator[str]:
    """The folders of vendored crates that a `.cargo` folder puts in place of a registry."""
    for name in ("config.toml", "config"):
        for source in table(disk.toml(config_folder, name), "source").values():
            if directory := string(source, "directory"):
                yield os.path.normpath(os.path.join(os.path.dirname(config_folder), directory))


def _entries(manifest: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for holder in (manifest, *table(manifest, "target").values()):
        for name in DEPENDENCY_TABLES:
            yield from table(holder, name).items()


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []
