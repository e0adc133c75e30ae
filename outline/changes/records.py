"""What `diff` returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, get_args

from outline.navigate.references import Reference
from outline.results import Declaration, Results

if TYPE_CHECKING:
    from outline.changes.affected import AffectedTests

ChangeKind = Literal["added", "removed", "modified", "renamed"]
CHANGE_KINDS: tuple[ChangeKind, ...] = get_args(ChangeKind)
Part = Literal["signature", "body", "doc"]
PARTS: tuple[Part, ...] = get_args(Part)


@dataclass(frozen=True, slots=True)
class ChangedUse(Reference):
    """A use or an override of a changed declaration, as it stands after the change."""

    changed: bool = False
    """False if the change did not update it: it reads as before, or still has the old name."""
    override: bool = False
    base: bool = False
    """True for a member that the declaration overrode or implemented, and no longer does."""


@dataclass(frozen=True, slots=True)
class Change(Declaration):
    """A changed declaration. One that was removed is described as it was."""

    change: ChangeKind
    parts: tuple[Part, ...] = ()
    old_path: str | None = None
    """None, as the other old values are, only for one that was added."""
    old_qualified: str | None = None
    old_signature: str | None = None
    uses: tuple[ChangedUse, ...] = ()


@dataclass(frozen=True)
class Summary:
    """What the text says besides the rows."""

    old: str
    new: str
    counts: Mapping[ChangeKind, int]
    """Of all changes, also those past the limit."""
    carried: frozenset[int]
    """The results that only came, went or moved with their owner, whose row stands for them."""
    tests: "AffectedTests | None" = None


@dataclass(frozen=True)
class Changes(Results[Change]):
    """JSON leaves out a field with an underscore."""

    _summary: Summary | None = None
