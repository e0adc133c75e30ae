"""Imports, and the uses of names."""

import contextlib
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tree_sitter import Node

from outline.accidents import collecting_accidents
from outline.languages import catalog
from outline.languages.language import Language
from outline.syntax import grammar
from outline.syntax.api import extract_text
from outline.syntax.deadline import Deadline, ParserUnusable
from outline.syntax.engine import MAX_INJECTION_DEPTH, Extraction, ParsedTree
from outline.syntax.facts import Facts, Import, PackedNames, Relation, Role, Use
from outline.syntax.findings import Found, Range, name_text
from outline.syntax.placeholders import placeholders
from outline.syntax.preprocess.repairs import (
    ascii_view,
    lexical_ranges,
    overwrite,
    without_interpolations,
)
from outline.syntax.preprocess.timed_patterns import TooSlow, scan

_RELATIONS: dict[str, Relation] = {"ref.call": "call", "ref.type": "type", "ref.base": "base"}
_ANY_CALL = rb"\b(?P<call>[A-Za-z_]\w*+)(?=\()"
_Modules = dict[str, dict[str, None]]
"""Each imported module, with the names that are taken from it."""
_CALLED = re.compile(rb"\s*\(")


class _References(NamedTuple):
    related: dict[Range, Relation]
    import_statements: list[Range]
    imports: tuple[Import, ...]
    trees: list[ParsedTree]


def read_facts(text: str, *, path: str, with_names: bool = False) -> Facts:
    """A file's outline with its imports, as a build of the index wants, or else with its names."""
    if with_names:
        return _facts_with_names(text, path)
    extraction = extract_text(text, path)
    if not extraction.trees:
        return Facts(extraction.outline, _read_references(extraction).imports)
    modules: _Modules = {}
    for parsed, matches in _with_expressions(extraction.trees, Deadline(), _import_matches):
        for _, captures in matches:
            _add_import(modules, extraction.data, parsed.offset, captures)
    return Facts(extraction.outline, _imports_of(modules))


def _facts_with_names(text: str, path: str) -> Facts:
    from outline.syntax.names.read import read_names
    from outline.syntax.names.table import pack_names

    with collecting_accidents() as accidents:
        extraction = extract_text(text, path, whole_trees=True)
        facts, language = Facts(extraction.outline), extraction.outline.language
        if not language or not catalog.named(language).is_code:
            return facts
        related, import_statements, _, trees = _read_references(extraction)
        parts = [
            (each.offset, each.offset + len(each.repaired))
            for each in trees
            if each not in extraction.trees
        ]
        table = read_names(extraction, related, import_statements, parts)
    names = PackedNames(pack_names(table), table.words, [*table.extensions], not accidents)
    return facts._replace(names=names)


def find_uses(text: str, name: str, *, path: str) -> tuple[Facts, list[Use]]:
    """Each occurrence of `name` in code, apart from its declarations."""
    extraction = extract_text(text, path, whole_trees=True)
    references = _read_references(extraction)
    holders = _Holders(extraction)
    # An impl is named after a type that it uses.
    declared = _name_starts([found for found in extraction.found if found.kind != "impl"])
    import_starts = [start for start, _ in references.import_statements]
    uses = []
    for start, end, is_parsed in _occurrences(extraction, references.trees, name):
        relation = references.related.get((start, end))
        # A declared name may follow a quote or a sigil. An embedded field is a use as well.
        if (start in declared or start - 1 in declared) and relation != "base":
            continue
        statement = bisect_right(import_starts, start) - 1
        role: Role = "other"
        if statement >= 0 and start < references.import_statements[statement][1]:
            role = "import"
        elif relation:
            role = "call" if relation == "call" else "type"
        elif not is_parsed and _CALLED.match(extraction.data, end):
            role = "call"
        line = bisect_right(extraction.starts, start)
        cells = extraction.script.data if extraction.script else b""
        cell_line = cells.count(b"\n", extraction.starts[line - 1], start)
        uses.append(Use(line, role, holders.at(start), cell_line))
    return Facts(extraction.outline, references.imports), uses


