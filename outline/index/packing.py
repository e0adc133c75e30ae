"""A file's facts as bytes. They lie in columns, so that names can be read without building rows."""

import marshal
import zlib
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from outline.model import Kind, Symbol


class SymbolColumns(NamedTuple):
    """The fields of `Symbol`, in its order."""

    name: Sequence[str] = ()
    qualified: Sequence[str] = ()
    kind: Sequence[Kind] = ()
    start: Sequence[int] = ()
    end: Sequence[int] = ()
    signature: Sequence[str] = ()
    parent: Sequence[int | None] = ()
    doc: Sequence[str | None] = ()
    doc_start: Sequence[int | None] = ()

    def row(self, index: int) -> Symbol:
        fields: list[Any] = [column[index] for column in self]
        return Symbol(*fields)

    def rows(self) -> tuple[Symbol, ...]:
        return tuple(map(Symbol, *self))


def columns_of(symbols: Iterable[Symbol]) -> SymbolColumns:
    return SymbolColumns(*zip(*map(attrgetter(*SymbolColumns._fields), symbols), strict=True))


def pack(columns: Iterable[Any]) -> bytes:
    # zlib's checksum keeps damaged bytes away from marshal.
    return zlib.compress(marshal.dumps(tuple(columns), 4), 1)


def unpack(data: bytes) -> tuple[Sequence[Any], ...]:
    columns: tuple[Sequence[Any], ...] = marshal.loads(zlib.decompress(data))
    return columns
