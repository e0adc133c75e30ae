"""The text of `refs`: a summary, and then the uses by certainty or by what they mean."""

import itertools
from collections import Counter
from collections.abc import Sequence
from functools import partial

from outline.navigate.references import (
    Reference,
    Tally,
    TallyNote,
    counted_by_certainty,
    limit_note,
)
from outline.notes import OR_RAISE_BUDGET, Phrase, worded
from outline.render.grouping import declaration_heading, file_heading
from outline.render.text import counted, display_path, fit, note_lines, printable
from outline.results import Results
from outline.syntax.facts import Certainty


def render_refs(found: Results[Reference], max_bytes: int, *, files: bool = False) -> str:
    """`files` gives only the files, with their counts."""
    tally = next((note.tally for note in found.notes if isinstance(note, TallyNote)), None)
    notes = [note for note in found.notes if not isinstance(note, TallyNote)]
    lines = [printable(tally.describe(partial(display_path, found.root)))] if tally else []
    if files:
        # A tally counts past the limit.
        notes = [note for note in notes if not tally or note != limit_note(len(found.results))]
        lines += _file_rows(found, tally)
        return fit(lines or ["no uses"], max_bytes, footer=note_lines(notes))
    rows: list[int] = []
    headings: set[int] = set()

    def add_heading(text: str) -> None:
        headings.add(len(lines))
        lines.append(text)

    for title, section in itertools.groupby(
        found.results, lambda use: _title(found.root, tally, use)
    ):
        if title:
            add_heading(title)
        for path, uses in itertools.groupby(section, lambda use: use.path):
            add_heading(file_heading(found.root, path))
            for (symbol, start, end), run in itertools.groupby(
                uses, lambda u: (u.symbol, u.start, u.end)
            ):
                if symbol is not None:
                    add_heading(declaration_heading(symbol, start, end))
                for _, same_line in itertools.groupby(run, lambda use: use.line):
                    on_line = list(same_line)
                    rows += [len(lines)] * len(on_line)
                    lines.append(_row(on_line))

    def cut_note(kept: int) -> str:
        rest = counted(sum(row >= kept for row in rows), "more use")
        narrow = Phrase("give a PATH, --role or -l", for_tools="give a path or a role")
        return worded(f"[{rest} left out; ", narrow, OR_RAISE_BUDGET, "]")

    footer = note_lines(notes)
    return fit(lines or ["no uses"], max_bytes, footer=footer, cut_note=cut_note, headings=headings)


def _row(on_line: Sequence[Reference]) -> str:
    use = on_line[0]
    indent = "  " if use.symbol is None else "    "
    roles = ", ".join(dict.fromkeys(each.role for each in on_line))
    return f"{indent}{use.line} {roles}: {printable(use.text.strip())}"


def _title(root: str, tally: Tally | None, use: Reference) -> str:
    if tally is None:
        return ""
    if tally.grouping == "certainty":
        return "" if use.certainty == "certain" else f"{use.certainty}:"
    if use.target is None:
        return "unresolved, or something else:" if tally.others else "possible:"
    path, _, name = use.target.partition(":")
    if [(each.path, each.qualified) for each in tally.targets] == [(path, name)]:
        return ""
    return f"of {display_path(root, path)}:{printable(name)}:"


def _file_rows(found: Results[Reference], tally: Tally | None) -> list[str]:
    if tally is None:
        totals = Counter(use.path for use in found.results)
        return [f"{display_path(found.root, path)}: {count}" for path, count in totals.items()]
    by_path: dict[str, dict[Certainty, int]] = {}
    for path, certainty, count in tally.by_file:
        by_path.setdefault(path, {})[certainty] = count
    return [
        f"{display_path(found.root, path)}: {counted_by_certainty(counts)}"
        for path, counts in by_path.items()
    ]
