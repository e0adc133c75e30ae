"""The files that one query resolves names in, whether or not the index knows them."""

import contextlib
import functools
import posixpath
import threading
from bisect import bisect_left
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from outline.errors import OutlineError
from outline.index import tokens
from outline.index.examine import language_of, load, whole_word
from outline.index.name_tables import read_names
from outline.index.view import View
from outline.languages import catalog
from outline.languages.notebook import aligned_text
from outline.resolve.facts import FileFacts
from outline.syntax.names.table import ANY_TYPE, unpack_names

T = TypeVar("T")

_CACHED_BYTES = 48 * 1024 * 1024
"""Of source text. Its facts take about twice as much."""
_MOST_WORDS = 100
"""To look for more words than this is slower than to parse every file."""
_FEW_TO_KEEP = 6000
"""So many unindexed files are read once and searched in memory, not scanned for each word."""


class FactsCache:
    """The facts of the files that were used last, kept from one query to the next."""

    def __init__(self) -> None:
        self._facts: OrderedDict[str, tuple[object, FileFacts]] = OrderedDict()
        self._bytes = 0
        self._lock = threading.Lock()

    def get(self, path: str, version: object) -> FileFacts | None:
        with self._lock:
            known, facts = self._facts.get(path, (None, None))
            if known != version:
                return None
            self._facts.move_to_end(path)
            return facts

    def put(self, version: object, facts: FileFacts) -> None:
        with self._lock:
            if old := self._facts.pop(facts.path, None):
                self._bytes -= old[1].scope(0).end
            self._facts[facts.path] = version, facts
            self._bytes += facts.scope(0).end
            while self._bytes > _CACHED_BYTES:
                self._bytes -= self._facts.popitem(last=False)[1][1].scope(0).end


