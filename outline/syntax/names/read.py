"""Running `names.scm` over a file, and over the parts of it that have to be parsed alone."""

import contextlib
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate

from tree_sitter import Tree

from outline.languages import catalog
from outline.languages.language import Language
from outline.syntax import grammar
from outline.syntax.deadline import Deadline, ParserUnusable
from outline.syntax.engine import MAX_INJECTION_DEPTH, Extraction
from outline.syntax.facts import Relation
from outline.syntax.findings import Range
from outline.syntax.names import vocabulary
from outline.syntax.names.build import TableBuilder
from outline.syntax.names.captured import Captured
from outline.syntax.names.table import NameTable
from outline.syntax.preprocess.repairs import ascii_view, lexical_ranges
from outline.syntax.recovery.attempts import error_ranges

_WORD = re.compile(rb"(?<![\w\x80-\xff])[A-Za-z_\x80-\xff][\w\x80-\xff]*")
_QUOTED = re.compile(rb"""["']([^"'\n]*)["']""")


def read_names(
    extraction: Extraction,
    related: Mapping[Range, Relation],
    import_statements: Sequence[Range],
    expressions: Sequence[Range],
) -> NameTable:
    """`related` and `import_statements` give the occurrences their roles.

    `expressions` are code in markup, whose words count as names where there is no query.
    """
    language = catalog.named(extraction.outline.language or "")
    reader = _Reader(extraction.data)
    try:
        reader.read_file(extraction, language)
    except ParserUnusable:
        reader = _Reader(extraction.data)
        reader.give_up((0, len(extraction.data)))
    if not language.names.queries:
        reader.unparsed += expressions
    builder = TableBuilder(
        extraction, language.names, reader.captured, reader.loose_words(language)
    )
    return builder.table(related, import_statements, _joined(reader.damaged))


@cache
def names_query(language: Language) -> grammar.CompiledQuery:
    kinds = grammar.load_grammar(language)

    def pattern(types: Iterable[str], capture: str) -> str:
        known = [f"({name})" for name in sorted(types) if kinds.id_for_node_kind(name, True)]
        return f"[{' '.join(known or ['(MISSING)'])}] @{capture} "

    own = pattern(language.identifiers - language.opaque, "identifier")
    own += pattern(language.opaque, "opaque")
    paths = list(language.names.queries)
    return grammar.compile_query(language, paths, vocabulary.CAPTURES, vocabulary.SETTINGS, own)


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data, self._deadline = data, Deadline()
        self.unparsed: list[Range] = []
        """Where words are names unless they lie in a comment or a string."""
        self.captured = Captured()
        self.damaged: list[Range] = []

    def give_up(self, place: Range) -> None:
        self.unparsed.append(place)
        self.damaged.append(place)

    def read_file(self, extraction: Extraction, language: Language) -> None:
        if not extraction.trees:
            raise ParserUnusable("only the line rules read it")
        for part, tree, repaired, offset in extraction.trees:
            if part.is_code:
                if offset:
                    tree = grammar.parse(part, repaired, self._deadline, offset=offset)
                self._read(part, tree, 0)
                self.unparsed += self._hidden_lines(repaired, offset)
                for error in error_ranges(tree):
                    self.give_up(_statement_around(tree, error))
        for start, end in extraction.skimmed if language.names.queries else ():
            self._parse(language, b"{%s\n}" % self._data[start:end], start - 1, 0)

    def _parse(self, language: Language, text: bytes, offset: int, depth: int) -> None:
        """A part whose errors cast no doubt on the code around it."""
        with contextlib.suppress(ParserUnusable):
            tree = grammar.parse(language, text, self._deadline, offset=offset)
            self._read(language, tree, depth + 1)
            self.damaged += error_ranges(tree)

    def _read(self, language: Language, tree: Tree, depth: int) -> None:
        query, injections = names_query(language), self.captured.injections
        self.captured.add(query, query.matches(tree, self._deadline), depth)
        parts, injections[:] = list(injections), ()
        for node, settings in parts if depth < MAX_INJECTION_DEPTH else ():
            text = self._data[node.start_byte : node.end_byte]
            if "blank" in settings:
                text = re.sub(settings["blank"].encode(), lambda match: b" " * len(match[0]), text)
            if "unquote" in settings:
                text = _QUOTED.sub(rb"(\1)", text)
            prefix, suffix = (settings.get(key, "").encode() for key in ("prefix", "suffix"))
            inner = catalog.current().find(settings.get("language", language.name))
            if inner and inner.grammar and node.start_byte >= len(prefix):
                self._parse(inner, prefix + text + suffix, node.start_byte - len(prefix), depth)

    def _hidden_lines(self, repaired: bytes, offset: int) -> Iterator[Range]:
        """The lines in which something was hidden from the parser."""
        original = self._data[offset : offset + len(repaired)]
        if not repaired.startswith(original):
            lines = original.split(b"\n")
            ends = accumulate((len(line) + 1 for line in lines), initial=offset)
            for line, seen, start in zip(lines, repaired.split(b"\n"), ends, strict=False):
                if line != seen:
                    yield start, start + len(line)

    def loose_words(self, language: Language) -> Iterator[Range]:
        """Words that may be names, though the parser did not read them as such."""
        data = self._data
        stretches = _joined([*self.unparsed, *(node.byte_range for node in self.captured.opaque)])
        sigils = language.sigil and language.sigil in data
        if not stretches and not sigils:
            return
        comments, strings = lexical_ranges(language, ascii_view(data))
        words = (word.span() for place in stretches for word in _WORD.finditer(data, *place))
        yield from _outside(words, sorted(comments + strings))
        if sigils:
            marked = re.finditer(rb"(?<!\\)%s(\w+)" % re.escape(language.sigil), data)
            yield from _outside((word.span(1) for word in marked), comments)


def _outside(words: Iterable[Range], prose: Sequence[Range]) -> Iterator[Range]:
    for start, end in words:
        before = bisect_right(prose, (start + 1, 0))
        if not before or prose[before - 1][1] <= start:
            yield start, end


def _statement_around(tree: Tree, error: Range) -> Range:
    """An error may end a scope early, so all of the statement that holds it is in doubt."""
    node = tree.root_node.descendant_for_byte_range(*error)
    while (
        node and node.parent and node.parent.parent and node.start_point.row == node.end_point.row
    ):
        node = node.parent
    return node.byte_range if node else error


def _joined(ranges: Iterable[Range]) -> list[Range]:
    joined: list[Range] = []
    for start, end in sorted(ranges):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined
