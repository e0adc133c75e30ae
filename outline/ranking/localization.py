"""From a task to its likely files, declarations and tests."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from itertools import islice

from outline.changes.related import related_tests
from outline.changes.selection.walk import Chain
from outline.ranking import weights
from outline.ranking.features.declarations import unit_signals
from outline.ranking.features.files import read_signals
from outline.ranking.features.history import Commit, history_signals
from outline.ranking.features.references import ReferenceGraph
from outline.ranking.features.related_tests import candidate_tests, habit_signals, naming_signals
from outline.ranking.features.shortlist import found_in, indexed_signals, shortlist
from outline.ranking.matched_file import MatchedFile, match_file
from outline.ranking.matched_task import MatchedTask
from outline.ranking.paths import closeness
from outline.ranking.signals import (
    FileSignals,
    K,
    Ranking,
    log_scaled,
    log_scaled_probabilities,
    normalized,
    sqrt_scaled,
)
from outline.ranking.units import Unit, without_namespaces
from outline.resolve.graph import Node

_FILES_READ = 30
_FILES_WITH_RANKED_UNITS, _MIN_UNITS = 8, 24
"""Rank the declarations of this many files, and of more until there are enough candidates."""
_TESTS_READ = 14
_OWNERS_FILE = 0.1
"""The weight of a test that only imports an owner's file, against one that calls the owner."""
_LIKELY_FILES, _LIKELY_UNITS = 5, 10


class Localization:
    """The rankings for one task. Each builds on the one before: files, units, tests."""

    def __init__(
        self,
        matched_task: MatchedTask,
        commits: list[Commit],
        is_citable: Callable[[str], bool] = bool,
    ) -> None:
        self.matched_task, self.commits, self.is_citable = matched_task, commits, is_citable
        self._matched_files: dict[str, MatchedFile] = {}
        self._signals = indexed_signals(matched_task) | history_signals(matched_task, commits)
        self.word_matches = self._signals["words"]

        paths, signals = shortlist(
            matched_task, self._pool(), self._signals, weights.SHORTLIST, _FILES_READ
        )
        matched_files = self._with_units(paths)
        paths = list(matched_files)
        signals |= read_signals(matched_task, matched_files, weights.FILES)
        signals["not_source"] = {
            path: matched_task.corpus.files[path] != "source" for path in paths
        }
        alone = Ranking(paths, signals, weights.FILES).probabilities()
        self.graph = ReferenceGraph(matched_task, alone, self.matched_file)
        self._referred_to = {
            "from_likely": log_scaled_probabilities(self.graph.from_likely),
            "from_named": log_scaled(self.graph.from_named),
        }
        signals |= self._neighbour_signals(alone)
        self.files = Ranking(paths, signals, weights.FILES)
        self.file_probabilities = self.files.probabilities()

    def matched_file(self, path: str) -> MatchedFile:
        if path not in self._matched_files:
            self._matched_files[path] = match_file(self.matched_task, path, detailed=True)
        return self._matched_files[path]

    def rank_units(self, path: str) -> Ranking[Unit]:
        units = without_namespaces(self.matched_file(path).units)
        signals = unit_signals(self.matched_task, units, weights.DECLARATIONS)
        return Ranking(units, signals | self._referred_to, weights.DECLARATIONS)

    @cached_property
    def unit_probabilities(self) -> dict[Unit, float]:
        """Best first."""
        probabilities: dict[Unit, float] = {}
        for place, (path, probability) in enumerate(self.file_probabilities.items()):
            if place < _FILES_WITH_RANKED_UNITS or len(probabilities) < _MIN_UNITS:
                shares = self.rank_units(path).probabilities()
                probabilities |= {unit: probability * share for unit, share in shares.items()}
        return dict(sorted(probabilities.items(), key=lambda item: -item[1]))

    @cached_property
    def related_tests(self) -> dict[str, list[Chain]]:
        """The test files that lead to the likely owners or to their files, with their chains."""
        targets: dict[Node, float] = defaultdict(float)
        for unit, probability in _first(self.unit_probabilities, _LIKELY_UNITS).items():
            if node := self.graph.node_of(unit):
                targets[node] += probability
                targets[Node(node.file, None)] += probability * _OWNERS_FILE
        return related_tests(self.graph.resolver, normalized(targets))

    @cached_property
    def tests(self) -> Ranking[str]:
        matched_task, owners = self.matched_task, _first(self.file_probabilities, _LIKELY_FILES)
        pool = candidate_tests(matched_task, owners, self.commits)
        ties = naming_signals(matched_task, pool, owners)
        ties |= habit_signals(pool, owners, self.commits)
        ties["affected"] = sqrt_scaled({p: c[0].chance for p, c in self.related_tests.items()})
        signals = self._signals | ties
        paths, signals = shortlist(matched_task, pool, signals, weights.TEST_SHORTLIST, _TESTS_READ)
        matched_files = self._with_units(paths)
        signals |= read_signals(matched_task, matched_files, weights.TESTS)
        return Ranking(list(matched_files), signals, weights.TESTS)

    def _pool(self) -> list[str]:
        """The candidate files: source, and any example, doc or config that the task names."""
        matched_task, corpus = self.matched_task, self.matched_task.corpus
        own = corpus.files_for("source") or corpus.files_for("example")
        pointed = [*matched_task.named_files, *matched_task.frames]
        others = [path for path in pointed if corpus.files[path] in ("example", "prose")]
        others = [path for path in others if corpus.view.files[path].file_class != "test"]
        return found_in(self._signals, dict.fromkeys([*own, *others]))

    def _with_units(self, paths: list[str]) -> dict[str, MatchedFile]:
        return {
            path: self.matched_file(path)
            for path in filter(self.is_citable, paths)
            if self.matched_file(path).units
        }

    def _neighbour_signals(self, probabilities: dict[str, float]) -> FileSignals:
        """A file gains from likely files that lie near it, import it or call into it."""
        imported: dict[str, float] = defaultdict(float)
        for path, probability in _first(probabilities, _LIKELY_FILES).items():
            for target in self.matched_task.corpus.imported(path):
                imported[target] += probability
        nearby = {
            path: sum(
                c * closeness(path, other) for other, c in probabilities.items() if other != path
            )
            for path in probabilities
        }
        return {
            "nearby": nearby,
            "imported": sqrt_scaled(imported),
            "called_by_named": sqrt_scaled(self.graph.called_by_named),
        }


def _first(probabilities: dict[K, float], count: int) -> dict[K, float]:
    return dict(islice(probabilities.items(), count))
