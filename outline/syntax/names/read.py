"""Running `names.scm` over a file, and over the parts of it that have to be parsed alone."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate, groupby, islice

from tree_sitter import Node, Tree

from outline.errors import RefusedFile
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
from outline.syntax.placeholders import placeholders
from outline.syntax.preprocess.repairs import ascii_view, lexical_ranges, without_interpolations
from outline.syntax.recovery.attempts import error_ranges

MAX_LOOSE_WORDS = 1_500_000

_WORD = re.compile(rb"(?<![\w\x80-\xff])[A-Za-z_\x80-\xff][\w\x80-\xff]*")
_CALL = re.compile(rb"[\w>!]\(")
_MOST_GROUPS = 200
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
        self._opaque: list[Range] = []
        """Also those that a second parse has read."""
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

    def _parse(
        self, language: Language, text: bytes, offset: int, depth: int, *, tentative: bool = False
    ) -> bool:
        """A part whose errors cast no doubt on the code around it. True if it has none."""
        try:
            tree = grammar.parse(language, text, self._deadline, offset=offset)
            if not (tentative and tree.root_node.has_error):
                self._read(language, tree, depth + 1)
                self.damaged += error_ranges(tree)
        except ParserUnusable:
            return False
        return not tree.root_node.has_error

    def _read(self, language: Language, tree: Tree, depth: int) -> None:
        query, captured = names_query(language), self.captured
        first = len(captured.identifiers)
        captured.add(query, query.matches(tree, self._deadline), depth)
        opaque = _joined(node.byte_range for node in captured.opaque)
        if opaque:  # Its tokens are no names until they are parsed.
            tokens = {node.byte_range: node for node in captured.identifiers[first:]}
            captured.identifiers[first:] = [tokens[place] for place in _outside(tokens, opaque)]
        parts, captured.injections, captured.opaque = captured.injections, [], []
        tried: set[Range] = set()
        clean: set[Range] = set()
        # Of several readings of one node, a tentative one is only a last resort.
        parts.sort(key=lambda part: "tentative" in part[1])
        for node, settings in parts if depth < MAX_INJECTION_DEPTH else ():
            place, is_tentative = node.byte_range, "tentative" in settings
            if is_tentative and (place in tried or place in clean):
                continue
            if self._inject(language, node, settings, depth):
                clean.add(place)
            elif not is_tentative:
                tried.add(place)
            elif "separators" in settings:
                self._inject_pieces(language, node, settings, depth)
        self._opaque += opaque
        self.unparsed += [place for place in opaque if place not in clean]

    def _inject(self, outer: Language, node: Node, settings: grammar.Settings, depth: int) -> bool:
        text = self._data[node.start_byte : node.end_byte]
        if "blank" in settings:
            text = re.sub(settings["blank"].encode(), lambda match: b" " * len(match[0]), text)
        if "replace" in settings:
            text = re.sub(settings["replace"].encode(), settings["with"].encode(), text)
        if "unquote" in settings:
            text = _QUOTED.sub(rb"(\1)", text)
        prefix, suffix = (settings.get(key, "").encode() for key in ("prefix", "suffix"))
        inner = catalog.current().find(settings.get("language", outer.name))
        offset = node.start_byte - len(prefix)
        if not inner or not inner.grammar or offset < 0:
            return False
        tentative = "tentative" in settings
        return self._parse(inner, prefix + text + suffix, offset, depth, tentative=tentative)

    def _inject_pieces(
        self, language: Language, node: Node, settings: grammar.Settings, depth: int
    ) -> None:
        """What is no code as a whole may have calls between its separators, or in its brackets."""
        separators, suffix = settings["separators"].split(), settings.get("suffix", "").encode()
        pending = [node]
        for group in islice(pending, _MOST_GROUPS):
            tokens = group.children[1:-1]
            for is_separator, run in groupby(tokens, key=lambda token: token.type in separators):
                piece = list(run)
                text = self._data[piece[0].start_byte : piece[-1].end_byte]
                if is_separator or not _CALL.search(text):
                    continue
                start = piece[0].start_byte
                if not self._parse(language, text + suffix, start, depth, tentative=True):
                    pending += (token for token in piece if token.type == node.type)

    def _hidden_lines(self, repaired: bytes, offset: int) -> Iterator[Range]:
        """The lines in which something was hidden from the parser."""
        original = self._data[offset : offset + len(repaired)]
        if not repaired.startswith(original):
            lines = original.split(b"\n")
            ends = accumulate((len(line) + 1 for line in lines), initial=offset)
            for line, seen, start in zip(lines, repaired.split(b"\n"), ends, strict=False):
                if line != seen:
                    yield start, start + len(line)

    def loose_words(self, language: Language) -> list[Range]:
        """Words that may be names, though the parser did not read them as such."""
        data, stretches = self._data, _joined(self.unparsed)
        sigils = language.sigil and language.sigil in data
        if not stretches and not sigils and not self._opaque:
            return []
        comments, strings = lexical_ranges(language, ascii_view(data))
        words = (word.span() for place in stretches for word in _WORD.finditer(data, *place))
        text = without_interpolations(language, data, strings)
        in_code = _outside(words, _joined(comments + text + self.captured.prose))
        if len(loose := list(islice(in_code, MAX_LOOSE_WORDS + 1))) > MAX_LOOSE_WORDS:
            raise RefusedFile("too many names to resolve", "too many names to resolve")
        if sigils:
            marked = re.finditer(rb"(?<!\\)%s(\w+)" % re.escape(language.sigil), data)
            loose += _outside((word.span(1) for word in marked), comments)
        return loose + self._sort_placeholders(language, strings)

    def _sort_placeholders(self, language: Language, strings: Sequence[Range]) -> list[Range]:
        """Those in a `@template` are plain names. The others are returned, as they may be text."""
        if not language.names.placeholders:
            return []
        in_code = set(_outside(strings, _joined(self._opaque)))
        quoted = _outside((s for s in strings if s not in in_code), _joined(self.captured.prose))
        names = [name for place in quoted for name in placeholders(language, self._data, place)]
        unsure = list(_outside(names, _joined(self.captured.templates)))
        self.captured.placeholders += set(names).difference(unsure)
        return unsure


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
