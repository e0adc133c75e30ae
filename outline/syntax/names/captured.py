"""Gathering the matches of `names.scm` by the nodes that they are about."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tree_sitter import Node

from outline.syntax.findings import Range
from outline.syntax.grammar import Captures, CompiledQuery, Matches, Settings
from outline.syntax.names.table import BindingKind, ScopeKind
from outline.syntax.names.vocabulary import BINDINGS, EXPRESSIONS, SCOPES

ScopeKey = tuple[int, int, int]
"""A scope's start, its negated end and its kind, so that outer scopes sort first."""


class Statement(NamedTuple):
    """What one match says about an expression or a part of a pattern."""

    rank: int
    """The pattern's place in its query. Of two that disagree, the lower wins."""
    kind: str
    captures: Captures
    settings: Settings


class CapturedScope:
    __slots__ = ("bases", "body", "result", "returns", "settings", "subject")

    def __init__(self) -> None:
        self.bases: list[Node] = []
        self.body: Node | None = None
        self.result: Node | None = None
        self.returns: list[Node] = []
        self.subject: Node | None = None
        self.settings: Settings = {}


class CapturedBinding(NamedTuple):
    rank: int
    node: Node
    """A name, or a pattern of names."""
    kind: int | None
    captures: Captures
    settings: Settings
    body: ScopeKey | None


_Handler = Callable[["Captured", int, Captures], None]


class Captured:
    """All that the queries found in a file and in the parts of it that were parsed alone."""

    def __init__(self) -> None:
        self.identifiers: list[Node] = []
        self.type_names: list[Node] = []
        self.opaque: list[Node] = []
        self.prose: list[Range] = []
        self.templates: list[Range] = []
        self.placeholders: list[Range] = []
        """Plain names that lie in a string, as in `"{total}"`."""
        self.expressions: dict[Range, Statement] = {}
        self.patterns: dict[Range, list[Statement]] = {}
        self.scopes: dict[ScopeKey, CapturedScope] = {}
        self.bindings: dict[tuple[int, int, int], CapturedBinding] = {}
        self.scope_facts: list[tuple[Captures, Settings]] = []
        """Those that belong to a `@scope` of another match, or else to the scope around them."""
        self.exports: list[Range] = []
        self.prefixes: list[tuple[Range, Node]] = []
        self.package: list[Node] = []
        self.injections: list[tuple[Node, Settings]] = []

    def add(self, query: CompiledQuery, matches: Matches, depth: int) -> None:
        """What a part at a greater `depth` says replaces what the text around it said."""
        handlers: dict[int, _Handler] = {}
        identifiers = self.identifiers
        for pattern, captures in matches:
            if not pattern:  # The first is the engine's own, and makes half of all matches.
                identifiers += captures["identifier"]
                continue
            if (handler := handlers.get(pattern)) is None:
                handler = handlers[pattern] = _handler(captures, query.settings[pattern])
            handler(self, pattern - depth * len(query.settings), captures)


def _handler(sample: Captures, settings: Settings) -> _Handler:
    """Decides once what a pattern is about, from the captures of its first match."""
    scopes = [name for name in sample if name in SCOPES]
    steps = [_expression(name, settings) for name in sample if name in EXPRESSIONS]
    steps += [_scope(name, settings, is_last=name == _innermost(scopes)) for name in scopes]
    steps += [
        _binding(name, settings, _innermost(scopes))
        for name in sample
        if name in BINDINGS or name == "bind.none"
    ]
    if "pattern" in sample:
        steps.append(_pattern(settings))
    if "scope" in sample or (not scopes and not _SCOPE_FACTS.isdisjoint(sample)):
        steps.append(lambda into, _, captures: into.scope_facts.append((captures, settings)))
    if not _MARKS.isdisjoint(sample):
        steps.append(lambda into, _, captures: _mark(into, captures, settings))
    if len(steps) == 1:
        return steps[0]

    def all_steps(into: Captured, rank: int, captures: Captures) -> None:
        for step in steps:
            step(into, rank, captures)

    return all_steps


_SCOPE_FACTS = frozenset({"base", "return", "result"})
_MARKS = frozenset(
    {
        "export",
        "package",
        "prefixed",
        "identifier",
        "identifier.type",
        "opaque",
        "injection.content",
    }
)
_MARKS |= {"prose", "template"}
_new: Any = tuple.__new__  # Twice as quick as a NamedTuple's constructor.


