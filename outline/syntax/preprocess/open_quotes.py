"""Finding a quote that an edit left open, after which code and strings have changed places."""

import re

from outline.languages.language import Language
from outline.syntax.findings import Range
from outline.syntax.preprocess.repairs import ascii_view, lexical_ranges, overwrite

_QUOTE = re.compile(rb'["`]')
_OPENER_BYTES = 4
_SEARCHED_BYTES = 4_000_000


def without_open_quote(language: Language, data: bytes) -> bytes:
    """The text without the first line of the one string that keeps its quotes from pairing."""
    view = ascii_view(data)
    code, strings = _split(language, view)
    stray = _QUOTE.search(code)
    if stray is None:
        return data
    openings = [
        (start, view.index(b"\n", start))
        for start, _ in strings
        if stray[0] in view[start : start + _OPENER_BYTES]
    ]
    candidates = [
        (imbalance, line)
        for line in openings[: _SEARCHED_BYTES // len(data)]
        if (imbalance := _imbalance(language, overwrite(view, [line])))
    ]
    return overwrite(data, [min(candidates)[1]]) if candidates else data


def _split(language: Language, view: bytes) -> tuple[bytes, list[Range]]:
    """The code alone, and the strings that span lines."""
    comments, strings = lexical_ranges(language, view)
    long = [(start, end) for start, end in strings if view.find(b"\n", start, end) >= 0]
    return overwrite(view, comments + strings), long


def _imbalance(language: Language, view: bytes) -> tuple[int, int] | None:
    """Unpaired braces and bytes in multi-line strings, or None if a quote is still open."""
    code, strings = _split(language, view)
    if _QUOTE.search(code):
        return None
    unpaired = abs(code.count(b"{") - code.count(b"}"))
    return unpaired, sum(end - start for start, end in strings)
