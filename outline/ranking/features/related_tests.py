"""Which test files belong to a task, given its likely owners."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from outline.index.words import whole_term
from outline.ranking.matched_task import MatchedTask
from outline.ranking.paths import folder_of, folder_terms, subject_of, subject_terms
from outline.ranking.signals import FileSignals, log_scaled_probabilities, normalized, sqrt_scaled
from outline.ranking.units import Unit


def owner_signals(
    matched_task: MatchedTask,
    tests: Sequence[str],
    files: Mapping[str, float],
    units: Mapping[Unit, float],
) -> FileSignals:
    """How each test file is tied to the likely owners, whose chances `files` and `units` hold."""
    signals: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    names: dict[str, float] = defaultdict(float)
    for unit, probability in units.items():
        for name in unit.symbol.qualified.split(".")[-2:]:
            names[whole_term(name)] += probability * matched_task.idf(whole_term(name))
    modules: dict[str, float] = defaultdict(float)
    for path, probability in files.items():
        term = whole_term(subject_of(path))
        modules[term] += probability * matched_task.idf(term)
    uses = {"uses_owner": sqrt_scaled(normalized(matched_task.bm25_scores(names), tests))}
    uses["uses_module"] = normalized(matched_task.bm25_scores(modules), tests)

    places = {path: (subject_of(path), subject_terms(path), folder_terms(path)) for path in files}
    near = frozenset[str]().union(*(a | b for _, a, b in places.values()))
    homes = {folder_of(path) for path in files}
    for test in tests:
        subject, terms, folders = subject_of(test), subject_terms(test), folder_terms(test)
        if near.isdisjoint(terms) and near.isdisjoint(folders) and folder_of(test) not in homes:
            continue
        for path, probability in files.items():
            own_subject, own_terms, own_folders = places[path]
            if subject == own_subject:
                signals["mirror"][test] += probability * _overlap(folders, own_folders)
            signals["name_overlap"][test] += probability * _overlap(terms, own_terms)
            signals["path_overlap"][test] += probability * _overlap(
                terms | folders, own_terms | own_folders
            )
            signals["same_folder"][test] += probability * (folder_of(test) == folder_of(path))
    return {**signals, **uses, "name_overlap": log_scaled_probabilities(signals["name_overlap"])}


def _overlap(first: frozenset[str], second: frozenset[str]) -> float:
    return len(first & second) / len(first | second) if first or second else 1.0
