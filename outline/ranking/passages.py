"""Dividing a test file that has no rows to rank: test data, or tests that macros declare."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence

from outline.index.words import terms_of
from outline.rows import SymbolRow
from outline.source import split_lines

_FEWEST_LINES, _MOST_LINES = 3, 14
_MOST_PASSAGES = 1000
# A map may not name a test by the function that declares it.
_NAME = re.compile(r"\b(?!(?:describe|it|test|suite|context)\b)[A-Za-z_]\w{1,40}\b")


def passages(text: str, symbols: Sequence[SymbolRow]) -> list[SymbolRow]:
    """Short runs of the lines outside `symbols`. Each has a word, and is not yet `named`."""
    lines = split_lines(text)[: _MOST_PASSAGES * _MOST_LINES]
    kept = [bool(line.strip()) for line in lines]
    for symbol in symbols:
        span = slice(symbol.start - 1, symbol.end)
        kept[span] = [False] * len(kept[span])
    return [
        SymbolRow("", "", "section", start, end, "", None)
        for start, end in _spans(kept)
        if any(map(_NAME.search, lines[start - 1 : end]))
    ]


def is_passage(row: SymbolRow) -> bool:
    return not row.name


def named(passage: SymbolRow, text: str, terms: Mapping[str, float]) -> SymbolRow:
    """A passage declares nothing, so it is named by its word that best matches the task."""

    def worth(word: str) -> float:
        return math.fsum(terms.get(term, 0) for term in set(terms_of(word)))

    body = "\n".join(split_lines(text)[passage.start - 1 : passage.end])
    word = max(_NAME.findall(body), key=worth)
    return passage._replace(name=word, qualified=word, signature=word)


def _spans(kept: Sequence[bool]) -> Iterator[tuple[int, int]]:
    """A gap ends a passage that has a few lines."""
    start = end = 0
    for line in (number for number, is_kept in enumerate(kept, 1) if is_kept):
        is_long_enough = line > end + 1 and end - start + 1 >= _FEWEST_LINES
        if start and (is_long_enough or line - start >= _MOST_LINES):
            yield start, end
            start = 0
        start, end = start or line, line
    if start:
        yield start, end
