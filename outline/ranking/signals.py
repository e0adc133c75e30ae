"""A linear ranking model: named signals (features), and their weighted sum."""

import math
from collections.abc import Container, Hashable, Iterable, Mapping
from dataclasses import dataclass
from heapq import nlargest
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
FileSignals = dict[str, Mapping[str, float]]


@dataclass(frozen=True)
class Ranking(Generic[K]):
    """Candidates with their signals. A weight is in log-odds, so scores become probabilities."""

    candidates: list[K]
    signals: Mapping[str, Mapping[K, float]]
    weights: Mapping[str, float]

    def parts(self, candidate: K) -> dict[str, float]:
        return {
            name: weight * value
            for name, weight in self.weights.items()
            if name in self.signals and (value := self.signals[name].get(candidate))
        }

    def scores(self) -> dict[K, float]:
        """Best first. Ties keep the candidates' order."""
        totals = self._totals()
        return {each: totals[each] for each in sorted(totals, key=totals.__getitem__, reverse=True)}

    def best(self, count: int) -> list[K]:
        totals = self._totals()
        return nlargest(count, totals, key=totals.__getitem__)

    def _totals(self) -> dict[K, float]:
        totals = dict.fromkeys(self.candidates, 0.0)
        for name, weight in self.weights.items():
            values = self.signals.get(name, {})
            for candidate in values.keys() & totals.keys():
                totals[candidate] += weight * values[candidate]
        return totals

    def probabilities(self) -> dict[K, float]:
        """Best first, and adding up to 1."""
        scores = self.scores()
        top = max(scores.values(), default=0)
        odds = {candidate: math.exp(score - top) for candidate, score in scores.items()}
        total = math.fsum(odds.values())
        return {candidate: value / total for candidate, value in odds.items()}


def normalized(values: Mapping[K, float], among: Iterable[K] | None = None) -> dict[K, float]:
    """Each value as a share of the greatest."""
    if among is not None:
        values = {key: values[key] for key in among if key in values}
    top = max(values.values(), default=0)
    return {key: value / top for key, value in values.items()} if top else {}


def log_scaled(values: Mapping[K, float]) -> dict[K, float]:
    return {key: math.log1p(value) for key, value in values.items()}


def sqrt_scaled(values: Mapping[K, float]) -> dict[K, float]:
    """For evidence of which a little says nearly as much as a lot."""
    return {key: math.sqrt(value) for key, value in values.items()}


def log_scaled_probabilities(probabilities: Mapping[K, float]) -> dict[K, float]:
    """Probabilities on a log scale, on which 0.05 is still well above 0."""
    return {key: math.log1p(20 * probability) for key, probability in probabilities.items()}


def distinctiveness(
    found: Iterable[Hashable], candidate_counts: Mapping[Hashable, int], power: float = 1
) -> float:
    """A log-scaled count of `found`, where each counts less the more candidates have it."""
    return math.log1p(math.fsum(candidate_counts[each] ** -power for each in found)) if found else 0


def compute_signals(
    measures: object, subjects: Mapping[K, object], wanted: Iterable[str], shares: Container[str]
) -> dict[str, Mapping[K, float]]:
    """Each wanted signal that is a method of `measures`. Those in `shares` are normalized."""
    signals: dict[str, Mapping[K, float]] = {}
    for name in wanted:
        if measure := getattr(measures, name, None):
            values = dict(zip(subjects, map(measure, subjects.values()), strict=True))
            signals[name] = normalized(values) if name in shares else values
    return signals