def _name_starts(declarations: list[Found]) -> set[int]:
    starts = {found.name_start for found in declarations if not found.registers}
    return starts.union(*(found.later_names for found in declarations if found.merge))


class _Holders:
    """Finds the innermost symbol around an offset."""

    def __init__(self, extraction: Extraction) -> None:
        self._found = extraction.found
        self._symbols = extraction.outline.symbols
        self._starts = [found.start for found in extraction.found]

    def at(self, offset: int) -> int | None:
        after = bisect_right(self._starts, offset)
        index = after - 1 if after else None
        while index is not None and self._found[index].end <= offset:
            index = self._symbols[index].parent
        return index


def _read_references(extraction: Extraction) -> _References:
    name = extraction.outline.language
    if name and not extraction.trees and (language := catalog.named(name)).is_code:
        with contextlib.suppress(TooSlow):  # Uses are still found; only their roles are not.
            found = _references_by_pattern(language, extraction.data)
            return found._replace(related=found.related | _skimmed_names(extraction))
    related = _skimmed_names(extraction)
    statements: set[Range] = set()
    modules: _Modules = {}
    trees: list[ParsedTree] = []
    for parsed, matches in _with_expressions(extraction.trees, Deadline(), _matches):
        trees.append(parsed)
        offset = parsed.offset
        for _, captures in matches:
            for capture, nodes in captures.items():
                relation = _RELATIONS.get(capture)
                for node in nodes if relation or capture == "import" else ():
                    place = node.byte_range
                    if offset:
                        place = (place[0] + offset, place[1] + offset)
                    if relation is None:
                        statements.add(place)
                    elif related.setdefault(place, relation) == "type":
                        related[place] = relation
            _add_import(modules, extraction.data, offset, captures)
    return _References(related, sorted(statements), _imports_of(modules), trees)


def _add_import(modules: _Modules, data: bytes, offset: int, captures: grammar.Captures) -> None:
    if path := captures.get("import.module"):
        places = [node.byte_range for node in captures.get("import.name", ())]
        module, *names = (
            name_text(data, start + offset, end + offset)
            for start, end in ((path[0].start_byte, path[-1].end_byte), *places)
        )
        modules.setdefault(module.strip("<>"), {}).update(dict.fromkeys(names))


def _imports_of(modules: _Modules) -> tuple[Import, ...]:
    return tuple(Import(module, tuple(names)) for module, names in modules.items())


def _references_by_pattern(language: Language, data: bytes) -> _References:
    """For a text that no parser read. The name of the last group to match gives the role."""
    related: dict[Range, Relation] = {}
    statements: list[Range] = []
    modules: dict[str, None] = {}
    pattern = language.reference_pattern or re.compile(_ANY_CALL)
    # A string keeps its quote, which shows that `sh 'make'` has an argument.
    hidden = [
        (start + (data[start : start + 1] in b"\"'"), end) for start, end in _prose(language, data)
    ]
    for match in scan(pattern, overwrite(ascii_view(data), hidden)):
        role = (group := match.lastgroup or "").partition("_")[0]
        if role == "import":
            statements.append(match.span())
            modules[name_text(data, *match.span(group))] = None
        elif relation := _RELATIONS.get(f"ref.{role}"):
            related[match.span(group)] = relation
    return _References(related, statements, tuple(Import(module, ()) for module in modules), [])


def _with_expressions(
    trees: list[ParsedTree],
    deadline: Deadline,
    search: Callable[[ParsedTree], grammar.Matches],
    depth: int = 0,
) -> Iterator[tuple[ParsedTree, grammar.Matches]]:
    """Each tree with its matches, then the parts of it that use names and declare none."""
    for parsed in trees:
        matches = search(parsed)
        yield parsed, matches
        if depth < MAX_INJECTION_DEPTH:
            parts = list(_expressions(parsed, matches, deadline))
            yield from _with_expressions(parts, deadline, search, depth + 1)


def _expressions(
    parsed: ParsedTree, matches: grammar.Matches, deadline: Deadline
) -> Iterator[ParsedTree]:
    for pattern, captures in [match for match in matches if "injection.content" in match[1]]:
        settings = grammar.references_query(parsed.language).settings[pattern]
        for node in captures["injection.content"]:
            if language := catalog.current().find(settings.get("injection.language", "")):
                text = parsed.repaired[node.start_byte : node.end_byte]
                with contextlib.suppress(ParserUnusable):
                    tree = grammar.parse(language, text, deadline)
                    yield ParsedTree(language, tree, text, parsed.offset + node.start_byte)


