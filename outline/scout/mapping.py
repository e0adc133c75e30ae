"""Choosing the targets of an evidence map from the rankings."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from outline.errors import OutlineError
from outline.index.view import View
from outline.ranking.corpus import Corpus
from outline.ranking.features.history import read_history
from outline.ranking.locate import Location
from outline.ranking.matched_task import MatchedTask
from outline.ranking.query.pasted import as_typed
from outline.ranking.query.task import read_task
from outline.ranking.units import Unit
from outline.scout.closest_tests import closest_tests, required_test
from outline.scout.confidence import (
    LEAST_SUPPORT,
    is_one_word,
    is_too_vague,
    support,
)
from outline.scout.constraints import constraints
from outline.scout.contract import MAX_TARGETS, EvidenceMap, Target, TargetKind
from outline.scout.coupling import couplings, flow
from outline.scout.fingerprint import fingerprint
from outline.scout.questions import DOUBTFUL, WHAT_AND_WHERE, doubts, what_is_missing
from outline.scout.rules import why_excluded
from outline.scout.sentences import (
    evidence_for,
    name_of,
    one_sentence,
    reason,
    shared_words,
    signal_of,
    summary_of,
)
from outline.settings import check_range

MAX_TASK_CHARACTERS = 200_000

_STRONG = 0.2
"""A candidate is strong if it has this share of the best one's chance."""
_RIVAL = 0.5
"""With this share, it is called an owner too, unless its own chance is below `_LONG_SHOT`."""
_LONG_SHOT = 0.1
_FILES_COVERED = 5


class _Shares(NamedTuple):
    """The most targets of each kind."""

    owners: int
    coupled: int
    tests: int
    constraints: int


_BY_DEFAULT = _Shares(owners=5, coupled=3, tests=3, constraints=2)


class _Choice(NamedTuple):
    unit: Unit
    kind: TargetKind
    role: str
    evidence: list[str]

    def target(self) -> Target:
        span = (self.unit.symbol.start, self.unit.symbol.end)
        return Target(
            self.unit.path, span, (name_of(self.unit),), self.kind, self.role, reason(self.evidence)
        )


def scout(
    view: View, task: str, *, limit: int | None = None, signal: str | None = None
) -> EvidenceMap:
    """Map a task. Without `limit` weak targets are left out; with it, they fill that many.

    The arguments have passed `check_task`.
    """
    # Git works in other processes while the ranking goes on in this one.
    with ThreadPoolExecutor() as pool:
        state = pool.submit(fingerprint, view.root, digests=view.memo.setdefault(fingerprint, {}))
        history = pool.submit(read_history, view.root)
        matched_task = MatchedTask(Corpus.of(view), read_task(task))
        location = None
        if not is_too_vague(matched_task):
            location = Location(
                matched_task, history.result(), lambda p: not why_excluded(view.root, p)
            )
        blank = EvidenceMap(
            "not_found",
            state.result(),
            summary_of(matched_task.task),
            one_sentence(signal or "") or signal_of(matched_task.task, as_typed(task)),
            notes=view.notes,
        )
    if location is None:
        return replace(blank, status="needs_clarification", open_questions=(WHAT_AND_WHERE,))
    blank = replace(blank, notes=matched_task.corpus.notes(location.word_matches))
    ranked = _ranked_units(location)
    if not ranked or support(location) < LEAST_SUPPORT:
        return replace(blank, open_questions=(what_is_missing(location),))
    doubt = doubts(location)
    if is_one_word(matched_task) and location.unit_chances[ranked[0]] < DOUBTFUL:
        return replace(blank, status="needs_clarification", open_questions=(*doubt, WHAT_AND_WHERE))
    chosen, bounds = _choose(location, ranked, limit)
    return replace(
        blank,
        status="ready",
        targets=(*(choice.target() for choice in chosen), *bounds),
        flow=flow(location, [choice.unit for choice in chosen]),
        open_questions=doubt,
    )


def check_task(task: str, limit: int | None) -> None:
    if limit is not None:
        check_range("limit", limit, 1, MAX_TARGETS)
    if not task.strip():
        raise OutlineError("the task is empty; say what should change, or paste the issue")
    if len(task) > MAX_TASK_CHARACTERS:
        message = "the task is longer than 200,000 characters; keep only the end of long logs"
        raise OutlineError(message)


