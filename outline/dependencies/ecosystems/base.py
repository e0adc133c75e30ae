"""What is asked of an ecosystem, and what it is told about the project."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import ClassVar

from outline.dependencies.disk import Disk, upward
from outline.dependencies.package import EcosystemName, Package
from outline.files.classes import classify
from outline.files.confine import holds
from outline.files.default_root import find_root

_SAMPLE_FOLDERS = frozenset({"fixtures", "__fixtures__", "testdata", "templates"})


class Layout:
    """Where a project's manifests lie, and which directories its reader may see."""

    def __init__(
        self,
        root: str,
        base: str,
        list_paths: Callable[[], Sequence[str]],
        allowed: Sequence[str] | None,
    ) -> None:
        self.root, self.base = root, base if holds(root, base) else root
        self.unreadable: dict[str, None] = {}
        self._list_paths, self._allowed = list_paths, allowed

    def new_disk(self) -> Disk:
        admitted = None if self._allowed is None else [self.root, *self._allowed]
        return Disk(admitted, self.unreadable)

    @cached_property
    def top(self) -> str:
        """A root may be one project of a larger repository, whose installation it shares."""
        return find_root(self.root)

    def around(self, folder: str) -> list[str]:
        """A folder of the project and those around it, up to the top of its repository."""
        start = folder if holds(self.root, folder) else self.base
        return [each for each in upward(start) if holds(self.top, each)]

    @cached_property
    def paths(self) -> Sequence[str]:
        return self._list_paths()

    def folders_with(self, *names: str) -> Iterator[str]:
        """The folders with one of these manifests. Those around the working one come first."""
        near = [
            folder
            for folder in self.around(self.base)
            if any(os.path.isfile(os.path.join(folder, name)) for name in names)
        ]
        yield from near
        endings = tuple("/" + name for name in names)
        found = (path for path in self.paths if path.endswith(endings) and _is_own(path))
        folders = (os.path.dirname(os.path.normpath(os.path.join(self.root, p))) for p in found)
        by_depth = sorted(dict.fromkeys(folders), key=lambda folder: folder.count(os.sep))
        yield from (folder for folder in by_depth if folder not in near)


def _is_own(manifest: str) -> bool:
    """Tests keep whole projects as samples, which nobody installs."""
    is_sample = not _SAMPLE_FOLDERS.isdisjoint(manifest.split("/"))
    return not is_sample and classify(manifest) not in ("vendored", "generated")


class Ecosystem(ABC):
    """Lives for one query, so an upgrade is seen by the next."""

    name: ClassVar[EcosystemName]
    manifests: ClassVar[tuple[str, ...]]

    def __init__(self, layout: Layout) -> None:
        self.layout, self.disk = layout, layout.new_disk()
        self.notes: dict[str, None] = {}
        """What a list of its packages lacks."""

    @abstractmethod
    def packages(self) -> Iterable[Package]:
        """All of them, also those with a problem. Of two with one name, the nearer comes first."""

    @abstractmethod
    def named(self, name: str) -> Iterable[Package]:
        """Those that a user may mean by a name, the likeliest first."""

    @abstractmethod
    def holding(self, path: str) -> Package | None:
        """The package of a file."""

    def holder(self, real: str) -> str | None:
        """The package manager's directory around a path, if the project's packages lie there."""
        is_in_use = next(self.layout.folders_with(*self.manifests), None)
        return self.disk.holder(real) if is_in_use else None

    def is_direct(self, package: Package) -> bool:
        return package.is_direct

    def at(self, path: str, name: str, version: str, *, missing: str) -> Package:
        """The package that should be in a folder. `missing` is its problem if it is not."""
        folder = self.disk.folder(path) or ""
        problem = "" if folder else self.disk.refusal(path) or missing
        return Package(name, version, self.name, folder, problem=problem)


def deepest_holding(packages: Iterable[Package], path: str) -> Package | None:
    real = os.path.realpath(path)
    holders = [each for each in packages if each.folder and holds(each.folder, real)]
    return max(holders, key=lambda each: len(each.folder), default=None)
