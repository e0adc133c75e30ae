"""The blocks of a text as brackets and indentation show them, without a parser."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from outline.languages.language import Language, Pattern
from outline.syntax.findings import Range
from outline.syntax.preprocess.repairs import ascii_view, blank, lexical_ranges, overwrite
from outline.syntax.recovery import brackets
from outline.syntax.spans import line_starts

MAX_MARKS = 400_000
"""Line breaks and brackets, for each `_BYTES_PER_SHARE` of a text or part of that."""

_BYTES_PER_SHARE = 3 * 1024 * 1024
_MARKS = b"\n()[]{}"
_ONLY_BRACES = re.compile(rb"(?:\s*+\};?){2,}+")
_SPACE = re.compile(rb"\s*")
_LIST_MARK = re.compile(brackets.BRACKET.pattern + b"|[,;]")
_WITHOUT_FENCES = bytes.maketrans(brackets.STRING_OPEN + brackets.STRING_CLOSE, b"  ")


class Body(NamedTuple):
    """Lines, counted from 0 and without `stop`, that hold a block's inner blocks."""

    first: int
    stop: int
    is_list: bool
    """Whether round or square brackets enclose it."""


class Block(NamedTuple):
    """A statement with all that it encloses."""

    first: int
    stop: int
    start: int
    head: int
    """The offset after its decorators."""
    end: int
    bodies: list[Body]


