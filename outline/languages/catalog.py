"""The languages at hand, and which of them a file is in."""

import os
import re
import zlib
from collections.abc import Iterable
from functools import cache, cached_property
from typing import Any

from outline.errors import BrokenLanguage, OutlineError
from outline.languages import stored
from outline.languages.language import Language


class Catalog:
    def __init__(self, discovered: dict[str, Any]) -> None:
        self.entries: dict[str, dict[str, Any]] = discovered["languages"]
        self.problems: list[str] = discovered["problems"]
        self._loaded: dict[str, Language] = {}
        self.filenames = self._names_by("filenames")
        self.suffixes = self._names_by("suffixes")
        self.shebangs = self._names_by("shebangs")
        self.claims = [
            (claim["suffix"], claim["pattern"], name)
            for name, entry in self.entries.items()
            for claim in entry["settings"].get("claims", ())
        ]

    def load(self, name: str) -> Language:
        if name not in self._loaded:
            entry = self.entries[name]
            if "problem" in entry:
                raise BrokenLanguage(entry["problem"])
            self._loaded[name] = Language(name, entry["folder"], entry["settings"])
        return self._loaded[name]

    def find(self, word: str) -> Language | None:
        """The language with this name, alias or suffix."""
        word = word.lower()
        if word in self.entries:
            return self.load(word)
        name = self._names_by("aliases").get(word) or self.suffixes.get("." + word.lstrip("."))
        return self.load(name) if name else None

    @cached_property
    def version(self) -> str:
        from importlib.util import find_spec

        folders = [folder for folder, _, _ in os.walk(os.path.join(stored.PACKAGE, "syntax"))]
        folders = [folder for folder in folders if not folder.endswith("__pycache__")]
        packages = {"tree_sitter", "tree_sitter_language_pack"}
        for entry in self.entries.values():
            folders.append(entry["folder"])
            module, named_function, _ = entry["settings"].get("grammar", "").partition(":")
            if named_function:
                packages.add(module.partition(".")[0])
        files = [item.path for path in folders for item in os.scandir(path) if item.is_file()]
        files += [spec.origin for spec in map(find_spec, packages) if spec and spec.origin]
        stamps = [(path, stored.stamp(path)) for path in sorted(files)]
        state = repr(stamps).encode(errors="replace")
        return f"{zlib.crc32(state):08x}{zlib.adler32(state):08x}"

    def _names_by(self, key: str) -> dict[str, str]:
        return {
            word.lower(): name
            for name, entry in self.entries.items()
            for word in entry["settings"].get(key, ())
        }


def current() -> Catalog:
    return _catalog(stored.own_places())


def named(word: str) -> Language:
    if language := current().find(word):
        return language
    raise OutlineError(f"unknown language {word!r}; `outline languages` lists them")


def detect(path: str, text: str = "") -> Language | None:
    """The language of a file, by its name; `text` adds its shebang and its dialect."""
    catalog = current()
    name = _name_for(catalog, path)
    for suffix, pattern, claimant in catalog.claims if text else ():
        if path.lower().endswith(suffix) and re.search(pattern, text, re.MULTILINE):
            name = claimant
    if name is None and text.startswith("#!"):
        programs = re.findall(r"[/\s!]([A-Za-z][\w-]*?)[\d.]*(?=\s|$)", text[:200].split("\n")[0])
        name = next(filter(None, map(catalog.shebangs.get, programs)), None)
    return catalog.load(name) if name else None


def may_be_source(path: str) -> bool:
    """Whether a file is worth opening: its name is known, or only a shebang could tell."""
    return _may_be_source(current(), path)


def only_sources(paths: Iterable[str]) -> list[str]:
    """Those of `paths` that may be source; quick for tens of thousands."""
    catalog = current()
    suffixes = catalog.suffixes
    return [p for p in paths if p[p.rfind(".") :] in suffixes or _may_be_source(catalog, p)]


def version() -> str:
    """Changes whenever the engine, a grammar package or a language folder does."""
    return current().version


def _may_be_source(catalog: Catalog, path: str) -> bool:
    file = os.path.basename(path)
    return "." not in file or _name_for(catalog, file) is not None


def _name_for(catalog: Catalog, path: str) -> str | None:
    file = os.path.basename(path).lower()
    name = catalog.filenames.get(file)
    dot = file.find(".")
    while name is None and dot >= 0:
        name = catalog.suffixes.get(file[dot:])
        dot = file.find(".", dot + 1)
    return name


@cache
def _catalog(own_places: str) -> Catalog:
    return Catalog(stored.discovered(own_places))
