"""A repository as it was in another version, so that names resolve as they did then."""

import copy
import hashlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from outline.changes.versions import Contents, Entry
from outline.errors import RefusedFile
from outline.files.classes import FileClass, classify
from outline.index import tokens
from outline.index.examine import gap_of, language_of, whole_word
from outline.index.packing import SymbolColumns, columns_of, pack, unpack
from outline.languages import catalog
from outline.languages.notebook import aligned_text
from outline.resolve.facts import FileFacts
from outline.resolve.project import Project
from outline.source import Source, decode
from outline.syntax.names.table import unpack_names
from outline.workers import Failure, parallel_map

_MOST_STORED = 8
"""Old files whose names one query keeps. The index has room for only a few such answers."""


class PastProject(Project):
    """Today's project, but for the `entries`, where None is a file that did not exist.

    The other files' facts are shared with today's, and those files are still found by the index.
    """

    def __init__(self, today: Project, entries: dict[str, Entry | None]) -> None:
        own = {path: entry for path, entry in entries.items() if entry and entry.is_file}
        view = copy.copy(today.view)
        view.files = {path: file for path, file in view.files.items() if path not in entries}
        view.pending = sorted({*view.pending}.difference(entries).union(own))
        view.memo = {}
        super().__init__(view)
        self.paths = sorted({*today.paths}.difference(entries).union(own))
        self._today, self._replaced, self._own = today, entries, own
        self._contents = Contents(self.root, (own[path] for path in catalog.only_sources(own)))

    def _text_or_none(self, path: str) -> str | None:
        if path not in self._replaced:
            return self._today._text_or_none(path)
        if path not in self._texts:
            self._texts[path] = aligned_text(path, self._decoded(path)) if path in self._own else ""
        return self._texts[path]

    def _decoded(self, path: str) -> str:
        entry = self._own[path]
        # Of the files that are no source, only a few manifests are ever read.
        contents = self._contents if catalog.may_be_source(path) else Contents(self.root, [entry])
        try:
            return decode(contents.read(path, entry), encoding=self.view.encoding).text
        except RefusedFile as refusal:
            self.gaps[path] = None if refusal.reason == "binary" else refusal.reason
            return ""

    def _known(self, relation: tokens.Relation, name: str, family: str) -> list[str]:
        return self._unreplaced(self._today._known(relation, name, family))

    def _without_names(self, family: str) -> set[str]:
        return set(self._unreplaced(self._today._without_names(family)))

    def in_package(self, dotted: str, family: str) -> list[str]:
        return self._unreplaced(self._today.in_package(dotted, family))

    def _unreplaced(self, paths: Iterable[str]) -> list[str]:
        return [path for path in paths if path not in self._replaced]

    def holding(self, words: Sequence[str], paths: Sequence[str]) -> list[str]:
        found = self._today.holding(words, self._unreplaced(paths))
        searches = [(word, whole_word(word).search) for word in words]
        for path in filter(self._own.__contains__, paths):
            text = self.text(path)
            if any(word in text and search(text) for word, search in searches):
                found.append(path)
        return sorted(found)

    def load(self, paths: Iterable[str]) -> None:
        unknown = [path for path in paths if path not in self._facts]
        self._facts |= dict.fromkeys(unknown)
        self._today.load(shared := self._unreplaced(unknown))
        self._facts |= {path: self._today.facts(path) for path in shared}
        jobs = [(path, self._decoded(path)) for path in unknown if path in self._own]
        for (path, _), read in zip(jobs, self._read_or_recalled(jobs), strict=True):
            if isinstance(read, Failure):
                self.gaps[path] = read.reason
            elif read:
                language, table = catalog.named(read.language), unpack_names(read.table)
                self._facts[path] = FileFacts(path, language, table, read.symbols, read.file_class)
                self.gaps[path] = read.gap

    def _read_or_recalled(self, jobs: list[tuple[str, str]]) -> "list[_ReadNames | Failure | None]":
        """An agent asks again after each edit, while the old versions stay the same."""
        view, keys = self._today.view, list(map(_key_of, jobs))
        found: dict[str, _ReadNames | Failure | None] = {}
        for key in keys:
            if stored := view.stored_answer(key):
                facts, columns = unpack(stored)
                found[key] = _ReadNames._make((*facts, SymbolColumns(*columns)))
        unread = {key: job for key, job in zip(keys, jobs, strict=True) if key not in found}
        for key, read in zip(unread, parallel_map(_read_names, [*unread.values()]), strict=True):
            found[key] = read
            has_room = len(view.unsaved_answers) < _MOST_STORED
            if isinstance(read, _ReadNames) and read.is_final and has_room:
                view.unsaved_answers[key] = pack([read[:-1], tuple(read.symbols)])
        return [found[key] for key in keys]


class _ReadNames(NamedTuple):
    language: str
    table: bytes
    file_class: FileClass
    gap: str | None
    is_final: bool
    symbols: SymbolColumns


def _key_of(job: tuple[str, str]) -> str:
    return hashlib.sha256("\0".join(job).encode(errors="surrogatepass")).hexdigest()


def _read_names(job: tuple[str, str]) -> _ReadNames | Failure | None:
    from outline.syntax.references import read_facts

    path, text = job
    if not language_of(path, text)[0]:
        return None
    try:
        facts = read_facts(text, path=path, with_names=True)
    except RefusedFile as refusal:
        return Failure(refusal.reason)
    if not (facts.names and facts.outline.language):
        return None
    return _ReadNames(
        facts.outline.language,
        facts.names.table,
        classify(path, text),
        gap_of(Source(text, ()), facts),
        facts.names.is_final,
        columns_of(facts.outline.symbols),
    )
