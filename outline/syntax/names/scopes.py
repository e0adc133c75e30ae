"""Nesting a file's scopes, and placing each binding in one of them."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from outline.languages.name_rules import NameRules
from outline.syntax.findings import Range
from outline.syntax.grammar import Settings
from outline.syntax.names.captured import (
    Captured,
    CapturedBinding,
    CapturedScope,
    ScopeKey,
    describe_scope,
)
from outline.syntax.names.expressions import Expressions
from outline.syntax.names.table import NONE, BindingKind, BindingRow, Flag, Op, ScopeKind, Want
from outline.syntax.names.vocabulary import FLAGS

TYPE_SCOPES = (ScopeKind.EXTENSION, ScopeKind.TYPE, ScopeKind.INTERFACE)
_STOPS = {
    "function": range(ScopeKind.BLOCK),
    "type": (ScopeKind.FILE, *TYPE_SCOPES),
    "file": (ScopeKind.FILE,),
    "receiver": range(ScopeKind.BLOCK),
    "": range(ScopeKind.BRANCH),
}
"""For each value of the setting `hoist`, the kinds of scope that a binding can land in."""
_MAX_PATTERN_DEPTH = 20
_IMPLIED = {"self": Op.SELF, "self_type": Op.SELF_TYPE}


class Scopes:
    """The scopes in source order. The first is the file."""

    def __init__(self, captured: Captured, size: int) -> None:
        self.keys: list[ScopeKey] = [(0, -size - 1, ScopeKind.FILE), *sorted(captured.scopes)]
        self.facts = [CapturedScope(), *map(captured.scopes.__getitem__, self.keys[1:])]
        self.numbers = {key: number for number, key in enumerate(self.keys)}
        self.starts = [key[0] for key in self.keys]
        self.ends = [-key[1] for key in self.keys]
        self.kinds = [key[2] for key in self.keys]
        headings = [n for n, facts in enumerate(self.facts) if "heading" in facts.settings]
        end = size
        for number in reversed(headings):
            self.ends[number], end = end, self.starts[number]
        self.parents = [NONE]
        for number in range(1, len(self.keys)):
            parent = number - 1
            while parent and self.ends[parent] <= self.starts[number]:
                parent = self.parents[parent]
            self.parents.append(parent)
        self.by_span: dict[Range, int] = {
            (start, -end): number
            for number, (start, end, kind) in enumerate(self.keys)
            if ScopeKind.TYPE <= kind <= ScopeKind.FUNCTION
        }
        for captures, settings in captured.scope_facts:
            if "scope" in captures:
                number = self.by_span.get(captures["scope"][0].byte_range, 0)
            elif "base" in captures:
                number = self.around(captures["base"][0].start_byte, _STOPS["type"])
            else:
                node = (captures.get("return") or captures["result"])[0]
                number = self.around(node.start_byte, _STOPS["function"])
                if number == self.by_span.get(node.byte_range):  # It is a function literal itself.
                    number = self.outward(self.parents[number], _STOPS["function"])
            describe_scope(self.facts[number], captures, settings)

    def around(self, position: int, kinds: Sequence[int] = range(ScopeKind.BRANCH + 1)) -> int:
        """The innermost scope of one of these kinds."""
        number = bisect_right(self.starts, position) - 1
        while number and (self.ends[number] <= position or self.kinds[number] not in kinds):
            number = self.parents[number]
        return number

    def receiver_of(self, number: int) -> int:
        """Where an attribute of `this` belongs: to a method's type, or to a plain function."""
        while number and self.kinds[number] != ScopeKind.TYPE:
            parent = self.parents[number]
            if (
                self.kinds[number] == ScopeKind.FUNCTION
                and "receiver" in self.facts[number].settings
            ):
                return parent if self.kinds[parent] in TYPE_SCOPES else number
            number = parent
        return number

    def outward(self, number: int, kinds: Sequence[int]) -> int:
        while number and self.kinds[number] not in kinds:
            number = self.parents[number]
        return number


class PlacedBinding(NamedTuple):
    row: BindingRow
    word: int
    occurrence: int | None
    """The occurrence that is its name and nothing else."""


