"""What reading the shortlisted files adds to their signals."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping

from outline.index.words import terms_of
from outline.model import TYPE_KINDS
from outline.ranking.features.declarations import title_coverage
from outline.ranking.features.names import exactness, name_match, terms_in, unasked_words
from outline.ranking.matched_file import MatchedFile
from outline.ranking.matched_task import MatchedTask
from outline.ranking.signals import FileSignals, distinctiveness, measured
from outline.ranking.units import FUNCTIONS

_RELATIVE = ("best_function", "best_unit", "next_units", "unit_name", "title_unit_name")
_LEAD_CHARACTERS = 600


def read_signals(
    matched_task: MatchedTask, readings: Mapping[str, MatchedFile], wanted: Iterable[str]
) -> FileSignals:
    """Of the signals that `wanted` names, those that are measured here."""
    return measured(_Measures(matched_task, readings.values()), readings, wanted, _RELATIVE)


class _Measures:
    """Each public method is a signal of the same name."""

    def __init__(self, matched_task: MatchedTask, readings: Iterable[MatchedFile]) -> None:
        self._matched_task, self._title = matched_task, matched_task.title_terms
        self._holders = Counter[Hashable]()
        for reading in readings:
            self._holders.update(reading.pairs | reading.quotations)
            self._holders.update(name for unit in reading.matching for name in unit.names)

    def best_unit(self, reading: MatchedFile) -> float:
        return max((unit.score for unit in reading.matching), default=0)

    def best_function(self, reading: MatchedFile) -> float:
        terms = self._matched_task.flat_terms
        return max(
            (u.match(terms) * (1 if u.has_logic else 0.6) for u in reading.matching),
            default=0,
        )

    def coverage(self, reading: MatchedFile) -> float:
        return max(
            (title_coverage(self._matched_task, u, u.counts) for u in reading.matching), default=0
        )

    def uses_names(self, reading: MatchedFile) -> float:
        worth = self._matched_task.worth_of_names
        return max((worth(u.names, self._holders) for u in reading.matching if u.names), default=0)

    def whole_name(self, reading: MatchedFile) -> float:
        """Whether the task has every word of some function's name."""
        terms = self._matched_task.task.terms
        names = [unit.symbol.name for unit in reading.matching if unit.symbol.kind in FUNCTIONS]
        return any(
            not unasked_words(name, terms) and not terms.keys().isdisjoint(terms_in(name))
            for name in names
        )

    def named_type(self, reading: MatchedFile) -> float:
        names = self._matched_task.task.names
        types = [unit.symbol.name for unit in reading.matching if unit.symbol.kind in TYPE_KINDS]
        return max((names[name].strength for name in types if name in names), default=0)

    def next_units(self, reading: MatchedFile) -> float:
        return sum(sorted(unit.score for unit in reading.matching)[-4:-1])

    def unit_name(self, reading: MatchedFile) -> float:
        terms = self._matched_task.terms
        return max((name_match(u.symbol.qualified, terms) for u in reading.matching), default=0)

    def title_unit_name(self, reading: MatchedFile) -> float:
        return max(
            (name_match(u.symbol.qualified, self._title) for u in reading.matching), default=0
        )

    def lead(self, reading: MatchedFile) -> float:
        """How much of the title is in what the file and its types say of themselves."""
        docs = [
            unit.symbol.doc or "" for unit in reading.matching if unit.symbol.kind in TYPE_KINDS
        ]
        lead = " ".join([reading.text[:_LEAD_CHARACTERS], *docs])
        return self._matched_task.title_share(terms_of(lead))

    def density(self, reading: MatchedFile) -> float:
        total = math.fsum(unit.score for unit in reading.matching) / (len(reading.units) + 3)
        return 4 * total / (math.fsum(self._matched_task.terms.values()) or 1)

    def phrases(self, reading: MatchedFile) -> float:
        return math.sqrt(distinctiveness(reading.pairs, self._holders))

    def quotation(self, reading: MatchedFile) -> float:
        return max(
            (
                distinctiveness(u.quotations, self._holders, 2)
                for u in reading.matching
                if u.quotations
            ),
            default=0,
        )

    def message(self, reading: MatchedFile) -> float:
        return distinctiveness(
            reading.quotations & self._matched_task.task.messages, self._holders, 2
        )

    def member(self, reading: MatchedFile) -> float:
        """Whether the task has `Owner.name` for one of the declarations."""
        names, matched_task = self._matched_task.task.names, self._matched_task
        named = [unit for unit in reading.matching if unit.symbol.name in names]
        members = [
            names[u.symbol.name]
            for u in named
            if matched_task.is_member(u.path, u.symbol.qualified)
        ]
        return max((1 if mention.in_prose else 0.4 for mention in members), default=0)

    def exact(self, reading: MatchedFile) -> float:
        units = reading.units if self._matched_task.task.identifier else ()
        return 3 * max((exactness(self._matched_task, unit) for unit in units), default=0)

    def logic(self, reading: MatchedFile) -> float:
        """The share that is in functions: little in headers, tables and lists of exports."""
        inside = sum(unit.code for unit in reading.units if unit.has_logic)
        return inside / (1 + sum(unit.code + unit.commentary for unit in reading.units))

    def has_tests(self, reading: MatchedFile) -> float:
        return bool(reading.tests)
