"""What the code that matches a task refers to: the fault often lies one call further on."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from heapq import nlargest

from outline.ranking.matched_file import MatchedFile
from outline.ranking.matched_task import MatchedTask
from outline.ranking.units import Unit
from outline.resolve.facts import FileFacts
from outline.resolve.graph import Node, holder_of
from outline.resolve.links import ResolvedLink, links_of
from outline.resolve.occurrence import Occurrence
from outline.resolve.project import FactsCache, Project
from outline.resolve.resolver import Resolver

_STARTING_UNITS = 4
"""Each may cost a parse of its file and of those that it calls into. More rank no better."""
_WITHOUT_LOGIC = 0.5
"""The weight of a reference to a type or a prototype, against one to a function's body."""


class ReferenceGraph:
    """References among the files that are read. One that does not resolve is matched by name."""

    def __init__(
        self,
        matched_task: MatchedTask,
        probabilities: Mapping[str, float],
        match_file: Callable[[str], MatchedFile],
    ) -> None:
        self._matched_task, self._read = matched_task, match_file
        view = matched_task.corpus.view
        self.resolver = Resolver(Project(view, view.memo.setdefault(FactsCache, FactsCache())))
        self._links: dict[Unit, list[ResolvedLink]] = {}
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
        self.called_by_named = self._files_called(named)
        """How strongly those refer to each file but their own, as a facade does."""

    def resolved_links(self, unit: Unit) -> list[ResolvedLink]:
        if unit not in self._links:
            file = self.resolver.project.facts(unit.path)
            own = self._occurrences_in(unit, file) if file else ()
            self._links[unit] = (
                list(dict.fromkeys(links_of(self.resolver, file, own))) if file else []
            )
        return self._links[unit]

    def units_using(self, path: str, name: str) -> list[Unit]:
        """Those of a file in which a name occurs, whatever it means there."""
        file = self.resolver.project.facts(path)
        holders = (holder_of(Occurrence(file, at)) for at in file.occurrences(name)) if file else ()
        return list(filter(None, dict.fromkeys(map(self.unit_at, holders))))

    def node_of(self, unit: Unit) -> Node | None:
        """Its row or, for a top-level statement, its file."""
        file, unit_of = self.resolver.project.facts(unit.path), self._read(unit.path).unit_of
        return Node(file, unit_of.index(unit) if unit in unit_of else None) if file else None

    def unit_at(self, node: Node) -> Unit | None:
        """The unit that a declaration is, or is a part of."""
        if node.symbol is None or node.file.path not in self._matched_task.corpus.files:
            return None
        unit_of = self._read(node.file.path).unit_of
        return unit_of[node.symbol] if node.symbol < len(unit_of) else None

    def _occurrences_in(self, unit: Unit, file: FileFacts) -> Iterator[int]:
        """Not those of the units inside it."""
        edges = [*file.table.line_starts[unit.symbol.start - 1 : unit.symbol.end + 1]]
        end = edges[-1] if unit.symbol.end < len(file.table.line_starts) else file.scope(0).end
        for number in file.occurrences_in(edges[0], end) if edges else ():
            if file.table.role[number]:
                holder = Node(file, file.symbol_at(file.table.start[number]))
                if self.unit_at(holder) in (unit, None):
                    yield number

    def _spread(self, starts: Mapping[Unit, float]) -> dict[Unit, float]:
        reached: dict[Unit, float] = defaultdict(float)
        for start in nlargest(_STARTING_UNITS, starts, key=starts.__getitem__):
            shares: dict[Unit, float] = {}
            for link in self.resolved_links(start):
                for unit, share in self._ends(start, link):
                    shares[unit] = max(shares.get(unit, 0), share)
            for unit, share in shares.items():
                reached[unit] += starts[start] * share
        return reached

    def _files_called(self, starts: Mapping[Unit, float]) -> dict[str, float]:
        called: dict[str, float] = defaultdict(float)
        for start in nlargest(_STARTING_UNITS, starts, key=starts.__getitem__):
            shares: dict[str, float] = defaultdict(float)
            for link in self.resolved_links(start):
                for unit, share in self._ends(start, link):
                    weight = 1 if unit.has_logic else _WITHOUT_LOGIC
                    shares[unit.path] = max(shares[unit.path], share * weight)
            shares.pop(start.path, None)
            for path, share in shares.items():
                called[path] += starts[start] * share
        return called

    def _ends(self, start: Unit, link: ResolvedLink) -> Iterator[tuple[Unit, float]]:
        ends = [unit for unit in self._declared.get(link.name, ()) if unit is not start]
        if target := link.target:
            place = (target.file.path, target.qualified)
            yield from ((unit, 1) for unit in ends if (unit.path, unit.symbol.qualified) == place)
        elif ends:
            near = [unit for unit in ends if unit.path == start.path]
            rivals = len(near) or max(len(ends), self._matched_task.count_declaring(link.name))
            yield from ((unit, 1 / rivals) for unit in near or ends)
