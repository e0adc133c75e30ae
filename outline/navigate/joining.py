"""Several answers as one."""

from collections.abc import Sequence
from typing import TypeVar

from outline.results import Results

Item = TypeVar("Item")


def joined(answers: Sequence[Results[Item]], *notes: str) -> Results[Item]:
    """Each result and each note once, after `notes`."""
    return Results(
        answers[0].root,
        tuple(dict.fromkeys(result for answer in answers for result in answer.results)),
        any(answer.truncated for answer in answers),
        tuple(dict.fromkeys([*notes, *(note for answer in answers for note in answer.notes)])),
    )
