"""The measures, and their table."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean


def accuracy(ranked: Iterable[str], labels: Sequence[str], count: int) -> float:
    """1 if the first `count` hold all the labels, or `count` of them."""
    first = list(dict.fromkeys(ranked))[:count]
    return float(len(set(first) & set(labels)) == min(count, len(set(labels))))


def any_among(ranked: Iterable[str], labels: Sequence[str], count: int) -> float:
    return float(not set(labels).isdisjoint(list(dict.fromkeys(ranked))[:count]))


def ndcg(first_hits: Sequence[int | None], count: int = 10) -> float:
    """`first_hits` holds, for each label, the index of the first result that answers to it."""
    gain = sum(1 / math.log2(hit + 2) for hit in first_hits if hit is not None and hit < count)
    return gain / sum(1 / math.log2(hit + 2) for hit in range(min(count, len(first_hits))))


class Scores:
    """Values by suite, measure and project."""

    def __init__(self) -> None:
        self._values: dict[tuple[str, str], dict[str, list[float]]] = defaultdict(dict)

    def add(self, suite: str, project: str, measure: str, value: float) -> None:
        self._values[suite, measure].setdefault(project, []).append(value)

    def mean(self, suite: str, measure: str) -> float:
        """Queries are averaged by project, and a suite's tasks as one set."""
        projects = self._values[suite, measure].values()
        if "NDCG" not in measure:
            return fmean(value for values in projects for value in values)
        return fmean(map(fmean, projects))

    def table(self) -> str:
        lines = []
        for (suite, measure), projects in sorted(self._values.items()):
            each = "  ".join(
                f"{name} {100 * fmean(values):.0f}" for name, values in projects.items()
            )
            count = sum(map(len, projects.values()))
            mean = 100 * self.mean(suite, measure)
            lines.append(f"{suite:<12}{measure:<28}{mean:5.1f}  of {count:<4} {each}")
        return "\n".join(lines)
