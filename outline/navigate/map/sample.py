"""Choosing the files whose references are resolved, so that any repository costs about the same."""

import math
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from outline.index.view import View
from outline.navigate.map.layout import Layout

# In search terms, of which a line of code has about six.
_PRODUCT_BUDGET = 250_000
_CONSUMER_BUDGET = 100_000
_LARGEST_FILE = 50_000
_FILE_OVERHEAD = 300
_FILES_FOR_NAMES = 12
_NAMES_PER_FILE = 3


def sample_of(
    view: View, layout: Layout, shown: Sequence[str], first: Iterable[str], subject: Collection[str]
) -> list[str]:
    """Some of the `shown` files, starting with `first`, and some that use them from outside.

    A `subject` is a part of the repository, whose likely users are preferred.
    """
    code = [path for path in shown if layout.roles[path] != "data"]
    inside = _within(view, [*first, *_shuffled(view, code)], _PRODUCT_BUDGET)
    taken = set(inside)
    consumers = [*layout.having("example"), *layout.having("test")]
    if subject:
        users = _likely_users(view, subject)
        consumers = [path for path in (*consumers, *layout.having("product")) if path in users]
        consumers = sorted(_shuffled(view, consumers), key=lambda path: -users[path])
    else:
        consumers = _shuffled(view, consumers)
    return [*inside, *_within(view, [p for p in consumers if p not in taken], _CONSUMER_BUDGET)]


def _shuffled(view: View, paths: Iterable[str]) -> list[str]:
    """An order that an edit hardly changes. Very short files tell little, and so come later."""

    def place(path: str) -> float:
        draw = zlib.crc32(path.encode(errors="surrogatepass"))
        return draw / math.log2(2 + view.files[path].length / _FILE_OVERHEAD)

    return sorted(paths, key=place)


def _within(view: View, paths: Iterable[str], budget: int) -> list[str]:
    chosen = []
    for path in dict.fromkeys(paths):
        if (cost := view.files[path].length + _FILE_OVERHEAD) <= min(budget, _LARGEST_FILE):
            chosen.append(path)
            budget -= cost
    return chosen


def _likely_users(view: View, subject: Collection[str]) -> dict[str, float]:
    """The files whose text may hold the subject's chief names. A rare name counts for more."""
    largest = sorted(subject, key=lambda path: (-view.files[path].length, path))[:_FILES_FOR_NAMES]
    count = max(_NAMES_PER_FILE, _FILES_FOR_NAMES * _NAMES_PER_FILE // len(largest))
    users: Counter[str] = Counter()
    for path in largest:
        rows = view.columns(path)
        top = [index for index, parent in enumerate(rows.parent) if parent is None]
        top.sort(key=lambda index: rows.start[index] - rows.end[index])
        for name in dict.fromkeys(rows.name[index] for index in top[:count]):
            holders = view.holding(name) or ()
            users.update(dict.fromkeys(holders, 1 / len(holders)) if holders else ())
    return dict(users)
