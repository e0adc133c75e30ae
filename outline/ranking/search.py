"""Declarations ranked for a short query."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from heapq import nlargest

from outline.errors import OutlineError
from outline.index.view import View
from outline.notes import Command, Note
from outline.options import Search
from outline.ranking import weights
from outline.ranking.corpus import Corpus
from outline.ranking.features.declarations import unit_signals
from outline.ranking.features.files import read_signals
from outline.ranking.features.names import exactness
from outline.ranking.features.shortlist import found_in, indexed_signals, shortlist
from outline.ranking.matched_file import MatchedFile, match_file
from outline.ranking.matched_task import MatchedTask
from outline.ranking.query.task import read_task
from outline.ranking.signals import Ranking
from outline.ranking.units import Unit, without_namespaces
from outline.results import Declaration, Results

MAX_QUERY_CHARACTERS = 1000

_EXTRA_FILES_READ = 3
"""How many more files are read than there are results."""
_UNITS_PER_FILE, _UNITS_PER_WEAK_FILE = 25, 6
_TEST_TERMS = frozenset({"test", "spec", "fixtur"})


@dataclass(frozen=True, slots=True)
class Hit(Declaration):
    """A declaration that answers a query. Scores compare only within one answer."""

    score: float
    parts: Mapping[str, float] | None = field(default=None, hash=False)
    """With `explain`, what the score is the sum of."""


def search(
    view: View, query: str, wanted: Callable[[str], bool], *, limit: int, explain: bool
) -> Results[Hit]:
    """Among the files that are `wanted`. The arguments have passed `check_query`."""
    matched_task = MatchedTask(Corpus.of(view), read_task(" ".join(query.split()), is_query=True))
    files, matched_files = rank_files(matched_task, limit, wanted)
    scores = list(files.scores().items())
    # In a file that scores below this, no second declaration could reach the results.
    floor = (
        scores[limit][1] - weights.SEARCH_PENALTIES["same_file"]
        if len(scores) > limit
        else -math.inf
    )
    found = [
        each
        for path, score in scores[: limit + 1]
        for each in _in_file(matched_task, files.parts(path), matched_files[path], score > floor)
    ]
    found.sort(key=lambda each: -math.fsum(each[1].values()))
    hits = tuple(_hit(unit, parts, explain) for unit, parts in found[:limit])
    return Results(
        view.root, hits, len(found) > limit, matched_task.corpus.notes(files.signals["words"])
    )


def check_query(query: str, limit: int) -> None:
    Search.limit.check(limit)
    if not query.strip():
        raise OutlineError("the query is empty; give a name or a few words")
    if len(query) > MAX_QUERY_CHARACTERS:
        message = Note(
            "the query is longer than 1,000 characters; ",
            Command("outline scout"),
            " takes a whole task",
        )
        raise OutlineError(message)


def rank_files(
    matched_task: MatchedTask, limit: int, wanted: Callable[[str], bool] = bool
) -> tuple[Ranking[str], dict[str, MatchedFile]]:
    files = matched_task.corpus.files
    penalties = dict(weights.SEARCH_PENALTIES)
    if not _TEST_TERMS.isdisjoint(matched_task.terms):
        penalties["test"] /= 2
    signals = indexed_signals(matched_task)
    pool = found_in(signals, filter(wanted, files))
    signals["not_source"] = {
        path: penalties[files[path]] for path in pool if files[path] != "source"
    }
    fixed = {"not_source": 1.0}
    paths, signals = shortlist(
        matched_task, pool, signals, weights.SHORTLIST | fixed, limit + _EXTRA_FILES_READ
    )
    matched_files = {path: match_file(matched_task, path, detailed=False) for path in paths}
    signals |= read_signals(matched_task, matched_files, weights.SEARCH)
    return Ranking(paths, signals, weights.SEARCH | fixed), matched_files


def _in_file(
    matched_task: MatchedTask, parts: dict[str, float], matched_file: MatchedFile, several: bool
) -> Iterator[tuple[Unit, dict[str, float]]]:
    """A file's best declaration has the file's score, and the others less."""
    units = matched_file.units if matched_task.task.identifier else matched_file.matching
    units = [unit for unit in units if unit.counts or exactness(matched_task, unit)]
    units = units if matched_task.task.identifier else without_namespaces(units)
    units = nlargest(
        _UNITS_PER_FILE if several else _UNITS_PER_WEAK_FILE,
        units,
        key=lambda unit: (exactness(matched_task, unit), unit.score),
    )
    units = units or matched_file.units[:1]
    signals = unit_signals(matched_task, units, weights.SEARCH_DECLARATIONS)
    scores = Ranking(units, signals, weights.SEARCH_DECLARATIONS).scores()
    best = max(scores.values(), default=0)
    for place, (unit, score) in enumerate(scores.items()):
        penalty = weights.SEARCH_PENALTIES["same_file"] * (1 + math.log(place or 1)) + score - best
        yield unit, parts | {"same_file": penalty} if place else parts


def _hit(unit: Unit, parts: dict[str, float], explain: bool) -> Hit:
    symbol = unit.symbol
    shown = {
        name: round(value, 3) for name, value in sorted(parts.items(), key=lambda part: -part[1])
    }
    return Hit(
        unit.path, symbol.name, symbol.qualified, symbol.kind, symbol.start, symbol.end,
        symbol.signature, round(math.fsum(parts.values()), 3), shown if explain else None,
    )  # fmt: skip
