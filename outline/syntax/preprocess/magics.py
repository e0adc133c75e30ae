"""Hiding a notebook kernel's own commands, such as `%time` and `!ls`, from the parser."""

import re

from outline.languages.language import Language
from outline.syntax.preprocess.repairs import lexical_ranges, overwrite

_BLANK_LINE = b" " * 31 + b"\n"
_CELL_MAGIC = re.compile(rb"(?:[ \t]*+(?:#.*+)?\n)*+[ \t]*+%%(\w++)(.*+)")
_RUNS_ITS_BODY = re.compile(rb"time|timeit|capture|prun|debug|memit|px|pyspark|python3?|pypy")
_WRITES_PYTHON = re.compile(rb"(?:write)?file .*\.py\W*")
_COMMAND = re.compile(
    rb"""(?mx) ^[ \t]*+ (?:
      # What follows these is code.
      (?P<prefix> %(?:time|timeit|prun|memit) (?:[ ]++-(?:[nrp][ ]?\d++|[oqtc]\b))*+ [ ]++ )
        (?= [\w(\[] ) (?! (?:for|while|if|with|def|class|try)\b )
    | (?: [\w.]++ (?:[ ]*+,[ ]*+[\w.]++)*+ [ ]*+=[ ]*+ )?
      (?P<escaped> (?: %{1,2}[A-Za-z] | !(?!=) ) (?:.*\\\n)*+ .*+ )
    | (?P<bare>
        \?{1,2}[\w.*%]*+\?{0,2}[ ]*+$ | [\w.*%]++\?{1,2}[ ]*+$
        # IPython also takes a magic's name without its percent sign.
      | (?:pip|conda|cd|ls|cat|mkdir|rm|cp|mv|run|load_ext|matplotlib|env|time|timeit)
        [ ]++ (?!(?:if|in|is|and|or|not|for)\b) (?:[\w~"']|[-./]++[\w/]|\.++$) .*+ ) )"""
)
_DIRECTIVE = re.compile(rb"(?m)^(?:%{1,2}[A-Za-z]\w*+(?![\w.]*+%)|#![a-z]|#r |:[a-z]++ ).*+")


def blank_lines(size: int) -> bytes:
    """White space in short lines. A long one would count as indentation too deep to parse."""
    return (_BLANK_LINE * (size // len(_BLANK_LINE) + 1))[: size - 1] + b"\n" if size else b""


def without_ipython_magics(language: Language, cell: bytes) -> bytes:
    """A command becomes the statement `0`, since it may be all that a block holds."""
    magic = _CELL_MAGIC.match(cell)
    if magic and not (
        _RUNS_ITS_BODY.fullmatch(magic[1]) or _WRITES_PYTHON.fullmatch(magic[1] + magic[2])
    ):
        return blank_lines(len(cell))
    if not _COMMAND.search(cell):
        return cell
    comments, strings = lexical_ranges(language, cell)
    skeleton, result = overwrite(cell, comments + strings), bytearray(cell)
    depth = counted = 0
    for command in _COMMAND.finditer(cell):
        start, end = command.span(command.lastgroup or 0)
        code = skeleton[counted:start]
        depth += sum(map(code.count, b"([{")) - sum(map(code.count, b")]}"))
        counted = start
        # In a string it is text, and in a continued line `%` is an operator.
        is_continued = depth > 0 or cell.endswith(b"\\\n", 0, command.start())
        if skeleton[start] == cell[start] and not is_continued:
            # Zeros fill the first line, so that a signature shows all of `files = !ls`.
            first_line = cell[start:end].partition(b"\n")[0]
            zeros = b"0;" if command["prefix"] else b"0" * len(first_line)
            rest = end - start - len(zeros)
            result[start:end] = zeros + (b" " * rest if command["prefix"] else blank_lines(rest))
            counted = end
    return bytes(result)


def without_directives(cell: bytes) -> bytes:
    """For other kernels, whose commands start a line: `%use`, `#!csharp`, `#r`, `:dep`."""
    return overwrite(cell, [directive.span() for directive in _DIRECTIVE.finditer(cell)])
