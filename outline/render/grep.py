"""The text of `grep`. A colon follows the number of a matching line, and a dash that of context."""

import itertools
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from outline.render.spill import fit_or_spill
from outline.render.text import clip, counted, display_path, note_lines, printable
from outline.results import Results

if TYPE_CHECKING:
    from outline.search.grep import Match

_NAME_WIDTH = 160

_Row = tuple[int, str, str]
"""A line's number, its mark and its text."""


def render_grep(found: "Results[Match]", max_bytes: int, *, flat: bool = False) -> str:
    lines: list[str] = []
    files = 0
    for path, matches in itertools.groupby(found.results, lambda match: match.path):
        files += 1
        lines += (_flat if flat else _grouped)(display_path(found.root, path), list(matches))
    return fit_or_spill(
        lines or ["no matches"],
        max_bytes,
        footer=note_lines(found.notes),
        total=f"{counted(len(found.results), 'match', 'matches')} of {counted(files, 'file')}",
    )


def _flat(path: str, matches: Sequence["Match"]) -> Iterator[str]:
    for _, rows in _rows(matches):
        for number, mark, text in rows:
            yield f"{path}{mark}{number}{mark}{printable(text)}"


def _grouped(path: str, matches: Sequence["Match"]) -> Iterator[str]:
    # A name that starts with a space would pass for a row.
    yield f"./{path}" if path[0].isspace() else path
    has_context = any(match.before or match.after for match in matches)
    runs = itertools.groupby(_rows(matches), lambda at: (at[0].symbol, at[0].start, at[0].end))
    for (symbol, start, end), run in runs:
        indent = "  "
        if symbol is not None:
            span = start if start == end else f"{start}-{end}"
            yield f"  {span} {printable(clip(symbol, _NAME_WIDTH))}"
            indent = "    "
        rows = [row for _, rows in run for row in rows]
        # Context is read as code, so its lines keep their indentation relative to each other.
        margin = _margin(rows) if has_context else 0
        for number, mark, text in rows:
            shown = text[margin:] if has_context else text.lstrip(" \t")
            yield (
                f"{indent}{number}{mark} {printable(shown)}" if shown else f"{indent}{number}{mark}"
            )


def _margin(rows: Sequence[_Row]) -> int:
    indents = (len(text) - len(text.lstrip(" \t")) for _, _, text in rows if text.strip(" \t"))
    return min(indents, default=0)


def _rows(matches: Sequence["Match"]) -> Iterator[tuple["Match", list[_Row]]]:
    """Each match with its rows. A line between two matches is given once."""
    last = 0
    for match, following in itertools.zip_longest(matches, matches[1:]):
        rows = [(match.line, ":", match.text)]
        if match.before or match.after:
            before = enumerate(match.before, match.line - len(match.before))
            rows[:0] = [(number, "-", text) for number, text in before if number > last]
            after = match.after[: following.line - match.line - 1] if following else match.after
            rows += [(number, "-", text) for number, text in enumerate(after, match.line + 1)]
        last = rows[-1][0]
        yield match, rows
