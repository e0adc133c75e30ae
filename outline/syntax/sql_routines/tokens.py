"""The tokens of standard SQL, with T-SQL's brackets and Oracle's quotes and directives."""

import re
from typing import NamedTuple

from outline.rows import Kind
from outline.syntax.findings import Found, name_text

# Neither dialect lets a backslash escape a quote, as the language's own patterns must for MySQL.
COMMENT = rb"--.*+|/\*(?s:.*?)(?:\*/|\Z)"
QUOTED = rb"""
    \bn?q'(?s:\[.*?\]|\{.*?\}|\(.*?\)|<.*?>|(?P<fence>[!\#|~^@%/]).*?(?P=fence)|.*+)(?:'|\Z)
    | '[^']*+'? | "[^"\n]*+" | \[[^][\n]*+\]"""
# Of Oracle's conditional compilation, all branches are read.
_DIRECTIVE = (
    rb"\$(?:els)?if\b(?s:.{0,500}?)\$then\b|\$error\b(?s:.{0,500}?)\$end\b|\$(?:else|end)\b"
)
_TOKEN = re.compile(
    rb"(?xi) %s | %s | (?P<token> %s | [\w@\#][\w$\#@]*+ | \S )" % (COMMENT, _DIRECTIVE, QUOTED)
)


class Token(NamedTuple):
    word: bytes
    """In lower case. It is empty after the last token."""
    start: int
    end: int


class Tokens:
    """A cursor over a part of a text. `view` is the `ascii_view` of `data`."""

    def __init__(self, data: bytes, view: bytes, start: int, stop: int) -> None:
        self._data, self._view = data, view
        self._matches = _TOKEN.finditer(view, start, stop)
        self._end = Token(b"", stop, stop)
        self.last = self.next = Token(b"", start, start)
        self.take()

    def take(self) -> Token:
        self.last = self.next if self.next.word else self.last
        match = next((match for match in self._matches if match["token"]), None)
        self.next = Token(match[0].lower(), *match.span()) if match else self._end
        return self.last

    def take_if(self, *words: bytes) -> bool:
        return self.next.word in words and bool(self.take())

    def skip_to(self, *words: bytes) -> None:
        """Stop before one of these words outside parentheses, or before any semicolon."""
        depth = 0
        while (word := self.next.word) not in (b"", b";") and (depth > 0 or word not in words):
            depth += (word == b"(") - (word == b")")
            self.take()

    def starts_line(self) -> bool:
        return self._view.find(b"\n", self.last.end, self.next.start) >= 0

    def declare(self, kind: Kind, start: int) -> Found:
        """A row for the name that comes next, with any schema before it."""
        parts = [self.take()]
        while self.take_if(b"."):
            parts.append(self.take())
        *owners, name = map(self._unquoted, parts)
        found = Found(
            kind, start, self.last.end, name, parts[-1].start + parts[-1].word.startswith(b"[")
        )
        found.owners, found.by_rules = tuple(owners), True
        return found

    def _unquoted(self, token: Token) -> str:
        margin = int(token.word.startswith(b"[") and len(token.word) > 2)
        return name_text(self._data, token.start + margin, token.end - margin)
