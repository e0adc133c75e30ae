"""The text of `refs`."""

import itertools
from typing import TYPE_CHECKING

from outline.render.rows import span
from outline.render.text import clip, counted, display_path, fit, note_lines, printable
from outline.results import Results

if TYPE_CHECKING:
    from outline.search.refs import Reference

_NAME_WIDTH = 160


def render_refs(found: "Results[Reference]", max_bytes: int) -> str:
    lines: list[str] = []
    rows: list[int] = []
    for path, uses in itertools.groupby(found.results, lambda use: use.path):
        shown = display_path(found.root, path)
        lines.append(f"./{shown}" if shown[0].isspace() else shown)
        for (symbol, start, end), run in itertools.groupby(
            uses, lambda u: (u.symbol, u.start, u.end)
        ):
            indent = "  "
            if symbol is not None:
                lines.append(f"  {span(start, end)} {printable(clip(symbol, _NAME_WIDTH))}")
                indent = "    "
            for use in run:
                rows.append(len(lines))
                lines.append(f"{indent}{use.line} {use.role}: {printable(use.text.strip())}")

    def cut_note(kept: int) -> str:
        rest = counted(sum(row >= kept for row in rows), "more use")
        return f"[{rest} left out; give a PATH or --role, or raise --max-bytes]"

    return fit(lines or ["no uses"], max_bytes, footer=note_lines(found.notes), cut_note=cut_note)
