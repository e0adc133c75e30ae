"""Searching the built-in folders, installed packages and OUTLINE_GRAMMARS for languages."""

import importlib.metadata
import importlib.util
import os
import re
import tomllib
from collections.abc import Iterator
from typing import Any

from outline.errors import BrokenLanguage
from outline.languages.manifest import Manifest, Table
from outline.runtime import reraise_if_foreign

ENTRY_POINT_GROUP = "outline.grammars"


def discover(built_in: str, sites: list[str], own: list[str]) -> dict[str, Any]:
    """Every language by name, as plain data that can be cached. A later place outranks.

    `inputs` lists the paths whose change outdates the result.
    """
    problems: list[str] = []
    places = [built_in, *_package_places(sites, problems), *own]
    fragments_file = os.path.join(built_in, "fragments.toml")
    with open(fragments_file, "rb") as file:
        defaults = {"fragments": tomllib.load(file)}
    inputs = [*sites, *places, fragments_file]
    folders: dict[str, str] = {}
    languages: dict[str, dict[str, Any]] = {}
    for place in places:
        if not os.path.isdir(place):
            problems.append(f"{place}: not a directory; correct OUTLINE_GRAMMARS")
            continue
        candidates = [place] if _is_language(place) else _subfolders(place)
        inputs += [*candidates, *(os.path.join(path, "language.toml") for path in candidates)]
        found = {os.path.basename(path).lower(): path for path in candidates if _is_language(path)}
        # Queries named `language/file.scm` come from earlier places first, so that a folder
        # can build on the language that it replaces.
        loaded = _FolderLoader(found, found | folders, languages, defaults).load()
        folders |= found
        for name, entry in loaded.items():
            languages.pop(name, None)
            languages[name] = entry
    return {
        "inputs": inputs,
        "languages": languages,
        "problems": problems,
        "fragments_file": fragments_file,
    }


class _FolderLoader:
    """Loads the folders of one place, each after the language that it extends."""

    def __init__(
        self,
        own: dict[str, str],
        folders: dict[str, str],
        earlier: dict[str, dict[str, Any]],
        defaults: Table,
    ) -> None:
        self._own = own
        self._folders = folders
        self._earlier = earlier
        self._defaults = defaults  # What a language inherits if it extends no other.
        self._loaded: dict[str, dict[str, Any]] = {}

    def load(self) -> dict[str, dict[str, Any]]:
        return {name: self._entry(name, ()) for name in self._own}

    def _entry(self, name: str, extended_by: tuple[str, ...]) -> dict[str, Any]:
        if name not in self._loaded:
            manifest = Manifest(self._own[name], is_built_in=not self._earlier)
            replaced = self._earlier.get(name, {}).get("settings", {})
            selectors = {
                key: replaced[key]
                for key in ("suffixes", "filenames", "shebangs", "aliases")
                if key in replaced
            }
            entry: dict[str, Any] = {"folder": manifest.folder}
            try:
                table = manifest.read()
                base = self._base(manifest, table.get("extends"), (*extended_by, name))
                entry["settings"] = selectors | manifest.complete(table, base, self._folders)
                if lender := table.get("names", {}).get("extends"):
                    base = self._base(manifest, lender, (*extended_by, name))
                entry["settings"]["names"] = manifest.complete_names(table, base, self._folders)
            except BrokenLanguage as error:
                # Its files should meet this error, so keep what looks like its suffixes.
                entry["settings"] = selectors or {"suffixes": _quoted_suffixes(manifest.text)}
                entry["problem"] = str(error)
            self._loaded[name] = entry
        return self._loaded[name]

    def _base(self, manifest: Manifest, name: str | None, chain: tuple[str, ...]) -> Table:
        if name is None:
            return self._defaults
        if name in self._own and name not in chain:
            entry = self._entry(name, chain)
        elif name in self._earlier:
            entry = self._earlier[name]
        else:
            raise manifest.fault("extends", f"there is no other language {name!r} to extend")
        if "problem" in entry:
            raise BrokenLanguage(entry["problem"])
        settings: Table = entry["settings"]
        return settings


def _package_places(sites: list[str], problems: list[str]) -> Iterator[str]:
    for distribution in importlib.metadata.distributions(path=sites):
        for point in distribution.entry_points.select(group=ENTRY_POINT_GROUP):
            try:
                spec = importlib.util.find_spec(point.module)
            except Exception as error:  # Finding `a.b` runs the code of `a`, which may fail anyhow.
                reraise_if_foreign(error)
                spec = None
            if spec and spec.submodule_search_locations:
                yield from spec.submodule_search_locations
            else:
                problems.append(
                    f"{distribution.name}: its {ENTRY_POINT_GROUP} entry point {point.value!r} "
                    "must name a package that holds language folders"
                )


def _is_language(folder: str) -> bool:
    return os.path.exists(os.path.join(folder, "language.toml"))


def _subfolders(place: str) -> list[str]:
    with os.scandir(place) as entries:
        return sorted(entry.path for entry in entries if entry.is_dir() and entry.name[0] != "_")


def _quoted_suffixes(text: str) -> list[str]:
    listed = re.search(r"suffixes\s*=(\s*\[[^]]*\]|.*)", text)
    return [
        "." + word.strip(".") for word in re.findall(r"\w[\w.+-]*", listed[1] if listed else "")
    ]
