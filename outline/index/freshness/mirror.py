"""One process's picture of the files, brought up to date before each answer."""

import contextlib
import math
import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from outline.files.listing import FileSet, list_files
from outline.index.cache import IndexFile
from outline.index.freshness.saved_listing import Listing, listing_from_bytes
from outline.index.freshness.tracker import Tracker, is_among
from outline.index.imports import ImportMatcher
from outline.index.known import KnownFiles
from outline.index.records import File, FileSnapshot
from outline.index.stamps import stamp_of
from outline.index.store import IN_MEMORY, STORE_ERRORS, Store
from outline.index.view import View


class Loan(NamedTuple):
    """What a reader has while it works without the lock."""

    view: View
    store: Store
    files: KnownFiles
    idle_views: list[View]


class Mirror:
    """Each file of the set is in `files`, as the store knows it, or else in `pending`.

    Where there is no index on disk, an empty one in memory stands in. Not for two threads at once.
    """

    def __init__(self, root: str, encoding: str | None, *, watch: bool) -> None:
        self.root, self.encoding = root, encoding
        self.index_file = IndexFile(root, encoding)
        self.tracker = Tracker(root, watch=watch)
        self.unsaved: str | None = None
        """Why the index cannot be saved. Meanwhile it is kept in memory."""
        self.file_set = self._listed = FileSet(())
        """Without installed packages, which are not indexed."""
        self.files = KnownFiles()
        self.pending: set[str] = set()
        self._long_lived = watch
        # The root may be the home directory, and an index of itself would never be current.
        indexes = os.path.realpath(os.path.dirname(self.index_file.path)) + os.sep
        self._indexes = indexes.removeprefix(os.path.join(root, "")).replace(os.sep, "/")
        self._store: Store | None = None
        self._revision: object = None
        self._gone: set[str] = set()
        self.provisional: frozenset[str] = frozenset()
        """The files that met an accident when they were last read."""
        self._saved_listing: Listing | None = None
        self._resolver = ImportMatcher(())
        self._idle_views: list[View] = []
        """Views of the present state that no reader has now."""
        self._is_lent = False
        self.generation = 0
        """Rises when file events are consumed or the store is switched."""

    @property
    def store(self) -> Store:
        if self._store and self._is_lent:
            if self._store.was_replaced():
                self.use(None)
            else:
                self._store, self._is_lent, self._revision = self._store.twin(), False, None
        if self._store is None:
            (store := Store(IN_MEMORY)).create()
            self._store = store
        return self._store

    @property
    def on_disk(self) -> bool:
        return self._store is not None and self._store.path != IN_MEMORY

    def use(self, store: Store | None) -> None:
        """Switch to `store`, closing the current one and dropping what was cached from it."""
        unused = None if self._is_lent else self._store
        self.tracker.maybe_changed, self.generation = None, self.generation + 1
        self._store, self._is_lent, self._idle_views, self._saved_listing = store, False, [], None
        if unused:
            unused.close()

    def connect(self) -> None:
        """Follow what other processes have done to the index file."""
        if self._store and self._store.was_replaced():
            self.use(None)
        if not self.on_disk and not self.unsaved and (store := self.index_file.open()):
            self.use(store)
            self._saved_listing = listing_from_bytes(store.get("listing"))
            self.tracker.listing = self.tracker.listing or self._saved_listing

    def list(self, under: str = "", *, to_keep: bool = False) -> FileSet:
        """List the files. Caching the listing (`to_keep`) costs more now, but saves a walk."""
        self.connect()
        if self.on_disk or self._long_lived or to_keep:
            return self.tracker.poll()
        self.tracker.maybe_changed = None
        return list_files(self.root, under=under)

    def refresh(self, *, to_keep: bool = False) -> None:
        """Sort the files into known and pending, without reading any."""
        self.generation += 1
        file_set = self.list(to_keep=to_keep)
        if file_set is not self._listed and file_set != self._listed:
            if file_set.installed != self._listed.installed:
                self.tracker.maybe_changed = None
            self.file_set = file_set.without_installed()
            self._idle_views, self._resolver = [], ImportMatcher(self.file_set.paths)
        self._listed = file_set
        maybe_changed, revision = self.tracker.maybe_changed, self.store.revision()
        # Another process may have stored a pending file, or a better content for a provisional one.
        is_rewritten = maybe_changed is not None and revision != self._revision
        rewritten = self.pending | self.provisional if is_rewritten else set()
        if maybe_changed is None:
            self._check_all_files()
        elif paths := maybe_changed | rewritten:
            self._recheck(paths)
        if maybe_changed is None or revision != self._revision:
            self.provisional = frozenset(self.store.retries(math.inf))
        self.tracker.maybe_changed, self._revision = set(), revision

    def retries(self, due_by: float) -> Sequence[str]:
        """The files that met an accident, and are to be read again by that time."""
        due = self.store.retries(due_by) if self.provisional else ()
        return [path for path in due if path in self.files.by_path]

    def _recheck(self, paths: set[str]) -> None:
        listed = {path for path in paths if is_among(self.file_set.paths, path)}
        self._change(paths, self.current(listed))
        self.pending = (self.pending - paths) | self._unknown(listed)
        self._gone = (self._gone | paths) - listed

    def _check_all_files(self) -> None:
        stored = self.store.files()
        paths = self.file_set.paths
        if (current := self._unchanged(paths, stored) if stored else {}) != self.files.by_path:
            self.files, self._idle_views = KnownFiles(current), []
        if (pending := self._unknown(paths)) != self.pending:
            self.pending, self._idle_views = pending, []
        self._gone = set(stored).difference(paths) if len(stored) > len(current) else set()

    def _unknown(self, paths: Iterable[str]) -> set[str]:
        files, own = self.files.by_path, self._indexes
        return {path for path in paths if path not in files and not path.startswith(own)}

    def current(self, paths: Collection[str]) -> dict[str, File]:
        """Those of `paths` that the store knows as they are now."""
        return self._unchanged(paths, self.store.files(paths))

    def _unchanged(self, paths: Iterable[str], stored: dict[str, File]) -> dict[str, File]:
        prefix = os.path.join(self.root, "")
        return {
            path: file
            for path in paths
            if (file := stored.get(path)) and file.stamp == stamp_of(prefix + path)
        }

    def accept(self, snapshots: Sequence[FileSnapshot]) -> None:
        """Store files that were read since the last refresh, and count them as known."""
        if saved := self.store.save(snapshots):
            self._change((), saved)
            self.pending -= saved.keys()
            self.provisional |= {file.path for file in snapshots if file.is_provisional}

    def _change(self, gone: Iterable[str], new: dict[str, File]) -> None:
        self._idle_views = []
        if self.files.readers:
            self.files = KnownFiles(dict(self.files.by_path))
        self.files.change(gone, new)

    def save_listing(self) -> None:
        if self._gone:
            self.store.forget(self._gone)
            self._gone = set()
        listing = self.tracker.listing
        is_of_use = listing and listing.is_sound and not listing.is_patched
        if self.on_disk and listing and is_of_use and listing is not self._saved_listing:
            self.store.set("listing", listing.to_bytes())
            self._saved_listing = listing

    def lend(self) -> Loan:
        """A view that stays as it is, whatever happens here, until `take_back`."""
        store = self.store
        view = self._idle_views.pop() if self._idle_views else self._new_view(store)
        view.read_through(store)
        self._is_lent = True
        store.begin_reading()
        self.files.readers += 1
        return Loan(view, store, self.files, self._idle_views)

    def widened(self, loan: Loan, paths: Sequence[str], stored: Mapping[str, File]) -> View:
        """A loan's view with further files, which are pending unless `stored`. Needs no lock."""
        view = loan.view
        file_set = replace(view.file_set, paths=tuple(sorted({*view.file_set.paths, *paths})))
        known = KnownFiles({**view.files, **stored}) if stored else loan.files
        pending = sorted({*view.pending, *paths}.difference(known.by_path))
        return self._view_of(loan.store, known, pending, ImportMatcher(file_set.paths), file_set)

    def take_back(self, loan: Loan, *, is_sound: bool) -> None:
        """A reader that was interrupted may have left the view's `memo` half written."""
        loan.files.readers -= 1
        if is_sound:
            loan.idle_views.append(loan.view)
        if loan.store is self._store:
            loan.store.end_reading()
            self._is_lent = False
        else:
            loan.store.close()

    def _new_view(self, store: Store) -> View:
        pending = self._sorted_pending()
        return self._view_of(store, self.files, pending, self._resolver, self.file_set)

    def _view_of(
        self,
        store: Store,
        known: KnownFiles,
        pending: Sequence[str],
        resolver: ImportMatcher,
        file_set: FileSet,
    ) -> View:
        notes = (f"the index is kept in memory only: {self.unsaved}",) if self.unsaved else ()
        return View(self.root, self.encoding, store, known, pending, resolver, file_set, notes)

    def _sorted_pending(self) -> Sequence[str]:
        paths = self.file_set.paths
        return paths if len(self.pending) == len(paths) else sorted(self.pending)

    def discard(self) -> None:
        """Remove a damaged index, unless another process has already replaced it."""
        replaced = self._store is not None and self._store.was_replaced()
        self.use(None)
        if not replaced:
            with contextlib.suppress(*STORE_ERRORS):
                self.index_file.remove()
