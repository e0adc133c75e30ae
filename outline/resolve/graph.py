"""The call graph, worked out an edge at a time."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from outline.resolve.facts import Binding, FileFacts
from outline.resolve.hierarchy import declarations_named, overriding
from outline.resolve.resolver import Resolver
from outline.resolve.uses import (
    CERTAINTIES,
    Occurrence,
    describe,
    find_uses,
    is_constructor,
    is_sure,
    may_dispatch,
    may_mean,
    meaning_at,
    variants,
)
from outline.resolve.values import Meaning
from outline.syntax.facts import Certainty
from outline.syntax.names.table import NONE, BindingKind, Flag, Op, Want

MAX_VISITED = 20_000
"""Declarations whose calls one search for a chain reads."""
_MOST_GUESSES_IN_A_CHAIN = 30


class Node(NamedTuple):
    """A row of a file's outline or, with None, the code at its top level."""

    file: FileFacts
    symbol: int | None

    @property
    def qualified(self) -> str | None:
        return None if self.symbol is None else self.file.symbols.qualified[self.symbol]

    @property
    def label(self) -> str:
        """`PATH:Qualified.name`, or the path alone."""
        return self.file.path if self.symbol is None else f"{self.file.path}:{self.qualified}"

    @property
    def bindings(self) -> list[Binding]:
        return [] if self.symbol is None else self.file.bindings_with("symbol", self.symbol)


class CallEdge(NamedTuple):
    caller: Node
    callee: Node | None
    """None if the call leaves the repository, or cannot be resolved."""
    at: Occurrence
    certainty: Certainty
    outside: str = ""
    """What a call that leaves the repository is known to mean."""


def node_of(binding: Binding) -> Node:
    """The row of a declaration. Of its overloads, the one with the body stands for all."""
    rows = [each for each in variants(binding) if each.is_declaration and each.kind == binding.kind]
    is_signature = binding.flags & Flag.ABSTRACT
    bodies = [each for each in rows if not each.flags & Flag.ABSTRACT] if is_signature else []
    return Node(binding.file, (bodies or [binding])[0].symbol)


def holder_of(at: Occurrence) -> Node:
    return Node(at.file, at.file.symbol_at(at.start))