class BlockLayout:
    def __init__(self, language: Language, data: bytes) -> None:
        self._style = language.blocks
        size = _readable_size(data)
        self.unread = [(size, len(data))] if size < len(data) else []
        """The end of a text that has too many lines and brackets."""
        data = data[:size] or b"\n"
        view = ascii_view(data).translate(_WITHOUT_FENCES)
        self.comments, strings = lexical_ranges(language, view)
        self.code = overwrite(view, self.comments)
        """The text without its comments."""
        self.skeleton = _without_strings(self.code, strings)
        """The text with its comments blanked and its strings masked."""
        self.starts = line_starts(data)
        self._lines = [line.rstrip() for line in self.skeleton.split(b"\n")]
        self._indents = [
            len(line) - len(line.lstrip()) if line else -1
            for line in self.skeleton.expandtabs().replace(b"\f", b"").split(b"\n")
            for line in (line.rstrip(),)
        ]
        self._depths, self._lows = brackets.measure(self._lines, self._indents)

    def top_level(self) -> Iterator[Block]:
        return self.blocks(Body(0, len(self._lines), False))

    def blocks(self, body: Body) -> Iterator[Block]:
        line = self._next_code(body.first, body.stop)
        while line < body.stop:
            block = self._read_block(line, body.stop)
            yield block
            line = self._next_code(block.stop, body.stop)

    def own_lines(self, block: Block) -> list[Range]:
        """The runs of a block's lines that are in none of its bodies."""
        edges = [block.first, *(edge for body in block.bodies for edge in body[:2]), block.stop]
        runs = zip(edges[::2], edges[1::2], strict=True)
        return [(first, stop) for first, stop in runs if first < stop]

    def split(self, block: Block) -> list[Block]:
        """The statements in a block, if a line that seems to continue its head starts another."""
        head_stop = block.bodies[0].first if block.bodies else block.stop
        lines = range(self.line_of(block.head) + 1, head_stop)
        line = next((line for line in lines if self._may_start(line, block.first)), None)
        if line is None:
            return []
        above = Body(block.first, self._previous_code(line) + 1, False)
        return [*self.blocks(above), *self.blocks(Body(line, block.stop, False))]

    def is_balanced(self, block: Block) -> bool:
        """If it is not, a parser would borrow a bracket from the blocks around it."""
        text = self.skeleton[block.start : block.end]
        return text.count(b"{") == text.count(b"}") and text.count(b"(") == text.count(b")")

    def items(self, start: int, limit: int) -> Iterator[Range]:
        """What commas separate, from `start` to the end of its bracket or statement."""
        depth = 0
        for mark in _LIST_MARK.finditer(self.skeleton, start, limit):
            depth += (mark[0] in brackets.OPENERS) - (mark[0] in brackets.CLOSERS)
            if depth < 0 or (depth == 0 and mark[0] == b";"):
                limit = mark.start()
                break
            if depth == 0 and mark[0] == b",":
                yield self._skip_space(start), mark.start()
                start = mark.end()
        yield self._skip_space(start), limit

    def head_limit(self, block: Block) -> int:
        """No signature reaches into a body that indentation alone sets off."""
        ends = (self.code_end(body.first) for body in block.bodies)
        return next((e for e in ends if self.skeleton[e - 1] not in brackets.OPENERS), block.end)

    def line_of(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def code_end(self, stop: int) -> int:
        """The offset after the last code above the line `stop`."""
        last = self._previous_code(stop)
        return self.starts[last] + len(self._lines[last])

    def _may_start(self, line: int, sibling: int) -> bool:
        text = self._lines[line].lstrip()
        return (
            0 <= self._indents[line] <= self._indents[sibling]
            and self._depths[line] == self._depths[sibling]
            and text[0] not in brackets.CLOSERS
            and not _matches(self._style.joins_previous, text)
        )

    def _read_block(self, first: int, limit: int) -> Block:
        start = self._skip_space(self.starts[first])
        head = self._skip_prefixes(start, self.code_end(limit))
        line = max(first, self.line_of(head))
        bodies: list[Body] = []
        alone = _matches(self._style.alone, self._lines[line].lstrip())
        while not alone and (following := self._next_code(line + 1, limit)) < limit:
            last_character = self._lines[line][-1:]
            in_body = bool(bodies) and line < bodies[-1].stop
            if self._depths[following] > self._depths[first]:
                if last_character not in b"{([" and not self._ends_with(self._style.callback, line):
                    line = following
                    continue
                text = self._lines[line]
                is_list = last_character != b"{" and text.count(b"{") <= text.count(b"}")
                body, line = self._bracketed_body(following, limit, is_list)
                bodies += [body] if body.first < body.stop else []
            elif not in_body and self._opens_indented_body(line, following, first):
                stop = self._end_of_indented(following, limit, first)
                bodies.append(Body(following, stop, False))
                line = stop - 1
            elif self._is_continuation(None if in_body else line, following, first):
                line = following
            else:
                break
        return Block(first, line + 1, start, head, self.code_end(line + 1), bodies)

    def _bracketed_body(self, first: int, limit: int, is_list: bool) -> tuple[Body, int]:
        """The lines wholly inside a bracket, and the line that closes it."""
        depth, lows = self._depths[first], self._lows
        closing = first
        while closing < limit - 1 and lows[closing] >= depth:
            closing += 1
        if self._depths[closing] > depth and _ONLY_BRACES.fullmatch(self._lines[closing]):
            return Body(first, closing + 1, is_list), closing  # The last inner block needs its own.
        stop = closing
        while self._depths[stop] > depth:
            stop -= 1
        return Body(first, stop, is_list), closing

    def _opens_indented_body(self, line: int, following: int, first: int) -> bool:
        if self._indents[following] <= self._indents[first]:
            return False
        if self._style.style == "braces":
            return self._lines[line].endswith(b"{")  # One that was left open.
        return not self._joins_next(line)

    def _end_of_indented(self, line: int, limit: int, first: int) -> int:
        indent, depth = self._indents[first], self._depths[first]
        last = line
        for number in range(line + 1, limit):
            if self._indents[number] >= 0:
                outside = self._indents[number] <= indent and self._depths[number] <= depth
                if outside and not self._lines[last].endswith(b"\\"):
                    break
                last = number
        return last + 1

    def _is_continuation(self, line: int | None, following: int, first: int) -> bool:
        deeper = self._indents[following] - self._indents[first]
        # A repair that hides a line's first word makes it look deeper than its `{` below.
        text = self._lines[following].lstrip()
        if (deeper >= 0 or self._style.style == "braces") and _matches(
            self._style.joins_previous, text
        ):
            return True
        if line is None:
            return False
        return self._joins_next(line) or (deeper > 0 and self._lines[line][-1:] not in b";}")

    def _joins_next(self, line: int) -> bool:
        return self._ends_with(self._style.joins_next, line)

    def _ends_with(self, pattern: Pattern | None, line: int) -> bool:
        return pattern is not None and pattern.search(self._lines[line][-200:]) is not None

    def _skip_prefixes(self, offset: int, limit: int) -> int:
        while self._style.prefix and (prefix := self._style.prefix.match(self.skeleton, offset)):
            end = prefix.end()
            if self.skeleton[end : end + 1] in (b"(", b"["):
                end = self._group_end(end, limit)
            end = self._skip_space(end)
            if not offset < end < limit:
                break
            offset = end
        return offset

    def _group_end(self, offset: int, limit: int) -> int:
        """The offset after the bracket that closes the one at `offset`, or else of its line."""
        line = self.line_of(offset)
        last = line
        while self.starts[last + 1] < limit and self._depths[last + 1] > self._depths[line]:
            last += 1
        depth = 0
        for bracket in brackets.BRACKET.finditer(self.skeleton, offset, self.starts[last + 1]):
            depth += 1 if bracket[0] in brackets.OPENERS else -1
            if depth == 0:
                return bracket.end()
        return self.code_end(line + 1)

    def _skip_space(self, offset: int) -> int:
        space = _SPACE.match(self.skeleton, offset)
        return space.end() if space else offset

    def _next_code(self, line: int, limit: int) -> int:
        while line < limit and self._indents[line] < 0:
            line += 1
        return line

    def _previous_code(self, stop: int) -> int:
        line = stop - 1
        while line > 0 and self._indents[line] < 0:
            line -= 1
        return line


def _readable_size(data: bytes) -> int:
    """The size of the whole lines that stay within the limit on line breaks and brackets."""
    most = MAX_MARKS * (len(data) // _BYTES_PER_SHARE + 1)
    if len(data) <= most or len(data) - len(data.translate(None, _MARKS)) <= most:
        return len(data)
    marks = re.finditer(b"[" + re.escape(_MARKS) + b"]", data)
    return data.rfind(b"\n", 0, next(islice(marks, most, None)).start()) + 1


def _matches(pattern: Pattern | None, text: bytes) -> bool:
    return pattern is not None and pattern.match(text) is not None


def _without_strings(code: bytes, strings: list[Range]) -> bytes:
    """Strings become runs of quotes, or a pair of fences where they span lines."""
    skeleton = bytearray(code)
    for start, end in strings:
        text = code[start:end].rstrip()
        start += len(text) - len(text := text.lstrip())
        if b"\n" in text:
            filler = brackets.STRING_OPEN + blank(text[1:-1]) + brackets.STRING_CLOSE
        else:
            filler = b'"' * len(text)
        skeleton[start : start + len(text)] = filler
    return bytes(skeleton)
