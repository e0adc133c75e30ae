"""Choosing between the parser, recovery and the line rules."""

import gc
from bisect import bisect_right
from operator import attrgetter
from typing import NamedTuple

from tree_sitter import Tree

from outline.errors import RefusedFile
from outline.languages import catalog
from outline.languages.language import Language
from outline.notes import Note, Phrase
from outline.rows import Engine, EngineChoice, FileRows
from outline.runtime import is_own_process
from outline.settings import MAX_PARSED_BYTES
from outline.syntax import grammar
from outline.syntax.assembly import assemble
from outline.syntax.captures import Injection, read_tree
from outline.syntax.deadline import RULES_SECONDS, SECONDS, Deadline, ParserUnusable
from outline.syntax.findings import Findings, Found, Range
from outline.syntax.preprocess.conditionals import flatten, take_macros
from outline.syntax.preprocess.repairs import ascii_view, lexical_ranges, overwrite, repair, skim
from outline.syntax.preprocess.timed_patterns import TooSlow, scan
from outline.syntax.recovery.indentation import stray_lines
from outline.syntax.skip_bodies import parse_without_bodies
from outline.syntax.spans import line_starts

MAX_INJECTION_DEPTH = 4
MAX_LINES = 2_100_000
_READ_IT_OTHERWISE = Phrase("use grep and a ranged read", for_tools="use rg and show")
_LISTED_GAPS = 5
_LARGE_TEXT = 256 * 1024


class ParsedTree(NamedTuple):
    """A tree of the file or of a part in another language, and the text that it was made from."""

    language: Language
    tree: Tree
    repaired: bytes
    offset: int


class Extraction(NamedTuple):
    outline: FileRows
    data: bytes
    starts: list[int]
    found: list[Found]
    """The finding behind each symbol."""
    trees: list[ParsedTree]
    skimmed: tuple[Range, ...] = ()
    script: "Extraction | None" = None
    """Of a notebook: the same rows, in the text and lines of its joined cells."""


def extract(
    path: str, text: str, language: Language | None, choice: EngineChoice, *, whole_trees: bool
) -> Extraction:
    """Without `whole_trees`, the trees may lack what the outline does not need."""
    reader = DeclarationReader(choice, whole_trees=whole_trees)
    if len(text) < _LARGE_TEXT or not gc.isenabled() or not is_own_process():
        return _extract(path, text, language, reader)
    gc.disable()  # It would take half of the time, looking for cycles among nodes that have none.
    try:
        return _extract(path, text, language, reader)
    finally:
        gc.enable()


def _extract(
    path: str, text: str, language: Language | None, reader: "DeclarationReader"
) -> Extraction:
    if language is None:
        return no_outline(path, text, None)
    try:
        return _extract_known(path, *_encoded(text), language, reader)
    except TooSlow as cause:
        return no_outline(path, text, language, cause)


def _encoded(text: str) -> tuple[bytes, int, list[int]]:
    """The bytes, the number of lines, and where each starts."""
    # Grammars take a NUL for the end of the text.
    data = text.encode(errors="replace").replace(b"\0", b"?")
    return data, data.count(b"\n") + (data[-1:] not in (b"", b"\n")), line_starts(data)


def no_outline(
    path: str, text: str, language: Language | None, cause: TooSlow | None = None
) -> Extraction:
    data, lines, starts = _encoded(text)
    if cause:
        note = Note(f"no outline: {cause}; ", _READ_IT_OTHERWISE)
    else:
        note = Note(
            "no outline for this type of file; ", _READ_IT_OTHERWISE, Phrase(", or give --language")
        )
    outline = FileRows(path, language.name if language else None, "none", lines, (note,), ())
    return Extraction(outline, data, starts, [], [])


def _extract_known(
    path: str,
    data: bytes,
    lines: int,
    starts: list[int],
    language: Language,
    reader: "DeclarationReader",
) -> Extraction:
    # Several grammars need the last line to be ended.
    flat = flatten(language, data if data.endswith(b"\n") else data + b"\n")
    code, macros = take_macros(language, flat)
    code, skimmed = skim(language, code)
    routines = Findings()
    if language.sql_routines:
        from outline.syntax.sql_routines.units import take_routines

        code, routines, hidden, outside = take_routines(code)
        flat, skimmed = overwrite(flat, outside), skimmed + hidden
    engine, notes, findings = reader.read_file(path, language, code)
    findings.found += macros
    findings.absorb(routines)
    symbols, found = assemble(language, flat, findings, starts)
    if engine == "parser" and any(map(attrgetter("by_rules"), found)):
        engine = "mixed"
    if language.indented_bodies:
        findings.unread += stray_lines(flat, found)
    if findings.unread:
        listed = listed_lines(findings.unread, starts, lines)
        notes.append(f"could not parse {listed}; declarations there may be missing")
    if language.unfinished:
        matches = scan(language.unfinished, ascii_view(code if routines.found else data))
        if places := [match.span("line") for match in matches if match["line"]]:
            listed = listed_lines(places, starts, lines)
            notes.append(f"{listed} may be unfinished; declarations that follow may be missing")
    outline = FileRows(path, language.name, engine, lines, tuple(notes), tuple(symbols), len(data))
    return Extraction(outline, data, starts, found, reader.trees, tuple(skimmed))


