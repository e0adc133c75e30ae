"""Signals from recent commits: which files changed lately, and under what messages."""

import math
import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from outline.errors import OutlineError
from outline.files.git import complaint, run_git
from outline.files.root import find_top
from outline.index.words import terms_of
from outline.ranking.matched_task import MatchedTask
from outline.ranking.signals import FileSignals, log_scaled, normalized

_COMMITS = 500
_MAX_FILES_PER_COMMIT = 12
"""A commit that changes more files than this says nothing about any one of them."""
_HALF_LIFE = 30
_TIMEOUT_SECONDS = 10


class Commit(NamedTuple):
    terms: frozenset[str]
    paths: list[str]


def read_history(root: str, revision: str = "HEAD") -> list[Commit]:
    """Newest first. Empty where there is no history to be had."""
    try:
        head = (
            run_git(root, "rev-parse", "--verify", "--quiet", revision).stdout
            if find_top(root)
            else b""
        )
        return _commits_up_to(root, head.decode().strip()) if head else []
    except OutlineError:
        return []


@lru_cache(8)
def _commits_up_to(root: str, head: str) -> list[Commit]:
    options = ("--no-merges", "--no-renames", "--relative", "--name-only", "--format=%x01%s", "-z")
    # The first commit of a shallow clone adds every file, and would be slow to list.
    config = ("log.showRoot=false", "i18n.logOutputEncoding=utf-8")
    log = run_git(
        root, "log", f"-{_COMMITS}", *options, head, "--", config=config, timeout=_TIMEOUT_SECONDS
    )
    if log.status and not log.stdout:  # Raised, so that the failure is not cached.
        raise OutlineError(complaint(log))
    commits = []
    for entry in os.fsdecode(log.stdout).split("\x01")[1:]:
        subject, _, listing = entry.partition("\0")
        paths = listing.lstrip("\n").split("\0")[:-1]
        if 0 < len(paths) <= _MAX_FILES_PER_COMMIT:
            commits.append(Commit(frozenset(terms_of(subject)), paths))
    return commits


def history_signals(matched_task: MatchedTask, commits: Sequence[Commit]) -> FileSignals:
    recent: dict[str, float] = defaultdict(float)
    alike: dict[str, float] = defaultdict(float)
    used = Counter(term for commit in commits for term in commit.terms)
    worth = {
        term: weight * math.log((len(commits) + 1) / used[term])
        for term, weight in normalized(matched_task.terms).items()
        if term in used
    }
    for age, commit in enumerate(commits):
        likeness = math.fsum(worth.get(term, 0) for term in commit.terms) / 5
        for path in commit.paths:
            recent[path] += 0.5 ** (age / _HALF_LIFE)
            alike[path] += likeness**2 / math.sqrt(len(commit.paths))
    return {"changed_lately": log_scaled(recent), "changed_alike": log_scaled(alike)}
