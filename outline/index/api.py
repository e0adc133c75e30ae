"""The index of one root: always fresh, shared by threads, and never the reason for no answer."""

import contextlib
import copy
import functools
import math
import threading
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import TypeVar

from outline.accidents import Backoff
from outline.errors import OutlineError
from outline.files.default_root import is_too_wide
from outline.files.listing import FileSet
from outline.files.root import find_top
from outline.index.background import BackgroundBuild
from outline.index.forking import disconnect_before_forks
from outline.index.freshness.mirror import Mirror
from outline.index.named import left_out_files
from outline.index.packing import SymbolColumns
from outline.index.records import File, FileSnapshot, IndexStatus
from outline.index.store import BUSY_TIMEOUT_SECONDS, STORE_ERRORS, Unwritable, is_corruption
from outline.index.view import View
from outline.rows import SymbolRow
from outline.runtime import check_cancelled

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
    """The lock guards the mirror. Neither a reader nor a parse runs under it."""

    def __init__(self, root: str, encoding: str | None = None, watch: bool = False) -> None:
        self._root, self._encoding = root, encoding
        self._mirror = Mirror(root, encoding, watch=watch)
        self._lock = threading.Lock()
        self._background = BackgroundBuild(is_allowed=watch)
        self._save_failures = Backoff()
        self._named: Sequence[str] = ()
        disconnect_before_forks(self._mirror, self._lock)

    @property
    def watching(self) -> bool:
        return self._mirror.tracker.watching

    def including(self, places: Sequence[str]) -> "Index":
        """This index, with views that hold these files and directories even if it does not."""
        wider = copy.copy(self)
        wider._named = places
        return wider

    def close(self) -> None:
        with self._lock:
            self._background.is_allowed = False
            self._background.stop()
            self._mirror.tracker.close()
            self._mirror.use(None)

    def file_set(self, under: str = "") -> FileSet:
        return self._repairing_store(lambda: self._locked(lambda: self._mirror.list(under)))

    def symbols(self, paths: Sequence[str]) -> dict[str, tuple[SymbolRow, ...] | None]:
        """The declarations of those of `paths` that are indexed; None for an unparsed file."""

        def read() -> dict[str, tuple[SymbolRow, ...] | None]:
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
        return self._repairing_store(lambda: self._read(read, self._plan_if_quick, whole=False))

    def complete(self, read: Callable[[View], T], progress: Progress | None = None) -> T:
        """Call `read` on a view of every file, building the index first if need be."""
        self._save_if_unsaved()
        return self._repairing_store(lambda: self._read_whole(read, progress, time.time()))

    def build(self, progress: Progress | None = None, *, names: bool = False) -> IndexStatus:
        """This also reads again every file that met an accident, however recently.

        With `names` it reads every file's name table, which else waits for a query to need it.
        """
        self._save_failures.reset()
        self._save_if_unsaved()
        status = self._repairing_store(
            lambda: self._read_whole(self._status, progress, math.inf, must_build=True)
        )
        if names:
            self.read_names_ahead(progress)
            status = self.status()
        if cause := self._mirror.unsaved:
            raise OutlineError(f"cannot save the index: {cause}; make room, or set OUTLINE_HOME")
        return status

    def read_names_ahead(self, progress: Progress | None = None) -> None:
        from outline.index.name_tables import read_ahead

        def save(view: View) -> None:
            self._locked(lambda: self._save_names(view))

        self.complete(lambda view: read_ahead(view, save, _throttled(progress)))
        self._locked(lambda: self._mirror.store.checkpoint())

    def build_in_background(self, *, before_any_look_up: bool = False) -> None:
        """For a long-lived caller, start on the files that look-ups would have to scan."""
        with self._lock:
            mirror = self._mirror
            if not mirror.pending and not before_any_look_up:
                self._background.succeeded()
            elif not mirror.unsaved and _may_build_unasked(self._root, len(mirror.pending)):
                build = functools.partial(_build_unasked, self._root, self._encoding)
                self._background.start(build)

    def status(self) -> IndexStatus:
        def plan() -> list[str]:
            self._plan_if_quick()
            return []

        return self._repairing_store(lambda: self._read(self._status, plan, whole=False))

    def clear(self) -> None:
        with self._lock:
            self._background.stop()
            self._mirror.use(None)
            try:
                self._mirror.index_file.remove_all_versions()
            except STORE_ERRORS as fault:
                message = (
                    f"cannot remove {self._mirror.index_file.path} ({fault}); remove it yourself"
                )
                raise OutlineError(message) from None

    def _status(self, view: View) -> IndexStatus:
        file = self._mirror.index_file
        path, size = (file.path, file.size()) if self._mirror.on_disk else (None, 0)
        notes = view.notes + view.gap_notes()
        return IndexStatus(self._root, path, len(view.file_set.paths), len(view.files), size, notes)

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

    def _save_if_unsaved(self) -> None:
        """Whatever kept the index in memory may have passed."""

        def give_up() -> None:
            raise Unwritable("another process is building it")

        mirror = self._mirror
        with self._lock:
            if mirror.unsaved and self._save_failures.is_due():
                self._save_failures.fail()
                with contextlib.suppress(*STORE_ERRORS), mirror.index_file.lock(give_up):
                    mirror.use(mirror.index_file.create_from(mirror.store))
                    mirror.unsaved = None

    def _read_whole(
        self,
        read: Callable[[View], T],
        progress: Progress | None,
        retries_due_by: float,
        *,
        must_build: bool = False,
    ) -> T:
        mirror = self._mirror

        def plan(*, is_built: bool) -> list[str]:
            mirror.refresh(to_keep=True)
            has_store = mirror.on_disk or mirror.unsaved
            if not is_built and not (has_store and len(mirror.pending) <= _MAX_PARSED_INLINE):
                raise _FarBehind
            return [*self._hash_pending(), *mirror.retries(retries_due_by)]

        try:
            if not must_build:
                with contextlib.suppress(_FarBehind):
                    return self._read(read, lambda: plan(is_built=False), whole=True)
            self._build(progress)
            return self._read(read, lambda: plan(is_built=True), whole=True)
        except _NotStored as lacking:
            named = lacking.args[0]
        stored = self._store_named(named, _throttled(progress))
        return self._read(read, lambda: plan(is_built=True), whole=True, stored=stored)

    def _store_named(self, paths: list[str], report: Progress) -> dict[str, File]:
        """Their contents stay in the store for a while, so a second question only hashes them."""
        from outline.index.building import read_all

        stored: dict[str, File] = {}

        def save(snapshots: list[FileSnapshot]) -> Collection[str]:
            stored.update(saved := self._save(snapshots))
            return saved

        read_all(
            self._root,
            self._encoding,
            paths,
            save,
            lambda done: report(done, len(paths)),
            may_be_known=True,
            suspects=self._mirror.provisional,
        )
        return stored

    def _save(self, snapshots: list[FileSnapshot]) -> dict[str, File]:
        with self._lock:
            self._mirror.connect()
            return self._mirror.store.save(snapshots)

    def _read(
        self,
        read: Callable[[View], T],
        plan: Callable[[], list[str]],
        *,
        whole: bool,
        stored: dict[str, File] | None = None,
    ) -> T:
        """Store the files that `plan` names under the lock, and then call `read` on a snapshot.

        A `whole` view with named files needs the records under which they were `stored`.
        """
        mirror = self._mirror
        with self._lock:
            paths, generation = plan(), mirror.generation
            loan = None if paths else mirror.lend()
        if not loan:
            snapshots = self._examine(paths)
            with self._lock:
                with contextlib.nullcontext() if whole else self._unless_busy():
                    self._store(snapshots, generation, whole=whole)
                loan = mirror.lend()
        is_sound, view = False, None
        try:
            named = left_out_files(self._root, loan.view.file_set, self._named)
            if named and whole and stored is None:
                raise _NotStored(named)
            view = mirror.widened(loan, named, stored or {}) if named else loan.view
            answer = read(view)
            is_sound = True
            return answer
        finally:
            with self._lock:
                mirror.take_back(loan, is_sound=is_sound)
                if view and (view.unsaved or view.unsaved_answers):
                    with self._unless_busy():
                        self._save_names(view)

    def _save_names(self, view: View) -> None:
        rows, view.unsaved = view.unsaved, []
        answers, view.unsaved_answers = view.unsaved_answers, {}
        self._mirror.connect()
        if view.is_of(self._mirror.store):
            self._mirror.store.save_names(rows)
            if answers:
                self._mirror.store.save_answers(answers)

    def _store(self, snapshots: list[FileSnapshot], generation: int, *, whole: bool) -> None:
        mirror = self._mirror
        if mirror.generation == generation:
            mirror.accept(snapshots)
            return
        # Another call has consumed events meanwhile, which may be about these very files.
        mirror.connect()
        if whole or mirror.on_disk or mirror.unsaved:
            mirror.store.save(snapshots)
            mirror.refresh()
            if (rest := self._hash_pending()) and whole:
                mirror.accept(self._examine(rest))
        else:  # The index has been cleared.
            mirror.refresh()

    def _plan_if_quick(self) -> list[str]:
        mirror = self._mirror
        mirror.refresh()
        has_store = mirror.on_disk or mirror.files.by_path
        is_quick = len(mirror.pending) <= _MAX_HASHED_INLINE and not self._background.is_running()
        if has_store and is_quick:
            with self._unless_busy():
                if len(paths := self._hash_pending()) <= _MAX_PARSED_INLINE:
                    return [*paths, *mirror.retries(time.time())][:_MAX_PARSED_INLINE]
        return []

    def _hash_pending(self) -> list[str]:
        """Take in the pending files that need no parse, and name the others."""
        mirror, place = self._mirror, (self._root, self._encoding)
        if mirror.pending:
            from outline.index.building import hash_in_parallel
            from outline.index.examine import skip_if_large

            large = {path: skip_if_large(*place, path) for path in mirror.pending}
            small = [path for path, snapshot in large.items() if not snapshot]
            mirror.accept([*filter(None, large.values()), *hash_in_parallel(*place, small)])
        mirror.save_listing()
        return sorted(mirror.pending)

    def _examine(self, paths: list[str]) -> list[FileSnapshot]:
        from outline.index.building import examine_in_parallel

        return list(
            examine_in_parallel(self._root, self._encoding, paths, self._mirror.provisional)
        )

    @contextlib.contextmanager
    def _unless_busy(self) -> Iterator[None]:
        """Give up a write that would have to wait, or that the disk refuses."""
        self._mirror.store.wait_for_writers(_BRIEF_BUSY_TIMEOUT_SECONDS)
        try:
            yield
        except STORE_ERRORS as fault:
            if is_corruption(fault):
                raise
        finally:
            self._mirror.store.wait_for_writers(BUSY_TIMEOUT_SECONDS)

    def _build(self, progress: Progress | None) -> None:
        from outline.index.building import read_all

        mirror, report = self._mirror, _throttled(progress)

        def while_waiting() -> None:
            check_cancelled()
            with self._lock:
                mirror.connect()
                counts = mirror.store.count_files(), len(mirror.file_set.paths)
            report(min(counts), counts[1])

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
                self._save,
                lambda done: report(known + done, total),
                may_be_known=may_be_known,
                suspects=mirror.provisional,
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


class _FarBehind(Exception):
    """It takes a build to bring the index up to date."""


class _NotStored(Exception):
    """The named files in `args[0]` have yet to be read."""


def _may_build_unasked(root: str, files: int) -> bool:
    return files <= _MAX_FILES_OUTSIDE_GIT or _is_in_git(root)


def _is_in_git(root: str) -> bool:
    """A dotfiles repository at the home directory does not count."""
    top = find_top(root)
    return top is not None and not is_too_wide(top)


def _build_unasked(root: str, encoding: str | None) -> None:
    with contextlib.closing(Index(root, encoding)) as index:
        if _is_in_git(root) or _may_build_unasked(root, len(index.file_set().paths)):
            index.complete(lambda _: None)
            index.read_names_ahead()


def _throttled(progress: Progress | None) -> Progress:
    due, last = 0.0, None

    def report(done: int, total: int) -> None:
        nonlocal due, last
        if progress and (time.monotonic() >= due or (done == total and last != total)):
            due, last = time.monotonic() + _REPORT_SECONDS, done
            progress(done, total)

    return report
