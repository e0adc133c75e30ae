"""Which test files belong to a task, given its likely owners."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from outline.changes.selection.conventions import HELPER_FILE
from outline.index.imports import family_of
from outline.ranking.features.history import Commit
from outline.ranking.matched_task import MatchedTask
from outline.ranking.paths import folder_of, folder_terms, subject_of, subject_terms
from outline.ranking.signals import FileSignals, log_scaled_probabilities, normalized, sqrt_scaled

_FEW_CHANGES = 3
"""Added to a count of commits, so that one or two make no habit."""


def candidate_tests(
    matched_task: MatchedTask, owners: Mapping[str, float], commits: Sequence[Commit]
) -> list[str]:
    """The test code, and the test data that a name or a recent commit ties to the task."""
    corpus = matched_task.corpus
    words = {word for path in owners for word in subject_of(path).split("_")}
    is_near = re.compile("|".join(map(re.escape, sorted(words))), re.IGNORECASE).search
    changed = {folder_of(path) for commit in commits for path in commit.paths}
    data = [
        path
        for path in corpus.test_data
        if is_near(path) or folder_of(path) in changed or path in matched_task.named_files
    ]
    return [*corpus.files_for("test"), *data]


def naming_signals(
    matched_task: MatchedTask, tests: Sequence[str], owners: Mapping[str, float]
) -> FileSignals:
    """How each test's path is tied to the likely owners, whose chances `owners` holds.

    No call leads from test data to the code. A project ties the two by name instead, as in
    `tests/markup/sql/strings.txt` for `src/languages/sql.js`.
    """
    signals: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    corpus, asked = matched_task.corpus, normalized(matched_task.terms)
    places = {path: (subject_terms(path), folder_terms(path)) for path in owners}
    near = frozenset[str]().union(*(a | b for a, b in places.values()))
    homes = set(map(folder_of, owners))
    for test in tests:
        terms, folders, folder = subject_terms(test), folder_terms(test), folder_of(test)
        is_data = corpus.is_test_data(test)
        if is_data and (shared := asked.keys() & terms):
            signals["data_name"][test] = math.log1p(math.fsum(asked[term] for term in shared))
        if near.isdisjoint(terms) and near.isdisjoint(folders) and folder not in homes:
            continue
        signals["helper"][test] = bool(HELPER_FILE.search(test))
        for path, probability in owners.items():
            own_terms, own_folders = places[path]
            signals["name_overlap"][test] += probability * _overlap(terms, own_terms)
            signals["path_overlap"][test] += probability * _overlap(
                terms | folders, own_terms | own_folders
            )
            signals["same_folder"][test] += probability * (folder == folder_of(path))
            if is_data:
                signals["data_folder"][test] += probability * corpus.source_names.likeness(
                    folder, path
                )
    return {
        **signals,
        "name_overlap": log_scaled_probabilities(signals["name_overlap"]),
        "data_folder": sqrt_scaled(signals["data_folder"]),
    }


def habit_signals(
    tests: Sequence[str], owners: Mapping[str, float], commits: Sequence[Commit]
) -> FileSignals:
    """Where recent commits have put their tests, and in what kinds of file."""
    is_test = set(tests).__contains__
    changed = [(commit, list(filter(is_test, commit.paths))) for commit in commits]
    kinds = Counter(kind for _, paths in changed for kind in set(map(family_of, paths)))
    folders: dict[str, float] = defaultdict(float)
    for owner, probability in owners.items():
        touching = [paths for commit, paths in changed if owner in commit.paths]
        for path in (path for paths in touching for path in paths):
            folders[folder_of(path)] += probability / (len(touching) + 1)
    total = kinds.total() + _FEW_CHANGES
    return {
        "usual_kind": sqrt_scaled({test: kinds[family_of(test)] / total for test in tests}),
        "usual_folder": sqrt_scaled({test: folders[folder_of(test)] for test in tests}),
    }


def _overlap(first: frozenset[str], second: frozenset[str]) -> float:
    return len(first & second) / len(first | second) if first or second else 1.0
