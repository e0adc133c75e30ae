"""One file, divided among its declarations, with what each part has in common with the task."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise

from outline.index.words import blank_punctuation, word_terms
from outline.model import Symbol
from outline.search.ranking.inquiry import SATURATION, Inquiry
from outline.search.ranking.task import runs_of

FUNCTIONS = frozenset({"function", "method", "constructor", "property", "macro"})
TYPES = frozenset({"class", "struct", "interface", "enum", "type", "impl"})

LONGEST_UNDIVIDED = 200
"""A function of more lines is too long to be a target, so those inside it stand for themselves."""
_USUAL_TERMS = 150
_LENGTH_PENALTY = 0.6


@dataclass(eq=False, slots=True)
class Unit:
    """A declaration that can be an answer. Its text leaves out that of the units inside it."""

    path: str
    symbol: Symbol
    parent: "Unit | None"
    is_test: bool
    counts: dict[str, int] = field(default_factory=dict)
    """How often it holds each of the task's terms."""
    length: int = 0
    score: float = 0
    """Its `match` with all the terms."""
    pairs: frozenset[tuple[str, str]] = frozenset()
    quotations: frozenset[tuple[bytes, ...]] = frozenset()

    @property
    def owner(self) -> str:
        """The name in front of its own in the qualified name."""
        return self.symbol.qualified.removesuffix(self.symbol.name)[:-1].rpartition(".")[2]

    @property
    def is_constructor(self) -> bool:
        return self.symbol.kind == "constructor" or self.symbol.name in ("__init__", "initialize")

    def match(self, terms: Mapping[str, float]) -> float:
        """BM25."""
        damping = SATURATION * (1 - _LENGTH_PENALTY + _LENGTH_PENALTY * self.length / _USUAL_TERMS)
        return sum([terms.get(term, 0) * n / (n + damping) for term, n in self.counts.items()])


@dataclass
class Reading:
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


def read(inquiry: Inquiry, path: str) -> Reading:
    text = inquiry.corpus.text(path)
    lines = blank_punctuation(text).split(b"\n")
    symbols = inquiry.corpus.view.symbols(path)
    unit_of = _units(path, symbols, inquiry)
    texts: dict[Unit, list[bytes]] = {}
    # Inner units come later and so take their lines first.
    for symbol, unit in zip(reversed(symbols), reversed(unit_of), strict=True):
        if unit.symbol is symbol:
            span = slice((symbol.doc_start or symbol.start) - 1, symbol.end)
            own_lines = texts[unit] = lines[span]
            if not (unit.parent and unit.parent.symbol.start == symbol.start):
                lines[span] = [b""] * len(own_lines)
    for unit, own_lines in texts.items():
        _compare(unit, b" ".join(own_lines).split(), inquiry)
    units = list(dict.fromkeys(unit_of))
    tests = [unit for unit in units if unit.is_test]
    if inquiry.corpus.files[path] != "test":
        units = [unit for unit in units if not unit.is_test]
    return Reading(text, units, tests, unit_of)


def _units(path: str, symbols: Sequence[Symbol], inquiry: Inquiry) -> list[Unit]:
    unit_of: list[Unit] = []
    in_test_file = inquiry.corpus.files[path] == "test"
    for symbol in symbols:
        outer = None if symbol.parent is None else unit_of[symbol.parent]
        if outer and _is_part(symbol, outer) and (symbol.name,) != inquiry.task.identifier[-1:]:
            unit_of.append(outer)
            continue
        is_test = (
            symbol.kind == "test"
            or (symbol.kind == "module" and symbol.name in ("tests", "test"))
            or (outer.is_test if outer and not in_test_file else False)
            or (in_test_file and symbol.kind in FUNCTIONS and _looks_like_test(symbol))
        )
        unit_of.append(Unit(path, symbol, outer, is_test))
    return unit_of


def _is_part(symbol: Symbol, outer: Unit) -> bool:
    kind = outer.symbol.kind
    if symbol.kind in ("field", "variant", "variable", "constant", "key"):
        return kind != "module"
    is_short = outer.symbol.end - outer.symbol.start < LONGEST_UNDIVIDED
    return symbol.kind != "test" and (kind == "test" or (kind in FUNCTIONS and is_short))


def _looks_like_test(symbol: Symbol) -> bool:
    return symbol.name.lower().startswith(("test", "should")) or "Test" in symbol.signature


def _compare(unit: Unit, words: list[bytes], inquiry: Inquiry) -> None:
    terms = list(chain.from_iterable(map(word_terms, words)))
    unit.length = len(terms)
    if shared := list(filter(inquiry.terms.__contains__, terms)):
        unit.counts = Counter(shared)
        unit.score = unit.match(inquiry.terms)
        if len(unit.counts) > 1:
            unit.pairs = inquiry.task.pairs.intersection(pairwise(terms))
        if len(unit.counts) > (1 if inquiry.task.messages else 2) and inquiry.task.quotations:
            unit.quotations = inquiry.task.quotations.intersection(runs_of(words))
