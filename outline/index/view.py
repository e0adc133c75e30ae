"""Reading the index as of one moment."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any

from outline.files.listing import FileSet, some_of
from outline.index import tokens
from outline.index.imports import ImportMatcher
from outline.index.known import KnownFiles
from outline.index.packing import SymbolColumns
from outline.index.records import File, PackedFacts, StoredNames
from outline.index.store import Store
from outline.rows import SymbolRow
from outline.syntax.facts import Import


class View:
    """A snapshot, valid only inside the call that received it. Lists of paths are sorted.

    No lock is held meanwhile, so that call may run long, parse files and ask the index again.
    A view and its `memo` serve one call at a time. Reading raises Cancelled once it is cancelled.
    """

    def __init__(
        self,
        root: str,
        encoding: str | None,
        store: Store,
        known: KnownFiles,
        pending: Sequence[str],
        resolver: ImportMatcher,
        file_set: FileSet,
        own_notes: tuple[str, ...],
    ) -> None:
        self.root, self.encoding = root, encoding
        self._file_set, self._own_notes = file_set, own_notes
        self.notes = self.notes_about("")
        self.files: Mapping[str, File] = known.by_path
        self.pending = pending
        """The files of the set that the index does not know as they are now."""
        self.resolver = resolver
        self.memo: dict[Any, Any] = {}
        """A cache for values derived from this view; it is dropped when any file changes."""
        self.unsaved: list[StoredNames] = []
        """Name tables that a reader has made, which the index stores afterwards."""
        self.unsaved_answers: dict[str, bytes] = {}
        """Costly answers to store likewise. A key must cover all that its answer depends on."""
        self._store, self._known = store, known
        self._without_names: dict[str, set[str]] | None = None
        self._named_count = -1

    def read_through(self, store: Store) -> None:
        """Take another connection to the same store."""
        self._store = store

    @property
    def file_set(self) -> FileSet:
        return self._file_set

    @property
    def connection(self) -> sqlite3.Connection:
        return self._store.connection

    def notes_about(self, place: str) -> tuple[str, ...]:
        return self._file_set.notes_about(place) + self._own_notes

    def paths_of(self, contents: Iterable[int]) -> list[str]:
        return self._known.paths_of(contents)

    def columns(self, path: str) -> SymbolColumns:
        return SymbolColumns(*self._store.facts("symbols", self.files[path].content))

    def symbols(self, path: str) -> tuple[SymbolRow, ...]:
        return self.columns(path).rows()

    def packed_facts(self, path: str) -> PackedFacts:
        return self._store.packed_facts(self.files[path].content)

    def stored_answer(self, key: str) -> bytes | None:
        return self._store.answer(key)

    def imports(self, path: str) -> tuple[Import, ...]:
        columns = self._store.facts("imports", self.files[path].content)
        return tuple(map(Import, *columns)) if columns else ()

    def state(self, path: str) -> tuple[str | None, bool]:
        """Why a file's facts may be incomplete, and whether it was parsed at all."""
        return self._store.state(self.files[path].content)

    def gap_notes(self, wanted: Callable[[str], bool] = bool) -> tuple[str, ...]:
        """Names the files whose declarations may be incomplete."""
        gaps = self._store.gaps()
        paths = filter(wanted, self.paths_of(gaps))
        return gap_notes({path: gaps[self.files[path].content] for path in paths})

    def declaring(self, name: str) -> list[str]:
        """The files that declare `name`, and perhaps a few false positives."""
        return self.with_token(tokens.DECLARES, name)

    def with_token(self, relation: tokens.Relation, name: str) -> list[str]:
        """Except for DECLARES, this leaves out the files `without_names`."""
        if relation == tokens.DECLARES:
            return self._named(tokens.name_tokens(relation, [tokens.key_word(name)]))
        return self.paths_of(self._store.matching("uses", tokens.name_tokens(relation, [name])))

    def without_names(self) -> Mapping[str, Set[str]]:
        """The known files of code whose name tables have not been stored, by language."""
        if self._without_names is None:
            self._without_names = defaultdict(set)
            for path in self.paths_of(self._store.matching("names", tokens.CODE)):
                self._without_names[self.files[path].language or ""].add(path)
        if (count := self._store.count_named()) != self._named_count:
            self._named_count, named = count, self.paths_of(self._store.named_contents())
            for paths in self._without_names.values():
                paths.difference_update(named)
        return self._without_names

    def is_of(self, store: Store) -> bool:
        """Whether the ids of its contents mean the same in that store."""
        return self._store is store or self._store.is_same_file(store)

    def gaps_holding(self, word: str) -> dict[str, str | None]:
        """The files in which a declaration or use of `word` may have been missed, and why."""
        token = tokens.name_tokens(tokens.MAY_DECLARE, [word])
        unread = [path for path in self._named(tokens.UNREAD) if self._may_hold(path, word)]
        return {path: self.state(path)[0] for path in sorted([*self._named(token), *unread])}

    def _may_hold(self, path: str, word: str) -> bool:
        """For a file whose words are not in the index."""
        from outline.index.examine import load

        if not self.files[path].language:
            return True
        return load(self.root, path, self.encoding).may_hold(word, self.encoding)

    def resolve(self, path: str, imported: Import) -> tuple[str, ...]:
        return self.resolver.resolve(path, imported)

    def imported(self, path: str) -> set[str]:
        return {target for item in self.imports(path) for target in self.resolve(path, item)}

    def holding(self, literal: str) -> list[str] | None:
        return self.candidates([[literal]])

    def candidates(self, groups: Iterable[Sequence[str]]) -> list[str] | None:
        """The known files that may hold all literals of a group, in any case. None means any."""
        query = tokens.gram_query(groups)
        return self.paths_of(self._store.matching("grams", query)) if query else None

    def _named(self, alternatives: str) -> list[str]:
        return self.paths_of(self._store.matching("names", " OR ".join(alternatives.split())))


def gap_notes(gaps: Mapping[str, str | None]) -> tuple[str, ...]:
    """One note for each cause, naming the first files."""
    causes: dict[str, list[str]] = {}
    for path, gap in sorted(gaps.items()):
        if gap:
            causes.setdefault(gap, []).append(path)
    return tuple(f"may be incomplete for {some_of(paths)}: {gap}" for gap, paths in causes.items())
