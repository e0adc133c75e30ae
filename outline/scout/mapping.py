"""Choosing the targets of an evidence map from the rankings.

An owner is a declaration that the task will probably change.
"""

from collections.abc import Reversible, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from outline.errors import OutlineError
from outline.index.view import View
from outline.options import Scout
from outline.ranking.corpus import Corpus
from outline.ranking.features.history import read_history
from outline.ranking.localization import Localization
from outline.ranking.matched_task import MatchedTask
from outline.ranking.query.pasted import as_typed
from outline.ranking.query.task import read_task
from outline.ranking.units import Unit
from outline.rows import TYPE_KINDS
from outline.runtime import cancellation
from outline.scout.closest_tests import closest_tests, obligatory_tests
from outline.scout.confidence import (
    MIN_SUPPORT,
    is_one_word,
    is_too_vague,
    support,
)
from outline.scout.constraints import constraints
from outline.scout.contract import EvidenceMap, Target, TargetKind
from outline.scout.coupling import couplings, flow
from outline.scout.fingerprint import fingerprint
from outline.scout.questions import (
    CLARIFYING_QUESTION,
    ambiguity_questions,
    is_unsure,
    rival_files,
    what_is_missing,
)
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

MAX_TASK_CHARACTERS = 200_000

_STRONG_SHARE = 0.2
"""A candidate is strong if it has this share of the best one's probability."""
_OWNER_SHARE = 0.5
"""With this share it is an owner too, if it also reaches `_MIN_OWNER_PROBABILITY`."""
_MIN_OWNER_PROBABILITY = 0.1
_MIN_FOR_ONE_WORD = 0.3
"""The probability that its best declaration needs, for a task of one word to get a map."""
_FILES_COVERED = 5
_MOST_OVERLOADS = 2


class _Quotas(NamedTuple):
    """The most targets of each kind."""

    owners: int
    coupled: int
    tests: int
    constraints: int


_DEFAULT_QUOTAS = _Quotas(owners=5, coupled=3, tests=3, constraints=2)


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
    with ThreadPoolExecutor(initializer=cancellation.set, initargs=(cancellation.get(),)) as pool:
        state = pool.submit(fingerprint, view.root, digests=view.memo.setdefault(fingerprint, {}))
        history = pool.submit(read_history, view.root)
        matched_task = MatchedTask(Corpus.of(view), read_task(task))
        localization = None
        if not is_too_vague(matched_task):
            localization = Localization(
                matched_task, history.result(), lambda p: not why_excluded(view.root, p)
            )
        blank = EvidenceMap(
            "not_found",
            state.result(),
            summary_of(matched_task.task),
            one_sentence(signal or "") or signal_of(matched_task.task, as_typed(task)),
            notes=view.notes,
        )
    if localization is None:
        return replace(blank, status="needs_clarification", open_questions=(CLARIFYING_QUESTION,))
    blank = replace(blank, notes=matched_task.corpus.notes(localization.word_matches))
    ranked = _ranked_units(localization)
    if not ranked or support(localization) < MIN_SUPPORT:
        return replace(blank, open_questions=(what_is_missing(localization),))
    questions = ambiguity_questions(localization)
    if is_one_word(matched_task) and localization.unit_probabilities[ranked[0]] < _MIN_FOR_ONE_WORD:
        return replace(
            blank, status="needs_clarification", open_questions=(*questions, CLARIFYING_QUESTION)
        )
    chosen, constraint_targets = _choose(localization, ranked, limit)
    return replace(
        blank,
        status="ready",
        targets=(*(choice.target() for choice in chosen), *constraint_targets),
        flow=flow(localization, [choice.unit for choice in chosen]),
        open_questions=questions,
    )


def check_task(task: str, limit: int | None) -> None:
    if limit is not None:
        Scout.limit.check(limit)
    if not task.strip():
        raise OutlineError("the task is empty; say what should change, or paste the issue")
    if len(task) > MAX_TASK_CHARACTERS:
        message = "the task is longer than 200,000 characters; keep only the end of long logs"
        raise OutlineError(message)


def _ranked_units(localization: Localization) -> list[Unit]:
    """Best first, but with each file's first appearance in the order of the files."""
    worth: dict[Unit, float] = {}
    overloads: dict[tuple[str, str], set[int]] = {}
    for unit, probability in localization.unit_probabilities.items():
        starts = overloads.setdefault((unit.path, unit.symbol.qualified), set())
        # Two on one line would be one target twice.
        if unit.symbol.start not in starts and len(starts) < _MOST_OVERLOADS:
            worth[unit] = probability
            starts.add(unit.symbol.start)
    heads = _heads(worth)
    in_order = [heads[path] for path in localization.file_probabilities if path in heads]
    floor = 0.0
    for head in reversed(in_order):
        worth[head] = floor = max(floor, worth[head])
    return sorted(dict.fromkeys([*in_order, *worth]), key=lambda unit: -worth[unit])


