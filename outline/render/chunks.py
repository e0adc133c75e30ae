"""The text of `chunks`: each under a line that says where it lies and what it holds."""

from itertools import count
from typing import TYPE_CHECKING

from outline.notes import OR_RAISE_BUDGET, worded
from outline.render.text import clip, counted, display_path, fit, note_lines, printable, span
from outline.results import Results
from outline.source import split_lines

if TYPE_CHECKING:
    from outline.navigate.chunks import Chunk

_NAMES_WIDTH = 160


def render_chunks(found: "Results[Chunk]", max_bytes: int) -> str:
    lines: list[str] = []
    headings: set[int] = set()
    for chunk in found.results:
        names = ", ".join(name.removeprefix(f"{chunk.path}:") for name in chunk.symbols)
        place = f"{display_path(found.root, chunk.path)}:{span(chunk.start, chunk.end)}"
        headings.add(len(lines))
        lines.append(f"{place} {printable(clip(names, _NAMES_WIDTH))}".rstrip())
        numbered = zip(
            chunk._line_numbers or count(chunk.start), split_lines(chunk.text), strict=False
        )
        lines += (f"{number}: {printable(line)}".rstrip() for number, line in numbered)

    def cut_note(kept: int) -> str:
        rest = counted(len(lines) - kept, "more line")
        return worded(f"[{rest} left out; --json has them all", OR_RAISE_BUDGET, "]")

    footer = note_lines(found.notes)
    return fit(lines or ["no text"], max_bytes, footer=footer, cut_note=cut_note, headings=headings)
