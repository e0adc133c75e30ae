"""The text of `dependencies`."""

from typing import TYPE_CHECKING

from outline.notes import OR_RAISE_BUDGET, worded
from outline.render.text import counted, display_path, fit, note_lines, printable
from outline.results import Results

if TYPE_CHECKING:
    from outline.dependencies.package import Dependency


def render_dependencies(found: "Results[Dependency]", max_bytes: int) -> str:
    """A line for each, under a heading for its ecosystem."""
    if not found.results:
        return fit([printable(worded(found.notes[0])), *note_lines(found.notes[1:])], max_bytes)
    lines: list[str] = []
    headings: dict[int, str] = {}
    for each in found.results:
        heading = f"{each.ecosystem}, {'direct' if each.direct else 'indirect'}:"
        if heading not in headings.values():
            headings[len(lines)] = heading
            lines.append(heading)
        label = printable(f"{each.name} {each.version}".strip())
        lines.append(f"  {label}  {display_path(found.root, each.path)}")

    def cut_note(kept: int) -> str:
        rest = sum(number not in headings for number in range(kept, len(lines)))
        what = counted(rest, "more package")
        return worded(f"[{what} left out; give a PATTERN", OR_RAISE_BUDGET, "]")

    footer = note_lines(found.notes)
    return fit(lines, max_bytes, footer=footer, cut_note=cut_note, headings=headings)
