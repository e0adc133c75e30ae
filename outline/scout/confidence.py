"""Whether the evidence is good enough for a map."""

import math
from collections.abc import Iterable

from outline.index.words import terms_of, whole_term
from outline.ranking import weights
from outline.ranking.localization import Localization
from outline.ranking.matched_task import MatchedTask
from outline.ranking.query.task import Task

MIN_SUPPORT = 0.1
"""Below this, a miss is reported instead of a map."""
_LARGE_REPOSITORY_TERMS = 300_000
"""A repository of this size holds most words somewhere."""

# Words that any task in any repository could use.
_VAGUE = frozenset(
    terms_of(
        """add app application bad best break change clean cleanup cleaner code codebase crash
        error everything fail failure fast faster feature good handle improvement little lot new
        nice nicer occasionally optimize perf performance program project quality quick quicker
        random randomly readable repo repository review right run slow slowly sometimes somewhere
        speed stop stuff support system test tidy today update user weird yesterday"""
    )
)


def specific_terms(task: Task) -> list[str]:
    """The words of the task that could tell one place from another."""
    return [term for term in task.terms if term in task.spellings and term not in _VAGUE]


def is_too_vague(matched_task: MatchedTask) -> bool:
    return not (specific_terms(matched_task.task) or points_to_code(matched_task))


def is_one_word(matched_task: MatchedTask) -> bool:
    """Such a task is clear only if its word leads to one place."""
    return len(specific_terms(matched_task.task)) < 2 and not points_to_code(matched_task)


def points_to_code(matched_task: MatchedTask) -> bool:
    named = any(matched_task.task.names[name].certainty > 0.5 for name in matched_task.names)
    return bool(named or matched_task.frames or matched_task.named_files)


def support_signals(localization: Localization) -> dict[str, float]:
    """How much of the task the repository, and its best files, account for."""
    matched_task, task = localization.matched_task, localization.matched_task.task
    best = list(localization.file_probabilities)[:3]
    terms = sorted(specific_terms(task), key=lambda term: -task.terms[term])[:40]
    title = [term for term in terms if term in task.title_terms] or terms

    def strongest(name: str) -> float:
        return max(localization.files.signals[name].get(path, 0) for path in best)

    def together(words: list[str]) -> float:
        return math.log1p(_max_cooccurring(localization, best, words))

    worth = {term: task.terms[term] * (0.1 + matched_task.idf(term)) for term in title}
    in_names = matched_task.corpus.source_names
    named = math.fsum(worth[t] for t in title if matched_task.postings(t).naming or t in in_names)
    # The smaller the repository, the less likely are words to meet in it by chance.
    smallness = max(math.log(_LARGE_REPOSITORY_TERMS / matched_task.corpus.length), 0) / 5
    return {
        "bias": 1.0,
        "title_length": math.log1p(len(title)),
        "title_together": together(title),
        "title_in_names": named / (math.fsum(worth.values()) or 1),
        "together_if_small": together(terms) * smallness,
        "phrases": strongest("phrases"),
        "named_type": strongest("named_type"),
        "file_name": max(strongest("title_file_name"), strongest("file_in_title")),
        "pointed": max(strongest("frame"), strongest("path")),
        "names_project": not matched_task.corpus.own_name.isdisjoint(task.terms),
        **_name_signals(localization),
    }


def names_only_in_foreign_code(localization: Localization) -> list[str]:
    """Those of the task that are declared only in vendored or generated code."""
    matched_task = localization.matched_task

    def is_own(path: str) -> bool:
        return matched_task.corpus.files[path] != "foreign" and localization.is_citable(path)

    declared = filter(matched_task.names.__contains__, _sure_names(matched_task.task))
    return [name for name in declared if not any(map(is_own, matched_task.declaring(name)))]


def _sure_names(task: Task) -> list[str]:
    return [name for name, each in task.names.items() if each.certainty == 1 and each.in_prose]


def _name_signals(localization: Localization) -> dict[str, float]:
    matched_task, beyond = localization.matched_task, len(names_only_in_foreign_code(localization))
    sure = _sure_names(matched_task.task)
    absent = sum(not matched_task.postings(whole_term(name)).files for name in sure)
    return {
        "names_known": math.log1p(sum(name in matched_task.names for name in sure) - beyond),
        "names_unknown": math.log1p(absent + beyond),
    }


def _terms_cooccur(localization: Localization) -> bool:
    """Whether some declaration holds two of the task's words, if it has several."""
    terms = specific_terms(localization.matched_task.task)
    return (
        len(terms) < 3 or _max_cooccurring(localization, localization.file_probabilities, terms) > 1
    )


def _max_cooccurring(localization: Localization, paths: Iterable[str], terms: list[str]) -> int:
    """How many of `terms` one declaration of these files holds."""
    units = (unit for path in paths for unit in localization.matched_file(path).matching)
    return max((len(unit.counts.keys() & terms) for unit in units), default=0)


def support(localization: Localization) -> float:
    """The chance that the task is about this repository at all."""
    matched_task = localization.matched_task
    if any(
        localization.files.signals["only_evidence"].get(path) == 1
        for path in localization.file_probabilities
    ):
        return 1
    for path, frames in matched_task.frames.items():
        if any(
            frame.function and path in matched_task.declaring(frame.function) for _, frame in frames
        ):
            return 1
    signals = support_signals(localization)
    if not (
        signals["title_in_names"] or points_to_code(matched_task) or _terms_cooccur(localization)
    ):
        return 0
    score = math.fsum(weight * signals[name] for name, weight in weights.SUPPORT.items())
    return 1 / (1 + math.exp(-score))
