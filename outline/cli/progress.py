"""Showing how far the index is."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

from outline.cli.common import report

_QUIET_SECONDS = 10


@contextlib.contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """A `progress` callback: a bar on a terminal, and elsewhere a line now and then."""
    bar: Any = None
    due = time.monotonic() + _QUIET_SECONDS

    def show(done: int, total: int) -> None:
        nonlocal bar, due
        if sys.stderr.isatty():
            if bar is None:
                from tqdm import tqdm

                bar = tqdm(desc="indexing", total=total, initial=done, unit=" files", leave=False)
            bar.total = total
            bar.update(done - bar.n)
        elif time.monotonic() >= due and done < total:
            due = time.monotonic() + _QUIET_SECONDS
            report(f"indexing: {done:,} of {total:,} files")

    try:
        yield show
    finally:
        if bar is not None:
            bar.close()
