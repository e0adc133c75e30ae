"""A repository as it was in another version, so that names resolve as they did then."""

import copy
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from outline.changes.versions import Contents, Entry
from outline.errors import RefusedFile
from outline.files.classes import FileClass, classify
from outline.index import tokens
from outline.index.examine import gap_of, language_of, whole_word
from outline.index.packing import SymbolColumns, columns_of
from outline.languages import catalog
from outline.languages.notebook import aligned_text
from outline.resolve.facts import FileFacts
from outline.resolve.project import Project
from outline.source import Source, decode
from outline.syntax.names.table import unpack_names
from outline.workers import Failure, parallel_map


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
        for (path, _), read in zip(jobs, parallel_map(_read_names, jobs), strict=True):
            if isinstance(read, Failure):
                self.gaps[path] = read.reason
            elif read:
                language, table = catalog.named(read.language), unpack_names(read.table)
                self._facts[path] = FileFacts(path, language, table, read.symbols, read.file_class)
                self.gaps[path] = read.gap


class _ReadNames(NamedTuple):
    language: str
    table: bytes
    symbols: SymbolColumns
    file_class: FileClass
    gap: str | None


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
    symbols, gap = columns_of(facts.outline.symbols), gap_of(Source(text, ()), facts)
    return _ReadNames(facts.outline.language, facts.names.table, symbols, classify(path, text), gap)