def _skimmed_names(extraction: Extraction) -> dict[Range, Relation]:
    skim = catalog.named(extraction.outline.language or "").skim if extraction.skimmed else None
    if skim is None:
        return {}
    view = ascii_view(extraction.data)
    return {
        name.span(role): "call" if role.startswith("call") else "type"
        for start, end in extraction.skimmed
        for name in skim.names.finditer(view, start, end)
        if (role := name.lastgroup)
    }


def _import_matches(parsed: ParsedTree) -> grammar.Matches:
    """At least the matches that are imports. Most files have all of theirs at the top."""
    if not (words := parsed.language.import_words):
        return _matches(parsed)
    if (last := max(map(parsed.repaired.rfind, words))) < 0:
        return []
    statement = parsed.tree.root_node.first_child_for_byte(last)
    return _matches(parsed, statement.end_byte if statement else None)


def _matches(parsed: ParsedTree, end: int | None = None) -> grammar.Matches:
    if not parsed.language.references:
        return []
    query = grammar.references_query(parsed.language)
    try:
        return query.matches(parsed.tree, Deadline(), end)
    except ParserUnusable:
        return []  # Uses are still found; only their roles are not.


def _occurrences(
    extraction: Extraction, trees: list[ParsedTree], name: str
) -> Iterator[tuple[int, int, bool]]:
    """Where `name` stands in code, and whether the parser read it as a name."""
    if not name or extraction.outline.language is None:
        return
    language = catalog.named(extraction.outline.language)
    if not language.is_code:
        return
    data, wanted = extraction.data, name.encode(errors="replace")
    prose: list[Range] | None = None
    deadline = Deadline()  # A look-up costs the tree's depth, which has no bound.
    word = rb"[\w\x80-\xff]"
    literal = re.escape(wanted)
    for match in re.finditer(b"%s(?!%s)(?<!%s%s)" % (literal, word, word, literal), data):
        start, end = match.span()
        verdict = None if deadline.passed() else _is_name(trees, start, end, wanted)
        if verdict is None:
            prose = _prose(language, data) if prose is None else prose
            index = bisect_right(prose, (start, len(data))) - 1
            if index < 0 or prose[index][1] <= start:
                yield start, end, False
        elif verdict:
            yield start, end, True


def _is_name(trees: list[ParsedTree], start: int, end: int, wanted: bytes) -> bool | None:
    """None where no parser saw the text as tokens: it was repaired, damaged or opaque."""
    for language, tree, repaired, offset in reversed(trees):
        if offset <= start and end <= offset + len(repaired):
            if not language.is_code:
                return False
            place = (start - offset, end - offset)
            node = tree.root_node.descendant_for_byte_range(*place)
            hidden = repaired[place[0] : place[1]] != wanted
            if (
                hidden
                or node is None
                or node.is_error
                or (node.is_named and node.type in language.opaque)
            ):
                return None
            before = node.prev_sibling if language.sigil and node.start_byte == place[0] else None
            if before and repaired[before.start_byte : place[0]] == language.sigil:
                return True
            if node.byte_range == place and node.type in language.identifiers:
                return True
            return bool(language.opaque) and _is_unparsed_name(language, node, repaired, place)
    return None


def _is_unparsed_name(language: Language, node: Node, text: bytes, place: Range) -> bool:
    """Among bare tokens, a word may be lexed as a keyword (`union`), or lie in a format string."""
    if node.byte_range == place and node.parent and node.parent.type in language.opaque:
        return True
    holder = node.parent and node.parent.parent
    if node.is_extra or not holder or holder.type not in language.opaque:
        return False
    return place in placeholders(language, text, node.byte_range)


def _prose(language: Language, data: bytes) -> list[Range]:
    comments, strings = lexical_ranges(language, ascii_view(data))
    return sorted(comments + without_interpolations(language, data, strings))
