"""Reading many files into a store."""

import contextlib
import functools
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Sequence, Set

from outline.index.examine import examine, hash_files
from outline.index.records import FileSnapshot
from outline.workers import SMALL_JOB, Failure, parallel_map

Save = Callable[[list[FileSnapshot]], Collection[str]]
"""Stores snapshots, and returns the paths whose content is now in the store."""

_FILES_PER_HASH_JOB = 250
_MAX_JOBS_IN_PROCESS = 8
_BATCH_FILES = 1000
_BATCH_BYTES = 12 * 1024 * 1024


def hash_in_parallel(
    root: str, encoding: str | None, paths: Sequence[str]
) -> Generator[FileSnapshot, None, None]:
    job = functools.partial(hash_files, root, encoding)
    chunks = [
        paths[start : start + _FILES_PER_HASH_JOB]
        for start in range(0, len(paths), _FILES_PER_HASH_JOB)
    ]
    results = parallel_map(job, chunks, small=_MAX_JOBS_IN_PROCESS, parses=False)
    with contextlib.closing(results):
        for result in results:
            if not isinstance(result, Failure):  # Those files are parsed later, one by one.
                yield from result


def examine_in_parallel(
    root: str, encoding: str | None, paths: Sequence[str], suspects: Set[str]
) -> Generator[FileSnapshot, None, None]:
    """`suspects` have met an accident before, and so are never parsed in this process."""
    job = functools.partial(examine, root, encoding)
    small = SMALL_JOB if suspects.isdisjoint(paths) else 0
    with contextlib.closing(parallel_map(job, paths, small=small)) as results:
        for path, result in zip(paths, results, strict=True):
            yield job(path, result.reason) if isinstance(result, Failure) else result


def read_all(
    root: str,
    encoding: str | None,
    paths: Sequence[str],
    save: Save,
    report: Callable[[int], None],
    *,
    may_be_known: bool,
    suspects: Set[str],
) -> None:
    """Store `paths`, parsing only new contents. `report` is called with the number done."""
    from concurrent.futures import Future, ThreadPoolExecutor

    known: set[str] = set()
    if may_be_known:
        with contextlib.closing(hash_in_parallel(root, encoding, paths)) as hashed:
            for batch in _batches(hashed, lambda _: report(len(known))):
                known.update(save(batch))
    new = [path for path in paths if path not in known]
    # SQLite writes in a thread of its own, so that the workers never wait for it.
    with (
        ThreadPoolExecutor(1) as writer,
        contextlib.closing(examine_in_parallel(root, encoding, new, suspects)) as found,
    ):
        writing: Future[Collection[str]] | None = None
        for batch in _batches(found, lambda count: report(len(known) + count)):
            if writing:
                writing.result()
            writing = writer.submit(save, batch)
        if writing:
            writing.result()


def _batches(
    snapshots: Iterable[FileSnapshot], tell: Callable[[int], None]
) -> Iterator[list[FileSnapshot]]:
    batch: list[FileSnapshot] = []
    size = 0
    for count, snapshot in enumerate(snapshots, 1):
        batch.append(snapshot)
        size += snapshot.content.size() if snapshot.content else 0
        tell(count)
        if len(batch) >= _BATCH_FILES or size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
