"""Loading a language's grammar and queries, and running them within a time limit."""

import importlib
import importlib.machinery
import importlib.util
import os
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from itertools import chain, islice
from typing import Any

import tree_sitter
from tree_sitter import Node, Query, QueryCursor, Tree

from outline.accidents import report_accident
from outline.errors import BrokenLanguage
from outline.languages.language import Language
from outline.rows import KINDS
from outline.runtime import reraise_if_foreign
from outline.source import read_source
from outline.syntax.deadline import Deadline, ParseBudget, ParserUnusable

Captures = dict[str, list[Node]]
Matches = list[tuple[int, Captures]]
Settings = dict[str, Any]

MAX_NODES = 1_500_000

_MIN_BUDGETED_BYTES = 128 * 1024  # A smaller text is limited by time alone.
_TOO_DENSE = "the text is too dense for the parser"
_PACK = "tree_sitter_language_pack"
_READ_BYTES = 512
_LONG_BLANK = rb"\n {8}\s{100,}+"
MAX_SKIPPED = 500  # The lexer searches its ranges from the first.
_PREDICATES = {
    *(f"{how}{test}?" for how in ("", "not-", "any-", "any-not-") for test in ("eq", "match")),
    "any-of?", "not-any-of?", "set!",
}  # fmt: skip
_VOCABULARY = {
    *(f"def.{kind}" for kind in (*KINDS, "none")),
    "name", "owner", "arity", "body", "value", "end", "level", "level.style",
    "name.call", "name.method", "local", "members", "comment", "attach",
    "doc", "doc.for", "wrap", "wrap.inner", "group", "lead", "peel", "peel.to", "peel.owner",
    "injection.content", "injection.language",
    "import", "import.module", "import.name", "ref.call", "ref.type", "ref.base",
}  # fmt: skip
_SETTINGS = {
    "name": ".+",
    "name.remove": ".+",
    "level": r"\d+",
    **dict.fromkeys(("placement", "scope"), "any|outer|member"),  # `scope` is the old spelling.
    "injection.language": ".+",
    **dict.fromkeys(("merge", "container", "injection.inner", "injection.tentative"), ""),
}


class CompiledQuery:
    def __init__(self, query: Query) -> None:
        self._query = query
        self.settings: list[Settings] = [
            query.pattern_settings(index) for index in range(query.pattern_count)
        ]

    def cursor(self, depth: int | None = None) -> QueryCursor:
        """With `depth`, matches start at most so far below the node that it is run on."""
        cursor = QueryCursor(self._query)
        if depth is not None:
            cursor.set_max_start_depth(depth)
        return cursor

    def matches(self, tree: Tree, deadline: Deadline, end: int | None = None) -> Matches:
        """With `end`, only those that start before that byte."""
        cursor = self.cursor()
        if end is not None:
            cursor.set_byte_range(0, end)
        matches = cursor.matches(tree.root_node, progress_callback=deadline.passed)
        deadline.check()
        return matches


def parse(
    language: Language,
    data: bytes,
    deadline: Deadline,
    ranges: Sequence[tree_sitter.Range] = (),
    *,
    offset: int = 0,
) -> Tree:
    """Parse `data`, or only `ranges` of it. With `offset`, the nodes lie as if it started there."""
    parser = tree_sitter.Parser(load_grammar(language))
    if offset:
        ranges = [tree_sitter.Range((0, 0), (0, 0), offset, offset + len(data))]
    if language.skim and not ranges:
        ranges = _between_blanks(data)
    if ranges:
        parser.included_ranges = ranges
    is_parsing = True

    # Only a parse through a reader can be cancelled. A scanner that loops reports no progress,
    # so past the deadline it is told that the text has ended.
    def read(position: int, _point: object) -> bytes:
        start = position - offset
        return b"" if is_parsing and deadline.passed() else data[start : start + _READ_BYTES]

    budget = ParseBudget(deadline) if len(data) > _MIN_BUDGETED_BYTES else None
    try:
        tree = parser.parse(read, progress_callback=budget.is_spent if budget else deadline.passed)
    except ValueError as error:
        reraise_if_foreign(error)
        cause = _TOO_DENSE if budget and budget.is_spent() else "the parser failed"
        raise ParserUnusable(cause) from None
    finally:
        is_parsing = False  # Predicates read the text later.
        deadline.check()
    if tree.root_node.descendant_count > MAX_NODES:
        raise ParserUnusable(_TOO_DENSE)
    return tree


