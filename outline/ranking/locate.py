"""From a task to its likely files, declarations and tests."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from itertools import islice

from outline.ranking import weights
from outline.ranking.features.declarations import unit_signals
from outline.ranking.features.files import read_signals
from outline.ranking.features.history import Commit, changed_with, history_signals
from outline.ranking.features.references import References
from outline.ranking.features.related_tests import owner_signals
from outline.ranking.features.shortlist import found_in, indexed_signals, shortlist
from outline.ranking.matched_file import MatchedFile, read
from outline.ranking.matched_task import MatchedTask
from outline.ranking.paths import closeness
from outline.ranking.signals import FileSignals, K, Ranking, damped, logged, rooted
from outline.ranking.units import Unit, without_namespaces

_FILES_READ = 30
_FILES_DIVIDED, _FEWEST_UNITS = 8, 24
"""The declarations of so many files are ranked, and of further ones while they are too few."""
_TESTS_READ = 12
_LIKELY_FILES, _LIKELY_UNITS = 5, 10


class Location:
    """The rankings for one task. Each builds on the one before: files, units, tests."""

    def __init__(
        self,
        matched_task: MatchedTask,
        commits: list[Commit],
        is_citable: Callable[[str], bool] = bool,
    ) -> None:
        self.matched_task, self.commits, self.is_citable = matched_task, commits, is_citable
        self._readings: dict[str, MatchedFile] = {}
        self._signals = indexed_signals(matched_task) | history_signals(matched_task, commits)
        self.word_matches = self._signals["words"]

        paths, signals = shortlist(
            matched_task, self._pool(), self._signals, weights.SHORTLIST, _FILES_READ
        )
        readings = self._with_units(paths)
        paths = list(readings)
        signals |= read_signals(matched_task, readings, weights.FILES)
        signals["not_source"] = {
            path: matched_task.corpus.files[path] != "source" for path in paths
        }
        alone = Ranking(paths, signals, weights.FILES).chances()
        self.graph = References(matched_task, alone, self.reading)
        self._referred_to = {
            "from_likely": logged(self.graph.from_likely),
            "from_named": damped(self.graph.from_named),
        }
        signals |= self._neighbour_signals(alone)
        self.files = Ranking(paths, signals, weights.FILES)
        self.file_chances = self.files.chances()

    def reading(self, path: str) -> MatchedFile:
        if path not in self._readings:
            self._readings[path] = read(self.matched_task, path, closely=True)
        return self._readings[path]

    def rank_units(self, path: str) -> Ranking[Unit]:
        units = without_namespaces(self.reading(path).units)
        signals = unit_signals(self.matched_task, units, weights.DECLARATIONS)
        return Ranking(units, signals | self._referred_to, weights.DECLARATIONS)

    @cached_property
    def unit_chances(self) -> dict[Unit, float]:
        """Best first."""
        chances: dict[Unit, float] = {}
        for place, (path, chance) in enumerate(self.file_chances.items()):
            if place < _FILES_DIVIDED or len(chances) < _FEWEST_UNITS:
                shares = self.rank_units(path).chances()
                chances |= {unit: chance * share for unit, share in shares.items()}
        return dict(sorted(chances.items(), key=lambda item: -item[1]))

    @cached_property
    def tests(self) -> Ranking[str]:
        matched_task, owners = self.matched_task, _first(self.file_chances, _LIKELY_FILES)
        pool = matched_task.corpus.having("test")
        ties = owner_signals(matched_task, pool, owners, _first(self.unit_chances, _LIKELY_UNITS))
        ties["changed_with"] = logged(changed_with(owners, self.commits))
        signals = self._signals | ties
        paths, signals = shortlist(matched_task, pool, signals, weights.TEST_SHORTLIST, _TESTS_READ)
        readings = self._with_units(paths)
        signals |= read_signals(matched_task, readings, weights.TESTS)
        return Ranking(list(readings), signals, weights.TESTS)

    def _pool(self) -> list[str]:
        """Source files. An example, a guide or a setting only if the task points to it."""
        matched_task, corpus = self.matched_task, self.matched_task.corpus
        own = corpus.having("source") or corpus.having("example")
        pointed = [*matched_task.named_files, *matched_task.frames]
        others = [path for path in pointed if corpus.files[path] in ("example", "prose")]
        return found_in(self._signals, dict.fromkeys([*own, *others]))

    def _with_units(self, paths: list[str]) -> dict[str, MatchedFile]:
        return {
            path: self.reading(path)
            for path in filter(self.is_citable, paths)
            if self.reading(path).units
        }

    def _neighbour_signals(self, chances: dict[str, float]) -> FileSignals:
        """A file gains from likely files that lie near it, import it or call into it."""
        imported: dict[str, float] = defaultdict(float)
        for path, chance in _first(chances, _LIKELY_FILES).items():
            for target in self.matched_task.corpus.imported(path):
                imported[target] += chance
        reached: dict[str, float] = defaultdict(float)
        for unit, strength in self.graph.from_likely.items():
            reached[unit.path] = max(reached[unit.path], strength)
        nearby = {
            path: sum(c * closeness(path, other) for other, c in chances.items() if other != path)
            for path in chances
        }
        return {"nearby": nearby, "imported": rooted(imported), "reached": logged(reached)}


def _first(chances: dict[K, float], count: int) -> dict[K, float]:
    return dict(islice(chances.items(), count))
