"""What `tsconfig.json` and `package.json` say about where an import leads."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any, NamedTuple

from outline import jsonc
from outline.resolve.project import Project

_CONFIG_NAMES = ("tsconfig.json", "jsconfig.json")
_DEPENDENCY_KEYS = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
_LOCAL_VERSIONS = ("workspace:", "file:", "link:", "portal:")
_PATH_OPTIONS = ("baseUrl", "outDir", "rootDir", "declarationDir")
_PNPM_PACKAGES = re.compile(r"^packages\s*:(.*(?:\n(?![A-Za-z]).*)*)", re.MULTILINE)
_MOST_NESTING = 16


class Config(NamedTuple):
    """A tsconfig with what it extends. Its paths are relative to the root."""

    folders: Mapping[str, str] = {}
    """The options that name a folder, such as `baseUrl`."""
    paths: Mapping[str, Any] = {}
    paths_folder: str = ""

    def mapped(self, specifier: str) -> list[str]:
        base = self.folders.get("baseUrl", self.paths_folder)
        return [joined(base, target) for target in mapped(self.paths, specifier)]


class Package(NamedTuple):
    folder: str
    manifest: Mapping[str, Any]

    @property
    def name(self) -> str:
        return name if isinstance(name := self.manifest.get("name"), str) else ""

    def version_of(self, dependency: str) -> str | None:
        for key in _DEPENDENCY_KEYS:
            if dependency in (versions := table_at(self.manifest, key)):
                return str(versions[dependency])
        return None

    @property
    def exports(self) -> Mapping[str, Any]:
        """By subpath, also where the manifest gives only the main one."""
        exports = self.manifest.get("exports")
        if isinstance(exports, dict) and any(key.startswith(".") for key in exports):
            return exports
        return {".": exports} if exports else {}


class Manifests:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._configs: dict[str, Config] = {}

    def packages_around(self, path: str) -> list[Package]:
        """The nearest first."""
        return [self.package_at(folder) for folder in self._folders_with(path, "package.json")]

    def package_at(self, folder: str) -> Package:
        path = posixpath.join(folder, "package.json")
        return Package(folder, self._read(path) if self._project.exists(path) else {})

    def local_package(self, importer: str, name: str) -> Package | None:
        """The package of the repository that a file gets when it imports `name`."""
        around = self.packages_around(importer)
        for package in around:
            version = package.version_of(name) or ""
            protocol, _, place = version.partition(":")
            if version.startswith(_LOCAL_VERSIONS) and (protocol != "workspace" or "/" in place):
                linked = self.package_at(joined(package.folder, place))
                if linked.manifest:
                    return linked
            if package.name == name:
                return package
        namesakes = self.named(name)
        for root in _folders_around(importer):
            for package in namesakes:
                if self._is_member(root, package.folder):
                    return package
        is_linked = any((each.version_of(name) or "").startswith("workspace:") for each in around)
        return namesakes[0] if is_linked and len(namesakes) == 1 else None

    def named(self, name: str) -> list[Package]:
        return self._by_name.get(name, [])

    @cached_property
    def _by_name(self) -> dict[str, list[Package]]:
        packages: dict[str, list[Package]] = {}
        for path in self._project.files_named("package.json"):
            if "node_modules/" not in path:
                package = self.package_at(posixpath.dirname(path))
                packages.setdefault(package.name, []).append(package)
        return packages

    def _is_member(self, root: str, folder: str) -> bool:
        """Whether the workspace at `root` lists a folder."""
        declared = self.package_at(root).manifest.get("workspaces")
        patterns = list(
            strings_in(declared.get("packages") if isinstance(declared, dict) else declared)
        )
        if listed := _PNPM_PACKAGES.search(self._project.text(joined(root, "pnpm-workspace.yaml"))):
            patterns += re.findall(r"""[^\s"',\[\]-][^\s"',\]]*""", re.sub("#.*", "", listed[1]))
        if self._project.exists(lerna := joined(root, "lerna.json")):
            patterns += strings_in(self._read(lerna).get("packages"))
        fitting = [each for each in patterns if _fits(folder, joined(root, each.lstrip("!")))]
        return bool(fitting) and not any(each.startswith("!") for each in fitting)

    def configs_for(self, path: str) -> list[Config]:
        """The nearest tsconfig, those of its references that lie around the file, and so upward."""
        found = []
        for folder in _folders_around(path):
            for own in (joined(folder, name) for name in _CONFIG_NAMES):
                if self._project.exists(own):
                    found += [own, *self._references(own, path)]
        return [self._config(each) for each in dict.fromkeys(found)]

    def all_configs(self) -> Iterator[Config]:
        for name in _CONFIG_NAMES:
            for path in self._project.files_named(name):
                yield from self.configs_for(path)

    def _references(self, config: str, path: str) -> Iterator[str]:
        references = self._read(config).get("references")
        for reference in references if isinstance(references, list) else ():
            if isinstance(reference, dict) and isinstance(target := reference.get("path"), str):
                found = self._config_file(joined(posixpath.dirname(config), target))
                if found and posixpath.dirname(found) in _folders_around(path):
                    yield found

    def _config(self, path: str, depth: int = 0) -> Config:
        if path not in self._configs:
            self._configs[path] = config = Config()  # It may extend itself.
            folder, data = posixpath.dirname(path), self._read(path)
            for base in strings_in(data.get("extends")) if depth < _MOST_NESTING else ():
                if base_path := self._extended(path, base):
                    inherited = self._config(base_path, depth + 1)
                    folders = {**config.folders, **inherited.folders}
                    config = (inherited if inherited.paths else config)._replace(folders=folders)
            options = table_at(data, "compilerOptions")
            own = {
                key: joined(folder, options[key])
                for key in _PATH_OPTIONS
                if isinstance(options.get(key), str)
            }
            if "paths" in options:
                config = config._replace(paths=table_at(options, "paths"), paths_folder=folder)
            self._configs[path] = config._replace(folders={**config.folders, **own})
        return self._configs[path]

    def _extended(self, config: str, base: str) -> str | None:
        if base.startswith("."):
            return self._config_file(joined(posixpath.dirname(config), base))
        name, subpath = split_specifier(base)
        if package := self.local_package(config, name):
            target = next(mapped(package.exports, subpath), subpath)
            return self._config_file(joined(package.folder, target))
        return None

    def _config_file(self, place: str) -> str | None:
        paths = (place, f"{place}.json", joined(place, "tsconfig.json"))
        return next(filter(self._project.exists, paths), None)

    def _folders_with(self, path: str, name: str) -> list[str]:
        return [f for f in _folders_around(path) if self._project.exists(posixpath.join(f, name))]

    def _read(self, path: str) -> dict[str, Any]:
        return self._project.manifest(path, _parse)


def _parse(text: str) -> Any:
    return {} if jsonc.is_empty(text) else jsonc.loads(text)


def _folders_around(path: str) -> Iterator[str]:
    while path:
        yield (path := posixpath.dirname(path))


def _fits(folder: str, pattern: str) -> bool:
    is_deep_enough = "**" in pattern or folder.count("/") == pattern.count("/")
    return is_deep_enough and fnmatchcase(folder, pattern)


def joined(folder: str, path: str) -> str:
    """The root is the empty path."""
    place = posixpath.normpath(posixpath.join(folder, path))
    return "" if place == "." else place


def split_specifier(specifier: str) -> tuple[str, str]:
    """A package's name and a subpath as `exports` spells it: `@a/ui` and `./forms`."""
    parts = specifier.split("/")
    length = 2 if specifier.startswith("@") else 1
    return "/".join(parts[:length]), "/".join([".", *parts[length:]])


def table_at(data: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    return value if isinstance(value := data.get(key), dict) else {}


def strings_in(value: Any, depth: int = 0) -> Iterator[str]:
    """A string, or those in nested lists and tables of conditions, in order."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict) and depth < _MOST_NESTING:
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item, depth + 1)


def mapped(table: Mapping[str, Any], key: str) -> Iterator[str]:
    """The targets of a key in `paths`, `exports` or `imports`. The longest prefix of a `*` wins."""
    if match := matching_pattern(table, key):
        pattern, star = match
        yield from (target.replace("*", star) for target in strings_in(table[pattern]))


def matching_pattern(table: Mapping[str, Any], key: str) -> tuple[str, str] | None:
    """The entry for a key, and what its `*` stands for."""
    if key in table:
        return key, "*"
    fitting = [
        (len(prefix), len(suffix), pattern)
        for pattern in table
        for prefix, star, suffix in [pattern.partition("*")]
        if star and key.startswith(prefix) and key[len(prefix) :].endswith(suffix)
    ]
    if not fitting:
        return None
    before, after, pattern = max(fitting)
    return pattern, key[before : len(key) - after]
