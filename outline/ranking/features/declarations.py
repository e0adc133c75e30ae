"""Which declaration of a file a task is about."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property

from outline.ranking.features.names import (
    exactness,
    name_match,
    shorter_names,
    terms_in,
    unasked_words,
)
from outline.ranking.matched_task import MatchedTask
from outline.ranking.paths import path_terms
from outline.ranking.signals import compute_signals, distinctiveness, normalized
from outline.ranking.units import FUNCTIONS, LONGEST_UNDIVIDED, Unit
from outline.rows import TYPE_KINDS

UnitSignals = dict[str, Mapping[Unit, float]]

_NORMALIZED = ("name", "owner_name")
_NAME_BOOST = 1.5
"""A term in a name counts as this many occurrences in a body of average length."""
_PATH_TERM_WEIGHT = 0.45
"""The weight of a term that is in the file's path, and so was used to choose the file."""
_LINES_OF_DRIFT = 30


def unit_signals(
    matched_task: MatchedTask, units: Sequence[Unit], wanted: Iterable[str]
) -> UnitSignals:
    """Of the signals that `wanted` names, those that are measured here, for the units of a file."""
    candidates = {unit: unit for unit in units}
    return (
        compute_signals(_UnitSignals(matched_task, units), candidates, wanted, _NORMALIZED)
        if units
        else {}
    )


def title_coverage(matched_task: MatchedTask, unit: Unit, own: Iterable[str]) -> float:
    """How much of the title is in `own`, in the unit's owner or in its path."""
    return matched_task.title_share((*own, *terms_in(unit.owner), *path_terms(unit.path)))


def frame_depths(matched_task: MatchedTask, units: Sequence[Unit]) -> dict[Unit, int]:
    """The units that frames point to, each with the depth of its innermost frame."""
    depths: dict[Unit, int] = {}
    for depth, frame in matched_task.frames.get(units[0].path, ()) if units else ():
        # The code may have moved since the traceback was made, so a name outranks a line.
        named = [unit for unit in units if unit.symbol.name == frame.function]
        nearest = sorted(named, key=lambda unit: unit.lines_from(frame.line))
        for unit in nearest[:1] or _innermost(units, frame.line):
            depths.setdefault(unit, depth)
    return depths


