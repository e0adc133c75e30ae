"""A range of lines from a file of any size, which is read no further than needed."""

import contextlib

from outline.errors import OutlineError, RefusedFile
from outline.grep.lines import read_blocks
from outline.results import Excerpt, Results
from outline.runtime import reraise_if_foreign
from outline.settings import MAX_FILE_BYTES
from outline.source import decode, open_without_waiting

_HEAD_BYTES = 32 * 1024


def read_range(
    path: str, first: int, last: int, context: int, encoding: str | None, label: str, relative: str
) -> Results[Excerpt]:
    """`label` names the file in messages, and `relative` in the excerpt."""
    if not 1 <= first <= last:
        raise OutlineError(f"{label}:{first}-{last}: lines count from 1, first to last")
    top = max(first - context, 1)
    try:
        with open(path, "rb", opener=open_without_waiting) as file:
            decode(file.read(_HEAD_BYTES), encoding=encoding, label=label)  # Refuses binary data.
        lines, reached, is_cut = _lines_between(path, encoding, top, last + context)
    except (OSError, UnicodeError) as error:
        reraise_if_foreign(error)
        raise RefusedFile(f"{label}: cannot be read ({error})") from None
    text, notes = "\n".join(lines), []
    if is_cut:
        notes.append(f"{label}: cut after line {reached}, at 16 MiB; ask for the rest by its lines")
    elif reached < last:
        notes.append(f"{label} ends at line {reached}")
    if "\ufffd" in text:
        notes.append(f"{label}: bytes that could not be decoded are replaced; try --encoding")
    excerpt = Excerpt(relative, None, None, None, first, min(last, reached), None, text, top)
    return Results("", (excerpt,) * (first <= reached), is_cut, tuple(notes))


def _lines_between(
    path: str, encoding: str | None, first: int, last: int
) -> tuple[list[str], int, bool]:
    """The lines in runs, the number of the last one read, and whether the size limit cut them."""
    runs: list[str] = []
    reached = size = 0
    with contextlib.closing(read_blocks(path, encoding)) as blocks:
        for block in blocks:
            if size > MAX_FILE_BYTES:
                return runs, reached, True
            above, reached = reached, reached + block.count("\n") + 1
            if reached >= first:
                runs.append("\n".join(block.split("\n")[max(first - above - 1, 0) : last - above]))
                size += len(runs[-1])
            if reached >= last:
                break
    return runs, reached, False
