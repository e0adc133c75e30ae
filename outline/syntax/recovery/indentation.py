"""Wrong indentation, which a grammar may take for the end of a body without any error."""

import re
from collections.abc import Iterator

from outline.syntax.findings import Found, Range

_NEXT_INDENT = re.compile(rb"[ \t]*+(?:#.*+)?\n(?:[ \t\f]*+(?:#.*+)?\n)*+([ \t]++)[^\s\\]")


def stray_lines(data: bytes, found: list[Found]) -> Iterator[Range]:
    """Lines that follow a declaration's end and yet are indented under it."""
    for item in found:
        if following := _NEXT_INDENT.match(data, item.end):
            line = data.rfind(b"\n", 0, item.start) + 1
            start, end = following.span(1)
            if item.start - line < end - start and data.startswith(data[line : item.start], start):
                yield end, end + 1
