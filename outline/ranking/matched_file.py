"""One file, divided among its declarations, with what each part has in common with the task."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from outline.errors import RefusedFile
from outline.index.words import blank_punctuation, word_terms
from outline.languages.catalog import detect
from outline.ranking.matched_task import MatchedTask
from outline.ranking.passages import passages
from outline.ranking.query.task import runs_of
from outline.ranking.statements import statements
from outline.ranking.units import FUNCTIONS, Unit, divide
from outline.rows import TYPE_KINDS
from outline.syntax.findings import Range
from outline.syntax.preprocess.repairs import blank, lexical_ranges, overwrite

_COMMENT_WEIGHT = 0.4
"""The weight of a word in a comment or docstring. Long documentation mentions everything."""
_DOCSTRING = (b'"""', b"'''")


@dataclass
class MatchedFile:
    text: str
    units: list[Unit]
    """Without tests, unless the whole file is a test."""
    tests: list[Unit]
    unit_of: list[Unit]
    """For each of the file's symbols, the unit that it is or belongs to."""

    def __post_init__(self) -> None:
        self.matching = [unit for unit in self.units if unit.counts]
        self.pairs = set[tuple[str, str]]().union(*(unit.pairs for unit in self.matching))
        self.quotations = set[tuple[bytes, ...]]().union(*(u.quotations for u in self.matching))


def match_file(matched_task: MatchedTask, path: str, *, detailed: bool) -> MatchedFile:
    """With `detailed`, comments weigh less than code, and top-level statements are found.

    A statement is a candidate if the file declares no function or type, if it holds more code than
    the declarations do, or if the task points to it. A test file without rows for its tests is
    divided into passages.
    """
    corpus = matched_task.corpus
    text, purpose = corpus.text(path), corpus.files.get(path, "prose")
    is_test_file = detailed and corpus.view.files[path].file_class == "test"
    symbols = () if is_test_file and purpose == "prose" else corpus.view.symbols(path)
    code, commentary, loose = blank_punctuation(text), b"", []
    if detailed and purpose != "prose":
        data = unicodedata.normalize("NFC", text).encode(errors="replace")
        comments, long_strings = _outside_code(path, text, data)
        code, commentary = overwrite(code, comments), _only(code, comments)
        if purpose != "test":
            loose = statements(overwrite(data, comments + long_strings), symbols)
    lines = code.split(b"\n")
    wanted = matched_task.task.identifier[-1] if matched_task.task.identifier else None
    unit_of = divide(path, symbols, test_lines=lines if purpose == "test" else None, wanted=wanted)
    units = list(dict.fromkeys(unit_of))
    if is_test_file and not any(unit.is_test for unit in units):
        loose = passages(text, symbols)
    others = [Unit(path, row, None, False) for row in loose]
    said = dict(_words_by_unit(units, commentary.split(b"\n"))) if commentary else {}
    for unit, words in _words_by_unit(others + units, lines):
        _compare(unit, words, said.get(unit, []), matched_task)
    is_script = not any(each.kind in FUNCTIONS or each.kind in TYPE_KINDS for each in symbols)
    if is_test_file:
        units += others if _is_the_bulk(others, units) else []
    else:
        units += [
            unit
            for unit in others
            if is_script or _is_the_bulk([unit], units) or _is_pointed_to(unit, matched_task)
        ]
    tests = [unit for unit in units if unit.is_test]
    if purpose != "test":
        units = [unit for unit in units if not unit.is_test]
    return MatchedFile(text, units, tests, unit_of)


def _is_the_bulk(loose: Sequence[Unit], declarations: Sequence[Unit]) -> bool:
    return sum(unit.code for unit in loose) > sum(unit.code for unit in declarations)


def _is_pointed_to(unit: Unit, matched_task: MatchedTask) -> bool:
    lines = [frame.line for _, frame in matched_task.frames.get(unit.path, ())]
    lines += matched_task.linked_lines.get(unit.path, ())
    is_quoted = not unit.quotations.isdisjoint(matched_task.task.messages)
    return is_quoted or any(not unit.lines_from(line) for line in lines)


def _outside_code(path: str, text: str, data: bytes) -> tuple[list[Range], list[Range]]:
    """The comments and docstrings, and the strings that span lines."""
    try:
        language = detect(path) or detect(path, text)
        comments, strings = lexical_ranges(language, data) if language else ([], [])
    except RefusedFile:
        return [], []
    docstrings = [each for each in strings if data.startswith(_DOCSTRING, each[0])]
    return comments + docstrings, [each for each in strings if data.find(b"\n", *each) >= 0]


def _only(data: bytes, ranges: list[Range]) -> bytes:
    kept = bytearray(blank(data))
    for start, end in ranges:
        kept[start:end] = data[start:end]
    return bytes(kept)


def _words_by_unit(units: Sequence[Unit], lines: list[bytes]) -> Iterator[tuple[Unit, list[bytes]]]:
    """Inner units come later in the list, and so take their lines first."""
    for unit in reversed(units):
        symbol = unit.symbol
        span = slice((symbol.doc_start or symbol.start) - 1, symbol.end)
        own = lines[span]
        if not (unit.parent and unit.parent.symbol.start == symbol.start):
            lines[span] = [b""] * len(own)
        yield unit, b" ".join(own).split()


def _compare(
    unit: Unit, code: list[bytes], commentary: list[bytes], matched_task: MatchedTask
) -> None:
    task, is_asked = matched_task.task, matched_task.terms.__contains__
    terms = list(chain.from_iterable(map(word_terms, code)))
    shared, unit.code = list(filter(is_asked, terms)), len(terms)
    counts: dict[str, float] = dict(Counter(shared)) if shared else {}
    if commentary:
        comments = list(chain.from_iterable(map(word_terms, commentary)))
        for term in filter(is_asked, comments):
            counts[term] = counts.get(term, 0) + _COMMENT_WEIGHT
        terms += comments
        unit.commentary = len(comments)
    if not counts:
        return
    unit.set_counts(counts, unit.code + _COMMENT_WEIGHT * unit.commentary)
    unit.score = unit.match(matched_task.terms)
    if shared and matched_task.sure_names:
        unit.names = matched_task.sure_names.intersection(code) - {unit.symbol.name.encode()}
    if len(counts) > 1:
        unit.pairs = task.pairs.intersection(pairwise(terms))
    if len(counts) > (1 if task.messages else 2) and task.quotations:
        unit.quotations = task.quotations.intersection(runs_of(code + commentary))
