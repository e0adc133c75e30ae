"""What `refs` returns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from outline.notes import Note, Option, Phrase
from outline.results import Declaration
from outline.syntax.facts import Certainty, Role

_MEANINGS_SHOWN = 3
_NAME_WIDTH = 80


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

    def describe(self, show_path: Callable[[str], str]) -> str:
        subject = f"`{self.name}`"
        if len({(each.path, each.qualified) for each in self.targets}) == 1:
            first, end = self.targets[0], self.targets[-1].end
            lines = f"{first.start}-{end}" if end > first.start else str(end)
            subject = f"{show_path(first.path)}:{lines} {first.qualified}"
        elif self.targets:
            subject += f", {len(self.targets)} declarations"
        line = f"{subject}: {counted_by_certainty(self.counts) or 'no uses'}"
        if not (count := sum(count for _, count in self.others)):
            return line
        meanings = [meaning[:_NAME_WIDTH] for meaning, _ in self.others[:_MEANINGS_SHOWN]]
        shown = ", ".join(meanings) + ", ..." * (len(self.others) > _MEANINGS_SHOWN)
        if self.grouping == "target":
            return f"{line}; the last of these mean something else ({shown})"
        uses = "use" if count == 1 else "uses"
        return f"{line}; {count} other {uses} of `{self.name}` left out ({shown})"


class TallyNote(str):
    """The first note of an answer. It keeps its tally, from which the text is laid out."""

    tally: Tally


def summary_of(tally: Tally) -> TallyNote:
    summary = TallyNote(tally.describe(str))
    summary.tally = tally
    return summary


def counted_by_certainty(counts: Mapping[Certainty, int]) -> str:
    return ", ".join(f"{counts[each]} {each}" for each in get_args(Certainty) if counts.get(each))


def limit_note(limit: int) -> Note:
    narrow = Phrase("give a PATH or --role", for_tools="give a path or a role")
    return Note(f"stopped at {limit} uses; ", narrow, ", or raise ", Option("--limit"))
