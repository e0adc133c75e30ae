"""The index files in the cache directory: finding, creating, seeding and removing them."""

import contextlib
import os
import time
import zlib
from collections.abc import Callable, Iterator, Sequence

from outline import settings
from outline.files.root import PackageRoot
from outline.index.records import FileSnapshot
from outline.index.store import STORE_ERRORS, Store, Unwritable
from outline.index.version import version
from outline.runtime import ignoring, reraise_if_foreign

_HashFiles = Callable[[Sequence[str]], list[FileSnapshot]]

_DAY = 24 * 60 * 60
_ABANDONED_SECONDS = 30 * _DAY
_TOUCH_INTERVAL_SECONDS = 60
_SUFFIX = ".sqlite"
_OTHER_VERSIONS = 3
"""How many indexes of one root are kept for other installations."""
_SAMPLE_FILES = 64
_MIN_FILES_TO_SEED = 8
_MAX_SEED_SIZE_RATIO = 4
"""An index seeds a new one only if it has at most this many contents per file of that root."""


@contextlib.contextmanager
def _as_store_error() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reraise_if_foreign(error)
        raise Unwritable(error.strerror or error) from None


class IndexFile:
    """The place of one root's index, beside those of other versions. Methods raise STORE_ERRORS."""

    def __init__(self, root: str, encoding: str | None) -> None:
        self._root = os.fsencode(root)
        self._version = f"{version()} {encoding}".encode()
        key = self._root + f"\0{encoding}".encode()
        if isinstance(root, PackageRoot):  # Its files are not those of the plain directory.
            key += ascii(root.members).encode()
        name = "".join(c for c in os.path.basename(root)[:40] if c.isascii() and c.isalnum())
        name += f"-{zlib.crc32(key):08x}{zlib.adler32(key):08x}"
        self._stem = settings.cache_dir("indexes", name)
        self._ending = f"-{version()}{_SUFFIX}"
        self.path = self._stem + self._ending

    @_as_store_error()
    def open(self) -> Store | None:
        """None if there is no index, or only an outdated one."""
        try:
            last_used = os.stat(self.path).st_mtime
        except OSError as error:
            reraise_if_foreign(error)
            return None
        with contextlib.ExitStack() as on_failure:
            store = on_failure.enter_context(contextlib.closing(Store(self.path)))
            if (store.get("root"), store.get("version")) != (self._root, self._version):
                return None
            if last_used < time.time() - _TOUCH_INTERVAL_SECONDS:
                os.utime(self.path)
            on_failure.pop_all()
        return store

    def create(self, paths: Sequence[str], identify: _HashFiles) -> Store:
        """A new index, seeded from the one that knows most of `paths`. Hold `lock` meanwhile."""

        def fill(draft: str) -> None:
            if not self._seed(draft, paths, identify):
                with contextlib.closing(Store(draft)) as store:
                    store.create()

        return self._replace(fill)

    def create_from(self, seed: Store) -> Store:
        """A new index with the contents of `seed`. Hold `lock` meanwhile."""

        def fill(draft: str) -> None:
            with contextlib.closing(Store(draft)) as store:
                store.copy_from(seed)

        return self._replace(fill)

    @_as_store_error()
    def _replace(self, fill: Callable[[str], None]) -> Store:
        draft = f"{self.path}.draft"
        _remove(draft)
        try:
            os.close(os.open(draft, os.O_CREAT | os.O_WRONLY, 0o600))
            fill(draft)
            with contextlib.closing(Store(draft)) as store:
                store.set("root", self._root)
                store.set("version", self._version)
            self.remove()
            os.replace(draft, self.path)
        finally:
            _remove(draft)
        self._remove_abandoned()
        return Store(self.path)

    @_as_store_error()
    def remove(self) -> None:
        _remove(self.path)

    @_as_store_error()
    def remove_all_versions(self) -> None:
        self.remove()
        with contextlib.suppress(FileNotFoundError):
            for path in self._other_versions():
                _remove(path)

    def size(self) -> int:
        return sum(os.path.getsize(path) for path in _parts(self.path) if os.path.exists(path))

    @contextlib.contextmanager
    def lock(self, while_waiting: Callable[[], None]) -> Iterator[None]:
        """Lets one builder work at a time; the others then find the work done."""
        import filelock

        lock = filelock.FileLock(f"{self.path}.lock")
        while not lock.is_locked:
            with _as_store_error(), contextlib.suppress(filelock.Timeout):
                settings.make_private_dir(os.path.dirname(self.path))
                lock.acquire(timeout=0.25)
            if not lock.is_locked:
                while_waiting()
        try:
            yield
        finally:
            lock.release()

    def _others(self) -> list[str]:
        with os.scandir(os.path.dirname(self.path)) as entries:
            return sorted(
                e.path for e in entries if e.name.endswith(_SUFFIX) and e.path != self.path
            )

    def _other_versions(self) -> list[str]:
        return [path for path in self._others() if path.startswith(self._stem)]

    def _seed(self, draft: str, paths: Sequence[str], identify: _HashFiles) -> bool:
        others = [path for path in self._others() if path.endswith(self._ending)]
        if len(paths) < _MIN_FILES_TO_SEED or not others:
            return False
        sample = {file.digest for file in identify(paths[:: len(paths) // _SAMPLE_FILES + 1])}
        shared, best = max((self._shared(other, sample, len(paths)), other) for other in others)
        if shared * 3 < len(sample):
            return False
        try:
            with (
                contextlib.closing(Store(best)) as seed,
                contextlib.closing(Store(draft)) as store,
            ):
                store.copy_from(seed)
                return store.get("version") == self._version
        except STORE_ERRORS:
            os.truncate(draft, 0)
            return False

    def _shared(self, other: str, sample: set[bytes], files: int) -> int:
        with contextlib.suppress(*STORE_ERRORS), contextlib.closing(Store(other)) as seed:
            shared = sum(map(seed.knows, sample)) if seed.get("version") == self._version else 0
            if shared and seed.count_contents() <= _MAX_SEED_SIZE_RATIO * files:
                return 0 if seed.is_bloated() else shared
        return 0

    def _remove_abandoned(self) -> None:
        """Remove the indexes that have long been unused, or whose root is gone."""
        folder = os.path.dirname(self.path)
        with ignoring(OSError):
            for path in sorted(self._other_versions(), key=os.path.getmtime)[:-_OTHER_VERSIONS]:
                _remove(path)
        for path in self._others():
            with ignoring(OSError, *STORE_ERRORS):
                if os.path.getmtime(path) > time.time() - _ABANDONED_SECONDS:
                    with contextlib.closing(Store(path)) as store:
                        if os.path.isdir(store.get("root") or b""):
                            continue
                _remove(path)
        for name in os.listdir(folder):  # Locks and drafts of indexes that are gone.
            path, owner = os.path.join(folder, name), name.partition(_SUFFIX)[0] + _SUFFIX
            with ignoring(OSError):
                stale = os.path.getmtime(path) < time.time() - _DAY
                if stale and not os.path.exists(os.path.join(folder, owner)):
                    os.remove(path)


def _parts(path: str) -> list[str]:
    return [path + suffix for suffix in ("", "-wal", "-shm", "-journal")]


def _remove(path: str) -> None:
    for part in _parts(path):
        with contextlib.suppress(FileNotFoundError):
            os.remove(part)
