"""Ranked declarations as text."""

from typing import TYPE_CHECKING

from outline.notes import Command, Note, Option, worded
from outline.options import Search
from outline.render.text import clip, display_path, fit, note_lines, owner_of, printable, span
from outline.results import Results
from outline.settings import DEFAULT_MAX_BYTES

if TYPE_CHECKING:
    from outline.ranking.search import Hit

_SIGNATURE_WIDTH = 160


def render_search(results: "Results[Hit]", max_bytes: int = DEFAULT_MAX_BYTES) -> str:
    lines = []
    for hit in results.results:
        owner = owner_of(hit.qualified, hit.name)
        row = clip(hit.signature or hit.name, _SIGNATURE_WIDTH) + f" [in {owner}]" * bool(owner)
        place = f"{display_path(results.root, hit.path)}:{span(hit.start, hit.end)}"
        lines.append(f"{place} {printable(row)}")
        if hit.parts is not None:
            parts = ", ".join(f"{name} {value:+.2f}" for name, value in hit.parts.items())
            lines.append(f"  score {hit.score:.2f}: {parts}")
    footer = note_lines(results.notes)
    if results.truncated:
        can_rise = len(results.results) < (Search.limit.highest or 0)
        way_out = Note("raise ", Option("--limit")) if can_rise else "add words, or give a path"
        footer.append(worded("[weaker matches left out; ", way_out, "]"))
    nothing = worded(
        "no declaration matches; try other words, or ", Command("outline grep"), " for exact text"
    )
    return fit(lines or [nothing], max_bytes, footer=footer)
