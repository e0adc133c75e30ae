"""What a preprocessor would take away, so that the rest parses as one text."""

import re
from collections.abc import Iterator
from functools import cache

from outline.languages.language import Language, Pattern
from outline.syntax.findings import Found, Range, is_shown_value
from outline.syntax.preprocess.repairs import ascii_view, blank, lexical_ranges, overwrite
from outline.syntax.preprocess.timed_patterns import scan

# Most files need neither pattern, so `re` compiles them on first use.
_STATEMENT_CONTINUES = rb"\s*+(?:[{;):]|=>)"
_CONFLICT = rb"(?m)^(?P<open><{7} .*)|^(?P<branch>={7}$|\|{7} .*)|^(?P<close>>{7} .*)"
# Each level reads its branches again, so deeper groups keep them all.
_MAX_NESTING = 20


def flatten(language: Language, data: bytes) -> bytes:
    """Blank the `#if` directives and the branches that are never compiled.

    Branches that each hold whole statements all stay. Of those that hold alternative parts of
    one statement, such as two openings of a block, only the first does.
    """
    if language.is_code and b"<<<<<<< " in data and b"\n>>>>>>> " in data:
        data = _flatten(language, re.compile(_CONFLICT), data)  # Its sides are branches too.
    return _flatten(language, language.conditionals, data) if language.conditionals else data


def _flatten(language: Language, directives: Pattern, data: bytes) -> bytes:
    text = bytearray(data)
    open_groups: list[tuple[list[Range], int, bool]] = []
    for directive in _directives(language, directives, data):
        hidden = [directive.span()]
        role = directive.lastgroup
        branches: list[Range] = []
        if role in ("branch", "close") and open_groups:
            branches, start, is_dead = open_groups.pop()
            (hidden if is_dead else branches).append((start, directive.start()))
        if role in ("open", "dead", "branch"):
            open_groups.append((branches, directive.end(), role == "dead"))
        elif len(branches) > 1 and len(open_groups) < _MAX_NESTING:
            goes_on = re.compile(_STATEMENT_CONTINUES).match(data, directive.end()) is not None
            if not all(
                _has_whole_statements(language, bytes(text[a:b]), goes_on) for a, b in branches
            ):
                hidden += branches[1:]
        for start, end in hidden:
            text[start:end] = blank(data[start:end])
    return bytes(text)


def take_macros(language: Language, data: bytes) -> tuple[bytes, list[Found]]:
    """The text without its macro definitions, which may stand between any two tokens, and them."""
    if language.macros is None:
        return data, []
    macros = []
    for match in _directives(language, language.macros, data):
        start, end = match.span()
        name_start, name_end = match.span("name")
        name = data[name_start:name_end].decode(errors="replace")
        macro = Found("macro", start, end, name, name_start)
        value = match.start("value")
        if value >= 0 and not is_shown_value(data, value, end):
            macro.head_end = value
        macros.append(macro)
    return overwrite(data, [(macro.start, macro.end) for macro in macros]), macros


def _directives(language: Language, pattern: Pattern, data: bytes) -> Iterator[re.Match[bytes]]:
    """The matches that start a line, outside comments and strings."""
    view = ascii_view(data)
    if not pattern.search(view):
        return
    end = 0
    for match in scan(_with_lexer(pattern, language.lexer), view):
        if match.lastgroup is None or match.lastgroup in pattern.groupindex:
            before = view[end : match.start() + 1]
            end = match.end()
            if not before.rpartition(b"\n")[2][:-1].strip():
                yield match


@cache
def _with_lexer(pattern: Pattern, lexer: Pattern | None) -> Pattern:
    return re.compile(pattern.pattern + b"|" + lexer.pattern, pattern.flags) if lexer else pattern


def _has_whole_statements(language: Language, branch: bytes, statement_goes_on: bool) -> bool:
    comments, strings = lexical_ranges(language, branch)
    code = overwrite(branch, comments)
    if statement_goes_on and code.rstrip()[-1:] not in b";},":
        return False
    code = overwrite(code, strings)
    return code.count(b"{") == code.count(b"}") and code.count(b"(") == code.count(b")")
