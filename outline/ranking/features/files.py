"""What reading the shortlisted files adds to their signals."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping

from outline.index.words import terms_of
from outline.ranking.features.declarations import title_coverage
from outline.ranking.features.names import exactness, name_match
from outline.ranking.matched_file import MatchedFile
from outline.ranking.matched_task import MatchedTask
from outline.ranking.signals import FileSignals, compute_signals, distinctiveness
from outline.rows import TYPE_KINDS

_NORMALIZED = ("best_function", "best_unit", "next_units", "unit_name", "title_unit_name")
_OPENING_CHARACTERS = 600


def read_signals(
    matched_task: MatchedTask, matched_files: Mapping[str, MatchedFile], wanted: Iterable[str]
) -> FileSignals:
    """Of the signals that `wanted` names, those that are measured here."""
    return compute_signals(
        _FileSignals(matched_task, matched_files.values()), matched_files, wanted, _NORMALIZED
    )


class _FileSignals:
    """Each public method is a signal of the same name."""

    def __init__(self, matched_task: MatchedTask, matched_files: Iterable[MatchedFile]) -> None:
        self._matched_task, self._title = matched_task, matched_task.title_terms
        self._candidate_counts = Counter[Hashable]()
        for matched_file in matched_files:
            self._candidate_counts.update(matched_file.pairs | matched_file.quotations)
            self._candidate_counts.update(
                name for unit in matched_file.matching for name in unit.names
            )

    def best_unit(self, matched_file: MatchedFile) -> float:
        return max((unit.score for unit in matched_file.matching), default=0)

    def best_function(self, matched_file: MatchedFile) -> float:
        terms = self._matched_task.flat_terms
        return max(
            (u.match(terms) * (1 if u.has_logic else 0.6) for u in matched_file.matching),
            default=0,
        )

    def coverage(self, matched_file: MatchedFile) -> float:
        return max(
            (title_coverage(self._matched_task, u, u.counts) for u in matched_file.matching),
            default=0,
        )

    def uses_names(self, matched_file: MatchedFile) -> float:
        worth = self._matched_task.weight_of_names
        return max(
            (worth(u.names, self._candidate_counts) for u in matched_file.matching if u.names),
            default=0,
        )

    def named_type(self, matched_file: MatchedFile) -> float:
        names = self._matched_task.task.names
        types = [
            unit.symbol.name for unit in matched_file.matching if unit.symbol.kind in TYPE_KINDS
        ]
        return max((names[name].strength for name in types if name in names), default=0)

    def next_units(self, matched_file: MatchedFile) -> float:
        return sum(sorted(unit.score for unit in matched_file.matching)[-4:-1])

    def unit_name(self, matched_file: MatchedFile) -> float:
        terms = self._matched_task.terms
        return max(
            (name_match(u.symbol.qualified, terms) for u in matched_file.matching), default=0
        )

    def title_unit_name(self, matched_file: MatchedFile) -> float:
        return max(
            (name_match(u.symbol.qualified, self._title) for u in matched_file.matching), default=0
        )

    def lead(self, matched_file: MatchedFile) -> float:
        """How much of the title is in the file's opening text and its types' docs."""
        docs = [
            unit.symbol.doc or ""
            for unit in matched_file.matching
            if unit.symbol.kind in TYPE_KINDS
        ]
        lead = " ".join([matched_file.text[:_OPENING_CHARACTERS], *docs])
        return self._matched_task.title_share(terms_of(lead))

    def density(self, matched_file: MatchedFile) -> float:
        total = math.fsum(unit.score for unit in matched_file.matching) / (
            len(matched_file.units) + 3
        )
        return 4 * total / (math.fsum(self._matched_task.terms.values()) or 1)

    def phrases(self, matched_file: MatchedFile) -> float:
        return math.sqrt(distinctiveness(matched_file.pairs, self._candidate_counts))

    def quotation(self, matched_file: MatchedFile) -> float:
        return max(
            (
                distinctiveness(u.quotations, self._candidate_counts, 2)
                for u in matched_file.matching
                if u.quotations
            ),
            default=0,
        )

    def message(self, matched_file: MatchedFile) -> float:
        return distinctiveness(
            matched_file.quotations & self._matched_task.task.messages, self._candidate_counts, 2
        )

    def member(self, matched_file: MatchedFile) -> float:
        """Whether the task has `Owner.name` for one of the declarations."""
        names, matched_task = self._matched_task.task.names, self._matched_task
        named = [unit for unit in matched_file.matching if unit.symbol.name in names]
        members = [
            names[u.symbol.name]
            for u in named
            if matched_task.is_member(u.path, u.symbol.qualified)
        ]
        return max((1 if mention.in_prose else 0.4 for mention in members), default=0)

    def exact(self, matched_file: MatchedFile) -> float:
        units = matched_file.units if self._matched_task.task.identifier else ()
        return 3 * max((exactness(self._matched_task, unit) for unit in units), default=0)

    def logic(self, matched_file: MatchedFile) -> float:
        """The share that is in functions: little in headers, tables and lists of exports."""
        inside = sum(unit.code for unit in matched_file.units if unit.has_logic)
        return inside / (1 + sum(unit.code + unit.commentary for unit in matched_file.units))

    def commentary(self, matched_file: MatchedFile) -> float:
        """The share that is comments: much in a documented facade, whose work is done elsewhere."""
        said = sum(unit.commentary for unit in matched_file.units)
        return said / (1 + said + sum(unit.code for unit in matched_file.units))
