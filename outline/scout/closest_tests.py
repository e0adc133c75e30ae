"""The tests that a map cites: one from each likely file, and never an unrelated one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from outline.changes.selection.conventions import HELPER_FILE
from outline.changes.selection.fallback import named_after
from outline.changes.selection.walk import Chain
from outline.files.classes import classify
from outline.files.module_names import is_stub, stem_of
from outline.index.imports import family_of
from outline.index.words import parts_of
from outline.ranking.features.declarations import unit_signals
from outline.ranking.localization import Localization
from outline.ranking.passages import is_passage, named
from outline.ranking.paths import folder_of
from outline.ranking.units import FUNCTIONS, Unit
from outline.scout.required_test import required_test
from outline.scout.rules import mentions
from outline.scout.sentences import evidence_for, name_of

_SHARES_WORDS = "holds several words of the task's first line"
_NAME_WEIGHT, _CHAIN_WEIGHT = 0.6, 0.7
"""In choosing among one file's tests, where the best match of words counts 1."""
_ALIKE = 0.75
_BUILD_FILE = re.compile(
    r"(?:^|/)(?:CMakeLists\.txt|Makefile[\w.]*|README[\w.]*|\.\w+)$|\.\w+proj\b", re.IGNORECASE
)
_CHECK = re.compile(r"assert|expect|should|\beq", re.IGNORECASE)


class FoundTest(NamedTuple):
    unit: Unit
    probability: float
    evidence: list[str]
    role: str = "test"


def closest_tests(localization: Localization, owners: Sequence[Unit]) -> Iterator[FoundTest]:
    """Best first. Tests that stand in the first owner's own file come second."""
    inline = list(_inline(localization, owners))
    cases = set()
    for path, probability in localization.tests.probabilities().items():
        # An input and its expected output are one case, which the likelier stands for.
        case = (folder_of(path), stem_of(path.rpartition("/")[2]))
        is_data = localization.matched_task.corpus.is_test_data(path)
        if (is_data and case in cases) or not _has_tests(localization, path, is_data=is_data):
            continue
        if ".test-d." in path and not any(is_stub(owner.path) for owner in owners):
            continue  # It checks types, and runs nothing.
        unit, chain = _best_in(localization, path, _chains(localization, path, owners))
        if why := _way_of(chain) if chain else _why_related(localization, unit, owners):
            cases.add(case)
            found = _found(localization, unit, probability, why, chain)
            yield found._replace(role="fixture") if is_data else found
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


def _has_tests(localization: Localization, path: str, *, is_data: bool) -> bool:
    """A file with no recognized test may still count: its test framework may be unknown."""
    matched_file = localization.matched_file(path)
    if matched_file.tests:
        return True
    if HELPER_FILE.search(path) or _BUILD_FILE.search(path):
        return False
    if is_passage(matched_file.units[-1].symbol):
        return is_data or bool(_CHECK.search(matched_file.text))
    if not any(unit.symbol.kind in FUNCTIONS for unit in matched_file.units):
        return False
    is_named_so = classify(path.rpartition("/")[2]) == "test"
    alike = (each for each in localization.tests.candidates if family_of(each) == family_of(path))
    return is_named_so or not any(localization.matched_file(each).tests for each in alike)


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
        if why := _by_habit(localization, path, owner):
            return why
    return _SHARES_WORDS if _matches_title(localization, test) else None


def _by_habit(localization: Localization, path: str, owner: str) -> str | None:
    """How the project's names or its recent commits tie a test to a file."""
    folder, names = folder_of(path), localization.matched_task.corpus.source_names
    for what, place in (("file", path), ("folder", folder)):
        if names.likeness(place, owner) >= _ALIKE:
            return f"its {what} is named after {owner}"
    commits = [commit.paths for commit in localization.commits if owner in commit.paths]
    if (times := sum(path in paths for paths in commits)) > 1:
        return f"its file changed with {owner} in {times} recent commits"
    beside = sum(any(folder_of(p) == folder for p in paths if p != owner) for paths in commits)
    is_habit = beside > max(1, len(commits) / 2) and folder != folder_of(owner)
    if is_habit and not _holds_most_tests(localization, folder):
        return f"its folder changed with {owner} in {beside} recent commits"
    return None


def _holds_most_tests(localization: Localization, folder: str) -> bool:
    tests = localization.matched_task.corpus.files_for("test")
    return sum(folder_of(test) == folder for test in tests) > len(tests) / 2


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
    units = units or [u for u in matched_file.units if is_passage(u.symbol)]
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
    text, terms = localization.matched_file(unit.path).text, localization.matched_task.terms
    cited = (
        replace(unit, symbol=named(unit.symbol, text, terms)) if is_passage(unit.symbol) else unit
    )
    return FoundTest(cited, probability, list(dict.fromkeys(evidence)))
