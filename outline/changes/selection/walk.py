"""The walk back from declarations to the tests that run them, the likeliest way first."""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from outline.changes.selection.conventions import Conventions, kind_of
from outline.changes.selection.links import Basis, Batch, CallerLink
from outline.changes.selection.steps import Steps
from outline.resolve.graph import Node
from outline.resolve.resolver import Resolver
from outline.resolve.uses import CERTAINTIES
from outline.syntax.facts import Certainty

_PATIENCE = 150
"""After this much work on the users of one declaration, the rest of them wait twice as long."""
_OVERTIME = 4


class Chain(NamedTuple):
    """The way from a declaration to a target, as a linked list."""

    node: Node
    chance: float
    rest: "Chain | None" = None
    certainty: Certainty = "certain"
    """That of its weakest link, as is `basis`."""
    basis: Basis = "calls"
    named_file: str = ""
    """The real target, if that is a file without declarations, which the last node names."""

    def nodes(self) -> list[Node]:
        nodes, chain = [self.node], self
        while chain.rest:
            chain = chain.rest
            nodes.append(chain.node)
        return nodes

    def after(self, link: CallerLink) -> "Chain":
        certainty = max(self.certainty, link.certainty, key=CERTAINTIES.index)
        basis = self.basis if link.basis == "calls" or self.basis == "names" else link.basis
        return Chain(link.user, self.chance * link.chance, self, certainty, basis, self.named_file)


class Bounds(NamedTuple):
    work: int
    least_chance: float
    """A chain with a doubtful link is dropped below this. A certain one never is."""
    enough_tests: int | None = None
    """For each target. Once it has these, the walk leaves it for the others."""
    few_tests: int = 0
    """While calls have led to fewer tests than this, the walk may work several times as long."""


@dataclass
class Reached:
    tests: dict[Node, list[Chain]] = field(default_factory=dict)
    """Each with the chains that arrive at it."""
    files: dict[str, Chain] = field(default_factory=dict)
    """The test files whose top level was reached, each with its best chain."""
    has_more: bool = False
    """Whether it stopped at enough tests."""
    is_cut_short: bool = False
    """Whether it ran out of work."""
    visited: int = 0


class _Task(NamedTuple):
    urgency: float
    order: int
    chain: Chain
    target: Node
    batches: Iterator[Batch] | None = None
    """The links that are left, once the first have been taken."""
    spent: int = 0


def walk(
    resolver: Resolver, conventions: Conventions, starts: Sequence[Chain], bounds: Bounds
) -> Reached:
    steps, reached, order = Steps(resolver, conventions), Reached(), count()
    best: dict[Node, float] = {}
    visited: set[Node] = set()
    found: Counter[Node] = Counter()
    queue: list[_Task] = []

    def arrive(chain: Chain, target: Node) -> None:
        node = chain.node
        if chain.chance < bounds.least_chance and chain.certainty != "certain":
            return
        is_heir = (
            chain.rest is not None
            and kind_of(node) == "class"
            and conventions.is_test(chain.rest.node)
        )
        if is_heir:
            if conventions.is_runnable_class(node):
                reached.tests.setdefault(node, []).append(chain)
            return
        if conventions.is_test(node) and not conventions.is_only_inherited(node):
            found[target] += node not in reached.tests and chain.basis == "calls"
            reached.tests.setdefault(node, []).append(chain)
            if bounds.enough_tests:  # Its subclasses would only run it again.
                return
        elif chain.basis == "calls" and conventions.holds_unnamed_tests(node):
            reached.tests.setdefault(node, []).append(chain)
        if node not in visited and chain.chance > best.get(node, 0):
            best[node] = chain.chance
            heapq.heappush(queue, _Task(-chain.chance, next(order), chain, target))

    for start in starts:
        arrive(start, start.nodes()[-1])
    work = 0
    while queue:
        _, _, chain, target, batches, spent = heapq.heappop(queue)
        node = chain.node
        if bounds.enough_tests and found[target] >= bounds.enough_tests:
            reached.has_more = True
            continue
        if batches is None:
            if node in visited:
                continue
            visited.add(node)
            if node.symbol is None and conventions.is_test_file(node.file):
                reached.files[node.file.path] = chain
            batches = steps.back_from(node, is_target=chain.rest is None)
        if work >= bounds.work * (_OVERTIME if found.total() < bounds.few_tests else 1):
            reached.is_cut_short = True
            break
        if (batch := next(batches, None)) is not None:
            for link in batch.links:
                arrive(chain.after(link), target)
            work, spent = work + batch.work, spent + batch.work
            urgency = -chain.chance / (1 + spent / _PATIENCE)
            heapq.heappush(queue, _Task(urgency, next(order), chain, target, batches, spent))
    reached.visited = len(visited)
    return reached
