"""The tests that a map cites: one from each likely file, and never an unrelated one."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from outline.changes.selection.conventions import HELPER_FILE
from outline.changes.selection.fallback import named_after
from outline.changes.selection.walk import Chain
from outline.files.classes import classify
from outline.index.imports import family_of
from outline.index.words import parts_of
from outline.ranking.features.declarations import unit_signals
from outline.ranking.localization import Localization
from outline.ranking.paths import path_terms, subject_terms
from outline.ranking.units import FUNCTIONS, Unit
from outline.scout.fixtures import fixtures_of
from outline.scout.required_test import required_test
from outline.scout.rules import mentions
from outline.scout.sentences import evidence_for, name_of

_SHARES_WORDS = "holds several words of the task's first line"
_NAME_WEIGHT, _CHAIN_WEIGHT = 0.6, 0.7
"""In choosing among one file's tests, where the best match of words counts 1."""


class FoundTest(NamedTuple):
    unit: Unit
    probability: float
    evidence: list[str]
    role: str = "test"


def closest_tests(localization: Localization, owners: Sequence[Unit]) -> Iterator[FoundTest]:
    """Best first. Tests that stand in the first owner's own file come second."""
    inline = list(_inline(localization, owners))
    is_tested = inline or _is_tested_by_code(localization, owners[0])
    fixtures = [] if is_tested else list(_fixtures(localization, owners[0]))
    yield from fixtures
    for path, probability in localization.tests.probabilities().items():
        if _has_tests(localization, path) and all(path != each.unit.path for each in fixtures):
            unit, chain = _best_in(localization, path, _chains(localization, path, owners))
            if why := _way_of(chain) if chain else _why_related(localization, unit, owners):
                yield _found(localization, unit, probability, why, chain)
                yield from inline
                inline = []
    yield from inline


def obligatory_tests(localization: Localization, owners: Sequence[Unit]) -> list[FoundTest]:
    """The test that `verify` demands of a map that cites none, if there is one."""
    cited = [(unit.path, name_of(unit)) for unit in owners]
    if not (chain := required_test(localization.graph.resolver, cited)):
        return []
    unit = localization.graph.unit_at(chain.node)
    unit = unit or _best_in(localization, chain.node.file.path, [])[0]
    return [_found(localization, unit, 1, _way_of(chain), chain)]


def _has_tests(localization: Localization, path: str) -> bool:
    """A file with no recognized test may still count: its test framework may be unknown."""
    matched_file = localization.matched_file(path)
    if matched_file.tests:
        return True
    # Test folders also hold build scripts and data, which declare no function.
    if HELPER_FILE.search(path) or not any(u.symbol.kind in FUNCTIONS for u in matched_file.units):
        return False
    is_named_so = classify(path.rpartition("/")[2]) == "test"
    alike = (each for each in localization.tests.candidates if family_of(each) == family_of(path))
    return is_named_so or not any(localization.matched_file(each).tests for each in alike)


def _is_tested_by_code(localization: Localization, owner: Unit) -> bool:
    """Whether a likely test calls the owner itself, or is named for it or lies in its folder."""
    subject = subject_terms(owner.path)
    return any(
        _has_tests(localization, path)
        for path in localization.tests.candidates
        if subject <= path_terms(path)
        or any(
            chain.certainty == "certain" and chain.nodes()[1].file.path == owner.path
            for chain in localization.related_tests.get(path, ())
        )
    )


def _fixtures(localization: Localization, owner: Unit) -> Iterator[FoundTest]:
    fixtures = fixtures_of(localization, owner.path)
    for unit, score in fixtures:
        share = math.exp(score - fixtures[0].score)
        yield FoundTest(unit, share, [f"test data that is named after {owner.path}"], "fixture")


def _inline(localization: Localization, owners: Sequence[Unit]) -> Iterator[FoundTest]:
    path = owners[0].path
    if any(unit.symbol.kind != "module" for unit in localization.matched_file(path).tests):
        chains = [c for c in _chains(localization, path, owners) if _calls_a_declaration(c)]
        unit, chain = _best_in(localization, path, chains)
        if chain or _matches_title(localization, unit):
            why = _way_of(chain) if chain else f"stands in the file of `{name_of(owners[0])}`"
            yield _found(localization, unit, 1, why, chain)


def _chains(localization: Localization, path: str, owners: Sequence[Unit]) -> list[Chain]:
    """From a test file to an owner by calls, or straight to an owner's file."""
    files = {owner.path for owner in owners}

    def is_telling(chain: Chain) -> bool:
        *way, target = chain.nodes()
        if _calls_a_declaration(chain):
            return localization.graph.unit_at(target) in owners
        is_straight = all(node.file.path in (path, target.file.path) for node in way)
        return target.file.path in files and is_straight

    return list(filter(is_telling, localization.related_tests.get(path, ())))


