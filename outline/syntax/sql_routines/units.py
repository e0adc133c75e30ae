"""Finding the statements that create routines, and taking them out of a script."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from outline.syntax.findings import Findings, Range
from outline.syntax.preprocess.repairs import ascii_view, overwrite
from outline.syntax.preprocess.timed_patterns import scan
from outline.syntax.sql_routines import tsql
from outline.syntax.sql_routines.plsql import UnitReader
from outline.syntax.sql_routines.tokens import COMMENT, QUOTED, Tokens

_MARK = re.compile(
    rb"""(?xim) (?P<comment>%s) | %s | ^[ \t]*+ (?:
        (?P<go> go (?:[ \t]++\d++)? ;? (?=[ \t]*+(?:--|\r?$)) )
      | (?P<slash> / (?=[ \t]*+\r?$) )
      | (?P<statement> (?:create|alter)\b
                     | (?:package(?:[ ]body)?|type[ ]body)[ ](?=\S++\s++[ai]s\b) )
      | (?P<block> (?<![ \t])declare\s(?!\s*+@) )
      | (?:prompt|rem)[ ].*+ )"""
    % (COMMENT, QUOTED)
)
# These see the head of a statement as its tokens, in lower case and joined by spaces.
_NAME = rb"(?:if not exists )?[^ ]++(?: \. [^ ]++)*+"
_PARAMETERS = rb"(?: \((?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\))?"
_PLSQL_HEAD = re.compile(
    rb"(?:create (?:or replace )?(?:(?:non)?editionable )?)?(?:"
    rb"(?:package|type body) "
    rb"|type %(name)s (?:(?!as |is )[^ (]++ ){0,6}(?:[ai]s object|under) "
    rb"|function %(name)s%(parameters)s return .*? [ai]s "
    rb"|procedure %(name)s%(parameters)s(?: authid \w++)? [ai]s (?![$'])"
    rb"|trigger %(name)s (?:before|after|instead|for) (?:(?!begin |as ).)*(?:declare|compound) )"
    % {b"name": _NAME, b"parameters": _PARAMETERS}
)
_TSQL_HEAD = re.compile(
    rb"(?:(?:create(?: or alter)?|alter) (?:proc|procedure|function|trigger)|alter view) "
)
_SIGN_OF_TSQL = re.compile(
    rb"create or alter |\w++ proc |\w++ (?!trigger)\w++ (?:\w++ \. )?\[|\w++ \w++ %s (?:\( )?@"
    rb"|\w++ trigger %s on |.*? as (?:begin )?(?:set nocount|declare @)" % (_NAME, _NAME)
)
_MAY_BE_UNIT = re.compile(
    rb"(?i)(?:\w++\s++){0,4}?(?:proc|procedure|function|trigger|package|type|view)\b"
)
_TEMPORARY = re.compile(rb"(?i)[^\n(]{0,200}?\[?\#")
_HEAD_TOKENS = 2000

_Mark = re.Match[bytes]


class Script(NamedTuple):
    code: bytes
    """What is left for the grammar."""
    findings: Findings
    """What the routines declare."""
    hidden: list[Range]
    """The routines."""
    outside: list[Range]
    """Terminators and control flow, into which no declaration's span reaches."""


def take_routines(data: bytes) -> Script:
    view, findings = ascii_view(data), Findings()
    marks = [mark for mark in scan(_MARK, view) if mark.lastgroup not in (None, "fence")]
    edges = [mark for mark in marks if mark.lastgroup not in ("comment", "block")]
    units = list(_read_units(data, view, edges, findings))
    units += _read_anonymous_blocks(data, view, marks, findings)
    comments = [mark.span() for mark in marks if mark.lastgroup == "comment"]
    for unit in units:
        first, stop = (bisect_left(comments, (offset,)) for offset in unit)
        findings.comments += comments[first:stop]
    terminators = [mark.span() for mark in edges if mark.lastgroup in ("go", "slash")]
    control_flow = list(_control_flow(view, edges, units))
    code = overwrite(data, units + control_flow, b";")
    return Script(code, findings, units, terminators + control_flow)


def _read_units(data: bytes, view: bytes, edges: list[_Mark], into: Findings) -> Iterator[Range]:
    has_batches = any(mark.lastgroup == "go" for mark in edges)
    starts = [*(mark.start(mark.lastgroup or 0) for mark in edges), len(data)]
    read_to = 0
    for index, start in enumerate(starts[:-1]):
        if start < read_to or not _MAY_BE_UNIT.match(view, start):
            continue
        head, unit = _head(Tokens(data, view, start, starts[index + 1])), None
        if _TSQL_HEAD.match(head) and (has_batches or _SIGN_OF_TSQL.match(head)):
            later = range(index + 1, len(edges))
            end = next((n for n in later if _ends_routine(edges[n], has_batches)), len(edges))
            if unit := tsql.read_routine(Tokens(data, view, start, starts[end])):
                into.found.append(unit)
        elif _PLSQL_HEAD.match(head):
            unit = UnitReader(data, Tokens(data, view, start, starts[index + 1]), into).read()
        if unit:
            read_to = unit.end
            yield unit.start, unit.end


def _read_anonymous_blocks(
    data: bytes, view: bytes, marks: list[_Mark], into: Findings
) -> Iterator[Range]:
    """Oracle's DECLARE blocks, which end at a slash, may hold routines."""
    opening, is_in_unit = None, False
    for mark in marks:
        if mark.lastgroup == "block" and not is_in_unit:
            opening = opening or mark
        elif mark.lastgroup == "slash":
            if opening:
                tokens = Tokens(data, view, opening.end(), mark.start())
                yield opening.start(), UnitReader(data, tokens, into).read_anonymous_block().end
            opening, is_in_unit = None, False
        elif mark.lastgroup == "statement":
            opening, is_in_unit = None, bool(_MAY_BE_UNIT.match(view, mark.start("statement")))


def _head(tokens: Tokens) -> bytes:
    words: list[bytes] = []
    while tokens.next.word not in (b"", b";") and len(words) < _HEAD_TOKENS:
        word = tokens.take().word
        words.append(word[:1] if word[0] in b"'\"[" else word)
    return b" ".join([*words, b""])


def _ends_routine(mark: _Mark, has_batches: bool) -> bool:
    """It runs to GO or the next routine. With no GO, a statement at the margin ends it too."""
    if mark.lastgroup != "statement":
        return mark.lastgroup == "go"
    start = mark.start("statement")
    if _TSQL_HEAD.match(_head(Tokens(mark.string, mark.string, start, start + 100))):
        return True
    return not has_batches and start == mark.start() and not _TEMPORARY.match(mark.string, start)


def _control_flow(view: bytes, edges: list[_Mark], units: list[Range]) -> Iterator[Range]:
    """In T-SQL's batches that define something, the statements around the definitions."""
    ends = [mark.span() for mark in edges if mark.lastgroup == "go"]
    statements = [mark.start() for mark in edges if mark.lastgroup == "statement"]
    start = 0
    for stop, following in sorted([*ends, *units, (len(view), 0)]) if ends else ():
        if bisect_left(statements, start) < bisect_left(statements, stop):
            yield from tsql.around_definitions(Tokens(view, view, start, stop), view)
        start = following
