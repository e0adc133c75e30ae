"""The text of `refs`."""

import itertools
from typing import TYPE_CHECKING

from outline.notes import OR_RAISE_BUDGET, Phrase, worded
from outline.render.grouping import declaration_heading, file_heading
from outline.render.text import counted, fit, note_lines, printable
from outline.results import Results

if TYPE_CHECKING:
    from outline.navigate.refs import Reference


def render_refs(found: "Results[Reference]", max_bytes: int) -> str:
    lines: list[str] = []
    rows: list[int] = []
    for path, uses in itertools.groupby(found.results, lambda use: use.path):
        lines.append(file_heading(found.root, path))
        for (symbol, start, end), run in itertools.groupby(
            uses, lambda u: (u.symbol, u.start, u.end)
        ):
            indent = "  "
            if symbol is not None:
                lines.append(declaration_heading(symbol, start, end))
                indent = "    "
            for line, same_line in itertools.groupby(run, lambda use: use.line):
                on_line = list(same_line)
                rows += [len(lines)] * len(on_line)
                roles = ", ".join(use.role for use in on_line)
                lines.append(f"{indent}{line} {roles}: {printable(on_line[0].text.strip())}")

    def cut_note(kept: int) -> str:
        rest = counted(sum(row >= kept for row in rows), "more use")
        narrow = Phrase("give a PATH or --role", for_tools="give a path")
        return worded(f"[{rest} left out; ", narrow, OR_RAISE_BUDGET, "]")

    return fit(lines or ["no uses"], max_bytes, footer=note_lines(found.notes), cut_note=cut_note)
