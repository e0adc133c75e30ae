"""A file's facts as bytes. They lie in columns, so that names can be read without building rows."""

import marshal
import zlib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from outline.rows import Kind, SymbolRow


class SymbolColumns(NamedTuple):
    """The fields of `SymbolRow`, in its order."""

    name: Sequence[str] = ()
    qualified: Sequence[str] = ()
    kind: Sequence[Kind] = ()
    start: Sequence[int] = ()
    end: Sequence[int] = ()
    signature: Sequence[str] = ()
    parent: Sequence[int | None] = ()
    doc: Sequence[str | None] = ()
    doc_start: Sequence[int | None] = ()

    def row(self, index: int) -> SymbolRow:
        fields: list[Any] = [column[index] for column in self]
        return SymbolRow(*fields)

    def rows(self) -> tuple[SymbolRow, ...]:
        return tuple(map(SymbolRow._make, zip(*self, strict=True)))


def columns_of(symbols: Iterable[SymbolRow]) -> SymbolColumns:
    return SymbolColumns(*zip(*symbols, strict=True))


def pack(columns: Iterable[Any]) -> bytes:
    # zlib's checksum keeps damaged bytes away from marshal.
    return zlib.compress(marshal.dumps(tuple(columns), 4), 1)


def unpack(data: bytes) -> tuple[Sequence[Any], ...]:
    columns: tuple[Sequence[Any], ...] = marshal.loads(zlib.decompress(data))
    return columns