class DeclarationReader:
    def __init__(self, choice: EngineChoice, *, whole_trees: bool) -> None:
        self._choice = choice
        self._may_skip_bodies = choice == "auto" and not whole_trees
        self._deadline = Deadline()
        self.trees: list[ParsedTree] = []

    def read_file(
        self, path: str, language: Language, data: bytes
    ) -> tuple[Engine, list[str], Findings]:
        notes = []
        if self._choice == "parser" and not language.grammar:
            raise RefusedFile(f"{path}: {language.name} has no parser; use --engine rules")
        if self._choice == "rules" and not language.has_rules:
            raise RefusedFile(f"{path}: {language.name} has no line rules; use --engine auto")
        seconds = RULES_SECONDS
        if len(data) > MAX_PARSED_BYTES and self._choice != "parser" and language.has_rules:
            seconds += SECONDS  # The parser's share is unused.
            if self._choice == "auto" and language.grammar:
                notes.append("larger than 4 MiB, so line rules were used; spans may be inexact")
        elif self._choice != "rules" and language.grammar:
            try:
                return "parser", [], self._parse(language, data, 0, 0)
            except ParserUnusable as cause:
                self.trees.clear()
                if self._choice == "parser":
                    raise RefusedFile(f"{path}: {cause}; use --engine auto") from None
                if not language.has_rules:
                    return "none", [Note(f"no outline: {cause}; ", _READ_IT_OTHERWISE)], Findings()
                notes.append(f"{cause}, so line rules were used; spans may be inexact")
        from outline.syntax.recovery.line_rules import read_with_rules

        attached: list[Range] = []
        repaired = repair(data, language.early_repairs, attached)
        findings = read_with_rules(language, data, repaired, seconds)
        findings.attached += attached
        return "rules", notes, findings

    def _parse(
        self, language: Language, data: bytes, offset: int, depth: int, *, tentative: bool = False
    ) -> Findings:
        if language.too_deep and language.too_deep.search(data):
            raise ParserUnusable("the nesting is too deep for the parser")
        attached: list[Range] = []
        repaired = repair(data, language.early_repairs, attached)
        tree = (
            parse_without_bodies(language, repaired, self._deadline)
            if self._may_skip_bodies
            else None
        )
        tree = tree or grammar.parse(language, repaired, self._deadline)
        hid_more = False
        if tree.root_node.has_error:
            fully_repaired = repair(repaired, language.late_repairs, attached)
            if language.is_code and not tentative:
                from outline.syntax.preprocess.open_quotes import without_open_quote

                fully_repaired = without_open_quote(language, fully_repaired)
            if hid_more := fully_repaired != repaired:
                del tree  # A tree takes many times its text's size.
                tree = grammar.parse(language, repaired := fully_repaired, self._deadline)
        findings, injections = self._read(language, tree, data, repaired)
        if tentative:  # What does not parse is in some other notation, and is no gap.
            findings.found = [found for found in findings.found if found.clean]
            findings.unread.clear()
        else:
            self.trees.append(ParsedTree(language, tree, repaired, offset))
        findings.attached += attached
        if hid_more:  # What a repair hides stays in the signatures, but its comments should not.
            comments = lexical_ranges(language, ascii_view(data))[0]
            findings.comments += [place for place in comments if repaired[place[0]] == ord(" ")]
        for injection in injections:
            self._inject(injection, findings, data, offset, depth)
        return findings

    def _read(
        self, language: Language, tree: Tree, data: bytes, repaired: bytes
    ) -> tuple[Findings, list[Injection]]:
        if not tree.root_node.has_error:
            return read_tree(language, tree, data, self._deadline, repaired)
        from outline.syntax.recovery.attempts import error_ranges
        from outline.syntax.recovery.reparse import Recovery

        if self._choice == "auto" and language.has_blocks and language.blocks.style != "lines":
            return Recovery(language, data, repaired, self._deadline).run(tree)
        findings, injections = read_tree(language, tree, data, self._deadline)
        if self._choice == "auto" and language.has_rules:
            from outline.syntax.recovery.line_rules import read_with_rules

            return read_with_rules(language, data, repaired), injections
        findings.unread += error_ranges(tree)
        return findings, injections

    def _inject(
        self, injection: Injection, into: Findings, data: bytes, offset: int, depth: int
    ) -> None:
        start, end, name, tentative = injection
        language = catalog.current().find(name)
        if language is None or not language.grammar or depth >= MAX_INJECTION_DEPTH:
            if not tentative:
                into.unread.append((start, end))
            return
        part = data[start:end] + b"\n"
        findings = self._parse(language, part, offset + start, depth + 1, tentative=tentative)
        into.absorb(findings, start)


def listed_lines(unread: list[Range], starts: list[int], lines: int) -> str:
    gaps: list[list[int]] = []
    for start, end in sorted(unread):
        first = min(bisect_right(starts, start), lines)
        last = min(max(first, bisect_right(starts, end - 1)), lines)
        if gaps and first <= gaps[-1][1] + 1:
            gaps[-1][1] = max(gaps[-1][1], last)
        else:
            gaps.append([first, last])
    listed = ", ".join(f"{a}-{b}" if a < b else str(a) for a, b in gaps[:_LISTED_GAPS])
    more = f" and {len(gaps) - _LISTED_GAPS} more places" if len(gaps) > _LISTED_GAPS else ""
    noun = "line" if listed.isdigit() else "lines"
    return f"{noun} {listed}{more}"
