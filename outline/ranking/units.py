"""Units: the parts of a file that are ranked, such as a function with all inside it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from outline.rows import SymbolRow

FUNCTIONS = frozenset({"function", "method", "constructor", "property", "macro"})

LONGEST_UNDIVIDED = 200
"""In a function of more lines than this, the nested functions are units of their own."""
BM25_K1 = 1.2
"""BM25's k1: how soon further occurrences of a term stop counting."""

_AVERAGE_UNIT_TERMS = 110
_BM25_B = 0.7
_TEST_NAME = re.compile(r"(?i:test|should)")
_TEST_ANNOTATION = re.compile(
    rb"(?:Parameterized|Repeated)?Test(?:Method|Case|Factory)?|Fact|Theory|(?:rs)?test"
)
_ANNOTATION_LINES = 8


@dataclass(eq=False, slots=True)
class Unit:
    """A declaration that can be an answer. Its text leaves out that of the units inside it."""

    path: str
    symbol: SymbolRow
    parent: "Unit | None"
    is_test: bool
    counts: Mapping[str, float] = field(default_factory=dict)
    """How often it holds each of the task's terms. One in a comment counts as a fraction."""
    code: int = 0
    """How many terms are outside its comments and docstrings."""
    commentary: int = 0
    """How many are inside them."""
    length_norm: float = BM25_K1
    """BM25's k1, adjusted for the unit's length."""
    score: float = 0
    """BM25 for all the terms."""
    pairs: frozenset[tuple[str, str]] = frozenset()
    quotations: frozenset[tuple[bytes, ...]] = frozenset()
    names: frozenset[bytes] = frozenset()
    """The names of the task that its code uses, spelled exactly so."""

    @property
    def owner(self) -> str:
        """The name in front of its own in the qualified name."""
        return self.symbol.qualified.removesuffix(self.symbol.name)[:-1].rpartition(".")[2]

    @property
    def is_constructor(self) -> bool:
        return self.symbol.kind == "constructor" or self.symbol.name in ("__init__", "initialize")

    @property
    def has_logic(self) -> bool:
        """A function, and no mere prototype or one-liner."""
        return self.symbol.kind in FUNCTIONS and self.symbol.end > self.symbol.start

    def lines_from(self, line: int) -> int:
        """0 for a line of its span."""
        return max(self.symbol.start - line, line - self.symbol.end, 0)

    def set_counts(self, counts: Mapping[str, float], length: float) -> None:
        self.counts = counts
        self.length_norm = BM25_K1 * (1 - _BM25_B + _BM25_B * length / _AVERAGE_UNIT_TERMS)

    def match(self, terms: Mapping[str, float]) -> float:
        length_norm = self.length_norm
        return sum([terms.get(term, 0) * n / (n + length_norm) for term, n in self.counts.items()])


def divide(
    path: str,
    symbols: Sequence[SymbolRow],
    *,
    test_lines: Sequence[bytes] | None,
    wanted: str | None,
) -> list[Unit]:
    """For each symbol, the unit that it is or belongs to.

    `test_lines` are the words of a test file, by line. A symbol called `wanted` is a unit.
    """
    unit_of: list[Unit] = []
    for symbol in symbols:
        outer = None if symbol.parent is None else unit_of[symbol.parent]
        if outer and _is_part(symbol, outer) and symbol.name != wanted:
            unit_of.append(outer)
            continue
        is_test = (
            symbol.kind == "test"
            or (symbol.kind == "module" and symbol.name in ("tests", "test"))
            or (_is_a_test(symbol, test_lines) if test_lines else bool(outer and outer.is_test))
        )
        unit_of.append(Unit(path, symbol, outer, is_test))
    return unit_of


def without_namespaces(units: list[Unit]) -> list[Unit]:
    """A namespace spans its whole file, and so points to nothing in it."""
    return [unit for unit in units if unit.symbol.kind != "module"] or units


def _is_part(symbol: SymbolRow, outer: Unit) -> bool:
    kind = outer.symbol.kind
    if symbol.kind in ("field", "variant", "variable", "constant", "key"):
        return kind != "module"
    is_short = outer.symbol.end - outer.symbol.start < LONGEST_UNDIVIDED
    return symbol.kind != "test" and (kind == "test" or (kind in FUNCTIONS and is_short))


def _is_a_test(symbol: SymbolRow, lines: Sequence[bytes]) -> bool:
    """By its name, or by an annotation such as `@Test` or `#[test]`, which no signature holds."""
    if symbol.kind not in ("function", "method"):
        return False
    head = b" ".join(lines[symbol.start - 1 : min(symbol.end, symbol.start + _ANNOTATION_LINES)])
    before_name = takewhile(symbol.name.encode(errors="replace").__ne__, head.split())
    return bool(_TEST_NAME.match(symbol.name)) or any(map(_TEST_ANNOTATION.fullmatch, before_name))
