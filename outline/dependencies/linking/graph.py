"""A call graph that also names what a call means in an installed package."""

from collections.abc import Callable, Iterator
from functools import cache

from outline.dependencies.linking.resolver import SYSTEMS, LinkedResolver
from outline.resolve.graph import CallEdge, CallGraph, Node
from outline.resolve.occurrence import Occurrence
from outline.resolve.resolver import Resolver


class LinkedGraph(CallGraph):
    """The project's own calls are resolved as if nothing were installed, so they never change.

    A call that leaves the project ends at the package's declaration, and is not followed further.
    """

    def __init__(
        self,
        of_targets: Resolver,
        own: Resolver,
        linked: LinkedResolver,
        of_stubs: Callable[[], LinkedResolver],
    ) -> None:
        super().__init__(of_targets)
        self._own, self._linked = CallGraph(own), CallGraph(linked)
        self._stubs = cache(lambda: CallGraph(of_stubs()))

    def edges_at(self, node: Node, at: Occurrence, most_guesses: int) -> Iterator[CallEdge]:
        if not self._linked.resolver.project.is_own(at.file.path):
            return
        own = list(self._own.edges_at(node, at, most_guesses))
        is_settled = any(edge.callee and edge.certainty != "possible" for edge in own)
        is_open = not is_settled and at.role == "call" and at.file.rules.modules in SYSTEMS
        named = [e for e in self._linked.edges_at(node, at, 0) if e.callee] if is_open else []
        if is_open and not named and at.file.rules.modules == "python":  # It may be compiled.
            named = [edge for edge in self._stubs().edges_at(node, at, 0) if edge.callee]
        if not any(edge.certainty == "certain" for edge in named):
            yield from (edge for edge in own if edge.callee or not named)
        yield from named