def _innermost(scopes: Sequence[str]) -> str | None:
    return max(scopes, key=SCOPES.__getitem__, default=None)


def _expression(name: str, settings: Settings) -> _Handler:
    kind = name.removeprefix("expr.")
    may_be_bare = kind in ("tuple", "union", "intersection")

    def handle(into: Captured, rank: int, captures: Captures) -> None:
        for node in captures.get(name, ()):
            if may_be_bare and node.child_count == 1:  # A bare list of one is that one.
                continue
            known = into.expressions.get(place := node.byte_range)
            if known is None or rank < known[0]:
                into.expressions[place] = _new(Statement, (rank, kind, captures, settings))
            elif rank == known[0] and "item" in captures:
                known[2]["item"] = [*known[2].get("item", ()), *captures["item"]]

    return handle


def _scope(name: str, settings: Settings, *, is_last: bool) -> _Handler:
    kind = SCOPES[name]

    def handle(into: Captured, rank: int, captures: Captures) -> None:
        for node in captures.get(name, ()):
            start, end = _scope_span(node, captures)
            if (scope := into.scopes.get((start, -end, kind))) is None:
                scope = into.scopes[start, -end, kind] = CapturedScope()
            if kind == ScopeKind.EXTENSION and "subject" in captures:
                scope.subject = captures["subject"][0]
            if is_last:
                describe_scope(scope, captures, settings)

    return handle


def _scope_span(node: Node, captures: Captures) -> Range:
    return (node.start_byte, captures["end"][0].end_byte) if "end" in captures else node.byte_range


def describe_scope(scope: CapturedScope, captures: Captures, settings: Settings) -> None:
    if "body" in captures:
        scope.body = captures["body"][0]
    if "result" in captures:
        scope.result = scope.result or captures["result"][0]
    scope.bases += captures.get("base", ())
    scope.returns += captures.get("return", ())
    if settings:
        scope.settings = settings | scope.settings


def _binding(name: str, settings: Settings, scope: str | None) -> _Handler:
    kind = BINDINGS.get(name)
    # An assignment, a narrowing or an export may share its name's node with a declaration.
    slot = kind if kind is not None and kind >= BindingKind.EXPORT else 0

    def handle(into: Captured, rank: int, captures: Captures) -> None:
        body = None
        if scope in captures and kind != BindingKind.NARROWING:
            start, end = _scope_span(captures[scope][0], captures)
            body = (start, -end, SCOPES[scope])
        for node in captures.get(name, ()):
            start, end = node.byte_range
            if kind == BindingKind.NARROWING and "in" in captures:  # One for each case of a switch.
                end = captures["in"][0].end_byte
            found = _new(CapturedBinding, (rank, node, kind, captures, settings, body))
            known = into.bindings.get((start, end, slot))
            into.bindings[start, end, slot] = _merged(known, found) if known else found

    return handle


def _merged(one: CapturedBinding, other: CapturedBinding) -> CapturedBinding:
    first, second = (one, other) if one.rank <= other.rank else (other, one)
    captures = second.captures | first.captures
    if first.rank == second.rank and "type" in first.captures and "type" in second.captures:
        captures["type"] = [*first.captures["type"], *second.captures["type"]]
    settings = second.settings | first.settings
    return first._replace(captures=captures, settings=settings, body=first.body or second.body)


def _pattern(settings: Settings) -> _Handler:
    def handle(into: Captured, rank: int, captures: Captures) -> None:
        for node in captures.get("pattern", ()):
            parts = into.patterns.setdefault(node.byte_range, [])
            parts.append(_new(Statement, (rank, "part", captures, settings)))

    return handle


def _mark(into: Captured, captures: Captures, settings: Settings) -> None:
    into.identifiers += captures.get("identifier", ())
    into.type_names += captures.get("identifier.type", ())
    into.opaque += captures.get("opaque", ())
    into.prose += [node.byte_range for node in captures.get("prose", ())]
    into.templates += [node.byte_range for node in captures.get("template", ())]
    into.package += captures.get("package", ())
    into.exports += [node.byte_range for node in captures.get("export", ())]
    into.injections += [(node, settings) for node in captures.get("injection.content", ())]
    if "prefix" in captures:
        into.prefixes += [(n.byte_range, captures["prefix"][0]) for n in captures["prefixed"]]