def _between_blanks(data: bytes) -> list[tree_sitter.Range]:
    """The text without its long blank stretches, which take half of a skimmed parse's time."""
    blanks = islice(re.finditer(_LONG_BLANK, data), MAX_SKIPPED)
    return ranges_around([(blank.start() + 1, blank.end()) for blank in blanks], len(data))


def ranges_around(skipped: list[tuple[int, int]], size: int) -> list[tree_sitter.Range]:
    edges = [0, *chain.from_iterable(skipped), size]
    spans = zip(edges[::2], edges[1::2], strict=True)
    return [tree_sitter.Range((0, 0), (0, 0), start, end) for start, end in spans]


@cache
def load_grammar(language: Language) -> tree_sitter.Language:
    module, _, function = (language.grammar or "").partition(":")
    try:
        if function:
            return tree_sitter.Language(getattr(importlib.import_module(module), function)())
        return tree_sitter.Language(_pack_binding(module)())
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        reraise_if_foreign(error)
        cause = f"the grammar {language.grammar!r} is missing ({error})"
        report_accident(cause)  # A lack of memory or of descriptors looks the same.
    if language.has_rules:
        raise ParserUnusable(cause)
    raise language.fault("grammar", f"{cause}; install it, or correct its name")


def _pack_binding(name: str) -> Callable[[], object]:
    # Importing the pack takes longer than outlining a file, so load the one extension alone.
    pack = importlib.util.find_spec(_PACK)
    folders = [os.path.join(os.path.dirname(pack.origin or ""), "bindings")] if pack else []
    spec = importlib.machinery.PathFinder.find_spec(f"{_PACK}.bindings.{name}", folders)
    if spec is None or spec.loader is None:
        raise ImportError(f"not in {_PACK}")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    binding: Callable[[], object] = module.language
    return binding


@cache
def outline_query(language: Language) -> CompiledQuery:
    return compile_query(language, language.queries, _VOCABULARY, _SETTINGS)


@cache
def extra_query(language: Language, path: str) -> CompiledQuery:
    return compile_query(language, [path], _VOCABULARY, _SETTINGS)


@cache
def references_query(language: Language) -> CompiledQuery:
    return compile_query(language, language.references, _VOCABULARY, _SETTINGS)


def compile_query(
    language: Language,
    paths: Sequence[str],
    captures: Collection[str],
    known_settings: Mapping[str, str],
    first: str = "",
) -> CompiledQuery:
    """The query in these files. `first` is more patterns, on one line, that go before theirs."""
    texts = [read_source(path).text + "\n" for path in paths]
    source = first + "".join(texts)

    def fault(row: int, message: str) -> BrokenLanguage:
        index = 0
        while index < len(texts) - 1 and row >= texts[index].count("\n"):
            row -= texts[index].count("\n")
            index += 1
        return BrokenLanguage(f"{paths[index]}:{row + 1}: {message}")

    # tree-sitter accepts any capture and predicate, so a misspelt one would do nothing.
    for word in re.finditer(r'"(?:[^"\\\n]|\\.)*"|;.*|@([\w.-]+)|#([\w.?!-]+)', source):
        if word[1] and word[1] not in captures and not word[1].startswith("_"):
            message = f"unknown capture @{word[1]}; start a helper's name with an underscore"
            raise fault(source.count("\n", 0, word.start()), message)
        if word[2] and word[2] not in _PREDICATES:
            raise fault(source.count("\n", 0, word.start()), f"unknown predicate #{word[2]}")
    try:
        query = Query(load_grammar(language), source)
    except (tree_sitter.QueryError, re.error) as error:
        place = re.search(r" at row (\d+)(?:, column \d+)?", str(error))
        row = int(place[1]) if place else source.rstrip().count("\n")
        raise fault(row, str(error).replace(place[0], "") if place else str(error)) from None
    compiled = CompiledQuery(query)
    for index, settings in enumerate(compiled.settings):
        for key, value in settings.items():
            if not _is_valid_setting(key, value or "", known_settings):
                row = source.encode().count(b"\n", 0, query.start_byte_for_pattern(index))
                raise fault(row, f"bad setting {key} {value or ''}")
    return compiled


def _is_valid_setting(key: str, value: str, known: Mapping[str, str]) -> bool:
    if key in ("name.remove", "blank"):
        try:
            re.compile(value)
        except re.error:
            return False
    return key in known and re.fullmatch(known[key], value) is not None
