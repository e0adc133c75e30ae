"""Reading many files into a store."""

import contextlib
import functools
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Sequence

from outline.index.examine import examine, identify_all
from outline.index.records import FileSnapshot
from outline.workers import Failure, parallel_map

Save = Callable[[list[FileSnapshot]], Collection[str]]
"""Stores readings, and tells the paths of those whose content is now known."""

_HASHED_AT_ONCE = 250
_FEW_CHUNKS = 8
_BATCH_FILES = 1000
_BATCH_BYTES = 12 * 1024 * 1024


def identified(
    root: str, encoding: str | None, paths: Sequence[str]
) -> Generator[FileSnapshot, None, None]:
    job = functools.partial(identify_all, root, encoding)
    chunks = [
        paths[start : start + _HASHED_AT_ONCE] for start in range(0, len(paths), _HASHED_AT_ONCE)
    ]
    with contextlib.closing(parallel_map(job, chunks, small=_FEW_CHUNKS)) as results:
        for result in results:
            if not isinstance(result, Failure):  # Such files are examined next, one by one.
                yield from result


def examined(
    root: str, encoding: str | None, paths: Sequence[str]
) -> Generator[FileSnapshot, None, None]:
    job = functools.partial(examine, root, encoding)
    with contextlib.closing(parallel_map(job, paths)) as results:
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
) -> None:
    """Store `paths`, parsing only new contents. `report` hears how many are done."""
    from concurrent.futures import Future, ThreadPoolExecutor

    known: set[str] = set()
    if may_be_known:
        with contextlib.closing(identified(root, encoding, paths)) as hashed:
            for batch in _batches(hashed, lambda _: report(len(known))):
                known.update(save(batch))
    new = [path for path in paths if path not in known]
    # SQLite writes in a thread of its own, so that the workers never wait for it.
    with (
        ThreadPoolExecutor(1) as writer,
        contextlib.closing(examined(root, encoding, new)) as found,
    ):
        writing: Future[Collection[str]] | None = None
        for batch in _batches(found, lambda count: report(len(known) + count)):
            if writing:
                writing.result()
            writing = writer.submit(save, batch)
        if writing:
            writing.result()


def _batches(
    readings: Iterable[FileSnapshot], tell: Callable[[int], None]
) -> Iterator[list[FileSnapshot]]:
    batch: list[FileSnapshot] = []
    size = 0
    for count, reading in enumerate(readings, 1):
        batch.append(reading)
        size += reading.content.size() if reading.content else 0
        tell(count)
        if len(batch) >= _BATCH_FILES or size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
