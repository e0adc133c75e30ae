"""What `refs` returns."""

from dataclasses import dataclass
from typing import Literal

from outline.notes import Note, Option, Phrase
from outline.results import Declaration, Results
from outline.syntax.facts import Certainty, Role


@dataclass(frozen=True, slots=True)
class Reference:
    """A use of a name, with its line. Very long lines are clipped around it."""

    path: str
    line: int
    text: str
    symbol: str | None
    """The qualified name of the innermost declaration, whose span is `start` to `end`."""
    role: Role
    start: int | None = None
    end: int | None = None
    column: int | None = None
    """In characters, from 1. None for a use that was matched by name."""
    certainty: Certainty = "possible"
    target: str | None = None
    """The declaration that it means or may reach, as `PATH:Qualified.name`."""


@dataclass(frozen=True)
class Tally:
    """All the uses that were found, also those past the limit."""

    name: str
    targets: tuple[Declaration, ...]
    counts: dict[Certainty, int]
    others: tuple[tuple[str, int], ...]
    """What else the name means and how often, the commonest first."""
    grouping: Literal["certainty", "target"] = "certainty"
    by_file: tuple[tuple[str, Certainty, int], ...] = ()


@dataclass(frozen=True)
class References(Results[Reference]):
    """The tally is for the text's summary. JSON leaves out a field with an underscore."""

    _tally: Tally | None = None


def limit_note(limit: int) -> Note:
    narrow = Phrase("give a PATH or --role", for_tools="give a path or a role")
    return Note(f"stopped at {limit} uses; ", narrow, ", or raise ", Option("--limit"))
