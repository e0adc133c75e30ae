"""What every renderer needs: safe text, paths that open as printed, and the budget."""

import os
from collections.abc import Callable, Container, Sequence
from contextvars import ContextVar

from outline.notes import RAISE_BUDGET, worded

display_base: ContextVar[str | None] = ContextVar("display_base", default=None)
"""Stands in for the working directory, for a reader whose paths start elsewhere."""

# Controls, line separators, bidirectional overrides, and the surrogates of undecodable names.
_UNSAFE = [
    *range(9), *range(10, 32), *range(0x7F, 0xA0), 0x2028, 0x2029,
    *range(0x202A, 0x202F), *range(0x2066, 0x206A), *range(0xDC80, 0xDD00),
]  # fmt: skip
_ESCAPES = {code: ascii(chr(code))[1:-1] for code in _UNSAFE}


def printable(text: str) -> str:
    """`text` on one line, unable to forge a row or drive a terminal. Tabs stay."""
    return text if text.isprintable() else text.translate(_ESCAPES)


def clip(text: str, width: int) -> str:
    return text if len(text) <= width else text[: max(width - 1, 0)] + "…"


def display_path(root: str, path: str) -> str:
    """A root-relative path as it opens from the working directory: absolute outside it."""
    absolute = os.path.abspath(os.path.join(root, path))
    try:
        here = display_base.get() or os.getcwd()
    except FileNotFoundError:  # The working directory has been deleted.
        return printable(absolute)
    if absolute == here:
        return "."
    return printable(absolute.removeprefix(here.rstrip(os.sep) + os.sep))


def span(start: int, end: int) -> str:
    return f"{start}-{end}" if end > start else str(start)


def owner_of(qualified: str, name: str) -> str:
    return qualified.removesuffix(name).removesuffix(".")


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def note_lines(notes: Sequence[str]) -> list[str]:
    return [f"note: {printable(worded(note))}" for note in notes]


def left_out(what: str) -> str:
    """The last line of an answer that passed its budget."""
    return worded(f"[{what} left out; ", RAISE_BUDGET, "]")


def encodable(text: str) -> str:
    """A file name that is not UTF-8 holds surrogates, which no JSON for a model can carry."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def bytes_of(text: str) -> int:
    return len(text.encode(errors="backslashreplace"))


def size_of(lines: Sequence[str]) -> int:
    """The bytes that `lines` take, each with its newline."""
    return bytes_of("\n".join(lines)) + 1 if lines else 0


def join_lines(lines: Sequence[str]) -> str:
    return "\n".join(lines) + "\n" if lines else ""


def fit(
    lines: Sequence[str],
    max_bytes: int,
    *,
    footer: Sequence[str] = (),
    cut_note: Callable[[int], str] | None = None,
    headings: Container[int] = (),
) -> str:
    """Join `lines` and `footer` within `max_bytes` (0 lifts the budget), cutting between lines.

    `cut_note(kept)` says what follows the first `kept` lines and how to get it. The footer and
    that note outrank the lines. A cut never comes right after one of the `headings`.
    """
    if not max_bytes or size_of(lines) + size_of(footer) <= max_bytes:
        return join_lines([*lines, *footer])
    kept = lines_within(lines, max_bytes - size_of(footer))
    while kept >= 0:
        while kept - 1 in headings:
            kept -= 1
        ending = cut_note(kept) if cut_note else left_out(counted(len(lines) - kept, "more line"))
        answer = [*lines[:kept], *footer, ending]
        if size_of(answer) <= max_bytes:
            return join_lines(answer)
        kept -= 1
    if footer:
        return fit([*lines[:1], *footer, *lines[1:]], max_bytes)
    last_resorts = (worded("[cut; ", RAISE_BUDGET, "]\n"), "[cut]\n", "")
    return next(text for text in last_resorts if len(text) <= max_bytes)


def lines_within(lines: Sequence[str], max_bytes: int) -> int:
    """How many of the first `lines` fit in `max_bytes`."""
    for index, line in enumerate(lines):
        max_bytes -= size_of([line])
        if max_bytes < 0:
            return index
    return len(lines)
