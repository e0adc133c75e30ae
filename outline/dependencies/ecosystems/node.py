"""`node_modules`, as npm, pnpm, Yarn and Bun fill it."""

import os
import re
from collections.abc import Iterator
from typing import Any

from outline.dependencies.disk import setting, string, table, upward, user_folders
from outline.dependencies.ecosystems.base import Ecosystem, Layout
from outline.dependencies.package import NOT_INSTALLED, Package

FOLDER = "node_modules"
_REQUIRED = ("dependencies", "devDependencies")
_OPTIONAL = ("peerDependencies", "optionalDependencies")
_STORES = (".pnpm", ".bun", ".deno", ".store")
"""Each has a `node_modules` for every package, with links to that package's own dependencies."""
_NAME = re.compile(r"(?:@[^/\\\0.][^/\\\0]*/)?[^/\\\0.@][^/\\\0:]*")
_IN_ARCHIVES = "is in an archive of Yarn's Plug'n'Play, which is not read; `yarn unplug` unpacks it"


class Node(Ecosystem):
    name = "node"
    manifests = ("package.json",)

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        above = (os.path.join(folder, FOLDER) for folder in upward(os.path.dirname(layout.root)))
        stores = [os.path.join(folder, "store") for folder in user_folders("pnpm")]
        if home := setting("PNPM_HOME"):
            stores.append(os.path.join(home, "store"))
        self.disk.admit([*(each for each in above if not os.path.islink(each)), *stores])

    def find(self, folder: str, name: str) -> Package | None:
        """What an import of `name` gets in a folder. None if nothing of that name is there."""
        for holder in _holders(folder) if _NAME.fullmatch(name) else ():
            path = os.path.join(holder, *name.split("/"))
            if os.path.lexists(path) or not self.disk.real(holder):
                return self._package(path, name)
        return None

    def manifest(self, folder: str) -> dict[str, Any]:
        return self.disk.json(folder, "package.json")

    def packages(self) -> Iterator[Package]:
        for folder in self.layout.folders_with(*self.manifests):
            yield from filter(None, (self._declared(folder, n) for n in self._names(folder)))
        yield from self._everywhere()

    def named(self, name: str) -> Iterator[Package]:
        """A package that is written without types may have nothing but its types installed."""
        for folder in self.layout.folders_with(*self.manifests):
            if package := self._declared(folder, name) or self.find(folder, name):
                yield self._with_types(package, folder)
        yield from filter(None, [self.find(self.layout.base, name)])
        yield from self._everywhere(name)
        if not name.startswith("@types/"):
            yield from self.named(types_name("node" if name.startswith("node:") else name))

    def holding(self, path: str) -> Package | None:
        around = list(upward(os.path.dirname(path)))
        for folder in around:
            parent, name = os.path.split(folder)
            if os.path.basename(parent).startswith("@"):
                parent, scope = os.path.split(parent)
                name = f"{scope}/{name}"
            if os.path.basename(parent) == FOLDER and _NAME.fullmatch(name):
                return self._package(folder, name)
        # A link led out of `node_modules`.
        linked = (each for each in self.packages() if each.is_checkout and each.folder in around)
        return next((each for each in linked if each.folder != self.layout.root), None)

    def _package(self, path: str, name: str) -> Package:
        package = self.at(path, name, "", missing="is a link that leads nowhere; install it again")
        if package.problem:
            return package
        return package._replace(
            version=string(self.manifest(package.folder), "version"),
            is_checkout=FOLDER not in package.folder.split(os.sep),
        )

    def _names(self, folder: str, keys: tuple[str, ...] = (*_REQUIRED, *_OPTIONAL)) -> list[str]:
        return [name for key in keys for name in table(self.manifest(folder), key)]

    def _declared(self, folder: str, name: str) -> Package | None:
        if name not in self._names(folder):
            return None
        if package := self.find(folder, name):
            return package._replace(is_direct=True)
        if name not in self._names(folder, _REQUIRED):
            return None
        is_zipped = any(os.path.exists(os.path.join(each, ".pnp.cjs")) for each in upward(folder))
        problem = _IN_ARCHIVES if is_zipped else NOT_INSTALLED
        return Package(name, "", self.name, is_direct=True, problem=problem)

    def _with_types(self, package: Package, folder: str) -> Package:
        types = self.find(folder, types_name(package.name))
        if types and not types.problem:
            return package._replace(remark=f"its types are in dep:{types.name}")
        return package

    def _everywhere(self, only: str = "") -> Iterator[Package]:
        """Breadth first, so that the copies which are nested in other packages come last."""
        folders = self.layout.folders_with(*self.manifests)
        holders = list(dict.fromkeys(each for folder in folders for each in _holders(folder)))
        outermost, seen = set(holders), set[str]()
        for holder in holders:
            if not (real := self.disk.folder(holder)) or real in seen:
                continue
            seen.add(real)
            for name in filter(_NAME.fullmatch, self._entries(real)):
                is_link = os.path.islink(path := os.path.join(real, *name.split("/")))
                if not is_link:
                    holders.append(os.path.join(path, FOLDER))
                # A link in a store leads to another of its packages.
                is_wanted = only in ("", name) and (not is_link or holder in outermost)
                if is_wanted and os.path.isfile(os.path.join(path, "package.json")):
                    yield self._package(path, name)
            for store in _STORES if holder in outermost else ():
                entries = self.disk.children(os.path.join(real, store))
                holders += (os.path.join(entry, FOLDER) for entry in entries)

    def _entries(self, holder: str) -> Iterator[str]:
        for name in self.disk.names(holder):
            if name.startswith("@"):
                yield from (f"{name}/{n}" for n in self.disk.names(os.path.join(holder, name)))
            else:
                yield name


def types_name(name: str) -> str:
    """`@types/a__b` for `@a/b`."""
    return "@types/" + name.removeprefix("@").replace("/", "__")


def _holders(folder: str) -> Iterator[str]:
    """The `node_modules` folders that Node searches, in its order."""
    around = (each for each in upward(folder) if os.path.basename(each) != FOLDER)
    return filter(os.path.isdir, (os.path.join(each, FOLDER) for each in around))
