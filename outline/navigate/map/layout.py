"""Which files are the product, which only serve it, and where the product is entered."""

import functools
import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Literal, cast

from outline.languages import catalog
from outline.navigate.map.records import EntryPoint, FileGroup, Package
from outline.resolve.modules import surface
from outline.resolve.modules.packages import (
    FOLDER_NAME,
    Manifest,
    folder_comment,
    is_manifest,
    read_manifest,
)
from outline.resolve.project import Project

Role = Literal["product", "test", "example", "tooling", "foreign", "data"]
"""`foreign` is generated or vendored, and `data` is anything that is not code."""

_TEST_HELPERS = re.compile(
    r"test[-_]?(?:utils?|helpers?|support|kit|lib|suite)|(?:integration|e2e|smoke)[-_]?tests?"
    r"|tests?-[\w-]+|[\w-]+-tests?|mocks?|fixtures"
)
_EXAMPLES = re.compile(
    r"_?(?:[\w-]+-)?(?:examples|samples|demos?|playgrounds?|tutorials?)|_?example|notebooks"
)
_TOOLING = re.compile(
    r"\..+|(?:[\w-]+[-_])?(?:bench(?:es|marks?|suite)?|fuzz(?:ers?|ing)?)|xtask|buildsrc|build-logic"
)
# Inside a package these may be a part of the product, as `django/core/management/scripts` would be.
_TOOLING_AT_THE_TOP = re.compile(r"scripts?|tools?|tooling|ci|hack|perf|website|www|docs?(?:-.+)?")
_PACKAGE_PATH = re.compile(r"(?:^|/)src/(?:main|\w+Main)/.*")
_HELPER_FILE = re.compile(
    r"""(?: (?P<test>(?:^|/)_?(?i:test[-_]?(?:utils?|helpers?))) | (?P<example>[a-z]Example)
      | (?P<tooling>(?:^|[/._])bench(?:marks?)?|[a-z]Benchmark) )\.\w+$""",
    re.VERBOSE,
)
_TEST_FOLDER = re.compile(r"(?:^|/)[^/]*(?:test|spec|e2e|fixture|cypress|mock)[^/]*(?=/)", re.I)
_TEST_AFFIX = re.compile(r"^tests?[_-](?!helper|util)|(?:[._-]?(?:[tT]ests?|[sS]pec))\.\w+$")
_MOST_MANIFESTS = 1000
_MOST_FOLDER_PACKAGES = 40
_MOST_MAINS = 200