class Project:
    """Paths are relative to the root, and lists of them are sorted."""

    def __init__(self, view: View, cache: FactsCache | None = None) -> None:
        self.view, self.root = view, view.root
        self.paths: Sequence[str] = view.file_set.paths
        self.notes: dict[str, None] = {}
        """What was given up, in order and each once."""
        self.gaps: dict[str, str | None] = {}
        """For each file that was read, why its facts may be incomplete."""
        self._cache, self._languages = cache or FactsCache(), catalog.current()
        self._families: dict[str, str | None] = {}
        self._facts: dict[str, FileFacts | None] = {}
        self._texts: dict[str, str | None] = {}
        self._indexed: dict[tuple[str, str, str], list[str]] = {}
        self._unread: dict[str, set[str]] = {}
        self._found: dict[tuple[str, str, str], list[str]] = {}
        # A view does not change when a file that is still pending does.
        self._derived: dict[Any, Any] = {} if view.pending else view.memo

    def derived(self, key: object, compute: Callable[[], T]) -> T:
        """Kept for as long as no file changes. It must hold neither this project nor a note."""
        if (Project, key) not in self._derived:
            self._derived[Project, key] = compute()
        value: T = self._derived[Project, key]
        return value

    def note(self, text: str) -> None:
        self.notes[text] = None

    def exists(self, path: str) -> bool:
        at = bisect_left(self.paths, path)
        return at < len(self.paths) and self.paths[at] == path

    def is_own(self, path: str) -> bool:
        """False for the file of an installed package, which only a linked project reads."""
        return True

    def below(self, folder: str) -> Sequence[str]:
        """The files in a folder, at any depth."""
        if not folder:
            return self.paths
        # "0" follows the slash.
        return self.paths[
            bisect_left(self.paths, folder + "/") : bisect_left(self.paths, folder + "0")
        ]

    def is_folder(self, folder: str) -> bool:
        at = bisect_left(self.paths, folder + "/")
        return not folder or (at < len(self.paths) and self.paths[at].startswith(folder + "/"))

    def files_in(self, folder: str) -> list[str]:
        start = len(folder) + 1 if folder else 0
        return self.derived(
            ("folder", folder), lambda: [p for p in self.below(folder) if p.find("/", start) < 0]
        )

    def files_named(self, name: str) -> list[str]:
        """Every file with this name, such as `go.mod`."""
        ending = "/" + name
        return self.derived(
            ("name", name), lambda: [p for p in self.paths if p.endswith(ending) or p == name]
        )

    def nearest(self, path: str, name: str) -> str | None:
        """The file called `name` in the closest folder around `path`."""
        while path:
            path = posixpath.dirname(path)
            if self.exists(candidate := posixpath.join(path, name)):
                return candidate
        return None

    def text(self, path: str) -> str:
        """Empty for a file that is not in the set, or is no text."""
        return (self.exists(path) and self._text_or_none(path)) or ""

    def _text_or_none(self, path: str) -> str | None:
        """None if it could not be read whole."""
        if path not in self._texts:
            loaded = load(self.root, path, self.view.encoding)
            source = loaded.source(self.view.encoding)
            text = aligned_text(path, source.text) if source else ""
            self._texts[path] = text if loaded.whole else None
        return self._texts[path]

    def manifest(self, path: str, parse: Callable[[str], Any]) -> dict[str, Any]:
        """A manifest as data. One that `parse` refuses with a ValueError is empty, with a note."""

        def read() -> dict[str, Any] | None:
            with contextlib.suppress(ValueError, RecursionError):
                return data if isinstance(data := parse(self.text(path)), dict) else None
            return None

        if (data := self.derived(("manifest", path, parse), read)) is None:
            self.note(f"{path} could not be read, so the imports that it decides may be unresolved")
        return data or {}

    def facts(self, path: str) -> FileFacts | None:
        """None for a file that is not code, or could not be parsed."""
        if path not in self._facts:
            self.load([path])
        return self._facts[path]

    def load(self, paths: Iterable[str]) -> None:
        """Read several files at once, so that those which need parsing share the workers."""
        unparsed = [
            path for path in paths if path not in self._facts and not self._load_known(path)
        ]
        self._facts |= dict.fromkeys(unparsed)
        view = self.view
        for file in read_names(view, unparsed):
            self.gaps[file.path] = file.gap
            if file.names:
                table, language = unpack_names(file.names.table), catalog.named(file.language)
                facts = FileFacts(file.path, language, table, file.symbols, file.file_class)
                self._facts[file.path] = facts
                if file.path in view.files and file.names.is_final:
                    self._cache.put(view.files[file.path], facts)

    def admit(self, path: str) -> FileFacts | None:
        """The facts of a file that the user has named, though it may be ignored."""
        if not self.exists(path):
            self.paths = sorted([*self.paths, path])
            self._derived = {}
        return self.facts(path)

    def _load_known(self, path: str) -> bool:
        """False if the file has to be parsed."""
        view, facts = self.view, None
        if (file := view.files.get(path)) is None:
            if self.exists(path):
                return False
        elif facts := self._cache.get(path, file):
            self.gaps[path] = view.state(path)[0]
        elif file.language:
            self.gaps[path], is_parsed, symbols, names = view.packed_facts(path)
            if is_parsed and (language := self._languages.load(file.language)).is_code:
                if not names:
                    return False
                facts = FileFacts(path, language, unpack_names(names), symbols, file.file_class)
                self._cache.put(file, facts)
        self._facts[path] = facts
        return True

    def using_any(self, names: Sequence[str], family: str = "") -> list[str]:
        """The files that may have an occurrence of one of these names."""
        known = {path for name in names for path in self._known(tokens.USES, name, family)}
        words = [word for name in names for word in _spellings(name)]
        return sorted(known.union(self.holding(words, self._pending(family))))

    def declaring(
        self, name: str, family: str = "", among: Sequence[str] | None = None
    ) -> list[str]:
        """The files whose outlines may have a row called `name`. `among` spares a wide scan."""
        return self._search(tokens.DECLARES, name, family, among)

    def extending(self, name: str, family: str, among: Sequence[str] | None = None) -> list[str]:
        """The files that may add members to a type called `name`."""
        return self._search(tokens.EXTENDS, name, family, among)

    def in_package(self, dotted: str, family: str) -> list[str]:
        """The files that the index knows to lie in a declared package, or in one below it."""
        paths = self.view.with_token(tokens.USES, f"{dotted}.")
        return [path for path in paths if self._is_in(path, family)]

    def unindexed(self, family: str) -> list[str]:
        """The files whose names the index does not hold."""
        return sorted({*self._pending(family), *self._without_names(family)})

    def holding_any(self, words: Sequence[str], family: str) -> list[str]:
        """The files whose text may hold one of these words."""
        known = self.view.candidates([[word] for word in words]) if words else []
        paths = (
            [path for path in self.view.files if self._is_in(path, family)]
            if known is None
            else [path for path in known if self._is_in(path, family)]
        )
        return self.holding(words, sorted([*paths, *self._pending(family)]))

    def _search(
        self, relation: tokens.Relation, name: str, family: str, among: Sequence[str] | None
    ) -> list[str]:
        known = self._known(relation, name, family)
        words = _words_for(relation, name)
        if among is not None:
            pending = (
                [
                    path
                    for path in among
                    if path not in self.view.files and self._is_in(path, family)
                ]
                if self.view.pending
                else []
            )
            return sorted({*set(known).intersection(among), *self.holding(words, pending)})
        if (relation, name, family) not in self._found:
            self._found[relation, name, family] = sorted(
                {*known, *self.holding(words, self._pending(family))}
            )
        return self._found[relation, name, family]

    def _known(self, relation: tokens.Relation, name: str, family: str) -> list[str]:
        """The answer for the files that the index knows."""
        if (relation, name, family) not in self._indexed:
            view = self.view
            known = view.with_token(relation, name)
            if relation != tokens.DECLARES and (unread := self._without_names(family)):
                words = _words_for(relation, name)
                holders = view.candidates([[word] for word in words])
                paths = sorted(unread if holders is None else unread.intersection(holders))
                known += self.holding(words, paths)
            self._indexed[relation, name, family] = [
                path for path in known if self._is_in(path, family)
            ]
        return self._indexed[relation, name, family]

    def _without_names(self, family: str) -> set[str]:
        """The indexed files whose names have not been read, so that their text must tell."""
        if family not in self._unread:
            waiting = self.view.without_names().items()
            groups = (paths for name, paths in waiting if self._is_of_family(name, family))
            self._unread[family] = set[str]().union(*groups)
        return self._unread[family]

    def holding(self, words: Sequence[str], paths: Sequence[str]) -> list[str]:
        """Those of `paths` whose text may hold one of `words`."""
        if not words or len(words) > _MOST_WORDS:
            return list(paths) if words else []
        if len(paths) > _FEW_TO_KEEP:
            from outline.grep.prefilter import files_holding

            scan = functools.partial(files_holding, self.root, self.view.encoding, paths)
            return sorted({path for word in words for path in scan(word)})
        patterns = [(word, whole_word(word).search) for word in words]
        return [
            path
            for path, text in zip(paths, map(self._text_or_none, paths), strict=True)
            if text is None or any(word in text and search(text) for word, search in patterns)
        ]

    def _pending(self, family: str) -> list[str]:
        return self.derived(
            ("pending", family),
            lambda: [p for p in catalog.only_sources(self.view.pending) if self._is_in(p, family)],
        )

    def _is_in(self, path: str, family: str) -> bool:
        file = self.view.files.get(path)
        name = file.language if file else language_of(path)[0]
        if not name:  # Only a shebang can tell.
            return file is None
        if file is None and name == "jupyter":  # Only its text tells its kernel.
            return True
        return self._is_of_family(name, family)

    def _is_of_family(self, name: str, family: str) -> bool:
        """Whether this is a language of code in the family; any family if that is empty."""
        if name not in self._families:
            self._families[name] = None
            with contextlib.suppress(OutlineError):
                language = catalog.named(name)
                self._families[name] = language.family if language.is_code else None
        return (its_own := self._families[name]) is not None and family in ("", its_own)


def _words_for(relation: tokens.Relation, name: str) -> list[str]:
    """Words of which one is in the text of a file that has this relation to a name."""
    if relation == tokens.USES:
        return _spellings(name)
    return ["impl<"] if name == ANY_TYPE else [tokens.key_word(name)]


def _spellings(name: str) -> list[str]:
    """What the text of a file holds if it has an occurrence of `name`."""
    kebab = "".join(f"-{c.lower()}" if c.isupper() else c for c in name).lstrip("-")
    spellings = list(dict.fromkeys([name, name.removesuffix("Attribute") or name]))
    return [*spellings, kebab] if "-" in kebab else spellings
