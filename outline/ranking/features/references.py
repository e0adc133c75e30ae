"""What the code that matches a task refers to: the fault often lies one call further on."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from heapq import nlargest

from outline.ranking.matched_file import MatchedFile
from outline.ranking.matched_task import MatchedTask
from outline.ranking.units import Unit

_STARTING_UNITS = 12


class ReferenceGraph:
    """References among the files that are read. They are matched by name."""

    def __init__(
        self,
        matched_task: MatchedTask,
        probabilities: Mapping[str, float],
        match_file: Callable[[str], MatchedFile],
    ) -> None:
        self._matched_task, self._read = matched_task, match_file
        self._links: dict[str, dict[Unit, dict[str, str]]] = {}
        self._declared: dict[str, list[Unit]] = defaultdict(list)
        units = [unit for path in probabilities for unit in match_file(path).units]
        for unit in units:
            if unit.symbol.kind not in ("impl", "constructor"):
                self._declared[unit.symbol.name].append(unit)
        likely: dict[Unit, float] = {}
        for path, probability in probabilities.items():
            total = math.fsum(unit.score**4 for unit in match_file(path).matching)
            likely |= {
                unit: probability * unit.score**4 / total for unit in match_file(path).matching
            }
        named = {
            unit: strength * (1 if matched_task.task.names[name].in_prose else 0.4)
            for name, strength in matched_task.names.items()
            for unit in self._declared.get(name, ())
        }
        self.from_likely = self._spread(likely)
        """How strongly the likeliest declarations refer to each unit."""
        self.from_named = self._spread(named)
        """The same from the declarations that the task names."""

    def links(self, unit: Unit) -> dict[str, str]:
        """The names that a unit refers to, each with its relation."""
        if unit.path not in self._links:
            links: dict[Unit, dict[str, str]] = defaultdict(dict)
            unit_of = self._read(unit.path).unit_of
            for symbol, name, relation in self._matched_task.corpus.view.links(unit.path):
                if symbol is not None and links[unit_of[symbol]].get(name) in (None, "type"):
                    links[unit_of[symbol]][name] = relation
            self._links[unit.path] = links
        return self._links[unit.path].get(unit, {})

    def _spread(self, starts: Mapping[Unit, float]) -> dict[Unit, float]:
        reached: dict[Unit, float] = defaultdict(float)
        for start in nlargest(_STARTING_UNITS, starts, key=starts.__getitem__):
            for name in self.links(start):
                ends = [unit for unit in self._declared.get(name, ()) if unit is not start]
                near = [unit for unit in ends if unit.path == start.path]
                if ends:
                    share = len(near) or max(len(ends), self._matched_task.count_declaring(name))
                    for unit in near or ends:
                        reached[unit] += starts[start] / share
        return reached
