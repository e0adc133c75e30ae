"""Numbering a file's occurrences, and the expressions that lead to them."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence

from tree_sitter import Node

from outline.languages.name_rules import NameRules
from outline.syntax.findings import Range, name_text
from outline.syntax.grammar import Settings
from outline.syntax.names.captured import Captured, Statement
from outline.syntax.names.table import NONE, Op, Want

_OCCURRENCES = {
    "name": Op.NAME, "member": Op.MEMBER, "key": Op.KEY, "label": Op.LABEL, "root": Op.ROOT,
    "unsure": Op.UNSURE,
}  # fmt: skip
_PLAIN = {
    "self": Op.SELF, "self_type": Op.SELF_TYPE, "super": Op.SUPER, "nothing": Op.NOTHING,
    "unknown": Op.UNKNOWN,
}  # fmt: skip
_LISTS = {
    "union": Op.UNION,
    "intersection": Op.INTERSECTION,
    "tuple": Op.TUPLE,
    "arithmetic": Op.ARITHMETIC,
    "any": Op.ANY_OF,
}
_CAST = frozenset({"value", "type"})
_MOST_ITEMS = 32
_SAMPLED_ELEMENTS = 4
_MAX_DEPTH = 100
"""Operands further down are unknown, which keeps a long chain from overflowing the stack."""


class Expressions:
    """The expression columns of a NameTable. Only what is asked for gets a number."""

    def __init__(
        self,
        data: bytes,
        captured: Captured,
        rules: NameRules,
        loose_words: Iterable[Range],
        scopes: Mapping[Range, int],
    ) -> None:
        """`loose_words` are names that no parser saw. `scopes` are functions and types by span."""
        self._data, self._rules, self._scopes = data, rules, scopes
        self._statements = captured.expressions
        self._word_numbers: dict[bytes, int] = {}
        self._constants: dict[tuple[int, int, int], int] = {}
        self._depth = 0
        self.lists = [0]
        self.contexts: dict[int, int] = {}

        places = {node.byte_range for node in captured.identifiers}
        named = [
            (place, statement, _name_place(statement, place))
            for place, statement in self._statements.items()
            if statement.kind in _OCCURRENCES
        ]
        places.update((name for _, _, name in named), captured.placeholders)
        ends = dict(sorted(places))
        loose = {start: end for start, end in loose_words if start not in ends}
        if loose:
            ends = dict(sorted((ends | loose).items()))
        numbers = self._word_numbers
        self.start = list(ends)
        self.operand = [numbers.setdefault(data[a:b], len(numbers)) for a, b in ends.items()]
        self.count = count = len(ends)
        """How many of the expressions are occurrences."""
        self.op = bytearray(count)
        self.of = [NONE] * count
        self.want = bytearray(count)
        self.call = [NONE] * count
        self._occurrences: dict[Range, int] = dict(zip(ends.items(), range(count), strict=True))
        self._numbers = self._occurrences.copy()
        # A query may say that a name stands for something else, as Python's `Self` does.
        for place in self._statements.keys() & self._numbers.keys():
            statement = self._statements[place]
            is_wrapper = (
                "of" in statement.captures and statement.captures["of"][0].byte_range == place
            )
            if statement.kind not in _OCCURRENCES and not is_wrapper:
                del self._numbers[place]
        for place in loose.items():
            self.op[self._occurrences[place]] = Op.UNSURE
        if types := rules.type_identifiers:
            for node in captured.identifiers:
                if node.type in types:
                    self.want[self._occurrences.get(node.byte_range, 0)] = Want.TYPE
        if rules.value_prefix:
            self._unprefix(rules.value_prefix.encode(), ends)
        for node in captured.type_names:
            if (number := self._occurrences.get(node.byte_range)) is not None:
                self.want[number] = Want.TYPE
        self._link_occurrences(named, captured)

    def _unprefix(self, prefix: bytes, ends: Mapping[int, int]) -> None:
        """`$count` is a use of `count`, where the file has that name. What it gives is unknown."""
        for number, (start, end) in enumerate(ends.items()):
            written = self._data[start:end]
            if not written.startswith(prefix):
                continue
            plain = self._word_numbers.get(written.removeprefix(prefix))
            if plain is not None and written.decode() not in self._rules.builtins:
                self.operand[number] = plain
                self._numbers[start, end] = self._constant(Op.UNKNOWN)

    def _link_occurrences(
        self, named: list[tuple[Range, Statement, Range]], captured: Captured
    ) -> None:
        numbers, chosen = self._numbers, dict[int, Statement]()
        for place, statement, name in named:
            if (number := self._occurrences.get(name)) is not None:
                if statement.kind not in ("key", "label"):
                    numbers[place] = number
                if number not in chosen or statement.rank < chosen[number].rank:
                    chosen[number] = statement
        # In source order, so that the start of a long chain is known before its end.
        for number, (_, kind, captures, settings) in sorted(chosen.items()):
            self.op[number] = _OCCURRENCES[kind]
            if "macro" in settings:
                self.want[number] = Want.MACRO
            if "of" in captures:
                is_path = "path" in settings or self.want[number] == Want.TYPE
                self.of[number] = self._operand(captures["of"][0], settings, as_type=is_path)
            if settings and any(key.startswith("name") for key in settings):
                node = (captures.get("name") or captures[f"expr.{kind}"])[0]
                spelling = name_text(self._data, *node.byte_range)
                self.operand[number] = self.word(respelt(spelling, settings))
        for (start, end), prefix in sorted(captured.prefixes, key=lambda item: -item[0][0]):
            for number in self.occurrences_in(start, end):
                if self.op[number] == Op.NAME:
                    self.op[number], self.of[number] = Op.MEMBER, self.link(prefix, as_type=True)
        for place, statement in self._statements.items():
            is_cast = statement.kind in ("instance", "same") and not _CAST.isdisjoint(
                statement.captures
            )
            if is_cast or (statement.kind == "call" and self._needs_arguments(statement)):
                self._number(place, None, as_type=False)

    def _needs_arguments(self, call: Statement) -> bool:
        """They choose among overloads, and a literal among them takes its type from the call."""
        if self._rules.bare_calls:  # A name with arguments is no local variable.
            return True
        return not self._rules.dynamic or (
            self._rules.function_receivers
            and any(item.byte_range in self._scopes for item in _items(call))
        )

    def _operand(self, node: Node, settings: Settings, *, as_type: bool = False) -> int:
        """A statement's `@of`, as its settings say to take it."""
        if "construct" in settings:
            return self.add(Op.CONSTRUCTOR, node.start_byte, self.link(node))
        if "argument" in settings:
            return self.add(Op.ARGUMENT, node.start_byte, self.link(node))
        return self.link(node, as_type=as_type)

    def occurrences_in(self, start: int, end: int) -> range:
        first = bisect_left(self.start, start, 0, self.count)
        return range(first, bisect_left(self.start, end, first, self.count))

    def occurrence_at(self, place: Range) -> int | None:
        return self._occurrences.get(place)

    @property
    def words(self) -> list[str]:
        return [word.decode("utf-8", "replace") for word in self._word_numbers]

    def word(self, text: str) -> int:
        return self._word_numbers.setdefault(text.encode(), len(self._word_numbers))

    def text(self, nodes: Sequence[Node], settings: Settings) -> str:
        """The name that these nodes spell, unless the settings give one."""
        if "name" in settings:
            return str(settings["name"])
        return respelt(name_text(self._data, nodes[0].start_byte, nodes[-1].end_byte), settings)

    def add(self, op: int, start: int, of: int = NONE, operand: int = NONE) -> int:
        self.op.append(op)
        self.start.append(start)
        self.of.append(of)
        self.operand.append(operand)
        return len(self.of) - 1

    def add_list(self, items: Sequence[int]) -> int:
        if not items:
            return 0
        self.lists += (len(items), *items)
        return len(self.lists) - len(items) - 1

    def via(self, number: int, settings: Settings, start: int) -> int:
        """The expression after the implicit calls that the settings name."""
        for method in settings["via"].split() if "via" in settings else ():
            number = self.add(Op.VIA, start, number, self.word(method))
        return number

    def builtin(self, name: str, start: int, items: Sequence[int] = ()) -> int:
        """One of the language's own types, with these type arguments."""
        number = self._constant(Op.BUILTIN, NONE, self.word(name))
        return self.add(Op.GENERIC, start, number, self.add_list(items)) if items else number

    def link(self, node: Node, *, as_type: bool = False) -> int:
        """The number of the expression that a node stands for."""
        number = self._numbers.get(place := node.byte_range)
        if number is None:
            number = self._number(place, node, as_type=as_type)
        if as_type and number < self.count:
            self.want[number] = Want.TYPE
        return number

    def _number(self, place: Range, node: Node | None, *, as_type: bool) -> int:
        if (number := self._numbers.get(place)) is not None:
            return number
        if self._depth >= _MAX_DEPTH:
            return self._constant(Op.UNKNOWN)
        if statement := self._statements.get(place):
            self._numbers[place] = self._constant(Op.UNKNOWN)  # It may be its own operand.
            self._depth += 1
            number = self._numbers[place] = self._stated(place, statement, as_type=as_type)
            self._depth -= 1
            return number
        if place in self._scopes:
            return self._constant(Op.SCOPE, NONE, self._scopes[place])
        if node and node.child_count == 1 and node.type not in self._rules.literals:
            node = node.child(0)  # A wrapper, such as an argument.
        if node is None or (literal := self._rules.literals.get(node.type)) is None:
            return self._constant(Op.UNKNOWN)
        suffix = self._data[place[1] - 1 : place[1]].decode("latin-1").lower()
        literal = self._rules.literals.get(f"{node.type} {suffix}", literal)
        if not literal:
            return self._constant(Op.NOTHING)
        return self._constant(Op.INSTANCE, self.builtin(literal, 0))

    def _constant(self, op: int, of: int = NONE, operand: int = NONE) -> int:
        """An expression that means the same wherever it stands."""
        if (op, of, operand) not in self._constants:
            self._constants[op, of, operand] = self.add(op, 0, of, operand)
        return self._constants[op, of, operand]

    def _stated(self, place: Range, statement: Statement, *, as_type: bool) -> int:
        _, kind, captures, settings = statement
        start = place[0]
        of = captures["of"][0] if "of" in captures else None
        if kind == "call":
            number = self._call(start, of, statement)
        elif kind in _PLAIN:
            is_named = of is not None and kind == "super"
            number = self.add(_PLAIN[kind], start, self.link(of) if of and is_named else NONE)
        elif kind in _LISTS:
            items = [self.link(item, as_type=as_type) for item in _items(statement)]
            number = self.add(_LISTS[kind], start, NONE, self.add_list(items))
        elif kind == "module":
            written = self.text(captures.get("name") or captures["expr.module"], settings)
            number = self.add(Op.MODULE, start, NONE, self.word(written))
        elif kind == "builtin":
            number = self._literal(start, statement)
        elif kind == "generic":
            items = [self.link(item, as_type=True) for item in _items(statement)]
            if of is None:
                number = self.builtin(settings.get("builtin", ""), start, items)
            else:
                of_number = self._operand(of, settings, as_type=as_type)
                number = self.add(Op.GENERIC, start, of_number, self.add_list(items))
        elif of is None or kind in _OCCURRENCES:
            number = self._constant(Op.UNKNOWN)
        elif kind == "index":
            return self._index(start, of, statement, as_type=as_type)
        elif kind == "field":
            name = self.text(captures.get("name", ()), settings)
            number = self.add(Op.FIELD, start, self.link(of), self.word(name))
        elif kind == "instance":
            number = self.add(Op.INSTANCE, start, self._operand(of, settings, as_type=True))
            for value in captures.get("value", ()):
                self.set_context(self.link(value), number)
        elif kind == "type_of":
            number = self.add(Op.TYPE_OF, start, self.link(of, as_type="path" in settings))
        else:
            number = self._operand(of, settings, as_type=as_type)
            if "type" in captures:
                self.set_context(number, self.link(captures["type"][0], as_type=True))
        return self.via(number, settings, start) if settings else number

    def _call(self, start: int, callee: Node | None, statement: Statement) -> int:
        of = self._operand(callee, statement.settings) if callee else self._constant(Op.UNKNOWN)
        items = [self.link(argument) for argument in _items(statement)]
        number = self.add(Op.CALL, start, of, self.add_list(items))
        name = of
        while self.op[name] in (Op.GENERIC, Op.CONSTRUCTOR):
            name = self.of[name]
        if name < self.count:
            self.call[name] = number
            self.want[name] = self.want[name] or Want.CALL
        for item in items:
            self.set_context(item, number)
        return number

    def set_context(self, number: int, context: int) -> None:
        """Note the call or the type from which a function or object literal takes its own type."""
        if self.op[number] == Op.SCOPE:
            self.contexts[self.operand[number]] = context
        elif self.op[number] == Op.UNION:
            start = self.operand[number] + 1
            for item in self.lists[start : start + self.lists[start - 1]]:
                self.set_context(item, context)

    def _literal(self, start: int, statement: Statement) -> int:
        """A value of a built-in type. Its `@value`s are its elements, and `@name`s their keys."""
        _, _, captures, settings = statement
        name = settings.get("builtin") or self.text(captures["expr.builtin"], {})
        groups = (captures.get("name", ()), captures.get("value") or _items(statement))
        elements = [
            self.add(Op.UNION, start, NONE, self.add_list([*map(self.link, sample)]))
            for nodes in groups
            if (sample := nodes[:_SAMPLED_ELEMENTS])
        ]
        arguments = [self.add(Op.TYPE_OF, start, element) for element in elements]
        return self.add(Op.INSTANCE, start, self.builtin(name, start, arguments))

    def _index(self, start: int, of: Node, statement: Statement, *, as_type: bool) -> int:
        nodes, subject = _items(statement), self.link(of, as_type=as_type)
        written = self._data[slice(*nodes[0].byte_range)] if len(nodes) == 1 else b""
        if len(written) == 1 and written.isdigit():
            element = self.via(subject, statement.settings, start)
            return self.add(Op.POSITION, start, subject, self.add_list([int(written), element]))
        items = [self.link(node, as_type=as_type) for node in nodes]
        method = self.word(statement.settings.get("via", ""))
        return self.add(Op.INDEX, start, subject, self.add_list([method, *items]))


def respelt(name: str, settings: Settings) -> str:
    """A name as its declaration spells it: `PriceTag` for `price-tag`."""
    if "name.remove" in settings:
        name = re.sub(settings["name.remove"], "", name)
    if "name.case" in settings:
        name = re.sub(r"-(\w)", lambda match: match[1].upper(), name)
        name = name[:1].upper() + name[1:] if settings["name.case"] == "pascal" else name
    suffix = settings.get("name.suffix", "")
    return str(settings.get("name") or (name if name.endswith(suffix) else name + suffix))


def _name_place(statement: Statement, whole: Range) -> Range:
    return statement.captures["name"][0].byte_range if "name" in statement.captures else whole


def _items(statement: Statement) -> Sequence[Node]:
    captures = statement.captures
    items = []
    for holder in captures.get("arguments", ()):
        items += [child for child in holder.named_children if not child.is_extra]
    if skipped := statement.settings.get("except"):
        items = [item for item in items if item.type not in skipped.split()]
    if "item" in captures:
        items += sorted(dict.fromkeys(captures["item"]), key=lambda node: node.start_byte)
    return items[:_MOST_ITEMS]
