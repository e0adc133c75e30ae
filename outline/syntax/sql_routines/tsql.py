"""SQL Server's routines, and the definitions that a batch holds among its other statements."""

import re
from collections.abc import Iterator

from outline.syntax.findings import Found, Range
from outline.syntax.sql_routines.tokens import Tokens

# Semicolons are optional, so a definition also ends where a line starts with one of these.
_STATEMENTS = frozenset(
    b"alter begin commit create declare delete drop else end exec execute grant if insert merge "
    b"print raiserror return select set update use while".split()
)
_CLAUSE = re.compile(rb"(?i)(?:alter|drop)\s++(?:column|constraint)\b|set\s*+\(")
_DEFINITION = re.compile(rb"(?i)(?:create|alter\s++table)\b(?![^\n(]{0,200}?[\s\[.]\#)")
_VIEW = re.compile(rb"(?i)create\s++(?:or\s++alter\s++)?view\b")


def read_routine(tokens: Tokens) -> Found | None:
    """None for a statement without a body, such as one that only changes an owner."""
    start = tokens.next.start
    tokens.skip_to(b"proc", b"procedure", b"function", b"trigger", b"view")
    found = tokens.declare("struct" if tokens.take().word == b"view" else "function", start)
    while True:
        tokens.skip_to(b"as", b"begin", b"return")
        found.head_end = tokens.last.end
        # `@a AS int` and `EXECUTE AS OWNER` are still the head.
        goes_on = tokens.last.word.startswith(b"@") or tokens.last.word in (b"exec", b"execute")
        if not (goes_on and tokens.take_if(b"as")):
            break
    if tokens.next.word in (b"", b";"):
        return None
    while tokens.next.word:
        tokens.take()
    found.end = tokens.last.end
    return found


def around_definitions(tokens: Tokens, view: bytes) -> Iterator[Range]:
    """The statements that define nothing lasting, such as the IF around a CREATE TABLE."""
    while tokens.next.word and not _VIEW.match(view, start := tokens.next.start):
        if _DEFINITION.match(view, start):
            _skip_definition(tokens, view)
            continue
        while tokens.next.word and not _starts_definition(tokens, view):
            tokens.take()
        yield start, tokens.last.end


def _starts_definition(tokens: Tokens, view: bytes) -> bool:
    is_permission = tokens.last.word in (b"grant", b"deny", b"revoke", b",")
    return not is_permission and _DEFINITION.match(view, tokens.next.start) is not None


def _skip_definition(tokens: Tokens, view: bytes) -> None:
    tokens.take()
    while True:
        tokens.skip_to(*_STATEMENTS)
        if tokens.take_if(b";") or not tokens.next.word:
            return
        if tokens.starts_line() and not _CLAUSE.match(view, tokens.next.start):
            return
        tokens.take()