class Layout:
    def __init__(self, project: Project) -> None:
        self._project, self._files = project, project.view.files
        self.broken_manifests: list[str] = []
        self._manifests = dict(self._read_manifests())
        self._package_folders = {posixpath.dirname(path) for path in self._manifests}
        self._folder_role = functools.cache(self._role_of_folder)
        self.package_of = functools.cache(self._package_around)
        self._places: dict[str, str] = {}
        """For a file that only serves the product, the folder that says so."""
        self.roles: dict[str, Role] = {
            path: self._role(path) for path in project.paths if self._has_language(path)
        }
        self._set_serving_packages_apart()
        self.sizes: Counter[str] = Counter()
        """How much of the product lies in each package's folder."""
        for path in self.having("product"):
            self.sizes[self.package_of(posixpath.dirname(path))] += self._files[path].length

    def having(self, role: Role) -> list[str]:
        return [path for path, its_role in self.roles.items() if its_role == role]

    def _has_language(self, path: str) -> bool:
        return path in self._files and self._files[path].language not in (None, "broken")

    def _read_manifests(self) -> Iterator[tuple[str, Manifest]]:
        paths = [p for p, f in self._files.items() if f.file_class == "source" and is_manifest(p)]
        for path in sorted(paths, key=lambda path: (path.count("/"), path))[:_MOST_MANIFESTS]:
            try:
                manifest = read_manifest(path, self._project.text)
            except ValueError:
                self.broken_manifests.append(path)
                continue
            if manifest and manifest.name == FOLDER_NAME:
                folder = posixpath.dirname(posixpath.join(self._project.root, path))
                manifest = manifest._replace(name=posixpath.basename(folder))
            if manifest:
                yield path, manifest

    def _package_around(self, folder: str) -> str:
        while folder and folder not in self._package_folders:
            folder = posixpath.dirname(folder)
        return folder

    def _role(self, path: str) -> Role:
        file = self._files[path]
        if not catalog.named(file.language or "").is_code:
            return "data"
        if file.file_class in ("generated", "vendored"):
            return "foreign"
        if file.file_class == "test":
            return "test"
        role, place = self._folder_role(path.rpartition("/")[0])
        if role != "product":
            self._places[path] = place
            return role
        if file.file_class == "docs":
            return "example"
        if helper := _HELPER_FILE.search(path):
            return cast(Role, helper.lastgroup)
        return "tooling" if surface.is_build_script(path, file.language) else "product"

    def _role_of_folder(self, folder: str) -> tuple[Role, str]:
        """With the outermost folder that decides it."""
        if not (folder := _PACKAGE_PATH.sub("", folder)):
            return "product", ""
        parent, _, name = folder.rpartition("/")
        if (outer := self._folder_role(parent))[0] != "product":
            return outer
        name = name.lower()
        is_at_the_top = not parent or parent in self._package_folders
        if _TEST_HELPERS.fullmatch(name) or (is_at_the_top and name in ("spec", "specs")):
            return "test", folder
        if _EXAMPLES.fullmatch(name):
            return "example", folder
        if _TOOLING.fullmatch(name) or (is_at_the_top and _TOOLING_AT_THE_TOP.fullmatch(name)):
            return "tooling", folder
        return "product", ""

    def _set_serving_packages_apart(self) -> None:
        """Those that are mostly benchmarks or examples, and those that are never shipped."""
        held: dict[str, list[str]] = {}
        for path, role in self.roles.items():
            if role == "product" or (role in ("example", "tooling") and _HELPER_FILE.search(path)):
                held.setdefault(self.package_of(path.rpartition("/")[0]), []).append(path)
        sizes = {folder: self._size_of(paths) for folder, paths in held.items()}
        apart = self._unshipped() & held.keys()
        # Where most of the code is not published, that is no sign.
        if 2 * sum(map(sizes.__getitem__, apart)) >= sum(sizes.values()):
            apart = set()
        for folder, paths in held.items():
            product = [path for path in paths if self.roles[path] == "product"]
            if folder and (folder in apart or 2 * self._size_of(product) < sizes[folder]):
                self.roles |= dict.fromkeys(product, "tooling")
                self._places |= dict.fromkeys(paths, folder)

    def _unshipped(self) -> set[str]:
        """The folders of the packages that are not published, nor needed by one that is."""
        manifests = self._manifests.items()
        needed = {name for _, each in manifests if each.is_published for name in each.needs}
        return self._package_folders.difference(
            posixpath.dirname(path)
            for path, each in manifests
            if each.is_published or each.name in needed
        )

    def _size_of(self, paths: Iterable[str]) -> int:
        return sum(self._files[path].length for path in paths)

    def _product_manifests(self) -> Iterator[tuple[str, Manifest]]:
        """The largest package first. A workspace's own folder may hold no code."""
        size_of = {path: self.sizes[posixpath.dirname(path)] for path in self._manifests}
        for path in sorted(self._manifests, key=lambda path: -size_of[path]):
            manifest = self._manifests[path]
            if size_of[path] or ("/" not in path and manifest.description):
                yield path, manifest

    def packages(self, place: str, wanted: Callable[[str], bool]) -> tuple[Package, ...]:
        """Those in a place, and the one around it."""
        found: dict[str, Package] = {}
        for path, manifest in self._product_manifests():
            folder = posixpath.dirname(path)
            is_described = folder in found and found[folder].description
            if (wanted(path) or folder == self.package_of(place)) and not is_described:
                description = manifest.description or self._comment_for(path)
                found[folder] = Package(folder or ".", manifest.name, description)
        sizes: Counter[str] = Counter()
        for path in filter(wanted, filter(surface.is_folder_package, self.having("product"))):
            sizes[posixpath.dirname(path)] += self._files[path].length
        for folder, _ in sizes.most_common(_MOST_FOLDER_PACKAGES):
            if folder not in found:
                name = posixpath.basename(folder or self._project.root)
                found[folder] = Package(folder or ".", name, self._comment_in(folder))
        return tuple(found.values())

    def _comment_for(self, manifest: str) -> str:
        homes = (manifest, *self._libraries_of(manifest)[:1])
        return next(filter(None, (self._comment_in(posixpath.dirname(p)) for p in homes)), "")

    def _comment_in(self, folder: str) -> str:
        return folder_comment(self._project.files_in(folder), self._project.text)

    def _libraries_of(self, manifest: str) -> list[str]:
        paths = surface.libraries_of(self._project, manifest)
        return [path for path in paths if self.roles.get(path) == "product"]

    @functools.cached_property
    def libraries(self) -> Mapping[str, list[str]]:
        """For each package's name, the files that its users import, the main one first."""
        found = ((each.name, self._libraries_of(path)) for path, each in self._product_manifests())
        return {name: paths for name, paths in found if paths}

    @functools.cached_property
    def programs(self) -> set[str]:
        """The folders of the packages that install a command, and have nothing to import."""
        return {
            posixpath.dirname(path)
            for path, manifest in self._product_manifests()
            if manifest.name not in self.libraries
            and (manifest.commands or surface.builds_a_program(self._project, path))
        }

    def entry_points(self, shown: Callable[[str], bool]) -> tuple[EntryPoint, ...]:
        """The commands, and then the libraries."""
        mains = dict(self._mains(shown))
        found: dict[str, EntryPoint] = {}
        for manifest_path, manifest in self._product_manifests():
            for name, path, function in surface.commands_of(self._project, manifest_path, manifest):
                if shown(path):
                    line = self._line_of(path, (function,)) or mains.get(path)
                    found.setdefault(path, EntryPoint("command", name, path, line))
        for path, line in mains.items():
            found.setdefault(path, EntryPoint("command", "main", path, line))
        for path in filter(shown, filter(surface.is_run_as_module, self.roles)):
            found.setdefault(path, EntryPoint("command", "main", path, None))
        libraries = [
            EntryPoint("library", name, paths[0], None)
            for name, paths in self.libraries.items()
            if shown(paths[0])
        ]
        return (*found.values(), *libraries)

    def _mains(self, shown: Callable[[str], bool]) -> Iterator[tuple[str, int]]:
        view = self._project.view
        paths = {
            path for name in surface.MAIN_NAMES for path in filter(shown, view.declaring(name))
        }
        for path in sorted(paths, key=lambda path: (path.count("/"), path))[:_MOST_MAINS]:
            is_program = surface.starts_at_main(self._files[path].language)
            if is_program and (line := self._line_of(path, surface.MAIN_NAMES)):
                yield path, line

    def _line_of(self, path: str, names: tuple[str, ...]) -> int | None:
        if not self._has_language(path):
            return None
        rows = self._project.view.columns(path)
        for name, kind, start, signature in zip(
            rows.name, rows.kind, rows.start, rows.signature, strict=True
        ):
            is_free = kind == "function" or (kind == "method" and "static " in signature)
            if name in names and is_free:
                return start
        return None

    def groups(self, paths: Iterable[str]) -> tuple[FileGroup, ...]:
        """Where these files lie, the largest group first."""
        counts = Counter(map(self._group_of, paths))
        return tuple(FileGroup(*each) for each in counts.most_common())

    def _group_of(self, path: str) -> str:
        if place := self._places.get(path):
            return place + "/"
        folder, _, name = path.rpartition("/")
        if self.roles[path] == "test":
            if found := _TEST_FOLDER.search(path):
                return path[: found.end() + 1]
            if affix := _TEST_AFFIX.search(name):
                return f"*{affix[0]}" if affix.start() or "." in affix[0] else f"{affix[0]}*"
        return self._outermost_without_product(folder) or path

    @functools.cached_property
    def _product_folders(self) -> set[str]:
        folders = {""}
        for folder in {path.rpartition("/")[0] for path in self.having("product")}:
            while folder not in folders:
                folders.add(folder)
                folder = posixpath.dirname(folder)
        return folders

    def _outermost_without_product(self, folder: str) -> str:
        found = ""
        while folder not in self._product_folders:
            found, folder = folder + "/", posixpath.dirname(folder)
        return found
