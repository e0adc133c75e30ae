"""One step back from a declaration toward the tests, and how likely it is to be taken."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from outline.resolve.graph import Node
from outline.syntax.facts import Certainty

Basis = Literal["calls", "imports", "names"]

FILE_COST = 12
"""Work is counted in names resolved. Reading the facts of a file costs about this many."""


class CallerLink(NamedTuple):
    user: Node
    chance: float
    """That running `user` runs the declaration which it is linked to."""
    certainty: Certainty = "possible"
    basis: Basis = "calls"


class Batch(NamedTuple):
    """Some of a declaration's links. They come in parts, so that the walk can turn elsewhere."""

    links: Iterable[CallerLink]
    work: int = 1