def _ranked_units(location: Location) -> list[Unit]:
    """Best first, but with each file's first appearance in the order of the files."""
    worth, places = {}, set()
    for unit, chance in location.unit_chances.items():
        # Overloads on one line would be one target twice.
        place = (unit.path, unit.symbol.start, unit.symbol.qualified)
        if place not in places:
            worth[unit] = chance
            places.add(place)
    heads = {unit.path: unit for unit in reversed(worth)}
    in_order = [heads[path] for path in location.file_chances if path in heads]
    floor = 0.0
    for head in reversed(in_order):
        worth[head] = floor = max(floor, worth[head])
    return sorted(dict.fromkeys([*in_order, *worth]), key=lambda unit: -worth[unit])


def _choose(
    location: Location, ranked: list[Unit], limit: int | None
) -> tuple[list[_Choice], list[Target]]:
    """The declarations to cite, and the constraints."""
    shares = _BY_DEFAULT if limit is None else _shares_of(limit)
    chances = location.unit_chances
    least = _STRONG * max(chances.values())
    strong = [
        ranked[0],
        *(unit for unit in ranked[1:] if chances[unit] >= least and evidence_for(location, unit)),
    ]
    strong = strong[: min(shares.owners, _BY_DEFAULT.owners)]
    owners = strong if limit is None else _covering(ranked, shares.owners)

    bounds = constraints(location, strong[0])[: shares.constraints]
    coupled = _coupled(location, strong[:2], owners)[: shares.coupled]
    tests = list(islice(closest_tests(location, owners), shares.tests))
    if limit is None:
        tests = [test for test in tests if test.chance >= _STRONG * tests[0].chance]
    else:
        taken = {choice.unit for choice in coupled}
        rest = [unit for unit in ranked if unit not in taken]
        owners = _covering(rest, limit - len(tests) - len(bounds) - len(coupled))
    # The contract asks for an owner and a test, even where the limit is 1.
    if not tests and (tests := list(required_test(location, owners))) and limit:
        owners = owners[: max(1, limit - 1 - len(bounds) - len(coupled))]

    rivalling = max(_RIVAL * chances[strong[0]], _LONG_SHOT)
    rivals = [strong[0], *(unit for unit in strong if chances[unit] >= rivalling)]
    roles = {unit: "owner" if unit in rivals else "candidate" for unit in owners}
    return [
        *(_Choice(u, "implementation", role, _why_owner(location, u)) for u, role in roles.items()),
        *coupled,
        *(_Choice(test.unit, "test", "test", test.evidence) for test in tests),
    ], bounds


def _coupled(location: Location, owners: list[Unit], cited: list[Unit]) -> list[_Choice]:
    found: dict[Unit, _Choice] = {}
    for owner in owners:
        for unit, role, evidence in couplings(location, owner)[: _BY_DEFAULT.coupled]:
            if unit not in cited and unit not in found and location.is_citable(unit.path):
                found[unit] = _Choice(
                    unit, "coupled", role, [evidence, *evidence_for(location, unit, owner)]
                )
    return list(found.values())


def _shares_of(limit: int) -> _Shares:
    tests, coupled, bounds = min((limit + 2) // 4, 3), int(limit >= 4), int(limit >= 5)
    return _Shares(limit - tests - coupled - bounds, coupled, tests, bounds)


def _covering(ranked: Sequence[Unit], count: int) -> list[Unit]:
    """The best `count`, among them one from each of the first few files."""
    heads = list({unit.path: unit for unit in reversed(ranked)}.values())
    kept = [unit for unit in ranked if unit in heads][: min(_FILES_COVERED, (count + 1) // 2)]
    kept += [unit for unit in ranked[:count] if unit not in kept][: count - len(kept)]
    return [unit for unit in ranked if unit in kept]


def _why_owner(location: Location, unit: Unit) -> list[str]:
    if evidence := evidence_for(location, unit):
        return evidence
    words = shared_words(location, location.reading(unit.path).units)
    return [
        f"its file matches the task's words {words}"
        if words
        else "its file's path or imports match the task"
    ]
