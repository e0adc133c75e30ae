"""Which file of a published package an import means: `exports`, `types`, `main` and the like."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from outline.dependencies.disk import string, table
from outline.resolve.modules.node_manifests import Package, joined, mapped, matching_pattern

DECLARATIONS = (".d.ts", ".d.mts", ".d.cts")
_TYPED = {
    ".js": (".d.ts", ".ts", ".tsx"),
    ".jsx": (".d.ts", ".tsx"),
    ".mjs": (".d.mts", ".mts"),
    ".cjs": (".d.cts", ".cts"),
}
_TYPED_SUFFIXES = (".ts", ".tsx", ".mts", ".cts")
_SCRIPTS = (".js", ".mjs", ".cjs", ".jsx", ".vue", ".svelte")
_MOST_NESTING = 16


class Entries:
    """It looks either for files with types, as TypeScript does, or for those that run."""

    def __init__(
        self,
        exists: Callable[[str], bool],
        manifest: Callable[[str], Mapping[str, Any]],
        *,
        typed: bool,
        required: bool,
    ) -> None:
        self._exists, self._manifest, self._typed, self._required = (
            exists,
            manifest,
            typed,
            required,
        )

    def exported(self, folder: str, subpath: str) -> str | None:
        """`subpath` is `.` or `./name`. Old settings ignore `exports`, so that hides nothing."""
        manifest = self._manifest(folder)
        if found := self.through(folder, Package(folder, manifest).exports, subpath):
            return found
        if subpath == ".":
            return self._folder(folder)
        places = (joined(folder, each) for each in self._for_newest(manifest, subpath[2:]))
        return _first(map(self.at, places))

    def through(self, folder: str, paths: Mapping[str, Any], key: str) -> str | None:
        """By `exports` or `imports`."""
        pattern, star = matching_pattern(paths, key) or ("", "")
        targets = self._targets(paths.get(pattern), 0)
        return _first(self._file(joined(folder, each.replace("*", star))) for each in targets)

    def at(self, place: str) -> str | None:
        return self._file(place) or self._folder(place)

    def _targets(self, value: Any, depth: int) -> Iterator[str]:
        if isinstance(value, str):
            yield value
        elif isinstance(value, list | dict) and depth < _MOST_NESTING:
            items = value
            if isinstance(value, dict):
                # What only another kind of importer gets is better than nothing.
                items = [value[key] for key in sorted(value, key=lambda key: not self._holds(key))]
            for item in items:
                yield from self._targets(item, depth + 1)

    def _holds(self, condition: str) -> bool:
        if condition.startswith("types"):
            return self._typed and "<" not in condition
        own = ("default", "require" if self._required else "import")
        return condition in own or (condition == "node" and (self._required or not self._typed))

    def _folder(self, place: str) -> str | None:
        manifest = self._manifest(place)
        keys = ("types", "typings", "main") if self._typed else ("module", "main")
        keys = keys[::-1] if self._required and not self._typed else keys
        named = [*filter(None, (string(manifest, key) for key in keys)), "index"]
        places = (joined(place, p) for each in named for p in self._for_newest(manifest, each))
        return _first(self._file(each) or self._file(joined(each, "index")) for each in places)

    def _for_newest(self, manifest: Mapping[str, Any], path: str) -> Iterator[str]:
        """`typesVersions` moves the types. Its ranges with an upper bound are for old compilers."""
        for versions, paths in table(manifest, "typesVersions").items() if self._typed else ():
            if "<" not in versions:
                yield from mapped(table(paths), posixpath.normpath(path))
                break
        yield path

    def _file(self, place: str) -> str | None:
        stem, suffix = posixpath.splitext(place)
        if self._typed:
            paths = [place] if suffix in _TYPED_SUFFIXES else []
            paths += (stem + each for each in _TYPED.get(suffix, ()))
            paths += (place + each for each in (*DECLARATIONS, *_TYPED_SUFFIXES))
        else:
            is_script = suffix in _SCRIPTS + _TYPED_SUFFIXES and not is_declaration_file(place)
            paths = [*[place] * is_script, *(place + each for each in _SCRIPTS)]
        return next(filter(self._exists, paths), None)


def is_declaration_file(path: str) -> bool:
    return path.endswith(DECLARATIONS)


def without_suffix(path: str) -> str:
    return re.sub(r"(?:\.d)?\.[cm]?[jt]sx?$", "", path)


def _first(paths: Iterable[str | None]) -> str | None:
    return next(filter(None, paths), None)
