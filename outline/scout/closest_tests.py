"""The tests that a map cites: one from each likely file, and never an unrelated one."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from outline.files.classes import classify
from outline.index.words import whole_term
from outline.ranking.features.declarations import unit_signals
from outline.ranking.locate import Location
from outline.ranking.paths import subject_of
from outline.ranking.units import FUNCTIONS, Unit
from outline.scout.coupling import relation
from outline.scout.rules import can_test, mentions, related_tests
from outline.scout.sentences import evidence_for, name_of

_HELPERS = re.compile(r"(?:conftest|helpers?|utils?)\.\w+$", re.IGNORECASE)


class FoundTest(NamedTuple):
    unit: Unit
    chance: float
    evidence: list[str]


def closest_tests(location: Location, owners: Sequence[Unit]) -> Iterator[FoundTest]:
    """Best first. Tests that stand in the first owner's own file come second."""
    inline = list(_inline(location, owners))
    for path, chance in location.tests.chances().items():
        if _has_tests(location, path) and (tie := _tie(location, path, owners)):
            unit = _best_in(location, path, owners)
            yield FoundTest(unit, chance, _evidence(location, unit, owners, tie))
            yield from inline
            inline = []
    yield from inline


def required_test(location: Location, owners: Sequence[Unit]) -> Iterator[FoundTest]:
    """The test for want of which `verify` would reject a map that has none."""
    matched_task, view = location.matched_task, location.matched_task.corpus.view
    cited = [(unit.path, name_of(unit)) for unit in owners]
    paths = matched_task.corpus.having("test")
    if all(len(unit.symbol.name) > 2 and unit.symbol.name.isidentifier() for unit in owners):
        holding = [matched_task.postings(whole_term(unit.symbol.name)).paths() for unit in owners]
        paths = [path for path in paths if any(path in each for each in holding)]
    for path, _, name in islice(related_tests(view.root, cited, paths, view.encoding), 1):
        unit = _best_in(location, path, owners)
        yield FoundTest(unit, 1, _evidence(location, unit, owners, f"its file uses `{name}`"))


def _has_tests(location: Location, path: str) -> bool:
    """A file in which no test is known may follow a convention that is not known either."""
    if location.reading(path).tests:
        return True
    if _HELPERS.search(path) or not can_test(location.matched_task.corpus.view.symbols(path)):
        return False
    is_named_so = classify(path.rpartition("/")[2]) == "test"
    return is_named_so or not any(location.reading(p).tests for p in location.tests.candidates)


def _inline(location: Location, owners: Sequence[Unit]) -> Iterator[FoundTest]:
    path = owners[0].path
    if any(unit.symbol.kind != "module" for unit in location.reading(path).tests):
        unit = _best_in(location, path, owners)
        tie = f"stands in the file of `{name_of(owners[0])}`"
        if _exercised(location, unit, owners) or _holds_the_title(location, unit):
            yield FoundTest(unit, 1, _evidence(location, unit, owners, tie))


def _tie(location: Location, path: str, owners: Sequence[Unit]) -> str | None:
    """What relates a test file to the owners or, failing that, to the task."""
    text = location.reading(path).text
    imported = location.matched_task.corpus.imported(path)
    for owner in owners:
        if subject_of(path) == subject_of(owner.path):
            return f"its file is named after {owner.path}"
        if owner.path in imported:
            return f"its file imports {owner.path}"
        for name in reversed(owner.symbol.qualified.split(".")[-2:]):
            is_no_plain_word = "_" in name or name != name.lower()
            if (
                is_no_plain_word
                and mentions(text, name)
                and location.matched_task.namesakes(name) <= 2
            ):
                return f"its file uses `{name}`"
    if path in location.matched_task.frames or path in location.matched_task.named_files:
        return "the task names its file"
    for owner in owners:
        if (times := sum(path in c.paths and owner.path in c.paths for c in location.commits)) > 1:
            return f"its file changed with {owner.path} in {times} recent commits"
    if _holds_the_title(location, _best_in(location, path, owners)):
        return "holds several words of the task's first line"
    return None


def _holds_the_title(location: Location, unit: Unit) -> bool:
    title = location.matched_task.title_terms.keys() - location.matched_task.task.stand_ins.keys()
    return len(title & unit.counts.keys()) >= max(2, len(title) / 2)


def _best_in(location: Location, path: str, owners: Sequence[Unit]) -> Unit:
    reading = location.reading(path)
    suites = {unit.parent for unit in reading.tests}
    units = [unit for unit in reading.tests if unit not in suites and unit.symbol.kind != "module"]
    units = units or [u for u in reading.units if u.symbol.kind in FUNCTIONS] or reading.units
    signals = unit_signals(location.matched_task, units, ("words", "name"))

    def closeness(unit: Unit) -> float:
        links = location.graph.links(unit)
        calls = max(
            (0.7 / place for place, o in enumerate(owners, 1) if o.symbol.name in links), default=0
        )
        return signals["words"].get(unit, 0) + 0.6 * signals["name"].get(unit, 0) + calls

    return max(units, key=closeness)


def _exercised(location: Location, test: Unit, owners: Sequence[Unit]) -> Unit | None:
    return next((owner for owner in owners if relation(location, test, owner)), None)


def _evidence(location: Location, unit: Unit, owners: Sequence[Unit], tie: str) -> list[str]:
    used = _exercised(location, unit, owners)
    return [f"exercises `{name_of(used)}`" if used else tie, *evidence_for(location, unit, used)]
