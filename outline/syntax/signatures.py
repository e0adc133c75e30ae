"""A declaration's edges, signature and doc comment, read from the text around it."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable
from operator import itemgetter

from outline.syntax.findings import Findings, Found, Range

_SPACE = frozenset(b" \t\r\n\f")
_SIGNATURE_BYTES = 4000
_DOC_BYTES = 2000
_BREAK_AFTER_OPENER = re.compile(r"([(\[<])[ \t]*\n\s*")
_OPENER = itemgetter(1)
_BREAK_BEFORE_CLOSER = re.compile(r",?[ \t]*\n\s*(?=[)\]>])")
_QUOTED_DOC = re.compile(r"""(?:@\w+\s+)?(?:~?[rRuUsS])?("{3}|'{3}|["'])""")
_COMMENT_OPENER = re.compile(r"=begin\b|--\s+[|^]|(?:[-/*#!;%|]|[({][-*])*(?:\s\||\[=*\[)?")
_COMMENT_CLOSER = re.compile(r"(?:\*/|-\}|\]\])$|</?summary>")


class SignatureReader:
    def __init__(self, data: bytes, findings: Findings, keywords: Collection[bytes] = ()) -> None:
        """`keywords` are attached words that, unlike decorators, belong to a signature."""
        self._keywords = keywords
        self._data = data
        self._comments = dict(sorted(map(self._trimmed, findings.comments)))
        self._comment_starts = list(self._comments)
        self._comment_before = {end: start for start, end in self._comments.items()}
        self._attached = dict(map(self._trimmed, findings.attached))
        self._attached_before = {end: start for start, end in self._attached.items()}
        # Most declarations follow neither, and so need no walk back over their indentation.
        self._after_comment = set(map(self._forward, self._comment_before))
        self._after_any = self._after_comment.union(map(self._forward, self._attached_before))

    def trim(self, found: Found) -> None:
        """Move a span's start back over decorators, and its end back to the last code."""
        data, start, end = self._data, found.start, found.end
        # Nearly every span is tight already, and these tests are cheaper than the calls.
        if start in self._after_any or start >= len(data) or data[start] in _SPACE:
            start = found.start = self._span_start(start)
        if not start < end <= len(data) or data[end - 1] in _SPACE or end in self._comment_before:
            found.end = self.span_end(start, end)

    def _span_start(self, start: int) -> int:
        """Moves back over decorators, and over the comments between them."""
        start = position = self._forward(start)
        while self._attached_before:
            position = self._back(position)
            if position in self._attached_before:
                start = position = self._attached_before[position]
            elif position in self._comment_before:
                position = self._comment_before[position]
            else:
                break
        return start

    def span_end(self, start: int, end: int) -> int:
        """Moves back to the last code."""
        end = self._back(end)
        while self._comment_before.get(end, start) > start:
            end = self._back(self._comment_before[end])
        return end if end > start else start + 1

    def line_start(self, offset: int) -> int:
        return self._data.rfind(b"\n", 0, offset) + 1

    def signature(self, found: Found) -> str:
        start, end = found.start, found.head_end
        if start in self._attached or start in self._comments:
            start = self._after_decorators(start, found.name_start)
        is_long = end > start + _SIGNATURE_BYTES
        text = self._without_comments(start, start + _SIGNATURE_BYTES if is_long else end).rstrip()
        if "\n" in text:
            text = _BREAK_BEFORE_CLOSER.sub("", _BREAK_AFTER_OPENER.sub(_OPENER, text))
        for first, last in found.lead[::-1]:
            lead = self._without_comments(self._after_decorators(first, last), last)
            text = f"{lead.rstrip().removesuffix('(')} {text}"
        text = " ".join(text.split())
        if found.level is None:
            text = _tidied(text, end < found.end)
            if found.name_start >= end:
                text += f" {{…}} {found.name}"  # As in `typedef struct { ... } name`.
        return text + "…" if is_long else text or found.name

    def comment_above(self, start: int) -> Range | None:
        """The comments that stand on lines of their own, directly above `start`."""
        if start not in self._after_comment:
            return None
        end, position = self._back(start), start
        while (above := self._comment_before.get(before := self._back(position))) is not None:
            if self._data.count(b"\n", before, position) > 1 or not self._starts_line(above):
                break
            if above == 0 and self._data.startswith(b"#!"):
                break
            position = above
        return (position, end) if position < start else None

    def doc_line(self, found: Found, above: Range | None) -> str | None:
        place = found.doc or above
        if place is None and found.start in self._attached:
            place = self.comment_above(self._after_decorators(found.start, found.name_start))
        if place is None:
            return None
        text = self._data[place[0] : min(place[1], place[0] + _DOC_BYTES)].decode(
            "utf-8", "replace"
        )
        return _first_line(text)

    def _after_decorators(self, start: int, limit: int) -> int:
        start = self._forward(start)
        while (end := self._attached.get(start) or self._comments.get(start)) is not None:
            if not start < end <= limit or self._data[start:end] in self._keywords:
                break
            start = self._forward(end)
        return start

    def _without_comments(self, start: int, end: int) -> str:
        starts = self._comment_starts
        first = bisect_left(starts, start)
        if first == len(starts) or starts[first] >= end:
            return self._data[start:end].decode("utf-8", "replace")
        parts = []
        for index in range(first, bisect_left(starts, end)):
            if starts[index] >= start:
                parts.append(self._data[start : starts[index]])
                start = self._comments[starts[index]]
        parts.append(self._data[start:end])
        return b"".join(parts).decode("utf-8", "replace")

    def _starts_line(self, offset: int) -> bool:
        before = self._back(offset)
        return before == 0 or self._data.find(b"\n", before, offset) >= 0

    def _trimmed(self, place: Range) -> Range:
        data, (start, end) = self._data, place
        if start < end <= len(data) and data[start] not in _SPACE and data[end - 1] not in _SPACE:
            return place
        start = self._forward(start)
        return start, max(self._back(end), start + 1)

    def _forward(self, offset: int) -> int:
        data, last = self._data, len(self._data) - 1
        while offset < last and data[offset] in _SPACE:
            offset += 1
        return offset

    def _back(self, offset: int) -> int:
        data = self._data
        if offset > len(data):
            offset = len(data)
        while offset and data[offset - 1] in _SPACE:
            offset -= 1
        return offset


def _tidied(signature: str, is_cut: bool) -> str:
    """Without what opens the body. A call that takes the body as an argument is closed."""
    if is_cut and (unclosed := signature.count("(") - signature.count(")")) > 0:
        return f"{signature.rstrip('{ ')} …".replace("( …", "(…") + ")" * unclosed
    return signature.rstrip("{:;, ").removesuffix(" =")


def _first_line(doc: str) -> str | None:
    """The first line that says something, without the marks of its comment or string."""
    if quoted := _QUOTED_DOC.match(doc):
        lines: Iterable[str] = doc[quoted.end() :].removesuffix(quoted[1]).split("\n")
    else:
        lines = map(_without_marks, doc.split("\n"))
    for line in lines:
        line = line.strip()
        if any(map(str.isalnum, line)) and not line.startswith("@"):
            return line.removesuffix(" *")
        if line.startswith("@brief "):
            return line.removeprefix("@brief ")
    return None


def _without_marks(line: str) -> str:
    return _COMMENT_CLOSER.sub("", _COMMENT_OPENER.sub("", line.strip(), count=1))
