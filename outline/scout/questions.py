"""The questions that a map asks, where the task is vague, ambiguous or about something else."""

from outline.index.words import terms_of
from outline.ranking.localization import Localization
from outline.scout.confidence import names_only_in_foreign_code, specific_terms

MIN_CONFIDENCE = 0.3
"""A best answer with a lower probability comes with a question."""
CLARIFYING_QUESTION = (
    "Which feature, command, function or error message is this about, and what should happen "
    "instead of what happens now?"
)

_QUESTION_CHARACTERS = 500
_WORD_CHARACTERS = 40
_CITED_WORDS = 5


def ambiguity_questions(localization: Localization) -> tuple[str, ...]:
    paths = list(localization.file_probabilities)[:3]
    if localization.file_probabilities[paths[0]] >= MIN_CONFIDENCE:
        return ()
    question = f"The evidence is spread over several files: is this about {' or '.join(paths)}?"
    return (question[:_QUESTION_CHARACTERS],)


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
    words = dict.fromkeys(task.spellings[t] for t in terms if not matched_task.postings(t).files)
    missing = [word[:_WORD_CHARACTERS] for word in words if word in task.names][:_CITED_WORDS]
    lacking = f"No file holds {', '.join(missing)}" if missing else "No code matches the task well"
    return f"{lacking}: is this the right repository, or what does the code call it?"