class CallGraph:
    """A function that is handed on as a value may be called: that is a `possible` edge."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._namesakes: dict[tuple[str, str], list[Binding]] = {}

    def callers(self, node: Node, wanted: Callable[[str], bool] = bool) -> list[CallEdge]:
        edges = []
        bindings = node.bindings
        for at, certainty, target in (
            find_uses(self._resolver, bindings, wanted).found if bindings else ()
        ):
            if (sureness := _as_call(at, target, certainty)) is not None:
                edges.append(CallEdge(holder_of(at), node, at, sureness))
        return edges

    def callees(self, node: Node, *, most_guesses: int = 0) -> list[CallEdge]:
        """An unresolved call leads to each declaration that it may mean, if those are few."""
        file, table = node.file, node.file.table
        span = (0, file.scope(0).end) if node.symbol is None else file.span_of(node.symbol)
        edges: list[CallEdge] = []
        for number in file.occurrences_in(*span):
            at = Occurrence(file, number)
            if table.op[number] == Op.DECLARED or at.role in ("import", "type"):
                continue
            if node.symbol is not None or file.symbol_at(at.start) is None:
                edges += self._edges_from(node, at, most_guesses)
        return edges

    def _edges_from(self, node: Node, at: Occurrence, most_guesses: int) -> Iterator[CallEdge]:
        resolver, is_call = self._resolver, at.role == "call"
        if not is_call and at.file.table.want[at.number] == Want.TYPE:
            return
        meaning = meaning_at(resolver, at)
        constructors = resolver.constructed_by(*at) if is_call else None
        if constructors and any(each.binding.is_declaration for each in constructors.found):
            meaning = constructors
        certainty: Certainty = "certain" if is_sure(meaning) else "possible"
        callees: dict[Node, Certainty] = {}
        for binding in (each.binding for each in meaning.found if each.binding.is_declaration):
            if _is_prototype_of_another(binding, meaning):
                continue
            if sureness := _as_call(at, binding, certainty):
                callees.setdefault(node_of(binding), sureness)
                for heir in overriding(resolver, binding) if may_dispatch(resolver, at) else ():
                    callees.setdefault(
                        node_of(heir), "dispatch" if sureness == "certain" else sureness
                    )
        if is_call and most_guesses and meaning.is_open:
            guesses = dict.fromkeys(map(node_of, self._guesses(at, meaning)))
            for callee in guesses if len(guesses) <= most_guesses else ():
                callees.setdefault(callee, "possible")
        yield from (CallEdge(node, callee, at, sureness) for callee, sureness in callees.items())
        if is_call and not callees:
            is_held = any(not each.binding.file.is_prelude for each in meaning.found)
            is_known = not meaning.is_open and not is_held
            yield CallEdge(
                node,
                None,
                at,
                "certain" if is_known else "possible",
                describe(meaning) if is_known else "",
            )

    def _guesses(self, at: Occurrence, meaning: Meaning) -> Iterator[Binding]:
        key = (at.name, at.file.language.family)
        if key not in self._namesakes:
            self._namesakes[key] = list(declarations_named(self._resolver, *key))
        is_test = at.file.file_class == "test"
        for binding in self._namesakes[key]:
            is_callable = binding.kind in (BindingKind.FUNCTION, BindingKind.TYPE)
            is_reachable = is_test or binding.file.file_class != "test"
            if is_callable and is_reachable and may_mean(self._resolver, at, meaning, binding):
                yield binding

    def chains(
        self, starts: Sequence[Node], ends: Sequence[Node], most: int, longest: int
    ) -> list[list[CallEdge]]:
        """The shortest chains of calls. Only if there is none without a guess are guesses made."""
        sought = [binding for end in ends for binding in end.bindings]
        # A call of a class leads to its constructor.
        members = [each for binding in sought if binding.body for each in binding.body.bindings]
        sought += [each for each in members if each.is_declaration and is_constructor(each)]
        goals = set(map(node_of, sought))
        for most_guesses in (0, _MOST_GUESSES_IN_A_CHAIN):
            if chains := self._shortest(starts, goals, most, longest, most_guesses):
                return chains
        return []

    def _shortest(
        self, starts: Sequence[Node], goals: set[Node], most: int, length: int, most_guesses: int
    ) -> list[list[CallEdge]]:
        distances = dict.fromkeys(starts, 0)
        into: dict[Node, dict[Node, CallEdge]] = {}
        """The last edges of the shortest chains to each node, by their callers."""
        arrivals: dict[tuple[Node, Node], CallEdge] = {}
        queue = deque(starts)
        while queue and distances[queue[0]] < length:
            if len(distances) - len(queue) >= MAX_VISITED:
                self._resolver.project.note(
                    f"gave up after the calls of {MAX_VISITED:,} declarations"
                )
                break
            node = queue.popleft()
            for edge in sorted(self.callees(node, most_guesses=most_guesses), key=_doubt):
                if (callee := edge.callee) is None:
                    continue
                if callee in goals:
                    length = distances[node] + 1
                    arrivals.setdefault((node, callee), edge)
                elif distances.setdefault(callee, distances[node] + 1) == distances[node] + 1:
                    if callee not in into:
                        queue.append(callee)
                    into.setdefault(callee, {}).setdefault(node, edge)
        return _best_chains(list(arrivals.values()), into, most)


def _is_prototype_of_another(binding: Binding, meaning: Meaning) -> bool:
    """A call leads to the definition, where that is known."""
    if not binding.file.rules.prototypes or not binding.flags & Flag.ABSTRACT:
        return False
    return is_sure(meaning) and any(
        not each.binding.flags & Flag.ABSTRACT for each in meaning.found
    )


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


def _as_call(at: Occurrence, target: Binding, certainty: Certainty) -> Certainty | None:
    """How sure it is that a use runs its target. None if it does not."""
    if at.role == "call" or (target.flags & Flag.PROPERTY and at.role == "other"):
        return certainty
    holds_function = (
        target.value != NONE
        and target.file.table.op[target.value] == Op.SCOPE
        and target.file.symbols.kind[target.symbol] == "function"
        if target.symbol != NONE
        else False
    )
    is_handed_on = at.role == "other" and at.number not in at.file.receivers
    return (
        "possible"
        if is_handed_on and certainty != "possible" and (target.is_function or holds_function)
        else None
    )
