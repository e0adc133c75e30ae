"""Questions about lines and about a file's flat list of symbols."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, count
from operator import add

from outline.rows import SymbolRow


def line_starts(data: bytes) -> list[int]:
    """The offset of each line, and then one past the end."""
    return [0, *map(add, accumulate(map(len, data.split(b"\n"))), count(1))]


def innermost(symbols: Sequence[SymbolRow], line: int) -> int | None:
    """The index of the tightest declaration that holds `line`."""
    after = bisect_right(symbols, line, key=lambda symbol: symbol.start)
    index = after - 1 if after else None
    while index is not None and symbols[index].end < line:
        index = symbols[index].parent
    return index


def levels(symbols: Sequence[SymbolRow]) -> list[int]:
    """Each symbol's depth. A namespace that wraps the whole file does not count.

    Nor does a notebook's heading, which is no part of the names below it.
    """
    rows_under: dict[int | None, int] = {}
    for symbol in symbols:
        if symbol.kind != "macro":  # An include guard stands beside such a namespace.
            rows_under[symbol.parent] = rows_under.get(symbol.parent, 0) + 1
    result: list[int] = []
    wrapper: int | None = None
    wrappers: set[int] = set()
    for index, symbol in enumerate(symbols):
        parent = symbol.parent
        if symbol.kind == "module" and parent == wrapper and rows_under[parent] == 1:
            wrappers.add(wrapper := index)
        is_top = parent in wrappers or symbol.qualified == symbol.name
        result.append(0 if parent is None or is_top else result[parent] + 1)
    return result


def to_depth(symbols: Sequence[SymbolRow], depth: int) -> tuple[SymbolRow, ...]:
    return select(symbols, [index for index, level in enumerate(levels(symbols)) if level <= depth])


def select(symbols: Sequence[SymbolRow], kept: Sequence[int]) -> tuple[SymbolRow, ...]:
    """The symbols at these indices, with their parents renumbered."""
    renumbered: dict[int | None, int] = {old: new for new, old in enumerate(kept)}
    return tuple(symbols[i]._replace(parent=renumbered.get(symbols[i].parent)) for i in kept)
