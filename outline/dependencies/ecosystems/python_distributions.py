"""What one installed Python distribution says about itself."""

import csv
import os
import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from outline.dependencies.disk import Disk, string, table

SOURCE_SUFFIXES = (".py", ".pyi")
BINARY_SUFFIXES = (".so", ".pyd", ".pyc")
RECORD_SUFFIXES = (".dist-info", ".egg-info", ".egg-link")
_MAPPING = re.compile(r"^MAPPING\b.*|^.*\.map_module\(.*", re.MULTILINE)
_MAPPED = re.compile(r"""['"]([\w.]+)['"]\s*[:,]\s*(['"])(.+?)\2""")
_FINDERS = ("__editable__", "_editable_impl_", "_")


class Distribution:
    def __init__(self, disk: Disk, record: str) -> None:
        self._disk, self._record = disk, record
        self.site, self.stem = os.path.split(os.path.splitext(record)[0])
        self.short_name = self.stem.partition("-")[0] if not self._is_link else self.stem
        """As its folder spells it, which takes no reading."""

    @property
    def _is_link(self) -> bool:
        return self._record.endswith(".egg-link")

    @cached_property
    def _metadata(self) -> str:
        disk, record = self._disk, self._record
        if self._is_link:
            record = os.path.join(self.checkout, f"{self.stem.replace('-', '_')}.egg-info")
        text = disk.text(record, "METADATA") or disk.text(record, "PKG-INFO") or disk.text(record)
        return text.partition("\n\n")[0]

    def fields(self, name: str) -> list[str]:
        return re.findall(rf"^{name}:[ \t]*(.*\S)", self._metadata, re.MULTILINE | re.IGNORECASE)

    @property
    def name(self) -> str:
        return next(iter(self.fields("Name")), self.short_name)

    @property
    def version(self) -> str:
        from_folder = [] if self._is_link else self.stem.split("-")[1:2]
        return next(iter(self.fields("Version") or from_folder), "")

    @cached_property
    def checkout(self) -> str:
        """The project that it was installed from as editable. Else empty."""
        if self._is_link:
            first = self._disk.text(self._record).partition("\n")[0].strip()
            return os.path.normpath(os.path.join(self.site, first))
        origin = self._disk.json(self._record, "direct_url.json")
        if not table(origin, "dir_info").get("editable"):
            return ""
        from urllib.parse import unquote, urlsplit

        path = unquote(urlsplit(string(origin, "url")).path)
        return os.path.normpath(re.sub(r"^/(?=[A-Za-z]:/)", "", path)) if path else ""

    @cached_property
    def _listing(self) -> str:
        return self._disk.text(self._record, "RECORD")

    def may_hold(self, top: str) -> bool:
        """A quick test for a top-level name, which few of the others pass."""
        return top in self._listing or not self._listing or bool(self.checkout)

    @cached_property
    def files(self) -> list[str]:
        """Relative to the site folder, and inside it."""
        lines = self._listing.replace("\0", "").splitlines()
        paths = (
            next(csv.reader([x[:4096]]))[0] if x[0] == '"' else x.split(",")[0] for x in lines if x
        )
        return [path for path in map(_with_slashes, paths) if _is_inside(path)]

    @cached_property
    def members(self) -> tuple[str, ...]:
        """Its packages and top-level modules. It owns only its part of a namespace package."""
        code = [
            path
            for path in self.files or self._guessed_files()
            if path.endswith(SOURCE_SUFFIXES + BINARY_SUFFIXES) and "__pycache__" not in path
        ]
        packages = {path.rpartition("/")[0] for path in code if "/__init__." in path}
        members = dict.fromkeys(_outermost(path, packages) for path in code)
        return tuple(each for each in members if self._disk.real(os.path.join(self.site, each)))

    @property
    def has_source(self) -> bool:
        files = self.files or self._guessed_files()
        return any(path.endswith(SOURCE_SUFFIXES) for path in files)

    def _guessed_files(self) -> list[str]:
        """Linux distributions and old installers write no RECORD."""
        tops = self._disk.text(self._record, "top_level.txt").split() or [self.short_name.lower()]
        found = []
        for top in filter(_is_inside, tops):
            is_folder = os.path.isdir(os.path.join(self.site, top))
            found += [f"{top}/__init__.py"] if is_folder else []
            found += [name for name in self._disk.names(self.site) if name.startswith(f"{top}.")]
        return found

    @cached_property
    def editable_places(self) -> dict[str, str]:
        """For an editable one, where its top-level names lie."""
        disk, found = self._disk, dict[str, str]()
        hooks = [os.path.join(self.site, path) for path in self.files if "/" not in path]
        folders = [self.checkout] if self._is_link else path_entries(disk, hooks)
        for path in (path for folder in folders for path in disk.children(folder)):
            name = os.path.basename(path).removesuffix(".py")
            if name.isidentifier() and (path.endswith(".py") or os.path.isdir(path)):
                found[name] = path
        return found | mapped_modules(disk, hooks)


def path_entries(disk: Disk, files: Iterable[str]) -> Iterator[str]:
    """The folders that `.pth` files put on the path. Their lines of code are not run."""
    for path in files:
        for line in disk.text(path).splitlines() if path.endswith(".pth") else ():
            if line.strip() and not line.startswith(("#", "import ", "import\t")):
                yield os.path.normpath(os.path.join(os.path.dirname(path), line.rstrip()))


def mapped_modules(disk: Disk, files: Iterable[str]) -> dict[str, str]:
    """The modules that the import hooks of editable installs serve, with their places."""
    hooks = (f for f in files if f.endswith(".py") and os.path.basename(f).startswith(_FINDERS))
    lines = (line for path in hooks for line in _MAPPING.findall(disk.text(path)))
    return {
        name: re.sub(r"[/\\]__init__\.py$", "", place.replace("\\\\", "\\"))
        for line in lines
        for name, _, place in _MAPPED.findall(line)
        if os.path.isabs(place)
    }


def module_name(member: str) -> str:
    """`google.protobuf` for `google/protobuf`, and `six` for `six.py` or `six-stubs`."""
    return ".".join(part.partition(".")[0].removesuffix("-stubs") for part in member.split("/"))


def _with_slashes(path: str) -> str:
    return path.replace("\\", "/")


def _is_inside(path: str) -> bool:
    return bool(path) and not (path.startswith("/") or ":" in path or ".." in path.split("/"))


def _outermost(path: str, packages: set[str]) -> str:
    folders = (path[:end] for end, character in enumerate(path) if character == "/")
    return next((folder for folder in folders if folder in packages), path)
