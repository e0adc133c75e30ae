"""Reading a file of any size for `grep`, and quoting the lines that an engine found."""

import contextlib
from collections.abc import Generator, Sequence
from typing import NamedTuple

import webencodings

from outline.errors import RefusedFile
from outline.runtime import ignoring
from outline.source import fallback_encoding, open_without_waiting

LINE_WIDTH = 500
MAX_LINE_CHARACTERS = 32 * 1024 * 1024
_CHARACTERS_BEFORE_MATCH = 100
_BLOCK_BYTES = 1 << 20
_BINARY_CHECK_BYTES = 1 << 16  # The size of ripgrep's buffer.

Position = tuple[int, int]
"""A matching line, and where its first match starts, in bytes of UTF-8."""
FilePositions = tuple[str, list[Position] | None]
"""A path and its hits, or None if it cannot be read."""


class Quoted(NamedTuple):
    lines: dict[int, str]
    """By number, clipped."""
    binary: bool
    """Whether a NUL ended the reading before the last hit."""


def read_blocks(path: str, encoding: str | None) -> Generator[str, None, None]:
    """The text in runs of whole lines, each without its last newline. Raises OSError."""
    with open(path, "rb", 0, opener=open_without_waiting) as file:
        chunks = iter(lambda: file.read(_BLOCK_BYTES) or b"", b"")
        rest = ""
        for text in webencodings.iter_decode(chunks, fallback_encoding(encoding))[0]:
            rest += text
            if len(rest) < _BLOCK_BYTES // 8:
                continue  # Most files are one block.
            block, newline, rest = rest.rpartition("\n")
            if newline:
                yield _plain(block + newline)
            elif len(rest) > MAX_LINE_CHARACTERS:
                raise RefusedFile(f"{path}: a line is too long to search", "a line over 32 MiB")
        if rest:
            yield _plain(rest)


def starts_as_binary(path: str, encoding: str | None) -> bool:
    with (
        ignoring(OSError, UnicodeError),
        open(path, "rb", opener=open_without_waiting) as file,
    ):
        return (
            "\0"
            in webencodings.decode(file.read(_BINARY_CHECK_BYTES), fallback_encoding(encoding))[0]
        )
    return False


def quote(path: str, encoding: str | None, hits: Sequence[Position], context: int) -> Quoted:
    """The lines of `hits` and those around them. As in ripgrep, a NUL ends the text."""
    wanted = {line + step: 0 for line, _ in hits for step in range(-context, context + 1)}
    wanted.update(hits)
    last = hits[-1][0] + context
    quoted: dict[int, str] = {}
    first = 1
    with contextlib.closing(read_blocks(path, encoding)) as blocks:
        for block in blocks:
            nul = block.find("\0")
            if first == 1 and 0 <= nul < _BINARY_CHECK_BYTES:
                return Quoted({}, True)
            lines = block.split("\n", last - first + 1)  # What follows `last` stays in one piece.
            end = first + (len(lines) if nul < 0 else block.count("\n", 0, nul))
            for number, column in wanted.items():
                if first <= number < end:
                    quoted[number] = clip_line(lines[number - first], column)
            if nul >= 0 or end > last:
                return Quoted(quoted, end <= hits[-1][0])
            first = end
    return Quoted(quoted, False)


def _plain(text: str) -> str:
    return (text.replace("\r\n", "\n") if "\r" in text else text).removesuffix("\n")


def clip_line(line: str, column: int) -> str:
    """At most LINE_WIDTH characters, around the match that starts at this byte."""
    if len(line) <= LINE_WIDTH:
        return line
    match = len(line.encode()[:column].decode(errors="ignore"))
    start = max(0, min(match - _CHARACTERS_BEFORE_MATCH, len(line) - LINE_WIDTH))
    end = start + LINE_WIDTH
    return f"{'…' if start else ''}{line[start:end]}{'…' if end < len(line) else ''}"
