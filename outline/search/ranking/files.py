"""What reading the shortlisted files adds to their signals."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping

from outline.index.words import terms_of
from outline.search.ranking.inquiry import Inquiry
from outline.search.ranking.names import exactness, name_match
from outline.search.ranking.reading import FUNCTIONS, TYPES, Reading
from outline.search.ranking.signals import FileSignals, relative

_RELATIVE = ("best_unit", "next_units", "unit_name", "title_unit_name")
_LEAD_CHARACTERS = 600


def read_signals(
    inquiry: Inquiry, readings: Mapping[str, Reading], wanted: Iterable[str]
) -> FileSignals:
    """Of the signals that `wanted` names, those that are measured here."""
    measures, signals = _Measures(inquiry, readings.values()), FileSignals()
    for name in wanted:
        measure: Callable[[Reading], float] | None = getattr(measures, name, None)
        if measure:
            values = {path: measure(reading) for path, reading in readings.items()}
            signals[name] = relative(values) if name in _RELATIVE else values
    return signals


def distinctiveness(
    found: Iterable[Hashable], holders: Mapping[Hashable, int], power: float = 1
) -> float:
    """How much of `found` there is, each counting less the more candidates hold it."""
    return math.log1p(math.fsum(holders[each] ** -power for each in found))


class _Measures:
    """Each public method is a signal of the same name."""

    def __init__(self, inquiry: Inquiry, readings: Iterable[Reading]) -> None:
        self._inquiry, self._title = inquiry, inquiry.title_terms
        self._title_weight = math.fsum(self._title.values()) or 1
        self._holders = Counter[Hashable]()
        for reading in readings:
            self._holders.update(reading.pairs | reading.quotations)

    def best_unit(self, reading: Reading) -> float:
        return max((unit.score for unit in reading.matching), default=0)

    def next_units(self, reading: Reading) -> float:
        return sum(sorted(unit.score for unit in reading.matching)[-4:-1])

    def unit_name(self, reading: Reading) -> float:
        terms = self._inquiry.terms
        return max((name_match(u.symbol.qualified, terms) for u in reading.matching), default=0)

    def title_unit_name(self, reading: Reading) -> float:
        return max(
            (name_match(u.symbol.qualified, self._title) for u in reading.matching), default=0
        )

    def lead(self, reading: Reading) -> float:
        """How much of the title is in what the file and its types say of themselves."""
        docs = [unit.symbol.doc or "" for unit in reading.matching if unit.symbol.kind in TYPES]
        return self._share(terms_of(" ".join([reading.text[:_LEAD_CHARACTERS], *docs])))

    def density(self, reading: Reading) -> float:
        total = math.fsum(unit.score for unit in reading.matching) / (len(reading.units) + 3)
        return 4 * total / (math.fsum(self._inquiry.terms.values()) or 1)

    def phrases(self, reading: Reading) -> float:
        return distinctiveness(reading.pairs, self._holders)

    def title_phrases(self, reading: Reading) -> float:
        found = [pair for pair in reading.pairs if self._title.keys() >= set(pair)]
        return distinctiveness(found, self._holders, 0.5)

    def quotation(self, reading: Reading) -> float:
        return max(
            (
                distinctiveness(u.quotations, self._holders, 2)
                for u in reading.matching
                if u.quotations
            ),
            default=0,
        )

    def message(self, reading: Reading) -> float:
        return distinctiveness(reading.quotations & self._inquiry.task.messages, self._holders, 2)

    def member(self, reading: Reading) -> float:
        """Whether the task has `Owner.name` for one of the declarations."""
        names, inquiry = self._inquiry.task.names, self._inquiry
        named = [unit for unit in reading.matching if unit.symbol.name in names]
        members = [
            names[u.symbol.name] for u in named if inquiry.is_member(u.path, u.symbol.qualified)
        ]
        return max((1 if mention.in_prose else 0.4 for mention in members), default=0)

    def exact(self, reading: Reading) -> float:
        units = reading.units if self._inquiry.task.identifier else ()
        return 3 * max((exactness(self._inquiry, unit) for unit in units), default=0)

    def logic(self, reading: Reading) -> float:
        """The share that is in functions: little in headers, tables and lists of exports."""
        inside = sum(unit.length for unit in reading.units if unit.symbol.kind in FUNCTIONS)
        return inside / (1 + sum(unit.length for unit in reading.units))

    def has_tests(self, reading: Reading) -> float:
        return bool(reading.tests)

    def _share(self, terms: Iterable[str]) -> float:
        return math.fsum(self._title[t] for t in self._title.keys() & terms) / self._title_weight
