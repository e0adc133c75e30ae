"""The text of `index`."""

from typing import TYPE_CHECKING

from outline.render.text import fit, note_lines, printable

if TYPE_CHECKING:
    from outline.index.records import IndexStatus


def render_status(status: "IndexStatus", max_bytes: int) -> str:
    lines = [f"{printable(status.root)}: {status.indexed:,} of {status.files:,} files indexed"]
    if status.path:
        lines.append(f"{printable(status.path)} ({status.size / 1e6:,.1f} MB)")
    else:
        lines.append("no index; `outline index` builds one, as do map, search and scout")
    return fit(lines, max_bytes, footer=note_lines(status.notes))
