"""The text of `map`: the layout, and as many of the best declarations as fit."""

import bisect
from collections.abc import Sequence

from outline.navigate.map.records import RepoMap
from outline.notes import OR_RAISE_BUDGET, Note, Option, Phrase, worded
from outline.options import MOST_DECLARATIONS, Map
from outline.render.grouping import file_heading
from outline.render.map_layout import layout_lines
from outline.render.text import clip, fit, note_lines, owner_of, printable, size_of, span
from outline.results import Declaration, Results

_ROW_WIDTH = 120
_SHORT_ROW_BYTES = 20
_MEMBERS = ("method", "constructor", "property", "field", "variant")
_NARROW = Phrase("give a PATH or --focus", for_tools="give a deeper path")
_OR_RAISE_LIMIT = Note(", or raise ", Option("--limit"))


def limit_for(max_bytes: int) -> int:
    """Enough declarations to fill a budget."""
    return min(max(Map.limit.default, max_bytes // _SHORT_ROW_BYTES + 1), MOST_DECLARATIONS)


def render_repo_map(found: Results[Declaration], max_bytes: int) -> str:
    notes, ranked = note_lines(found.notes), found.results
    layout = layout_lines(found, max_bytes) if isinstance(found, RepoMap) else []
    if not ranked:
        return fit(["no declarations"], max_bytes, footer=notes)
    paths = {path: file_heading(found.root, path) for path in {item.path for item in ranked}}

    def lines_of(count: int) -> list[str]:
        lines = layout + _grouped(ranked[:count], paths) + notes
        if count < len(ranked) or found.truncated:
            widen = OR_RAISE_BUDGET if count < len(ranked) else _OR_RAISE_LIMIT
            lines.append(worded("[the rest rank lower; ", _NARROW, widen, "]"))
        return lines

    count = len(ranked)
    if max_bytes and size_of(lines_of(count)) > max_bytes:
        count = bisect.bisect_right(range(1, count), max_bytes, key=lambda n: size_of(lines_of(n)))
    return fit(lines_of(max(count, 1)), max_bytes)


def _grouped(ranked: Sequence[Declaration], paths: dict[str, str]) -> list[str]:
    """Files in the order of their best declaration; within one, the order of the source."""
    files: dict[str, list[Declaration]] = {}
    for item in ranked:
        files.setdefault(item.path, []).append(item)
    lines = []
    for path, items in files.items():
        lines.append(paths[path])
        owners: list[Declaration] = []
        for item in sorted(items, key=lambda item: (item.start, -item.end)):
            while owners and not (item.end <= owners[-1].end and _owns(owners[-1], item)):
                owners.pop()
            line = "  " * (len(owners) + 1) + _row(item, owners[-1] if owners else None)
            lines += [line] * (line != lines[-1])  # One statement may declare several names.
            owners.append(item)
    return lines


def _owns(owner: Declaration, item: Declaration) -> bool:
    return item.qualified.startswith(owner.qualified + ".")


def _row(item: Declaration, shown_owner: Declaration | None) -> str:
    owner = owner_of(item.qualified, item.name)
    hidden = item.kind in _MEMBERS and not (shown_owner and shown_owner.qualified == owner)
    owner = owner.rpartition(".")[2]
    text = (
        f"{owner}: {item.signature}" if hidden and owner not in item.signature else item.signature
    )
    return f"{span(item.start, item.end)} {printable(clip(text, _ROW_WIDTH))}"
