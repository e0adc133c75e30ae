"""The languages at hand, and which of them a file is in."""

import contextlib
import marshal
import os
import re
import sys
import zlib
from collections.abc import Iterable
from functools import cache, cached_property
from typing import Any

from outline import settings
from outline.errors import BrokenLanguage, OutlineError
from outline.languages.language import Language

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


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

        folders = [os.path.join(_PACKAGE, "extract")]
        packages = {"tree_sitter", "tree_sitter_language_pack"}
        for entry in self.entries.values():
            folders.append(entry["folder"])
            module, named_function, _ = entry["settings"].get("grammar", "").partition(":")
            if named_function:
                packages.add(module.partition(".")[0])
        files = [item.path for path in folders for item in os.scandir(path) if item.is_file()]
        files += [spec.origin for spec in map(find_spec, packages) if spec and spec.origin]
        state = repr([(path, _stamp(path)) for path in sorted(files)]).encode(errors="replace")
        return f"{zlib.crc32(state):08x}{zlib.adler32(state):08x}"

    def _names_by(self, key: str) -> dict[str, str]:
        return {
            word.lower(): name
            for name, entry in self.entries.items()
            for word in entry["settings"].get(key, ())
        }


def current() -> Catalog:
    return _catalog(os.environ.get("OUTLINE_GRAMMARS", ""))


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
    return "." not in os.path.basename(path) or _name_for(current(), path) is not None


def only_sources(paths: Iterable[str]) -> list[str]:
    """Those of `paths` that may be source; quick for tens of thousands."""
    suffixes = current().suffixes
    return [path for path in paths if path[path.rfind(".") :] in suffixes or may_be_source(path)]


def version() -> str:
    """Changes whenever the engine, a grammar package or a language folder does."""
    return current().version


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
    own = [os.path.abspath(os.path.expanduser(p)) for p in own_places.split(os.pathsep) if p]
    built_in = os.path.join(_PACKAGE, "grammars")
    if not os.path.isdir(built_in):  # In a checkout it lies beside the package.
        built_in = os.path.join(os.path.dirname(_PACKAGE), "grammars")
    # The script's directory or the working directory may be the repository that is being read.
    sites = [path for path in sys.path[0 if sys.flags.safe_path else 1 :] if os.path.isabs(path)]
    sites = [path for path in sites if path != os.getcwd()]
    key = (built_in, sites, own[::-1])
    path = settings.cache_dir("languages", f"{zlib.crc32(ascii(key).encode()):08x}")
    with contextlib.suppress(OSError, EOFError, ValueError, TypeError), open(path, "rb") as file:
        cached_key, stamps, discovered = marshal.loads(file.read())
        if cached_key == key and stamps == [_stamp(item) for item in discovered["inputs"]]:
            return Catalog(discovered)

    from outline.languages.discovery import discover

    discovered = discover(*key)
    with contextlib.suppress(OSError):
        settings.make_private_dir(os.path.dirname(path))
        with open(draft := f"{path}.{os.getpid()}", "wb") as out:
            marshal.dump((key, [_stamp(item) for item in discovered["inputs"]], discovered), out)
        os.replace(draft, path)
    return Catalog(discovered)


def _stamp(path: str) -> tuple[int, int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns
