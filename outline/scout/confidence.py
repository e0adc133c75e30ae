"""Whether the evidence is good enough for a map."""

import math

from outline.index.words import terms_of, whole_term
from outline.search.ranking import weights
from outline.search.ranking.inquiry import Inquiry
from outline.search.ranking.locate import Location
from outline.search.ranking.task import Task

LEAST_SUPPORT = 0.25
"""Below this, a miss is reported instead of a map."""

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


def is_too_vague(inquiry: Inquiry) -> bool:
    return not (specific_terms(inquiry.task) or _points_to_code(inquiry))


def is_one_word(inquiry: Inquiry) -> bool:
    """Such a task is clear only if its word leads to one place."""
    return len(specific_terms(inquiry.task)) < 2 and not _points_to_code(inquiry)


def _points_to_code(inquiry: Inquiry) -> bool:
    named = any(inquiry.task.names[name].certainty > 0.5 for name in inquiry.names)
    return bool(named or inquiry.frames or inquiry.named_files)


def support_signals(location: Location) -> dict[str, float]:
    """How much of the task the repository, and its best files, account for."""
    inquiry, task = location.inquiry, location.inquiry.task
    best = list(location.file_chances)[:3]
    signals = location.files.signals

    def strongest(name: str) -> float:
        return max(signals.get(name, {}).get(path, 0) for path in best)

    def share(terms: list[str], among: set[str]) -> float:
        worth = {term: task.terms[term] * (0.1 + inquiry.rarity(term)) for term in terms}
        return math.fsum(worth[t] for t in terms if t in among) / (math.fsum(worth.values()) or 1)

    terms = sorted(specific_terms(task), key=lambda term: -task.terms[term])[:40]
    title = [term for term in terms if term in task.title_terms] or terms
    units = [unit for path in best for unit in location.reading(path).units]
    known = {term for term in terms if inquiry.postings(term).files}
    named = {term for term in terms if inquiry.postings(term).naming}
    sure = [
        name for name, mention in task.names.items() if mention.certainty == 1 and mention.in_prose
    ]
    return {
        "bias": 1.0,
        "title_known": share(title, known),
        "title_in_names": share(title, named),
        "title_in_unit": max(share(title, set(unit.counts)) for unit in units),
        "names_known": math.log1p(sum(name in inquiry.names for name in sure)),
        "names_unknown": math.log1p(
            sum(not inquiry.postings(whole_term(name)).files for name in sure)
        ),
        "declares": strongest("declares"),
        "pointed": max(strongest("frame"), strongest("path")),
        "quotation": strongest("quotation"),
        "phrases": strongest("title_phrases"),
        "file_name": strongest("title_file_name"),
    }


def support(location: Location) -> float:
    """The chance that the task is about this repository at all."""
    signals = support_signals(location)
    score = math.fsum(weight * signals[name] for name, weight in weights.SUPPORT.items())
    return 1 / (1 + math.exp(-score))
