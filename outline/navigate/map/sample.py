"""Choosing the files whose references are resolved, so that any repository costs about the same."""

import math
import zlib
from collections.abc import Iterable, Sequence

from outline.index.view import View
from outline.navigate.map.layout import Layout

# In search terms, of which a line of code has four or five.
_PRODUCT_BUDGET = 250_000
_CONSUMER_BUDGET = 100_000
_LARGEST_FILE = 50_000
_FILE_OVERHEAD = 300
_FILES_FOR_NAMES = 12
_MOST_NAMES = 36


def sample_of(
    view: View, layout: Layout, shown: Sequence[str], first: Sequence[str], names: Sequence[str]
) -> list[str]:
    """Some of the `shown` files, starting with `first`, and some that use them from outside.

    If there are `names`, the files outside are those that are likeliest to use them.
    """
    code = _shuffled(view, [path for path in shown if layout.roles[path] != "data"])
    inside = _within(view, [*first, *code], _PRODUCT_BUDGET)
    outside = [*layout.having("example"), *layout.having("test")]
    users = _likely_users(view, names)
    if names:
        outside = [path for path in (*outside, *layout.having("product")) if path in users]
    taken = set(inside)
    outside = _shuffled(view, [path for path in outside if path not in taken])
    outside.sort(key=lambda path: -users.get(path, 0))
    return [*inside, *_within(view, outside, _CONSUMER_BUDGET)]


def _shuffled(view: View, paths: Iterable[str]) -> list[str]:
    """An order that an edit hardly changes. Very short files tell little, and so come later.

    Very long ones would use up the budget, and are left out.
    """

    def place(path: str) -> float:
        draw = zlib.crc32(path.encode(errors="surrogatepass"))
        return draw / math.log2(2 + view.files[path].length / _FILE_OVERHEAD)

    return sorted((path for path in paths if view.files[path].length <= _LARGEST_FILE), key=place)


def _within(view: View, paths: Iterable[str], budget: int) -> list[str]:
    chosen = []
    for path in dict.fromkeys(paths):
        if (cost := view.files[path].length + _FILE_OVERHEAD) <= budget:
            chosen.append(path)
            budget -= cost
    return chosen


def chief_names(view: View, paths: Iterable[str]) -> list[str]:
    """Those of the longest declarations in the longest of these files."""
    longest = sorted(paths, key=lambda path: (-view.files[path].length, path))[:_FILES_FOR_NAMES]
    names: list[str] = []
    for rows in map(view.columns, longest):
        top = [index for index, parent in enumerate(rows.parent) if parent is None]
        top.sort(key=lambda index: rows.start[index] - rows.end[index])
        names += [rows.name[index] for index in top[: _MOST_NAMES // len(longest)]]
    return names


def _likely_users(view: View, names: Sequence[str]) -> dict[str, float]:
    """The files whose text may hold these names. A rare name counts for more."""
    users: dict[str, float] = {}
    for name in dict.fromkeys(names):
        holders = view.holding(name) or ()
        for path in holders:
            users[path] = users.get(path, 0) + 1 / len(holders)
    return users
