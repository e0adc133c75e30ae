"""Matching in process, where ripgrep is missing or cannot serve."""

import contextlib
import os
import time
from collections.abc import Iterable, Iterator

import regex

from outline.errors import OutlineError, RefusedFile
from outline.grep.lines import FilePositions, Position, read_blocks
from outline.grep.pattern import BadPattern, Pattern
from outline.runtime import away_from_signals, reraise_if_foreign

# This engine backtracks. It may take a few seconds, and more in step with the text that it reads.
_GRACE_SECONDS = 5.0
_SECONDS_PER_CHARACTER = 2e-6
# No class of ripgrep's matches a line's end or a byte that is not UTF-8.
_NEVER_IN_TEXT = "\r\n\ufffd"


class Matcher:
    """A pattern compiled for one search, with a limit on its time."""

    def __init__(self, pattern: Pattern, never: str = "") -> None:
        source = pattern.rewritten(never)
        if pattern.word:
            source = rf"(?<!\w)(?:{source})(?!\w)"
        flags = regex.VERSION1 | regex.MULTILINE | (regex.IGNORECASE if pattern.ignore_case else 0)
        try:
            folded = f"(?-f){source}"  # Simple case folding.
            self._search = away_from_signals(lambda: regex.compile(folded, flags)).search
        except regex.error as error:
            raise BadPattern(str(error).partition(" at position")[0]) from None
        self._pattern = pattern
        self._seconds_left = _GRACE_SECONDS

    def matches(self, text: str) -> bool:
        return next(self.line_matches(text), None) is not None

    def line_matches(self, text: str) -> Iterator[int]:
        """Where the first match of each line starts."""
        if not self._pattern.may_match(text):
            return
        self._seconds_left += len(text) * _SECONDS_PER_CHARACTER
        position = 0
        while (start := self._find(text, position)) is not None:
            yield start
            if not (position := text.find("\n", start) + 1):
                return

    def _find(self, text: str, position: int) -> int | None:
        began = time.perf_counter()
        try:
            found = self._search(text, position, timeout=max(self._seconds_left, 0.1))
        except (TimeoutError, MemoryError) as error:
            reraise_if_foreign(error)
            message = "the regex takes too long; avoid nested or adjacent repeats such as (a+)+"
            raise OutlineError(message) from None
        self._seconds_left -= time.perf_counter() - began
        return found.start() if found else None


def search(
    encoding: str | None, root: str, paths: Iterable[str], pattern: Pattern, limit: int
) -> Iterator[FilePositions]:
    """The first `limit` hits of each file that has any, in order."""
    matcher = Matcher(pattern, _NEVER_IN_TEXT)
    for path in paths:
        try:
            hits = _search_file(os.path.join(root, path), encoding, matcher, limit)
        except (OSError, UnicodeError, RefusedFile) as error:
            reraise_if_foreign(error)
            yield path, None
        else:
            if hits:
                yield path, hits


def _search_file(path: str, encoding: str | None, matcher: Matcher, limit: int) -> list[Position]:
    hits: list[Position] = []
    line, uncounted = 0, ""
    with contextlib.closing(read_blocks(path, encoding)) as blocks:
        for block in blocks:
            line += uncounted.count("\n") + 1
            counted = 0
            for start in matcher.line_matches(block):
                line += block.count("\n", counted, start)
                counted = start
                hits.append((line, len(block[block.rfind("\n", 0, start) + 1 : start].encode())))
                if len(hits) == limit:
                    return hits
            uncounted = block[counted:]
    return hits
