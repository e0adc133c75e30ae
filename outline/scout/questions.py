"""The questions that a map asks, where the task is vague, ambiguous or about something else."""

import os

from outline.index.words import terms_of
from outline.ranking.localization import Localization
from outline.scout.confidence import names_only_in_foreign_code, points_to_code, specific_terms

MIN_CONFIDENCE = 0.55
"""If the best file has a lower probability, the map has only candidates, and asks a question."""
CLARIFYING_QUESTION = (
    "Which feature, command, function or error message is this about, and what should happen "
    "instead of what happens now?"
)

_QUESTION_CHARACTERS = 500
_WORD_CHARACTERS = 40
_CITED_WORDS = 5
_CITED_FILES = 3
_RIVAL_SHARE = 0.1
_HEADER_SUFFIXES = (".h", ".hh", ".hpp", ".d.ts", ".pyi")


def is_unsure(localization: Localization) -> bool:
    """A file's header is no rival to it, so its probability counts for that file."""
    probabilities = localization.file_probabilities
    best = next(iter(probabilities))
    headers = (os.path.splitext(best)[0] + suffix for suffix in _HEADER_SUFFIXES)
    return sum(probabilities.get(path, 0) for path in {best, *headers}) < MIN_CONFIDENCE


def rival_files(localization: Localization) -> list[str]:
    """The likeliest files of an unsure map: two, and a third if it has a fair chance."""
    probabilities = localization.file_probabilities
    paths = list(probabilities)[:_CITED_FILES]
    least = _RIVAL_SHARE * probabilities[paths[0]]
    return paths[:2] + [path for path in paths[2:] if probabilities[path] >= least]


def ambiguity_questions(localization: Localization) -> tuple[str, ...]:
    """Which of the likeliest files is meant, and what the task could add to settle that."""
    if not is_unsure(localization):
        return ()
    matched_task = localization.matched_task
    paths = " or ".join(rival_files(localization))
    lacking = {
        "a stack trace": not matched_task.frames,
        "the exact error message": not matched_task.task.messages,
        "the name of the function involved": not points_to_code(matched_task),
    }
    wanted = [what for what, is_lacking in lacking.items() if is_lacking][:2]
    settling = " or ".join([", ".join(wanted), "a failing test"] if wanted else ["a failing test"])
    opening = f"These are only candidates, which {settling} would tell apart"
    return (f"{opening}: is this about {paths}"[: _QUESTION_CHARACTERS - 1] + "?",)


def what_is_missing(localization: Localization) -> str:
    matched_task, task = localization.matched_task, localization.matched_task.task
    if beyond := names_only_in_foreign_code(localization):
        name = beyond[0][:_WORD_CHARACTERS]
        return f"`{name}` is only in vendored or generated code: is the fault in how it is used?"
    # A file's name need not be in any file's text.
    places = [
        *matched_task.named_files,
        *matched_task.frames,
        *(f"L{line}" for _, line in task.links),
    ]
    in_paths = set(terms_of(" ".join(places)))
    terms = [term for term in specific_terms(task)[:40] if term not in in_paths]
    terms = [term for term in terms if term not in matched_task.corpus.source_names]
    words = dict.fromkeys(task.spellings[t] for t in terms if not matched_task.postings(t).files)
    missing = [word[:_WORD_CHARACTERS] for word in words if word in task.names][:_CITED_WORDS]
    lacking = f"No file holds {', '.join(missing)}" if missing else "No code matches the task well"
    return f"{lacking}: is this the right repository, or what does the code call it?"
