"""The tests that a map cites: one from each likely file, and never an unrelated one."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from outline.files.classes import classify
from outline.index.words import whole_term
from outline.ranking.features.declarations import unit_signals
from outline.ranking.localization import Localization
from outline.ranking.paths import subject_of
from outline.ranking.units import FUNCTIONS, Unit
from outline.scout.coupling import relation
from outline.scout.rules import can_test, mentions, related_tests
from outline.scout.sentences import evidence_for, name_of

_HELPERS = re.compile(r"(?:conftest|helpers?|utils?)\.\w+$", re.IGNORECASE)


class FoundTest(NamedTuple):
    unit: Unit
    probability: float
    evidence: list[str]


def closest_tests(localization: Localization, owners: Sequence[Unit]) -> Iterator[FoundTest]:
    """Best first. Tests that stand in the first owner's own file come second."""
    inline = list(_inline(localization, owners))
    for path, probability in localization.tests.probabilities().items():
        if _has_tests(localization, path) and (
            why_related := _why_related(localization, path, owners)
        ):
            unit = _best_in(localization, path, owners)
            yield FoundTest(unit, probability, _evidence(localization, unit, owners, why_related))
            yield from inline
            inline = []
    yield from inline


def required_test(localization: Localization, owners: Sequence[Unit]) -> Iterator[FoundTest]:
    """The related test that `verify` demands of a map that cites no test."""
    matched_task, view = localization.matched_task, localization.matched_task.corpus.view
    cited = [(unit.path, name_of(unit)) for unit in owners]
    paths = matched_task.corpus.files_for("test")
    if all(len(unit.symbol.name) > 2 and unit.symbol.name.isidentifier() for unit in owners):
        holding = [matched_task.postings(whole_term(unit.symbol.name)).paths() for unit in owners]
        paths = [path for path in paths if any(path in each for each in holding)]
    for path, _, name in islice(related_tests(view.root, cited, paths, view.encoding), 1):
        unit = _best_in(localization, path, owners)
        yield FoundTest(unit, 1, _evidence(localization, unit, owners, f"its file uses `{name}`"))


def _has_tests(localization: Localization, path: str) -> bool:
    """A file with no recognized test may still count: its test framework may be unknown."""
    if localization.matched_file(path).tests:
        return True
    if _HELPERS.search(path) or not can_test(localization.matched_task.corpus.view.symbols(path)):
        return False
    is_named_so = classify(path.rpartition("/")[2]) == "test"
    return is_named_so or not any(
        localization.matched_file(p).tests for p in localization.tests.candidates
    )


def _inline(localization: Localization, owners: Sequence[Unit]) -> Iterator[FoundTest]:
    path = owners[0].path
    if any(unit.symbol.kind != "module" for unit in localization.matched_file(path).tests):
        unit = _best_in(localization, path, owners)
        why_related = f"stands in the file of `{name_of(owners[0])}`"
        if _exercised(localization, unit, owners) or _matches_title(localization, unit):
            yield FoundTest(unit, 1, _evidence(localization, unit, owners, why_related))


def _why_related(localization: Localization, path: str, owners: Sequence[Unit]) -> str | None:
    """What relates a test file to the owners or, failing that, to the task."""
    text = localization.matched_file(path).text
    imported = localization.matched_task.corpus.imported(path)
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
                and localization.matched_task.count_declaring(name) <= 2
            ):
                return f"its file uses `{name}`"
    if path in localization.matched_task.frames or path in localization.matched_task.named_files:
        return "the task names its file"
    for owner in owners:
        if (
            times := sum(path in c.paths and owner.path in c.paths for c in localization.commits)
        ) > 1:
            return f"its file changed with {owner.path} in {times} recent commits"
    if _matches_title(localization, _best_in(localization, path, owners)):
        return "holds several words of the task's first line"
    return None


def _matches_title(localization: Localization, unit: Unit) -> bool:
    title = (
        localization.matched_task.title_terms.keys()
        - localization.matched_task.task.expansions.keys()
    )
    return len(title & unit.counts.keys()) >= max(2, len(title) / 2)


def _best_in(localization: Localization, path: str, owners: Sequence[Unit]) -> Unit:
    matched_file = localization.matched_file(path)
    suites = {unit.parent for unit in matched_file.tests}
    units = [
        unit for unit in matched_file.tests if unit not in suites and unit.symbol.kind != "module"
    ]
    units = (
        units or [u for u in matched_file.units if u.symbol.kind in FUNCTIONS] or matched_file.units
    )
    signals = unit_signals(localization.matched_task, units, ("words", "name"))

    def closeness(unit: Unit) -> float:
        links = localization.graph.links(unit)
        calls = max(
            (0.7 / place for place, o in enumerate(owners, 1) if o.symbol.name in links), default=0
        )
        return signals["words"].get(unit, 0) + 0.6 * signals["name"].get(unit, 0) + calls

    return max(units, key=closeness)


def _exercised(localization: Localization, test: Unit, owners: Sequence[Unit]) -> Unit | None:
    return next((owner for owner in owners if relation(localization, test, owner)), None)


def _evidence(
    localization: Localization, unit: Unit, owners: Sequence[Unit], why_related: str
) -> list[str]:
    used = _exercised(localization, unit, owners)
    return [
        f"exercises `{name_of(used)}`" if used else why_related,
        *evidence_for(localization, unit, used),
    ]
