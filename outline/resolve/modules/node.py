"""JavaScript's and TypeScript's modules: relative paths, aliases, and packages of a workspace."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence

from outline.files.module_names import stem_of
from outline.resolve.facts import FileFacts, Scope
from outline.resolve.modules.base import Module, ModuleSystem, Outside, Resolved
from outline.resolve.modules.node_manifests import (
    Manifests,
    Package,
    joined,
    mapped,
    split_specifier,
    strings_in,
    table_at,
)
from outline.resolve.prelude import prelude_of
from outline.resolve.project import Project
from outline.syntax.names.table import WHOLE_MODULE

_SOURCES = (".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".vue", ".svelte")
_DECLARATIONS = (".d.ts", ".d.mts", ".d.cts")
_COMPILED_FROM = {
    ".js": (".ts", ".tsx", ".js", ".jsx"), ".jsx": (".tsx", ".jsx"),
    ".mjs": (".mts", ".mjs"), ".cjs": (".cts", ".cjs"),
}  # fmt: skip
_BUILT_SUFFIX = re.compile(r"(?:\.(?:d|esm?|cjs|umd|min|modern|module))*\.[cm]?[jt]sx?$")
_PLATFORMS = (".ios", ".android", ".native", ".web")
_ENTRY_KEYS = ("source", "types", "typings", "module", "main")
_BUILD_FOLDERS = frozenset({
    "dist", "build", "lib", "out", "esm", "es", "cjs", "commonjs", "umd", "types", "dts",
})  # fmt: skip
_BUNDLER_ALIASES = {"$lib": ("src/lib",), "@": ("src", "app", ""), "~": ("src", "app", "")}
"""What frameworks set up in files that are code, or that are generated and ignored."""
NODE_MODULES = frozenset({
    "assert", "async_hooks", "buffer", "child_process", "cluster", "crypto", "dgram", "dns",
    "events", "fs", "http", "http2", "https", "module", "net", "os", "path", "perf_hooks",
    "process", "querystring", "readline", "stream", "string_decoder", "timers", "tls", "tty", "url",
    "util", "v8", "vm", "worker_threads", "zlib",
})  # fmt: skip
_OUTSIDE_SCHEMES = ("node:", "bun:", "npm:", "jsr:", "http:", "https:")
_ASSET = re.compile(r"\.(?:json|css|scss|less|svg|png|jpe?g|gif|webp|html|txt)$")
_FOLDER_IMPORTS = ('"."', "'.'", '.."', "..'", './"', "./'")
"""How a path of nothing but dots and slashes ends."""
_GLOBALS = ":global"
_MODULE_OBJECT = ":module"


class System(ModuleSystem):
    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._manifests = Manifests(project)
        self._resolved: dict[tuple[str, str], Resolved] = {}

    def resolve(self, importer: Scope, specifier: str) -> Resolved:
        path = importer.file.path
        if (key := (posixpath.dirname(path), specifier)) not in self._resolved:
            self._resolved[key] = self._resolve(path, specifier.partition("?")[0])
        return self._resolved[key]

    def _resolve(self, importer: str, specifier: str) -> Resolved:
        if specifier.startswith(_OUTSIDE_SCHEMES):
            return Outside(specifier.removeprefix("node:"))
        if found := self._inside(importer, specifier):
            return found
        if _ASSET.search(specifier):
            return Outside(specifier)
        name = split_specifier(specifier)[0]
        around = self._manifests.packages_around(importer)
        names = (name, f"@types/{name}")
        is_declared = any(each.version_of(n) is not None for each in around for n in names)
        # Any other name may be an alias that only a bundler's configuration knows.
        if name in NODE_MODULES or (is_declared and not self._manifests.named(name)):
            return Outside(specifier)
        return None

    def _inside(self, importer: str, specifier: str) -> Module | None:
        if specifier.partition("/")[0] in (".", ".."):
            place = joined(posixpath.dirname(importer), specifier)
            is_folder = specifier.rpartition("/")[2] in ("", ".", "..")
            found = self._folder(place) if is_folder else self._file_or_folder(place)
            return found or self._built_in_package(place)
        for config in self._manifests.configs_for(importer):
            places = config.mapped(specifier)
            if "baseUrl" in config.folders:
                places.append(joined(config.folders["baseUrl"], specifier))
            if found := _first(map(self._file_or_folder, places)):
                return found
        own = next(iter(self._manifests.packages_around(importer)), Package("", {}))
        if specifier.startswith("#"):
            targets = mapped(table_at(own.manifest, "imports"), specifier)
            return _first(self._source_of(own, target) for target in targets)
        alias, _, rest = specifier.partition("/")
        if alias in _BUNDLER_ALIASES:
            folders = (joined(own.folder, each) for each in _BUNDLER_ALIASES[alias])
            return _first(self._file_or_folder(joined(each, rest)) for each in folders)
        name, subpath = split_specifier(specifier)
        package = self._manifests.local_package(importer, name)
        return self._export(package, subpath) if package else None

    def entries_of(self, folder: str) -> list[str]:
        """The sources of what the package in a folder exports, its main module first."""
        package = self._manifests.package_at(folder)
        subpaths = dict.fromkeys(each for each in (".", *package.exports) if "*" not in each)
        paths: list[str] = []
        for subpath in subpaths:
            modules = (self._source_of(package, each) for each in _targets(package, subpath))
            sources = [module.files[0] for module in modules if module]
            paths += sorted(sources, key=lambda path: path.endswith(_DECLARATIONS))[:1]
        return list(dict.fromkeys(paths))

    def sources_of(self, folder: str, target: str) -> Sequence[str]:
        """What a file is built from that the manifest in a folder names."""
        module = self._source_of(self._manifests.package_at(folder), target)
        return module.files if module else ()

    def _export(self, package: Package, subpath: str) -> Module | None:
        return _first(self._source_of(package, target) for target in _targets(package, subpath))

    def _source_of(self, package: Package, target: str) -> Module | None:
        """A manifest names built files, whose sources are what a reader is after."""
        place = joined(package.folder, target)
        stem, parts = _BUILT_SUFFIX.sub("", place), _BUILT_SUFFIX.sub("", joined("", target))
        sources = []
        for config in self._manifests.configs_for(joined(package.folder, "package.json")):
            for key in ("outDir", "declarationDir"):
                built = config.folders.get(key)
                if built and "rootDir" in config.folders and stem.startswith(built + "/"):
                    sources.append(joined(config.folders["rootDir"], stem[len(built) + 1 :]))
        tails = [parts]
        while "/" in tails[-1] and tails[-1].partition("/")[0] in _BUILD_FOLDERS:
            tails.append(tails[-1].partition("/")[2])
        sources += [joined(package.folder, f"src/{tail}") for tail in tails[1:]]
        guesses = [joined(package.folder, root + tail) for tail in tails for root in ("", "src/")]
        return _first(map(self._file_or_index, [*sources, place, *guesses]))

    def _built_in_package(self, place: str) -> Module | None:
        """Tests often import `../dist`, which is not checked in."""
        for package in self._manifests.packages_around(place)[:1]:
            target = place[len(package.folder) :].lstrip("/")
            if target.partition("/")[0] in _BUILD_FOLDERS:
                return self._source_of(package, target if "/" in target else f"{target}/index")
        return None

    def _file_or_folder(self, place: str) -> Module | None:
        return self._file(place) or self._folder(place)

    def _file_or_index(self, place: str) -> Module | None:
        return self._file(place) or self._file(joined(place, "index"))

    def _folder(self, place: str) -> Module | None:
        package = self._manifests.package_at(place)
        entries = (self._source_of(package, entry) for entry in _entries(package))
        return _first(entries) or self._file(joined(place, "index"))

    def _file(self, place: str) -> Module | None:
        """A source, with the declarations and the variants for platforms that lie beside it."""
        exists = self.project.exists
        stem, suffix = posixpath.splitext(place)
        if suffix in _SOURCES and suffix not in _COMPILED_FROM and exists(place):
            return Module(self, place, (place,))
        stem = stem if suffix in _COMPILED_FROM else place
        suffixes = _COMPILED_FROM.get(suffix, _SOURCES)
        groups = [[stem + variant + each for each in suffixes] for variant in ("", *_PLATFORMS)]
        groups.append([stem + each for each in _DECLARATIONS])
        files = tuple(filter(None, (next(filter(exists, group), None) for group in groups)))
        return Module(self, files[0], files) if files else None

    def unimported(self, user: Scope, name: str) -> Resolved:
        file = user.file
        if name == "exports":
            return Module(self, file.path, (file.path,))
        if name == "module":
            return Module(self, _MODULE_OBJECT + file.path)
        return self.child(self.module_of(file.scope(0)), name)

    def child(self, module: Module, name: str) -> Resolved:
        if module.place.startswith(_MODULE_OBJECT):
            path = module.place.removeprefix(_MODULE_OBJECT)
            return Module(self, path, (path,)) if name == "exports" else Outside(f"module.{name}")
        files = list(filter(None, map(self.project.facts, module.files)))
        if name == "default":  # To an `import`, CommonJS's `exports` is the default.
            return module if any(map(_fills_exports, files)) else None
        # `namespace A.B` declares `A` as well.
        dotted = f"{module.namespace}.{name}" if module.namespace else name
        for file in files:
            if any(each.startswith(dotted + ".") for each in file.namespaces):
                return module._replace(namespace=dotted)
            if "." in dotted and file.named(dotted):
                return module._replace(namespace=dotted)
        return None

    def implicit(self, file: FileFacts) -> Sequence[Module]:
        """What declaration files add to the globals."""
        return [Module(self, _GLOBALS, namespace="global"), Module(self, _GLOBALS)]

    def files_with(self, module: Module, name: str) -> Sequence[str]:
        if module.place != _GLOBALS:
            return module.files
        project = self.project
        ambient = project.derived(
            "declaration files", lambda: [p for p in project.paths if p.endswith(_DECLARATIONS)]
        )
        paths = project.declaring(name, among=ambient) if ambient else []
        return [
            file.path
            for file in filter(None, map(project.facts, paths))
            if (module.namespace or _is_script(file)) and not _is_built_in(file, name)
        ]

    def import_words(self, file: FileFacts) -> Sequence[str]:
        folder, name = posixpath.split(file.path)
        words = [stem_of(name) or name]
        if stem_of(name) == "index":
            words.append(posixpath.basename(folder))
        package = next(iter(self._manifests.packages_around(file.path)), Package("", {}))
        aliases = [
            posixpath.join(package.name or ".", subpath).removesuffix("/.")
            for subpath in dict.fromkeys([".", *package.exports])
            if (module := self._export(package, subpath)) and file.path in module.files
        ]
        if aliases or stem_of(name) == "index":  # The folder itself may be imported.
            words += [posixpath.basename(package.folder), *_FOLDER_IMPORTS]
        modules = [
            (alias, self._inside(file.path, alias))
            for alias in table_at(package.manifest, "imports")
        ]
        modules += [
            (alias, self._file_or_folder(place))
            for config in self._manifests.all_configs()
            for alias in config.paths
            for place in config.mapped(alias)
            if "*" not in alias
        ]
        aliases += [alias for alias, module in modules if module and file.path in module.files]
        words += [alias.rpartition("/")[2] for alias in aliases]
        return list(dict.fromkeys(word for word in words if word.strip(".")))


def _targets(package: Package, subpath: str) -> list[str]:
    usual = [*_entries(package), "index"] if subpath == "." else [subpath]
    return [*mapped(package.exports, subpath), *usual]


def _entries(package: Package) -> Iterator[str]:
    for key in _ENTRY_KEYS:
        yield from strings_in(package.manifest.get(key))


def _first(modules: Iterable[Module | None]) -> Module | None:
    return next(filter(None, modules), None)


def _fills_exports(file: FileFacts) -> bool:
    return bool(file.occurrences("exports")) and not file.named(WHOLE_MODULE)


def _is_script(file: FileFacts) -> bool:
    return not any(each.scope_index == 0 for each in file.imports)


def _is_built_in(file: FileFacts, name: str) -> bool:
    """A global `interface Array` adds to the built-in one, and does not replace it."""
    prelude = prelude_of(file.language)
    return name in file.rules.builtins or bool(prelude and prelude.scope(0).named(name))
