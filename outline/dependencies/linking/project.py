"""A project, with the installed files that its imports have led to."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from outline.dependencies.disk import Disk
from outline.dependencies.installed import Installed
from outline.dependencies.linking.facts import read_facts
from outline.dependencies.package import EcosystemName
from outline.index.examine import load
from outline.resolve.facts import FileFacts
from outline.resolve.project import Project
from outline.syntax.names.table import ANY_TYPE

T = TypeVar("T")

_MOST_BYTES = 12 * 1024 * 1024
_TOO_MUCH = "stopped following imports after 12 MiB of installed code, so some stay unresolved"
_NOT_SOURCE = ("__pycache__", "node_modules", ".git", "target")


class LinkedProject(Project):
    """Installed files have paths relative to the root too, which may start with `..`.

    Only the files in a mounted folder exist. The project's own come from `own`, with its index.
    """

    def __init__(self, own: Project, installed: Installed) -> None:
        super().__init__(own.view)
        self.own, self.installed = own, installed
        self.paths, self.notes, self.gaps = own.paths, own.notes, own.gaps
        self.unopened: dict[tuple[EcosystemName, str], None] = {}
        """The imports for which no source was found."""
        self.relaying: Sequence[str] = ()
        """The files that may export a sought declaration under another name."""
        self.bytes_left = _MOST_BYTES
        self._mounts: dict[str, Disk] = {}
        self._searched: dict[str, None] = {}
        self._installed_facts: dict[str, FileFacts | None] = {}
        self._memo: dict[object, Any] = {}

    def mount(self, path: str, disk: Disk, *, is_searched: bool = False) -> str:
        """Make a folder or a file exist, and give its place. A searched one may extend any type."""
        self._mounts[place := self.place_of(path)] = disk
        if is_searched:
            self._searched[place] = None
        return place

    def place_of(self, absolute: str) -> str:
        try:
            return os.path.relpath(absolute, self.root).replace(os.sep, "/")
        except ValueError:  # It is on another drive.
            return absolute.replace(os.sep, "/")

    def absolute(self, place: str) -> str:
        return os.path.normpath(os.path.join(self.root, place))

    def mount_of(self, place: str) -> str | None:
        while place and place not in self._mounts:
            place = place.rpartition("/")[0]
        return place or None

    def is_own(self, path: str) -> bool:
        return self.own.exists(path) or not self.mount_of(path)

    def derived(self, key: object, compute: Callable[[], T]) -> T:
        """The index does not see an upgrade, so it keeps nothing that is about one path."""
        if isinstance(key, str):
            return self.own.derived(key, compute)
        if key not in self._memo:
            self._memo[key] = compute()
        value: T = self._memo[key]
        return value

    def exists(self, path: str) -> bool:
        if self.own.exists(path):
            return True
        mount = self.mount_of(path)
        return mount is not None and self.derived(
            ("is a file", path), lambda: self._mounts[mount].is_file(self.absolute(path))
        )

    def is_folder(self, folder: str) -> bool:
        return self.own.is_folder(folder) or bool(self._names_in(folder))

    def files_in(self, folder: str) -> list[str]:
        paths = (f"{folder}/{name}" for name in self._names_in(folder))
        return self.own.files_in(folder) or list(filter(self.exists, paths))

    def below(self, folder: str) -> Sequence[str]:
        if own := self.own.below(folder):
            return own
        return (
            self.derived(("below", folder), lambda: self._walk(folder))
            if self.mount_of(folder)
            else ()
        )

    def _walk(self, folder: str) -> list[str]:
        found: list[str] = []
        for parent, folders, names in (
            os.walk(self.absolute(folder)) if self._names_in(folder) else ()
        ):
            folders[:] = [name for name in folders if name not in _NOT_SOURCE]
            place = self.place_of(parent)
            found += (f"{place}/{name}" for name in names)
        return sorted(found)

    def _names_in(self, folder: str) -> list[str]:
        mount = self.mount_of(folder)
        return self._mounts[mount].names(self.absolute(folder)) if mount else []

    def files_named(self, name: str) -> list[str]:
        return self.own.files_named(name)

    def nearest(self, path: str, name: str) -> str | None:
        """The project's manifests say nothing about a package that lies in it."""
        found = super().nearest(path, name)
        return found if self.is_own(path) or (found and self.mount_of(found)) else None

    def _text_or_none(self, path: str) -> str | None:
        if self.is_own(path):
            return self.own._text_or_none(path)

        def read() -> str:
            encoding = self.view.encoding
            source = load(self.root, path, encoding).source(encoding) if self.exists(path) else None
            return source.text if source else ""

        return self.derived(("text", path), read)

    def facts(self, path: str) -> FileFacts | None:
        if self.is_own(path):
            return self.own.facts(path)
        self.load([path])
        return self._installed_facts.get(path)

    def load(self, paths: Iterable[str]) -> None:
        paths = list(paths)
        self.own.load(filter(self.is_own, paths))
        unread = (p for p in paths if p not in self._installed_facts and not self.is_own(p))
        affordable = [path for path in unread if self.exists(path) and self._pay_for(path)]
        self._installed_facts |= dict.fromkeys(affordable)
        if affordable:
            for path, facts, gap in read_facts(self.root, self.view.encoding, affordable):
                self._installed_facts[path], self.gaps[path] = facts, gap

    def _pay_for(self, path: str) -> bool:
        size = len(self.text(path))
        if size > self.bytes_left:
            self.note(_TOO_MUCH)
            return False
        self.bytes_left -= size
        return True

    def admit(self, path: str) -> FileFacts | None:
        return self.own.admit(path) if self.is_own(path) else self.facts(path)

    def loaded(self) -> list[str]:
        """The installed files that have been read."""
        return [path for path, facts in self._installed_facts.items() if facts]

    def using_any(self, names: Sequence[str], family: str = "") -> list[str]:
        renames = _renaming("|".join(map(re.escape, names))).search
        relays = [p for p in self.holding(names, self.relaying) if renames(self.text(p))]
        return sorted({*self.own.using_any(names, family), *relays})

    def holding_any(self, words: Sequence[str], family: str) -> list[str]:
        return self.own.holding_any(words, family)

    def holding(self, words: Sequence[str], paths: Sequence[str]) -> list[str]:
        found = set(self.own.holding(words, list(filter(self.is_own, paths))))
        search = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, words))})(?!\w)").search

        def holds(path: str) -> bool:
            text = self.text(path)
            return any(word in text for word in words) and bool(search(text))

        return [path for path in paths if path in found or (not self.is_own(path) and holds(path))]

    def declaring(
        self, name: str, family: str = "", among: Sequence[str] | None = None
    ) -> list[str]:
        if not among or self.is_own(among[0]):
            return self.own.declaring(name, family, among)
        # A file that only uses the name is not worth a parse.
        word = re.escape(name)
        search = re.compile(rf"(?m)^(?:(?:func|type|var|const) |\t)(?:\w+, *)*{word}\b").search
        return [path for path in self.holding([name], among) if search(self.text(path))]

    def extending(self, name: str, family: str, among: Sequence[str] | None = None) -> list[str]:
        if among and not self.is_own(among[0]):
            search = re.compile(rf"(?m)^func\s*\([^)]*\b{re.escape(name)}\b").search
            return [path for path in self.holding([name], among) if search(self.text(path))]
        own = self.own.extending(name, family, among)
        if among is not None or family != "rust":
            return own
        subject = (
            r"<\s*(\w+)[^{;]*\bfor\s+\1\b"
            if name == ANY_TYPE
            else rf"\b[^{{;]*\b{re.escape(name)}\b"
        )
        search = re.compile(rf"(?m)^\s*(?:unsafe\s+)?impl{subject}").search
        sources = (p for folder in self._searched for p in self.below(folder) if p.endswith(".rs"))
        word = "impl" if name == ANY_TYPE else name
        return sorted(
            {*own, *(p for p in sources if word in self.text(p) and search(self.text(p)))}
        )


def _renaming(names: str) -> re.Pattern[str]:
    """`a as b`, `exports.b = a`, `{ b: a }` and `export default a`."""
    return re.compile(
        rf"\b(?:{names})\s+as\s|(?:\bexports\b[\w.$]*\s*=|\bexport\s*(?:=|default))[^;]{{0,2000}}?\b(?:{names})\b"
    )
