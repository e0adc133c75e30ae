"""Excerpts as numbered source."""

from bisect import bisect_left
from functools import partial
from typing import Any

from outline.model import rows_of
from outline.notes import OR_RAISE_BUDGET, RAISE_BUDGET, Phrase, worded
from outline.render.rows import MAX_ROWS, Rows
from outline.render.shares import share_budget
from outline.render.text import (
    bytes_of,
    clip,
    display_path,
    fit,
    join_lines,
    lines_within,
    note_lines,
    printable,
    size_of,
    span,
)
from outline.results import Excerpt, Results

_LONGEST_LINE = 400
_SEE_MORE_OF_A_LINE = Phrase(RAISE_BUDGET, for_tools="`rg` shows the part around a match")


def show_to_json(found: Results[Excerpt]) -> dict[str, Any]:
    rows = [
        {key: getattr(excerpt, key) for key in excerpt.__slots__ if key[0] != "_"}
        | {"members": [member.to_json() for member in excerpt.members]}
        for excerpt in found.results
    ]
    return vars(found) | {"results": rows}


def render_show(found: Results[Excerpt], max_bytes: int) -> str:
    notes = note_lines(found.notes)
    if not found.results:
        return fit(notes, max_bytes)
    footer = fit(notes, -(-max_bytes // 3))
    room = max_bytes and max_bytes - bytes_of(footer)
    parts = [partial(_render_excerpt, found.root, excerpt) for excerpt in found.results]
    return share_budget(parts, room, noun="excerpt", least=400) + footer


def _render_excerpt(root: str, excerpt: Excerpt, max_bytes: int) -> str:
    path = display_path(root, excerpt.path)
    title = (
        f"{path}:{span(excerpt.start, excerpt.end)} {printable(excerpt.qualified or '')}".strip()
    )
    texts = excerpt.text.split("\n")
    numbers = excerpt._line_numbers or range(excerpt.text_start, excerpt.text_start + len(texts))
    lines = [
        f"{number}: {printable(line)}" if line else f"{number}:"
        for number, line in zip(numbers, texts, strict=True)
    ]
    if not max_bytes or size_of([title, *lines]) <= max_bytes:
        return join_lines([title, *lines])

    last, above = numbers[-1], bisect_left(numbers, excerpt.start)
    notes = []
    if size_of(lines[:above]) > max_bytes // 4:  # A long comment must not crowd out the code.
        notes.append(f"[lines {span(numbers[0], excerpt.start - 1)} above are left out]")
        lines, numbers = lines[above:], numbers[above:]
    if any(len(line) > max(_LONGEST_LINE, max_bytes // 4) for line in lines):
        notes.append(worded("[long lines are clipped; ", _SEE_MORE_OF_A_LINE, "]"))
        lines = [clip(line, max(_LONGEST_LINE, max_bytes // 4)) for line in lines]
    if size_of([title, *lines, *notes]) <= max_bytes:
        return join_lines([title, *lines, *notes])

    def number_after(count: int) -> int:
        return numbers[count] if count < len(numbers) else last + 1

    def cut_note(line: int) -> str:
        if line == numbers[0] == last and len(numbers) > 1:  # A notebook that is saved on one line.
            return worded("[cut; show a name inside it", OR_RAISE_BUDGET, "]")
        show = Phrase("outline show", for_tools="show")
        return worded("[cut; continue with `", show, f" {path}:{line}-{last}`]")

    room = max_bytes - size_of([title, *notes, cut_note(last)])
    members = _member_rows(excerpt, number_after(lines_within(lines, room // 4)), room * 3 // 4)
    # The members make the better guide, so the opening stays short where there are some.
    kept = lines_within(lines, room // 4 if members else room)
    answer = [title, *lines[:kept], *members, *notes, cut_note(number_after(kept))]
    return fit(answer, max_bytes)


def _member_rows(excerpt: Excerpt, from_line: int, max_bytes: int) -> list[str]:
    """A range that the user asked for goes on as source; a declaration gets an outline."""
    if excerpt.name is None:
        return []
    title, more = "[members from here on:]", "[and more members]"
    room = max_bytes - size_of([title, more])
    rows, _, whole, _ = Rows(rows_of(excerpt.members), depth=0, from_line=from_line).fit(
        room, room, all_members=True
    )
    texts = [row.text for row in rows[:MAX_ROWS]]
    kept = texts[: lines_within(texts, room)]
    return [title, *kept, *[more] * (not whole or kept != texts)] if kept else []