class _UnitSignals:
    """Each public method is a signal of the same name."""

    def __init__(self, matched_task: MatchedTask, units: Sequence[Unit]) -> None:
        self._matched_task, self._task, self._units = matched_task, matched_task.task, units
        self._path = units[0].path

    def words(self, unit: Unit) -> float:
        return math.pow(self._matches[unit], 0.75) if self._matches else 0

    def siblings(self, unit: Unit) -> float:
        """How well the other members of its type match."""
        own = self._matches.get(unit, 0) ** 4
        return math.log1p(max(self._owner_matches[_group(unit)] - own, 0))

    def name(self, unit: Unit) -> float:
        return name_match(unit.symbol.name, self._terms)

    def owner_name(self, unit: Unit) -> float:
        return name_match(unit.owner, self._matched_task.terms)

    def address(self, unit: Unit) -> float:
        """How much of the title is in its path, owner and name."""
        return title_coverage(self._matched_task, unit, terms_in(unit.symbol.name))

    def coverage(self, unit: Unit) -> float:
        return title_coverage(self._matched_task, unit, unit.counts)

    def phrases(self, unit: Unit) -> float:
        return distinctiveness(unit.pairs, self._candidate_counts)

    def quotation(self, unit: Unit) -> float:
        return distinctiveness(unit.quotations, self._candidate_counts, 2)

    def uses_names(self, unit: Unit) -> float:
        return self._matched_task.weight_of_names(unit.names, self._candidate_counts)

    def exact(self, unit: Unit) -> float:
        return exactness(self._matched_task, unit)

    def named(self, unit: Unit) -> float:
        mention = unit.symbol.kind not in TYPE_KINDS and self._task.names.get(unit.symbol.name)
        return mention.certainty * (1 if mention.in_prose else 0.5) if mention else 0

    def named_in_title(self, unit: Unit) -> float:
        mention = unit.symbol.kind not in TYPE_KINDS and self._task.names.get(unit.symbol.name)
        return mention.certainty * mention.in_title if mention else 0

    def member(self, unit: Unit) -> float:
        is_named = unit.symbol.name in self._task.names
        return is_named and self._matched_task.is_member(unit.path, unit.symbol.qualified)

    def called(self, unit: Unit) -> float:
        """Whether the task uses it as what it is: a method on an object, a function on none."""
        used = (unit.symbol.name, bool(unit.owner))
        return unit.symbol.kind in FUNCTIONS and used in self._task.calls

    def holds_name(self, unit: Unit) -> float:
        """A named function often leaves its work to one that is named after it."""
        if unit.symbol.kind not in FUNCTIONS or not unit.counts:
            return 0
        strengths = self._matched_task.named_terms
        return max((strengths.get(t, 0) for t in shorter_names(unit.symbol.name)), default=0)

    def unasked(self, unit: Unit) -> float:
        """How many words of its name the task does not have."""
        return unit.symbol.kind in FUNCTIONS and unasked_words(unit.symbol.name, self._task.terms)

    def frame(self, unit: Unit) -> float:
        return unit in self._depths

    def inner_frame(self, unit: Unit) -> float:
        return 1 / (1 + self._depths[unit]) if unit in self._depths else 0

    def linked(self, unit: Unit) -> float:
        lines = self._matched_task.linked_lines.get(self._path, ())
        return max((1 / (1 + unit.lines_from(line) / _LINES_OF_DRIFT) for line in lines), default=0)

    def at_link(self, unit: Unit) -> float:
        return unit in self._linked

    def only_evidence(self, unit: Unit) -> float:
        """A frame or link that points here, in a task that says little else."""
        return max(self.inner_frame(unit), self.at_link(unit)) if self._task.is_terse else 0

    def lines(self, unit: Unit) -> float:
        count = min(unit.symbol.end - unit.symbol.start, LONGEST_UNDIVIDED)
        return math.log1p(count) / 2 if unit.symbol.kind in FUNCTIONS else 0

    def commentary(self, unit: Unit) -> float:
        return unit.commentary / (unit.code + unit.commentary + 1)

    def container(self, unit: Unit) -> float:
        return unit.symbol.kind in ("impl", "module")

    def nested(self, unit: Unit) -> float:
        return unit.parent is not None and unit.parent.symbol.kind in FUNCTIONS

    def implicit(self, unit: Unit) -> float:
        """Operators and hooks such as `__eq__` are run without being named."""
        name = unit.symbol.name
        return name.startswith(("__", "operator")) and name not in ("__init__", "__new__")

    @cached_property
    def _terms(self) -> dict[str, float]:
        """The terms' weights times their IDF among this file's declarations."""
        holding = Counter(term for unit in self._units for term in unit.counts)
        explained, size = path_terms(self._path), len(self._units) + 1
        return {
            term: weight * math.log(size / (holding[term] + 0.5)) * share
            for term, weight in self._matched_task.flat_terms.items()
            for share in [_PATH_TERM_WEIGHT if term in explained else 1]
        }

    @cached_property
    def _matches(self) -> dict[Unit, float]:
        """BM25 over the fields: the body, the name and the owner's name."""
        terms, matches = self._terms, {}
        for unit in self._units:
            counts = {term: count / unit.length_norm for term, count in unit.counts.items()}
            for term in (*terms_in(unit.symbol.name), *terms_in(unit.owner)):
                if term in terms:
                    counts[term] = counts.get(term, 0) + _NAME_BOOST
            matches[unit] = sum([terms[term] * n / (1 + n) for term, n in counts.items()])
        return normalized(matches)

    @cached_property
    def _owner_matches(self) -> dict[str, float]:
        totals: dict[str, float] = defaultdict(float)
        for unit, match in self._matches.items():
            totals[_group(unit)] += match**4
        return totals

    @cached_property
    def _candidate_counts(self) -> Counter[Hashable]:
        return Counter(each for u in self._units for each in (*u.pairs, *u.quotations, *u.names))

    @cached_property
    def _linked(self) -> list[Unit]:
        lines = self._matched_task.linked_lines.get(self._path, ())
        return [unit for line in lines for unit in _innermost(self._units, line)]

    @cached_property
    def _depths(self) -> dict[Unit, int]:
        return frame_depths(self._matched_task, self._units)


def _innermost(units: Sequence[Unit], line: int) -> list[Unit]:
    """The one around a line, or none."""
    return [unit for unit in units if not unit.lines_from(line)][-1:]


def _group(unit: Unit) -> str:
    """The key that a type and its members share."""
    return unit.symbol.name if unit.symbol.kind in TYPE_KINDS else unit.owner or unit.symbol.name
