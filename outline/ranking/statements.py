"""Code at the top level of a file, outside any declaration, such as Gradle's `plugins {}`."""

import re
from collections.abc import Sequence

from outline.rows import SymbolRow

# A line that starts with a word, and below it the indented lines, closing ones and SQL's clauses.
# JavaScript's `(function () {` may stand before the word.
_STATEMENT = re.compile(
    rb"""^(?:[;!]?[(!]\(?(?:async\b|function\b|\W){0,80}+)?([A-Za-z_$\x80-\xff][\w.\x80-\xff]*+).*+
    (?: \n++[ \t)\]}].*+ | (?<!;)\n[A-Z]{2,}+\ [^=].*+ )*+""",
    re.MULTILINE | re.VERBOSE,
)
_PREAMBLE = re.compile(rb"(?:from|import|package|pub|export|use|using)\b|require\b.*\s*\Z")
_MAX_STATEMENTS = 200


def statements(code: bytes, symbols: Sequence[SymbolRow]) -> list[SymbolRow]:
    """Each is named by its first word. `code` has its comments and long strings blanked."""
    declared = {
        line for each in symbols if each.parent is None for line in range(each.start, each.end + 1)
    }
    taken = {symbol.name for symbol in symbols}
    found: list[SymbolRow] = []
    line, offset = 1, 0
    for match in _STATEMENT.finditer(code):
        line, offset = line + code.count(b"\n", offset, match.start()), match.start()
        name = match[1].rstrip(b".").decode(errors="replace")
        if line not in declared and name not in taken and not _PREAMBLE.match(match[0]):
            end = line + match[0].rstrip().count(b"\n")
            found.append(SymbolRow(name, name, "section", line, end, name, None))
            if len(found) == _MAX_STATEMENTS:
                break
    return found
