"""The outline of a file as text."""

from collections.abc import Iterable
from typing import NamedTuple

from outline.notes import Note, Phrase, worded
from outline.render.rows import MAX_ROWS, Fitted, Rows
from outline.render.short_signatures import LANGUAGES, Brevity
from outline.render.text import (
    counted,
    display_path,
    fit,
    join_lines,
    lines_within,
    note_lines,
    size_of,
)
from outline.rows import FileRows

LONG_FILE_LINES = 350
_SHARE_OF_FILE = 0.1
_SMALL_ENOUGH_BYTES = 1000
_NEARLY = 1.05
_SHORTENED = Note(
    "[shortened; ", Phrase("--depth 1", for_tools="depth 1"), " has whole signatures]"
)
_FROM = Phrase("--from", for_tools="from_line")
_FOLDED = Note(
    "[folded to fit; ",
    Phrase("--from LINE", for_tools="from_line"),
    " inside a row lists its members]",
)


class _Attempt(NamedTuple):
    fitted: Fitted
    notes: list[str]
    room: int | None

    @property
    def size(self) -> int:
        return size_of([*(row.text for row in self.fitted.rows), *self.notes])

    @property
    def lists_every_name(self) -> bool:
        return self.fitted.whole and not self.fitted.hides_names


def _most_detailed(attempts: Iterable[_Attempt], aim: float) -> _Attempt:
    """The first that is within the aim, or else nearly as small as any."""
    tried = []
    for attempt in attempts:
        if attempt.lists_every_name and attempt.size <= aim:
            return attempt
        tried.append(attempt)
    tried = [attempt for attempt in tried if attempt.lists_every_name] or tried
    smallest = min(attempt.size for attempt in tried)
    return next(attempt for attempt in tried if attempt.size <= smallest * _NEARLY)


def heading(outline: FileRows) -> str:
    path = outline.path if outline.path == "-" else display_path("", outline.path)
    details = [outline.language] if outline.language else []
    details.append(counted(outline.lines, "line"))
    if outline.engine in ("rules", "mixed"):
        details.append(f"engine: {outline.engine}")
    return f"{path} ({', '.join(details)})"


def render_outline(
    outline: FileRows,
    max_bytes: int,
    *,
    depth: int | None = None,
    docs: bool = False,
    from_line: int = 1,
) -> str:
    """`outline` must have every depth, so that hidden rows can be counted.

    No `depth` means 1, and in a long file also that runs of fields and constants share rows.
    In some languages, signatures then lose detail until the outline is a tenth of the file.
    """
    title = heading(outline)
    if outline.engine == "none":
        return fit(
            [f"{title}: {'; '.join(note_lines(outline.notes)).removeprefix('note: ')}"], max_bytes
        )
    brief = depth is None and not docs and from_line == 1 and outline.lines > LONG_FILE_LINES

    def attempt(brevity: Brevity) -> _Attempt:
        notes = [*note_lines(outline.notes), *[worded(_SHORTENED)] * bool(brevity)]
        room = max_bytes - size_of([title, *notes]) if max_bytes else None
        fitted = Rows(
            outline.symbols,
            depth=1 if depth is None else depth,
            docs=docs,
            from_line=from_line,
            brief=brief,
            brevity=brevity,
        ).fit(room, None if room is None else room - size_of([worded(_FOLDED)]))
        return _Attempt(fitted, notes, room)

    steps = Brevity if brief and outline.language in LANGUAGES else [Brevity.NONE]
    aim = max(outline.size * _SHARE_OF_FILE - size_of([title]), _SMALL_ENOUGH_BYTES)
    (rows, folded, whole, _), notes, room = _most_detailed(map(attempt, steps), aim)
    texts = [row.text for row in rows]
    if not rows:
        where = f" from line {from_line} on" if from_line > 1 else ""
        return fit([f"{title}: no declarations{where}"], max_bytes, footer=notes)
    if whole:
        return join_lines([title, *texts, *notes, *[worded(_FOLDED)] * folded])

    def cut_note(kept: int) -> str:
        line = rows[kept].line
        cut = "folded and cut" if folded else "cut"
        if line > from_line and (kept or line > rows[0].line):
            return worded(f"[{cut}; continue with ", _FROM, f" {line}]")
        if kept and from_line < outline.lines:
            whole_line = Note(Phrase("--json", for_tools="show"), f" has all of line {from_line}")
            return worded(f"[{cut}; ", whole_line, "; continue with ", _FROM, f" {from_line + 1}]")
        # Past the limit of rows, a larger budget would show no more.
        way_out = Phrase(
            "--json has every row" if len(rows) > MAX_ROWS else "raise --max-bytes or use --json",
            for_tools="use show",
        )
        return worded(f"[{cut}; ", way_out, "]")

    kept = min(MAX_ROWS, len(rows) - 1, len(rows) if room is None else lines_within(texts, room))
    while kept and room is not None and size_of([*texts[:kept], cut_note(kept)]) > room:
        kept -= 1
    return fit([title, *texts[:kept], *notes, cut_note(kept)], max_bytes)
