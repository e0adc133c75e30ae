"""The index of one root: always fresh, shared by threads, and never the reason for no answer."""

import atexit
import contextlib
import functools
import threading
import time
from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from outline.errors import OutlineError
from outline.files.listing import FileSet
from outline.files.root import find_top
from outline.index.freshness.mirror import Mirror
from outline.index.packing import SymbolColumns
from outline.index.records import FileSnapshot, IndexStatus
from outline.index.store import BUSY_TIMEOUT_SECONDS, STORE_ERRORS, is_corruption
from outline.index.view import View
from outline.model import Symbol

T = TypeVar("T")
Progress = Callable[[int, int], None]
"""Called with the number of files done and the total. If it raises, the build stops."""

# A look-up that must not wait brings the index up to date only if that takes a moment.
_MAX_PARSED_INLINE = 64
_MAX_HASHED_INLINE = 2000
_BRIEF_BUSY_TIMEOUT_SECONDS = 0.05
_REPORT_SECONDS = 0.05
_MAX_FILES_OUTSIDE_GIT = 20_000
"""A larger folder outside Git may be a home directory, so it is indexed only on request."""


class Index:
    def __init__(self, root: str, encoding: str | None = None, watch: bool = False) -> None:
        self._root, self._encoding, self._long_lived = root, encoding, watch
        self._mirror = Mirror(root, encoding, watch=watch)
        self._lock = threading.RLock()
        self._background: threading.Thread | None = None
        self._stop = threading.Event()

    @property
    def watching(self) -> bool:
        return self._mirror.tracker.watching

    def close(self) -> None:
        self._long_lived = False
        self._stop_background()
        with self._lock:
            self._mirror.tracker.close()
            self._mirror.use(None)

    def file_set(self, under: str = "") -> FileSet:
        return self._repairing_store(lambda: self._locked(lambda: self._mirror.list(under)))

    def symbols(self, paths: Sequence[str]) -> dict[str, tuple[Symbol, ...] | None]:
        """The declarations of those of `paths` that are indexed; None for an unparsed file."""

        def read() -> dict[str, tuple[Symbol, ...] | None]:
            self._mirror.connect()
            store = self._mirror.store
            return {
                path: None
                if file.language and not store.state(file.content)[1]
                else SymbolColumns(*store.facts("symbols", file.content)).rows()
                for path, file in self._mirror.current(paths).items()
            }

        return self._repairing_store(lambda: self._locked(read))

    def partial(self, read: Callable[[View], T]) -> T:
        """Call `read` without waiting for the index. The caller must scan `View.pending` itself."""

        def attempt() -> T:
            self._mirror.refresh()
            if self._mirror.on_disk or self._mirror.files.by_path:
                self._catch_up_if_quick()
            return read(self._mirror.view())

        return self._repairing_store(lambda: self._locked(attempt))

    def complete(self, read: Callable[[View], T], progress: Progress | None = None) -> T:
        """Call `read` on a view of every file, building the index first if need be."""

        def attempt() -> T:
            mirror = self._mirror
            with self._lock:
                mirror.refresh(to_keep=True)
                if (mirror.on_disk or mirror.unsaved) and len(mirror.pending) <= _MAX_PARSED_INLINE:
                    self._catch_up()
                    return read(mirror.view())
            self._build(progress)
            with self._lock:
                mirror.refresh()
                self._catch_up()
                return read(mirror.view())

        return self._repairing_store(attempt)

    def build(self, progress: Progress | None = None) -> IndexStatus:
        with self._lock:
            if self._mirror.unsaved:  # Whatever prevented saving may have been fixed since.
                self._mirror.unsaved = None
                self._mirror.use(None)
        self._repairing_store(lambda: self._build(progress))
        status = self.complete(lambda _: self._status(), progress)
        if cause := self._mirror.unsaved:
            raise OutlineError(f"cannot save the index: {cause}; make room, or set OUTLINE_HOME")
        return status

    def build_in_background(self) -> None:
        """In a long-lived process, start on the files that look-ups would have to scan."""
        with self._lock:
            mirror = self._mirror
            if not self._long_lived or self._background or not mirror.pending or mirror.unsaved:
                return
            if len(mirror.pending) <= _MAX_FILES_OUTSIDE_GIT or find_top(self._root):
                self._background = threading.Thread(target=self._build_quietly, daemon=True)
                atexit.register(self._stop_background)
                self._background.start()

    def status(self) -> IndexStatus:
        def attempt() -> IndexStatus:
            self._mirror.refresh()
            if self._mirror.on_disk:
                self._catch_up_if_quick(parse=False)
            return self._status()

        return self._repairing_store(lambda: self._locked(attempt))

    def clear(self) -> None:
        self._stop_background()
        with self._lock:
            self._mirror.use(None)
            try:
                self._mirror.index_file.remove_all_versions()
            except STORE_ERRORS as fault:
                message = (
                    f"cannot remove {self._mirror.index_file.path} ({fault}); remove it yourself"
                )
                raise OutlineError(message) from None

    def _status(self) -> IndexStatus:
        mirror, view = self._mirror, self._mirror.view()
        path, size = (
            (mirror.index_file.path, mirror.index_file.size()) if mirror.on_disk else (None, 0)
        )
        files = len(mirror.file_set.paths)
        return IndexStatus(
            self._root, path, files, len(view.files), size, view.notes + view.gap_notes()
        )

    def _locked(self, work: Callable[[], T]) -> T:
        with self._lock:
            return work()

    def _repairing_store(self, work: Callable[[], T]) -> T:
        """Do `work` again after replacing an index that is damaged or cannot be written."""
        remedies: set[bool] = set()
        while True:
            try:
                return work()
            except STORE_ERRORS as fault:
                damaged, cause = is_corruption(fault), f"{self._mirror.index_file.path}: {fault}"
            if damaged in remedies:
                break
            remedies.add(damaged)
            with self._lock:
                if damaged:
                    self._mirror.discard()
                else:
                    self._mirror.unsaved = cause
                    self._mirror.use(None)
        raise OutlineError(f"the index cannot be used ({cause}); try `outline index --clear`")

    def _catch_up(self, most_to_parse: int | None = None) -> None:
        """Read the pending files. The lock is held, so no event about them can be lost."""
        mirror = self._mirror
        if mirror.pending:
            from outline.index.building import examine_in_parallel, hash_in_parallel

            mirror.accept(list(hash_in_parallel(self._root, self._encoding, [*mirror.pending])))
            if mirror.pending and (most_to_parse is None or len(mirror.pending) <= most_to_parse):
                mirror.accept(
                    list(examine_in_parallel(self._root, self._encoding, sorted(mirror.pending)))
                )
        mirror.save_listing()

    def _catch_up_if_quick(self, *, parse: bool = True) -> None:
        if self._background or len(self._mirror.pending) > _MAX_HASHED_INLINE:
            return
        store = self._mirror.store
        store.wait_for_writers(_BRIEF_BUSY_TIMEOUT_SECONDS)
        try:
            self._catch_up(_MAX_PARSED_INLINE if parse else 0)
        except STORE_ERRORS as fault:
            if is_corruption(fault):
                raise
        finally:
            store.wait_for_writers(BUSY_TIMEOUT_SECONDS)

    def _build(self, progress: Progress | None) -> None:
        from outline.index.building import read_all

        mirror, report = self._mirror, _throttled(progress)

        def while_waiting() -> None:
            with self._lock:
                mirror.connect()
                counts = mirror.store.count_files(), len(mirror.file_set.paths)
            report(min(counts), counts[1])

        def save(snapshots: list[FileSnapshot]) -> Collection[str]:
            with self._lock:
                return mirror.store.save(snapshots)

        with contextlib.nullcontext() if mirror.unsaved else mirror.index_file.lock(while_waiting):
            self._ensure_store()
            with self._lock:
                pending, may_be_known = sorted(mirror.pending), mirror.store.count_contents() > 0
                total = len(mirror.file_set.paths)
            known = total - len(pending)
            report(known, total)
            read_all(
                self._root,
                self._encoding,
                pending,
                save,
                lambda done: report(known + done, total),
                may_be_known=may_be_known,
            )
            self._locked(lambda: mirror.store.checkpoint())
            report(total, total)

    def _ensure_store(self) -> None:
        """Create the index file if there is no sound one, and refresh."""
        from outline.index.examine import hash_files

        mirror = self._mirror
        with self._lock:
            mirror.refresh(to_keep=True)
            if mirror.unsaved or (mirror.on_disk and not mirror.store.is_bloated()):
                return
        store = mirror.index_file.create(
            mirror.file_set.paths, functools.partial(hash_files, self._root, self._encoding)
        )
        with self._lock:
            mirror.use(store)
            mirror.refresh()

    def _build_quietly(self) -> None:
        def check(done: int, total: int) -> None:
            if self._stop.is_set():
                raise OutlineError("the repository was closed")

        # A look-up that needs the index meets the same error. RuntimeError: Python is exiting.
        try:
            with contextlib.suppress(OutlineError, RuntimeError):
                self._repairing_store(lambda: self._build(check))
        finally:
            atexit.unregister(self._stop_background)
            self._background = None

    def _stop_background(self) -> None:
        if background := self._background:
            self._stop.set()
            background.join()
            self._stop.clear()


def _throttled(progress: Progress | None) -> Progress:
    due, last = 0.0, None

    def report(done: int, total: int) -> None:
        nonlocal due, last
        if progress and (time.monotonic() >= due or (done == total and last != total)):
            due, last = time.monotonic() + _REPORT_SECONDS, done
            progress(done, total)

    return report
