"""Comparing the rows that a tool gives for one file with an oracle's declarations."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

ANY_NAME = "*"
FUNCTIONS_AND_TYPES = frozenset(
    ("function", "method", "constructor", "class", "struct", "interface", "enum", "type")
)


class Row(NamedTuple):
    """What a tool says."""

    name: str
    kind: str
    start: int
    end: int


class Declaration(NamedTuple):
    """What an oracle says. It gives several lines only where the language leaves a choice."""

    name: str
    kind: str
    starts: tuple[int, ...]
    ends: tuple[int, ...]

    def has_span_of(self, row: Row) -> bool:
        return row.start in self.starts and row.end in self.ends

    def overlaps(self, row: Row) -> bool:
        return row.start <= max(self.ends) and row.end >= min(self.starts)

    def holds(self, row: Row) -> bool:
        return min(self.starts) <= row.start and row.end <= max(self.ends)


@dataclass
class Truth:
    required: list[Declaration] = field(default_factory=list)
    optional: list[Declaration] = field(default_factory=list)
    """Real declarations that an outline may leave out. They earn nothing."""
    opaque: list[Declaration] = field(default_factory=list)
    """Lines that the oracle cannot see into."""


@dataclass
class Verdict:
    right: list[Declaration]
    misplaced: list[tuple[Declaration, Row]]
    """Found under the right name, with a wrong first or last line."""
    missing: list[Declaration]
    optional: list[Row]
    unjudged: list[Row]
    invented: list[Row]


def judge(truth: Truth, rows: Iterable[Row]) -> Verdict:
    """Each row answers for one declaration at most, so a repeated row is an invented one."""
    unused: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        unused[_plain(row.name)].append(row)

    right, required = _pair(truth.required, unused, Declaration.has_span_of)
    exact_optional, optional = _pair(truth.optional, unused, Declaration.has_span_of)
    misplaced, missing = _pair(required, unused, Declaration.overlaps)
    near_optional, _ = _pair(optional, unused, Declaration.overlaps)

    unjudged: list[Row] = []
    invented: list[Row] = []
    for row in (row for group in unused.values() for row in group):
        hidden = any(region.holds(row) for region in truth.opaque)
        (unjudged if hidden else invented).append(row)
    return Verdict(
        right=[declaration for declaration, _ in right],
        misplaced=misplaced,
        missing=missing,
        optional=[row for _, row in exact_optional + near_optional],
        unjudged=unjudged,
        invented=invented,
    )


def _pair(
    declarations: list[Declaration],
    unused: dict[str, list[Row]],
    fits: Callable[[Declaration, Row], bool],
) -> tuple[list[tuple[Declaration, Row]], list[Declaration]]:
    """The declarations that a row fits, which is taken out of `unused`, and the others."""
    paired, alone = [], []
    for declaration in declarations:
        if declaration.name == ANY_NAME:
            # With no name to go by, only the first line tells it from what it encloses.
            candidates = [
                row for group in unused.values() for row in group if row.start in declaration.starts
            ]
        else:
            candidates = unused.get(_plain(declaration.name), [])
        if row := next((row for row in candidates if fits(declaration, row)), None):
            unused[_plain(row.name)].remove(row)
            paired.append((declaration, row))
        else:
            alone.append(declaration)
    return paired, alone


def _plain(name: str) -> str:
    """Spacing, the quotes around a name and a leading `$` are not judged."""
    return "".join(name.split()).strip("\"'`").removeprefix("$")
