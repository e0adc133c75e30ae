"""From a task to its likely files, declarations and tests."""

from dataclasses import dataclass

from outline.search.ranking import weights
from outline.search.ranking.declarations import reach_signals, unit_signals
from outline.search.ranking.files import FileSignals, indexed_signals, read_signals, shortlist
from outline.search.ranking.graph import Graph, graph_signals
from outline.search.ranking.history import Commit, changed_with, history_signals
from outline.search.ranking.inquiry import Inquiry
from outline.search.ranking.reading import Reading, Unit, read
from outline.search.ranking.signals import Ranking
from outline.search.ranking.testing import owner_signals

_FILES_READ, _FILES_DIVIDED, _OWNERS = 30, 10, 5
_TESTS_VOTING, _TESTS_CONSIDERED, _TESTS_READ = 5, 60, 12


def _first(chances: dict, count: int) -> dict:
    return dict(list(chances.items())[:count])


class Location:
    """The rankings for one task, each built on the one before."""

    def __init__(self, inquiry: Inquiry, commits: list[Commit]) -> None:
        self.inquiry, self._commits = inquiry, commits
        self._readings: dict[str, Reading] = {}
        self._indexed = indexed_signals(inquiry)
        self.word_matches = self._indexed["words"]
        self._history = history_signals(inquiry, commits)
        self.files = self._rank_files()
        self.file_chances = self.files.chances()
        joint = {
            unit: chance * share
            for path, chance in _first(self.file_chances, _FILES_DIVIDED).items()
            for unit, share in self.rank_units(path).chances().items()
        }
        self.unit_chances = dict(sorted(joint.items(), key=lambda item: -item[1]))
        self.tests = self._rank_tests()

    def reading(self, path: str) -> Reading:
        if path not in self._readings:
            self._readings[path] = read(self.inquiry, path)
        return self._readings[path]

    def rank_units(self, path: str) -> Ranking[Unit]:
        units = self.reading(path).units
        signals = unit_signals(self.inquiry, units)
        signals |= reach_signals(self.inquiry, self.graph, units, signals["words"])
        return Ranking(units, signals, weights.DECLARATIONS)

    def _rank_files(self) -> Ranking[str]:
        inquiry, corpus = self.inquiry, self.inquiry.corpus
        pointed = [*inquiry.named_files, *inquiry.frames]
        pool = corpus.having("source") or corpus.having("example")
        pool += [path for path in pointed if corpus.files[path] in ("example", "prose")]
        paths, signals = shortlist(inquiry, self._indexed, pool, _FILES_READ, self._history)
        sources = {path: self.reading(path) for path in paths if self.reading(path).units}
        voters, votes = shortlist(inquiry, self._indexed, corpus.having("test"), _TESTS_VOTING, {})
        self.graph = Graph(inquiry, sources, {path: self.reading(path) for path in voters}, self.reading)
        signals |= read_signals(inquiry, sources)
        signals |= graph_signals(
            inquiry,
            self.graph,
            Ranking(list(sources), signals, weights.SHORTLIST).chances(),
            Ranking(voters, votes, weights.SHORTLIST).chances(),
        )
        return Ranking(list(sources), signals, weights.FILES)

    def _rank_tests(self) -> Ranking[str]:
        inquiry = self.inquiry
        tests = inquiry.corpus.having("test")
        owners = _first(self.file_chances, _OWNERS)
        ties: FileSignals = owner_signals(inquiry, tests, owners, _first(self.unit_chances, 10))
        ties |= {**self._history, "changed_with": changed_with(owners, self._commits)}
        paths, signals = shortlist(inquiry, self._indexed, tests, _TESTS_READ, ties, weights.TEST_SHORTLIST)
        readings = {path: self.reading(path) for path in paths if self.reading(path).units}
        signals |= read_signals(inquiry, readings)
        signals["imports_owner"] = {path: sum(owners.get(each, 0) for each in sorted(inquiry.corpus.imported(path))) for path in readings}
        signals["has_tests"] = {path: bool(reading.tests) for path, reading in readings.items()}
        return Ranking(list(readings), signals, weights.TESTS)
