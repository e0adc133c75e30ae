"""The call graph, worked out an edge at a time."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from outline.resolve.facts import Binding, FileFacts
from outline.resolve.hierarchy import declarations_named, overriding
from outline.resolve.occurrence import Occurrence
from outline.resolve.possible import may_mean
from outline.resolve.resolver import Resolver
from outline.resolve.uses import describe, find_uses, is_sure, may_dispatch, meaning_at, variants
from outline.resolve.values import Meaning
from outline.rows import TYPE_KINDS
from outline.syntax.facts import Certainty
from outline.syntax.findings import CALLABLE_KINDS
from outline.syntax.names.table import NONE, BindingKind, Flag, Op, Want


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
    def is_type(self) -> bool:
        return self.symbol is not None and self.file.symbols.kind[self.symbol] in TYPE_KINDS

    @property
    def occurrences(self) -> range:
        file = self.file
        if self.symbol is None:
            return range(file.count)
        return file.occurrences_in(*file.span_of(self.symbol))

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


def runners_of(at: Occurrence) -> Iterator[Node]:
    """The rows around a name that may run it when they are called, the innermost first."""
    node, is_in_function = holder_of(at), False
    yield node
    symbols, index = at.file.symbols, node.symbol
    while index is not None and (parent := symbols.parent[index]) is not None:
        is_in_function = is_in_function or symbols.kind[index] in CALLABLE_KINDS
        node, index = Node(at.file, parent), parent
        if not (is_in_function and node.is_type):
            yield node


class CallGraph:
    """A function that is handed on as a value may be called: that is a `possible` edge."""

    def __init__(self, resolver: Resolver) -> None:
        self.resolver = resolver
        self._namesakes: dict[tuple[str, str], list[Binding]] = {}

    def callers(self, node: Node, wanted: Callable[[str], bool] = bool) -> list[CallEdge]:
        edges = []
        bindings = node.bindings
        for at, certainty, target in (
            find_uses(self.resolver, bindings, wanted).found if bindings else ()
        ):
            if (sureness := _as_call(at, target, certainty)) is not None:
                edges.append(CallEdge(holder_of(at), node, at, sureness))
        return edges

    def callees(
        self, node: Node, *, most_guesses: int = 0, is_called: bool = False
    ) -> list[CallEdge]:
        """An unresolved call leads to each declaration that it may mean, if those are few.

        A type that `is_called` runs its initializers, and none of its methods.
        """
        file, edges = node.file, list[CallEdge]()
        is_partial = node.symbol is None or (is_called and node.is_type)
        for number in node.occurrences:
            at = Occurrence(file, number)
            if not is_partial or node in runners_of(at):
                edges += self.edges_at(node, at, most_guesses)
        return edges

    def edges_at(self, node: Node, at: Occurrence, most_guesses: int) -> Iterator[CallEdge]:
        """Those that start at one name in `node`."""
        resolver, table, role = self.resolver, at.file.table, at.role
        is_call = role == "call"
        if table.op[at.number] == Op.DECLARED or role in ("import", "type"):
            return
        if not is_call and table.want[at.number] == Want.TYPE:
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
            self._namesakes[key] = list(declarations_named(self.resolver, *key))
        is_test = at.file.file_class == "test"
        for binding in self._namesakes[key]:
            is_callable = binding.kind in (BindingKind.FUNCTION, BindingKind.TYPE)
            is_reachable = is_test or binding.file.file_class != "test"
            if is_callable and is_reachable and may_mean(self.resolver, at, meaning, binding):
                yield binding


def _is_prototype_of_another(binding: Binding, meaning: Meaning) -> bool:
    """A call leads to the definition, where that is known."""
    if not binding.file.rules.prototypes or not binding.flags & Flag.ABSTRACT:
        return False
    return is_sure(meaning) and any(
        not each.binding.flags & Flag.ABSTRACT for each in meaning.found
    )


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