def _calls_a_declaration(chain: Chain) -> bool:
    return chain.basis == "calls" and chain.nodes()[-1].symbol is not None


def _way_of(chain: Chain) -> str:
    """What a chain says about the test at its start."""
    test, *between, target = chain.nodes()
    if _calls_a_declaration(chain):
        verb = "exercises" if chain.certainty == "certain" else "may exercise"
        steps = [node.qualified for node in between if node.file.file_class != "test"]
        through = f" through `{steps[0]}`" if steps and steps[0] else ""
        return f"{verb} `{target.qualified}`{through}"
    if chain.basis == "names" and all(node.symbol is not None for node in (*between[-1:], target)):
        return f"mentions `{target.qualified}`"
    if chain.basis == "names":
        return f"its file is named after {target.file.path}"
    is_one_package = test.file.language.name == "go"
    return f"its file {'uses the package of' if is_one_package else 'imports'} {target.file.path}"


def _why_related(localization: Localization, test: Unit, owners: Sequence[Unit]) -> str | None:
    """For a test that the bounded walk did not reach: what ties it to an owner or the task."""
    matched_task, path = localization.matched_task, test.path
    owner_paths = dict.fromkeys(owner.path for owner in owners)
    for owner in owner_paths:
        if path in named_after(localization.graph.resolver.project, owner):
            return f"its file is named after {owner}"
        if owner in matched_task.corpus.imported(path):
            return f"its file imports {owner}"
    for name in (name for owner in owners for name in (owner.symbol.name, owner.owner)):
        is_distinctive = len(parts_of(name)) > 1 and matched_task.count_declaring(name) <= 2
        if is_distinctive and mentions(localization.matched_file(path).text, name):
            return f"its file mentions `{name}`"
    if path in matched_task.frames or path in matched_task.named_files:
        return "the task names its file"
    for owner in owner_paths:
        if (times := sum(path in c.paths and owner in c.paths for c in localization.commits)) > 1:
            return f"its file changed with {owner} in {times} recent commits"
    return _SHARES_WORDS if _matches_title(localization, test) else None


def _matches_title(localization: Localization, unit: Unit) -> bool:
    matched_task = localization.matched_task
    title = matched_task.title_terms.keys() - matched_task.task.expansions.keys()
    return len(title & unit.counts.keys()) >= max(2, len(title) / 2)


def _best_in(
    localization: Localization, path: str, chains: Sequence[Chain]
) -> tuple[Unit, Chain | None]:
    """A file's closest test, and its own chain or else one that holds for the whole file."""
    matched_file = localization.matched_file(path)
    suites = {unit.parent for unit in matched_file.tests}
    units = [u for u in matched_file.tests if u not in suites and u.symbol.kind != "module"]
    units = units or [u for u in matched_file.units if u.symbol.kind in FUNCTIONS]
    units = units or matched_file.units
    signals = unit_signals(localization.matched_task, units, ("words", "name"))
    calling = {
        localization.graph.unit_at(chain.node): chain
        for chain in reversed(chains)
        if chain.basis == "calls" or chain.nodes()[-1].symbol is not None
    }

    def chain_of(unit: Unit) -> Chain | None:
        """In Go the chain starts at the function around a subtest."""
        return calling.get(unit) or (chain_of(unit.parent) if unit.parent else None)

    def closeness(unit: Unit) -> float:
        chain = chain_of(unit)
        return (
            signals["words"].get(unit, 0)
            + _NAME_WEIGHT * signals["name"].get(unit, 0)
            + _CHAIN_WEIGHT * (chain.chance if chain else 0)
        )

    best = max(units, key=closeness)
    of_the_file = (chain for chain in chains if chain.nodes()[-1].symbol is None)
    if chain := chain_of(best) or next(of_the_file, None):
        return best, chain
    best = max(filter(chain_of, units), key=closeness, default=best)
    return best, chain_of(best)


def _found(
    localization: Localization, unit: Unit, probability: float, why: str, chain: Chain | None
) -> FoundTest:
    used = localization.graph.unit_at(chain.nodes()[-1]) if chain else None
    evidence = [why, *evidence_for(localization, unit, used)]
    if why == _SHARES_WORDS and len(evidence) > 1:
        evidence.pop(0)
    return FoundTest(unit, probability, list(dict.fromkeys(evidence)))
