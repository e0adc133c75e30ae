"""What the code that matches a task refers to: the fault often lies one call further on."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from outline.search.ranking.files import FileSignals
from outline.search.ranking.inquiry import Inquiry
from outline.search.ranking.paths import folder_of, subject_of
from outline.search.ranking.reading import Reading, Unit
from outline.search.ranking.signals import damped, relative

_STARTING_UNITS = 12


class Reach(NamedTuple):
    """For each declaration, how strongly it is referred to."""

    from_matches: dict[Unit, float]
    from_named: dict[Unit, float]
    from_tests: dict[Unit, float]
    as_base: dict[Unit, float]


def links_of(inquiry: Inquiry, path: str, reading: Reading) -> Iterator[tuple[Unit, str, str]]:
    """Each unit with a name that it refers to, and how."""
    for symbol, name, relation in inquiry.corpus.view.links(path):
        if symbol is not None:
            yield reading.unit_of[symbol], name, relation


class Graph:
    """References among the files that were read. They are matched by name."""

    def __init__(self, inquiry: Inquiry, sources: Mapping[str, Reading], tests: Mapping[str, Reading], read: Callable[[str], Reading]) -> None:
        self._inquiry = inquiry
        self._read = read
        self._links: dict[str, dict[Unit, dict[str, str]]] = {}
        self._declared: dict[str, list[Unit]] = defaultdict(list)
        units = [unit for reading in sources.values() for unit in reading.units]
        for unit in units:
            if unit.symbol.kind not in ("impl", "constructor"):
                self._declared[unit.symbol.name].append(unit)
        named = {
            unit: inquiry.names[name] * (1 if inquiry.task.names[name].in_prose else 0.4)
            for name in inquiry.names
            for unit in self._declared.get(name, ())
        }
        test_units = [unit for reading in (*sources.values(), *tests.values()) for unit in reading.tests]
        bases = self._spread(named, "base")
        further = self._spread(bases, "base")
        self.reach = Reach(
            self._spread(self._best_matches(units)),
            self._spread(dict(sorted(named.items(), key=lambda item: -item[1])[:_STARTING_UNITS])),
            self._spread(self._best_matches(test_units)),
            {unit: bases.get(unit, 0) + further.get(unit, 0) for unit in (*bases, *further)},
        )

    def links(self, unit: Unit) -> dict[str, str]:
        """The names that a unit refers to, and how."""
        if unit.path not in self._links:
            links: dict[Unit, dict[str, str]] = defaultdict(dict)
            for each, name, relation in links_of(self._inquiry, unit.path, self._read(unit.path)):
                if links[each].get(name) != "base":
                    links[each][name] = relation
            self._links[unit.path] = links
        return self._links[unit.path].get(unit, {})

    def _best_matches(self, units: list[Unit]) -> dict[Unit, float]:
        matches = relative({unit: unit.match(self._inquiry.terms) for unit in units if unit.counts})
        best = sorted(matches, key=lambda unit: -matches[unit])[:_STARTING_UNITS]
        return {unit: matches[unit] ** 3 for unit in best}

    def _spread(self, starts: Mapping[Unit, float], only: str | None = None) -> dict[Unit, float]:
        reached: dict[Unit, float] = defaultdict(float)
        for start, strength in starts.items():
            for name, relation in self.links(start).items():
                ends = [unit for unit in self._declared.get(name, ()) if unit is not start]
                if ends and only in (None, relation):
                    near = [unit for unit in ends if unit.path == start.path]
                    share = len(near) or max(len(ends), self._inquiry.namesakes(name))
                    for unit in near or ends:
                        reached[unit] += strength / share
        return reached


def graph_signals(
    inquiry: Inquiry, graph: Graph, sources: Mapping[str, float], tests: Mapping[str, float]
) -> FileSignals:
    """`sources` and `tests` hold the chances of files by their own text."""
    signals: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for name, reached in zip(Reach._fields, graph.reach, strict=True):
        for unit, strength in reached.items():
            signals[name][unit.path] += strength * (1 if name == "as_base" else 0.2 + min(unit.match(inquiry.terms) / max(inquiry.terms.values(), default=1), 1))
    corpus = inquiry.corpus
    subjects = {path: subject_of(path) for path in sources}
    for test, chance in list(tests.items())[:5]:
        imported = corpus.imported(test)
        for path in sources:
            signals["test_imports"][path] += chance * (path in imported) / math.sqrt(len(imported) or 1)
            signals["test_namesake"][path] += chance * (subjects[path] == subject_of(test))
    for source, chance in list(sources.items())[:5]:
        imported = corpus.imported(source)
        for path in sources:
            if path != source:
                signals["imported"][path] += chance * (path in imported)
                signals["sibling"][path] += chance * (folder_of(path) == folder_of(source))
    return {name: damped(values) for name, values in signals.items()}
