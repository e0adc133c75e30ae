"""A language's own library, as far as it decides what a name means: `Option<T>`, `list[T]`.

It is written in that language, and read like any other file.
"""

import marshal
import os
import zlib
from functools import cache

from outline import settings
from outline.index.packing import SymbolColumns
from outline.index.version import version
from outline.languages import catalog
from outline.languages.language import Language
from outline.resolve.facts import FileFacts
from outline.runtime import ignoring, parsing_here
from outline.source import read_source
from outline.storage import replace_file
from outline.syntax.names.table import unpack_names


@cache
def prelude_of(language: Language) -> FileFacts | None:
    if not (path := language.names.prelude):
        return None
    reader = catalog.detect(path) or language
    table = unpack_names(_packed(path, reader))
    return FileFacts(path, reader, table, SymbolColumns(), "source", is_prelude=True)


def _packed(path: str, language: Language) -> bytes:
    """Kept on disk, so that a query which the index can answer loads no parser."""
    kept = settings.cache_dir("preludes", f"{language.name}-{version()}")
    with ignoring(OSError, ValueError, EOFError, TypeError, zlib.error), open(kept, "rb") as file:
        known_path, packed = marshal.load(file)
        if known_path == path and unpack_names(packed):
            return bytes(packed)

    from outline.syntax.references import read_facts

    with parsing_here():
        names = read_facts(read_source(path).text, path=path, with_names=True).names
    packed = names.table if names else b""
    if not names or not names.is_final:
        return packed
    with ignoring(OSError):
        settings.make_private_dir(os.path.dirname(kept))
        replace_file(kept, marshal.dumps((path, packed)))
    return packed
