"""The facts of installed files. They are kept by content, so projects share them."""

import hashlib
import os
import shutil
import time
import zlib
from collections.abc import Iterator, Sequence

from outline import settings
from outline.index.examine import load
from outline.index.packing import SymbolColumns, pack, unpack
from outline.index.stamps import stamp_of
from outline.index.unindexed import parse_files
from outline.index.version import version
from outline.languages import catalog
from outline.resolve.facts import FileFacts
from outline.runtime import ignoring
from outline.storage import replace_file
from outline.syntax.names.table import unpack_names

_ABANDONED_SECONDS = 30 * 24 * 60 * 60


def read_facts(
    root: str, encoding: str | None, paths: Sequence[str]
) -> Iterator[tuple[str, FileFacts | None, str | None]]:
    """For each file that is code: its path, its facts, and why they may be incomplete."""
    folder = settings.cache_dir("dependencies", version())
    unknown: dict[str, tuple[str, int]] = {}
    for path in paths:
        stamp = stamp_of(os.path.join(root, path))
        key = ascii((os.path.splitext(path)[1], encoding)).encode()
        kept = os.path.join(
            folder, hashlib.sha256(key + load(root, path, encoding).data).hexdigest()
        )
        try:
            with open(kept, "rb") as file:
                (language, gap), table, *columns = unpack(file.read())
        except (OSError, zlib.error):
            unknown[path] = kept, stamp
        else:
            yield path, _facts(path, language, bytes(table), SymbolColumns(*columns)), gap
    for parsed in parse_files(root, encoding, list(unknown), with_names=True):
        path, names = parsed.path, parsed.names
        kept, stamp = unknown[path]
        if names and names.is_final and stamp == stamp_of(os.path.join(root, path)):
            _save(kept, pack([(parsed.language, parsed.gap), names.table, *parsed.symbols]))
        facts = _facts(path, parsed.language, names.table, parsed.symbols) if names else None
        yield path, facts, parsed.gap


def _facts(path: str, language: str, table: bytes, symbols: SymbolColumns) -> FileFacts:
    return FileFacts(path, catalog.named(language), unpack_names(table), symbols, "vendored")


def _save(kept: str, data: bytes) -> None:
    with ignoring(OSError):
        if not os.path.isdir(folder := os.path.dirname(kept)):
            settings.make_private_dir(folder)
            _remove_abandoned(os.path.dirname(folder))
        replace_file(kept, data, mode=0o600)


def _remove_abandoned(cache: str) -> None:
    """Each version of this program has a folder there."""
    for name in os.listdir(cache):
        if os.path.getmtime(folder := os.path.join(cache, name)) < time.time() - _ABANDONED_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)