class Bindings:
    """Takes patterns apart, so that each binding has one name."""

    def __init__(
        self, captured: Captured, scopes: Scopes, expressions: Expressions, rules: NameRules
    ) -> None:
        self._patterns, self._scopes = captured.patterns, scopes
        self._expressions, self._rules = expressions, rules
        self._exports = _outermost(captured.exports)
        self._numbered: dict[int, int] = defaultdict(int)
        self.placed: list[PlacedBinding] = []
        for key in sorted(captured.bindings):
            if (binding := captured.bindings[key]).kind is not None:
                self._place(binding, binding.kind)

    def _place(self, binding: CapturedBinding, kind: int) -> None:
        _, node, _, captures, settings, body_key = binding
        expressions, scopes = self._expressions, self._scopes
        start, end = place = node.byte_range
        declared = value = NONE
        if "type" in captures:
            declared = self._declared_type(captures["type"], settings, start)
            end = max(end, captures["type"][-1].end_byte)
        if "value" in captures:
            value = expressions.via(expressions.link(captures["value"][0]), settings, start)
            end = max(end, captures["value"][0].end_byte)
            if declared != NONE:
                expressions.set_context(value, declared)
        elif "value" in settings:
            value = expressions.add(_IMPLIED[settings["value"]], start)
        elif "as_previous" in settings and declared == NONE and self.placed:
            declared, value = self.placed[-1].row.type, self.placed[-1].row.value
        body = scopes.numbers[body_key] if body_key else NONE
        stops = _STOPS[settings.get("hoist", "")]
        if "in" in captures:
            end = captures["in"][0].start_byte
            scope = scopes.around(end, stops)
        elif body != NONE:
            scope = scopes.outward(scopes.parents[body], stops)
        else:
            scope = scopes.around(start, stops)
        if settings.get("hoist") == "receiver":
            scope = scopes.receiver_of(scope)
        if kind == BindingKind.EXPORT and 0 <= value < expressions.count:
            expressions.want[value] = Want.ANY
        if kind == BindingKind.NARROWING:
            scope = scopes.around(end if "in" in captures else start)
        if "after" in captures:
            end = captures["after"][0].end_byte
        flags = flags_of(settings) if settings else 0
        if self._is_exported(kind, start):
            flags |= Flag.EXPORTED
        if self._rules.internal_by_default and not self._is_marked_for_export(start):
            flags |= Flag.INTERNAL
        row = BindingRow(start, kind, flags, scope, end, declared, value, body, NONE)

        if "numbered" in settings:
            self._add(row, str(self._numbered[scope]))
            self._numbered[scope] += 1
        elif "name" in settings or "name.remove" in settings:
            self._add(row, expressions.text([node], settings))
        elif kind == BindingKind.PARAMETER and node in captures.get("type", ()):
            self._add(row, "")
        elif place in self._patterns and not self._is_one_name(place):
            self._take_apart(row, node)
        elif (occurrence := expressions.occurrence_at(place)) is not None:
            # The name in `import a`, in `self.a = 1` and in `{a}` is a use as well.
            is_use = occurrence in (value, declared) or "use" in settings
            is_use = is_use or kind > BindingKind.EXPORT or expressions.op[occurrence] != Op.NAME
            word = expressions.operand[occurrence]
            self.placed.append(PlacedBinding(row, word, None if is_use else occurrence))
        else:
            is_name = kind != BindingKind.PARAMETER or not node.named_child_count
            self._add(row, expressions.text([node], settings) if is_name else "")

    def _add(self, row: BindingRow, name: str) -> None:
        self.placed.append(PlacedBinding(row, self._expressions.word(name), None))

    def _declared_type(self, nodes: Sequence[Node], settings: Settings, start: int) -> int:
        expressions = self._expressions
        types = [expressions.link(node, as_type=True) for node in dict.fromkeys(nodes)]
        number = types[0]
        if len(types) > 1:
            number = expressions.add(Op.INTERSECTION, start, NONE, expressions.add_list(types))
        if "builtin" in settings:
            number = expressions.builtin(settings["builtin"], start, [number])
        return number

    def _is_exported(self, kind: int, start: int) -> bool:
        if kind == BindingKind.EXPORT:
            return True
        if self._rules.explicit_exports:
            return self._is_marked_for_export(start)
        return kind != BindingKind.IMPORT or self._rules.public_imports

    def _is_marked_for_export(self, start: int) -> bool:
        before = bisect_right(self._exports, (start + 1, 0))
        return before > 0 and start < self._exports[before - 1][1]

    def _is_one_name(self, place: Range) -> bool:
        """Whether a list of names has a single one, which then takes the whole value."""
        parts = [part for each in self._patterns[place] for part in each.captures.get("part", ())]
        return bool(parts) and all(part.byte_range == place for part in parts)

    def _take_apart(self, row: BindingRow, node: Node) -> None:
        expressions = self._expressions
        whole = row.value if row.value != NONE else expressions.add(Op.UNKNOWN, row.start)
        kind = row.kind
        if kind == BindingKind.PARAMETER:  # The call fills one parameter, which has no name.
            whole, kind = expressions.add(Op.BINDING, row.start, NONE, len(self.placed)), 0
            self._add(row, "")
        elif row.type != NONE:
            whole = expressions.add(Op.INSTANCE, row.start, row.type)
        flags = row.flags & (Flag.EXPORTED | Flag.HOISTED | Flag.STATIC)
        for name, value in self._names_in(node, whole, 0):
            part = row._replace(
                start=name.start_byte, kind=kind, flags=flags, type=NONE, value=value, body=NONE
            )
            if (occurrence := expressions.occurrence_at(name.byte_range)) is not None:
                is_use = occurrence == value or kind > BindingKind.EXPORT
                word = expressions.operand[occurrence]
                self.placed.append(PlacedBinding(part, word, None if is_use else occurrence))

    def _names_in(self, node: Node, value: int, depth: int) -> Iterator[tuple[Node, int]]:
        """Each name in a pattern, with the expression for its share of `value`."""
        place = node.byte_range
        if place not in self._patterns or self._is_one_name(place):
            yield node, value
            return
        expressions, start = self._expressions, place[0]
        parts = {
            part.byte_range: (part, statement)
            for statement in sorted(self._patterns[place], key=lambda each: -each.rank)
            for part in statement.captures.get("part", ())
        }
        for position, key in enumerate(sorted(parts) if depth < _MAX_PATTERN_DEPTH else ()):
            part, (_, _, captures, settings) = parts[key]
            share = value
            if "type" in captures:
                cast = expressions.link(captures["type"][0], as_type=True)
                share = expressions.add(Op.INSTANCE, start, cast)
            if "of" in captures:
                items = expressions.add_list([value, NONE if "name" in captures else position])
                share = expressions.add(
                    Op.PAYLOAD, start, expressions.link(captures["of"][0]), items
                )
                if "name" in captures:
                    share = self._member(share, captures["name"][0])
            elif "positional" in settings:
                other = share if settings["positional"] else expressions.via(share, settings, start)
                if settings["positional"] and position:
                    other = expressions.add(Op.UNKNOWN, start)
                share = expressions.add(
                    Op.POSITION, start, share, expressions.add_list([position, other])
                )
            else:
                if "name" in captures:
                    share = self._member(share, captures["name"][0])
                share = expressions.via(share, settings, start)
            yield from self._names_in(part, share, depth + 1)

    def _member(self, owner: int, name: Node) -> int:
        expressions = self._expressions
        if (occurrence := expressions.occurrence_at(name.byte_range)) is None:
            word = expressions.word(expressions.text([name], {}))
            return expressions.add(Op.FIELD, name.start_byte, owner, word)
        expressions.op[occurrence], expressions.of[occurrence] = Op.MEMBER, owner
        return occurrence


def _outermost(ranges: Sequence[Range]) -> list[Range]:
    kept: list[Range] = []
    for start, end in sorted(ranges):
        if not kept or end > kept[-1][1]:
            kept.append((start, end))
    return kept


def flags_of(settings: Settings) -> int:
    return sum(FLAGS.get(key, 0) for key in settings)