def _heads(ranked: Reversible[Unit]) -> dict[str, Unit]:
    """Each file's best."""
    return {unit.path: unit for unit in reversed(ranked)}


def _choose(
    localization: Localization, ranked: list[Unit], limit: int | None
) -> tuple[list[_Choice], list[Target]]:
    """The declarations to cite, and the constraints."""
    quotas = _DEFAULT_QUOTAS if limit is None else _quotas_for(limit)
    probabilities = localization.unit_probabilities
    least = _STRONG_SHARE * max(probabilities.values())
    strong = [
        ranked[0],
        *(
            unit
            for unit in ranked[1:]
            if probabilities[unit] >= least and evidence_for(localization, unit)
            if not _is_type_around(unit, ranked[0])
        ),
    ]
    strong = strong[: min(quotas.owners, _DEFAULT_QUOTAS.owners)]
    owners = (
        _covering(ranked, quotas.owners) if limit else _worth_citing(localization, ranked, strong)
    )

    constraint_targets = constraints(localization, strong[0])[: quotas.constraints]
    coupled = _coupled(localization, strong[:2], owners)[: quotas.coupled]
    tests = list(islice(closest_tests(localization, owners), quotas.tests))
    if limit is None:
        tests = [test for test in tests if test.probability >= _STRONG_SHARE * tests[0].probability]
    else:
        taken = {choice.unit for choice in coupled}
        rest = [unit for unit in ranked if unit not in taken]
        owners = _covering(rest, limit - len(tests) - len(constraint_targets) - len(coupled))
    # The contract asks for an owner and a test, even where the limit is 1.
    if not tests and (tests := obligatory_tests(localization, owners)) and limit:
        owners = owners[: max(1, limit - 1 - len(constraint_targets) - len(coupled))]

    owner_threshold = max(_OWNER_SHARE * probabilities[strong[0]], _MIN_OWNER_PROBABILITY)
    rivals = [strong[0], *(unit for unit in strong if probabilities[unit] >= owner_threshold)]
    rivals = [] if is_unsure(localization) else rivals
    roles = {unit: "owner" if unit in rivals else "candidate" for unit in owners}
    return [
        *(
            _Choice(u, "implementation", role, _why_owner(localization, u))
            for u, role in roles.items()
        ),
        *coupled,
        *(_Choice(test.unit, "test", test.role, test.evidence) for test in tests),
    ], constraint_targets


def _is_type_around(unit: Unit, member: Unit) -> bool:
    """To cite it as well would only add hundreds of lines."""
    is_owner = member.symbol.qualified.startswith(f"{unit.symbol.qualified}.")
    return is_owner and unit.path == member.path and unit.symbol.kind in TYPE_KINDS


def _worth_citing(localization: Localization, ranked: list[Unit], strong: list[Unit]) -> list[Unit]:
    """The strong ones, with each file that the question names and the source of a quoted error."""
    rivals = rival_files(localization) if is_unsure(localization) else ()
    heads = _heads(ranked)
    messages = localization.matched_task.task.messages
    sources = [unit for unit in ranked if not messages.isdisjoint(unit.quotations)]
    needed = [heads[path] for path in rivals if path in heads] + sources * (len(sources) == 1)
    kept = list(dict.fromkeys([strong[0], *needed, *strong]))[: _DEFAULT_QUOTAS.owners]
    return [unit for unit in ranked if unit in kept]


def _coupled(localization: Localization, owners: list[Unit], cited: list[Unit]) -> list[_Choice]:
    found: list[_Choice] = []
    taken = {(unit.path, unit.symbol.qualified) for unit in cited}
    for owner in owners:
        for unit, role, evidence in couplings(localization, owner)[: _DEFAULT_QUOTAS.coupled]:
            name = (unit.path, unit.symbol.qualified)
            if name not in taken and localization.is_citable(unit.path):
                taken.add(name)
                reasons = [evidence, *evidence_for(localization, unit, owner)]
                found.append(_Choice(unit, "coupled", role, reasons))
    return found


def _quotas_for(limit: int) -> _Quotas:
    tests, coupled, constraint_targets = min((limit + 2) // 4, 3), int(limit >= 4), int(limit >= 5)
    return _Quotas(limit - tests - coupled - constraint_targets, coupled, tests, constraint_targets)


def _covering(ranked: Sequence[Unit], count: int) -> list[Unit]:
    """The best `count`, among them one from each of the first few files."""
    heads = list(_heads(ranked).values())
    kept = [unit for unit in ranked if unit in heads][: min(_FILES_COVERED, (count + 1) // 2)]
    kept += [unit for unit in ranked[:count] if unit not in kept][: count - len(kept)]
    return [unit for unit in ranked if unit in kept]


def _why_owner(localization: Localization, unit: Unit) -> list[str]:
    if evidence := evidence_for(localization, unit):
        return evidence
    words = shared_words(localization, localization.matched_file(unit.path).units)
    return [
        f"its file matches the task's words {words}"
        if words
        else "only weak evidence: common words, its path, or its ties to likelier files"
    ]
