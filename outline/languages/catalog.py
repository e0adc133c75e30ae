"""The languages at hand, and which of them a file is in."""

import os
import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from outline.errors import BrokenLanguage, OutlineError
from outline.languages import stored
from outline.languages.language import Language


class Catalog:
    def __init__(self, discovered: dict[str, Any]) -> None:
        self.entries: dict[str, dict[str, Any]] = discovered["languages"]
        self.problems: list[str] = discovered["problems"]
        self._inputs: list[str] = discovered["inputs"]
        self.fragments_file: str = discovered["fragments_file"]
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

    def folders(self) -> list[str]:
        """Where languages were sought, replaced ones included. A later folder outranks."""
        return [os.path.dirname(path) for path in self._inputs if path.endswith("language.toml")]

    def grammar_packages(self) -> set[str]:
        """The top-level packages from which grammars are loaded."""
        grammars = (entry["settings"].get("grammar", "") for entry in self.entries.values())
        modules = (grammar.partition(":")[0] for grammar in grammars if ":" in grammar)
        return {"tree_sitter_language_pack", *(module.partition(".")[0] for module in modules)}

    def query_files(self) -> list[str]:
        """Every query that a language uses, which may lie outside its folder."""
        settings = (
            value for entry in self.entries.values() for value in entry["settings"].values()
        )
        items = (item for value in settings if isinstance(value, list) for item in value)
        paths = (item.get("query") if isinstance(item, dict) else item for item in items)
        return [path for path in paths if isinstance(path, str) and os.path.isabs(path)]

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


def is_notebook(path: str) -> bool:
    catalog = current()
    name = _name_for(catalog, path)
    return name is not None and catalog.entries[name]["settings"].get("notebook", False)


def may_be_source(path: str) -> bool:
    """Whether a file is worth opening: its name is known, or only a shebang could tell."""
    return _may_be_source(current(), path)


def only_sources(paths: Iterable[str]) -> list[str]:
    """Those of `paths` that may be source; quick for tens of thousands."""
    catalog = current()
    suffixes = catalog.suffixes
    return [p for p in paths if p[p.rfind(".") :] in suffixes or _may_be_source(catalog, p)]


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
    return name or catalog.filenames.get(file.partition(".")[0] + ".*")


@cache
def _catalog(own_places: str) -> Catalog:
    return Catalog(stored.discovered(own_places))
