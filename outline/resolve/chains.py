"""The shortest chains of calls from some declarations to others."""

import math
from collections.abc import Sequence

from outline.resolve.graph import CallEdge, CallGraph, Node, node_of, runners_of
from outline.resolve.uses import CERTAINTIES, Judge, candidates

MAX_VISITED = 20_000
"""Declarations whose calls one search for a chain reads."""
_MOST_GUESSES = 30
_OCCURRENCES_PER_FILE = 12
"""Searching a file for the callers of a name costs about as much as resolving so many names."""


def shortest_chains(
    graph: CallGraph, starts: Sequence[Node], ends: Sequence[Node], most: int, longest: int
) -> list[list[CallEdge]]:
    """Only if there is no chain without a guess are guesses made."""
    sought = [binding for end in ends for binding in end.bindings]
    # A call of a class leads to its constructor.
    members = [each for binding in sought if binding.body for each in binding.body.bindings]
    sought += [each for each in members if each.is_declaration and each.is_constructor]
    goals = list(dict.fromkeys(map(node_of, sought)))
    for most_guesses in (0, _MOST_GUESSES):
        if chains := _search(graph, starts, goals, longest, most_guesses, most):
            return chains
    return []


class _Callers:
    """The search from the other end: all that reaches a goal within `depth` calls."""

    def __init__(self, graph: CallGraph, goals: Sequence[Node], most_guesses: int) -> None:
        self._graph, self._most_guesses = graph, most_guesses
        self.calls_left: dict[Node, int] = {}
        self.depth = 0
        self._set_level(goals)

    def _set_level(self, level: Sequence[Node]) -> None:
        project = self._graph.resolver.project
        self.level = level
        self._bindings = [binding for node in level for binding in node.bindings]
        # Any variable may hold a class, so no search by name finds every call of a constructor.
        if any(b.is_constructor or b.file.path not in project.view.files for b in self._bindings):
            self.cost = math.inf
        else:
            names = {(each.name, each.file.language.family) for each in self._bindings}
            files = sum(len(project.using_any([name], family)) for name, family in names)
            self.cost = (files + 1) * _OCCURRENCES_PER_FILE

    def widen(self) -> None:
        graph, level, found = self._graph, set(self.level), dict[Node, None]()
        for at in candidates(graph.resolver, Judge(graph.resolver, self._bindings).targets):
            runners = [node for node in runners_of(at) if node not in self.calls_left]
            edges = graph.edges_at(runners[0], at, self._most_guesses) if runners else ()
            if any(edge.callee in level for edge in edges):
                found |= dict.fromkeys(runners)
        self.depth += 1
        self.calls_left |= dict.fromkeys(found, self.depth)
        self._set_level(list(found))


def _search(
    graph: CallGraph,
    starts: Sequence[Node],
    goals: Sequence[Node],
    longest: int,
    most_guesses: int,
    most: int,
) -> list[list[CallEdge]]:
    """Breadth first. Where it is cheaper, a search backward tells which nodes can be passed by."""
    project, callers = graph.resolver.project, _Callers(graph, goals, most_guesses)
    seen, level, visited = set(starts), list(starts), 0
    into: dict[Node, dict[Node, CallEdge]] = {}
    """The last edges of the shortest chains to each node, by their callers."""
    for distance in range(longest):
        # A start may be a whole type, or lie in an installed package: no search backward finds it.
        if distance and all(node.file.path in project.view.files for node in level):
            level = _worth_following(level, callers, longest - distance)
        if (visited := visited + len(level)) > MAX_VISITED:
            project.note(f"gave up after the calls of {MAX_VISITED:,} declarations")
            break
        arrivals: dict[tuple[Node, Node], CallEdge] = {}
        following: dict[Node, dict[Node, CallEdge]] = {}
        for node in level:
            edges = graph.callees(node, most_guesses=most_guesses, is_called=distance > 0)
            for edge in sorted(edges, key=_doubt):
                if edge.callee and edge.callee in goals:
                    arrivals.setdefault((node, edge.callee), edge)
                elif edge.callee and edge.callee not in seen:
                    following.setdefault(edge.callee, {}).setdefault(node, edge)
        if arrivals or not following:
            return _best_chains(list(arrivals.values()), into, most)
        into |= following
        seen.update(level := list(following))
    return []


def _worth_following(level: list[Node], callers: _Callers, calls_allowed: int) -> list[Node]:
    """Those that may lie on a shortest chain."""
    cost = sum(len(node.occurrences) for node in level)
    while not (near := [node for node in level if node in callers.calls_left]):
        if not callers.level or callers.depth >= calls_allowed:
            return []
        if callers.cost > cost:
            return level
        callers.widen()
    fewest = min(callers.calls_left[node] for node in near)
    return [node for node in near if callers.calls_left[node] == fewest]


def _doubt(edge: CallEdge) -> int:
    return CERTAINTIES.index(edge.certainty)


def _best_chains(
    last: Sequence[CallEdge], into: dict[Node, dict[Node, CallEdge]], most: int
) -> list[list[CallEdge]]:
    """Grown backward a hop at a time, keeping those with the fewest guesses."""
    chains = [[edge] for edge in last]
    while True:
        chains = sorted(chains, key=lambda chain: sum(_doubt(edge) ** 2 for edge in chain))[
            : most * 20
        ]
        if not chains or chains[0][0].caller not in into:
            return chains[:most]
        chains = [[edge, *chain] for chain in chains for edge in into[chain[0].caller].values()]
