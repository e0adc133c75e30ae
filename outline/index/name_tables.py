"""Adding files' name tables to the store.

Reading a file's names costs three times as much as all the rest of its facts, and a query needs
those of a few files. So a build leaves them out, and each is stored when it is first read.
"""

import contextlib
import os
from collections.abc import Callable, Generator, Sequence
from typing import TYPE_CHECKING

from outline.index import tokens
from outline.index.packing import SymbolColumns
from outline.index.records import StoredNames
from outline.index.stamps import stamp_of
from outline.index.view import View
from outline.languages import catalog

if TYPE_CHECKING:
    from outline.index.unindexed import ParsedFile

_FILES_PER_WRITE = 200


def read_names(view: View, paths: Sequence[str]) -> "Generator[ParsedFile, None, None]":
    """Parse files for their names, and leave those that the index can keep in `view.unsaved`."""
    if not paths:  # An answer from the index alone need not import the rest.
        return
    from outline.index.unindexed import parse_files

    with contextlib.closing(parse_files(view.root, view.encoding, paths, with_names=True)) as files:
        for parsed in files:
            file, names = view.files.get(parsed.path), parsed.names
            # The stamp shows that what was parsed is the content that the index knows.
            if (
                file
                and names
                and names.is_final
                and file.stamp == stamp_of(os.path.join(view.root, parsed.path))
                # A build skips function bodies, so after an error in one its rows may differ.
                and (parsed.symbols, parsed.gap) == _as_built(view, parsed.path)
            ):
                uses = tokens.name_tokens(tokens.USES, names.words)
                extends = tokens.name_tokens(tokens.EXTENDS, names.extended)
                view.unsaved.append(StoredNames(file.content, names.table, f"{uses} {extends}"))
            yield parsed


def _as_built(view: View, path: str) -> tuple[SymbolColumns, str | None]:
    return view.columns(path), view.state(path)[0]


def worth_reading_ahead(view: View) -> list[str]:
    """A language whose bodies are skimmed has trees too large for that, as Linux is."""
    waiting = view.without_names().items()
    return [path for name, paths in waiting if not catalog.named(name).skim for path in paths]


def read_ahead(
    view: View, save: Callable[[View], None], report: Callable[[int, int], None]
) -> None:
    paths = sorted(worth_reading_ahead(view))
    with contextlib.closing(read_names(view, paths)) as files:
        for done, _ in enumerate(files, 1):
            report(done, len(paths))
            if len(view.unsaved) >= _FILES_PER_WRITE:
                save(view)
