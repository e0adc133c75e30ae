"""The text of `grep`. A colon follows the number of a matching line, and a dash that of context."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from outline.render.grouping import declaration_heading, file_heading
from outline.render.spill import fit_or_spill
from outline.render.text import counted, display_path, note_lines, printable
from outline.results import Results

if TYPE_CHECKING:
    from outline.grep.find_text import Match

_MANY_MATCHES = 20

_Row = tuple[int, str, str]
"""A line's number, its mark and its text."""


def render_grep(found: "Results[Match]", max_bytes: int, *, flat: bool = False) -> str:
    lines: list[str] = []
    terse = len(found.results) > _MANY_MATCHES
    for path, matches in itertools.groupby(found.results, lambda match: match.path):
        if flat:
            lines += _flat(display_path(found.root, path), list(matches))
        else:
            lines += [file_heading(found.root, path), *_grouped(list(matches), terse)]
    return _answer(lines, found, max_bytes)


def render_matching_files(found: "Results[Match]", max_bytes: int, *, counts: bool) -> str:
    lines = [
        display_path(found.root, path) + f":{count}" * counts
        for path, count in Counter(match.path for match in found.results).items()
    ]
    return _answer(lines, found, max_bytes, by_file=True)


def _answer(
    lines: list[str], found: "Results[Match]", max_bytes: int, *, by_file: bool = False
) -> str:
    files = counted(len({match.path for match in found.results}), "file")
    total = files if by_file else f"{counted(len(found.results), 'match', 'matches')} of {files}"
    notes = note_lines(found.notes)
    return fit_or_spill(
        lines or ["no matches"], max_bytes, footer=notes, total=total, root=found.root
    )


def _flat(path: str, matches: Sequence["Match"]) -> Iterator[str]:
    for _, rows in _rows(matches):
        for number, mark, text in rows:
            yield f"{path}{mark}{number}{mark}{printable(text)}"


def _grouped(matches: Sequence["Match"], terse: bool) -> Iterator[str]:
    has_context = any(match.before or match.after for match in matches)
    runs = itertools.groupby(_rows(matches), lambda at: (at[0].symbol, at[0].start, at[0].end))
    for (symbol, start, end), run in runs:
        held = list(run)
        indent = "  "
        if symbol is not None:
            name = _unrepeated(symbol, held[0][0]) if terse else symbol
            yield declaration_heading(name, start, end)
            indent = "    "
        rows = [row for _, rows in held for row in rows]
        # Context is read as code, so its lines keep their indentation relative to each other.
        margin = _margin(rows) if has_context else 0
        for number, mark, text in rows:
            shown = text[margin:] if has_context else text.lstrip(" \t")
            yield (
                f"{indent}{number}{mark} {printable(shown)}" if shown else f"{indent}{number}{mark}"
            )


def _unrepeated(qualified: str, first: "Match") -> str:
    """Where the match is the line that declares the name, the heading adds only its owner."""
    owner, _, name = qualified.rpartition(".")
    is_repeated = owner and name.isidentifier() and first.line == first.start and name in first.text
    return f"in {owner}" if is_repeated else qualified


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
