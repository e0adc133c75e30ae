"""Writing what was captured in a file as its NameTable."""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, chain

from outline.languages.name_rules import NameRules
from outline.rows import TYPE_KINDS
from outline.syntax.engine import Extraction
from outline.syntax.facts import Relation
from outline.syntax.findings import CALLABLE_KINDS, Range, name_text
from outline.syntax.names.captured import Captured, CapturedScope
from outline.syntax.names.expressions import Expressions
from outline.syntax.names.scopes import Bindings, PlacedBinding, Scopes, flags_of
from outline.syntax.names.table import (
    ANY_TYPE,
    NONE,
    ROLES,
    BindingKind,
    BindingRow,
    Flag,
    NameTable,
    Op,
    ScopeKind,
    ScopeRow,
    Want,
)

_MOST_RETURNS = 8
_CONTEXT = ScopeRow._fields.index("context")
_CALL, _IMPORT, _TYPE = (ROLES.index(role) for role in ("call", "import", "type"))
_ROLE_OF_WANT = bytes([0, _TYPE, _CALL, 0, _CALL]).ljust(256, b"\0")
_UNBOUND_KINDS = ("impl", "test", "section", "key")


class TableBuilder:
    def __init__(
        self,
        extraction: Extraction,
        rules: NameRules,
        captured: Captured,
        loose_words: Iterable[Range],
    ) -> None:
        self._extraction, self._rules, self._captured = extraction, rules, captured
        self._add_missing_scopes()
        self._scopes = scopes = Scopes(captured, len(extraction.data))
        self._expressions = Expressions(
            extraction.data, captured, rules, loose_words, scopes.by_span
        )
        self._placed = Bindings(captured, scopes, self._expressions, rules).placed

    def table(
        self,
        related: Mapping[Range, Relation],
        import_statements: Sequence[Range],
        damaged: Sequence[Range],
    ) -> NameTable:
        extraction, expressions, package = (
            self._extraction,
            self._expressions,
            self._captured.package,
        )
        self._join_outline(related)
        scope_rows = array("i", chain.from_iterable(self._scope_rows()))
        for number, (_, _, occurrence) in enumerate(self._placed):
            if occurrence is not None:
                expressions.op[occurrence], expressions.of[occurrence] = Op.DECLARED, number
        roles = self._roles(related, import_statements)
        dotted = ".".join(name_text(extraction.data, *node.byte_range) for node in package)
        if self._rules.declared_packages:
            self._add_package_words(dotted)
        words = expressions.words
        return NameTable(
            words,
            dotted,
            bytes(expressions.op),
            array("i", expressions.start),
            array("i", expressions.of),
            array("i", expressions.operand),
            roles,
            bytes(expressions.want),
            array("i", expressions.call),
            array("i", expressions.lists),
            scope_rows,
            array("i", chain.from_iterable(placed.row for placed in self._placed)),
            array("i", [placed.word for placed in self._placed]),
            self._extensions(words),
            array("i", [edge for found in extraction.found for edge in (found.start, found.end)]),
            array("i", extraction.starts),
            array("i", chain.from_iterable(damaged)),
        )

    def _add_package_words(self, package: str) -> None:
        """The index finds the files within the package `a.b` by the word `a.b.`."""
        words, scopes = self._expressions.words, self._scopes
        namespaces = {0: package}
        for row, word, _ in self._placed:
            if row.kind == BindingKind.MODULE and row.body != NONE:
                outer = namespaces.get(scopes.outward(row.scope, (ScopeKind.MODULE,)), "")
                namespaces[row.body] = f"{outer}.{words[word]}".lstrip(".")
        for namespace in filter(None, namespaces.values()):
            for prefix in accumulate(f"{name}." for name in namespace.split(".")):
                self._expressions.word(prefix)

    def _add_missing_scopes(self) -> None:
        """A type that only recovery or the line rules could read still holds its members."""
        captured = self._captured
        bound = {start for start, _, _ in captured.bindings}
        self._recovered: dict[int, tuple[int, int, int]] = {}
        for index, found in enumerate(self._extraction.found):
            if found.name_start not in bound and found.kind in TYPE_KINDS - {"impl", "type"}:
                key = self._recovered[index] = (found.start, -found.end, ScopeKind.TYPE)
                captured.scopes.setdefault(key, CapturedScope())

    def _join_outline(self, related: Mapping[Range, Relation]) -> None:
        """Give each row of the outline a binding, and make one where the query found none."""
        placed, expressions, scopes = self._placed, self._expressions, self._scopes
        by_start = {
            each.row.start: number
            for number, each in reversed(list(enumerate(placed)))
            if each.row.kind not in (BindingKind.NARROWING, BindingKind.LISTED)
        }
        bodies: dict[int | None, int] = {}
        embedded = {start for (start, _), relation in related.items() if relation == "base"}
        symbols = self._extraction.outline.symbols
        for index, (found, symbol) in enumerate(zip(self._extraction.found, symbols, strict=True)):
            is_unbound = symbol.kind in _UNBOUND_KINDS and found.name_start not in by_start
            if is_unbound or found.registers:
                continue
            start = found.name_start
            # A declared name may follow a quote or a sigil.
            number = by_start.get(start, by_start.get(start + 1))
            if number is None:
                number = len(placed)
                body = scopes.numbers[self._recovered[index]] if index in self._recovered else NONE
                kind = (
                    BindingKind.FUNCTION if symbol.kind in CALLABLE_KINDS else BindingKind.VARIABLE
                )
                scope = bodies.get(symbol.parent, NONE)
                if scope == NONE:
                    scope = scopes.around(found.start - 1, range(ScopeKind.BRANCH))
                    scope = scope if symbol.parent is not None and found.start else 0
                row = BindingRow(
                    start, BindingKind.TYPE if symbol.kind in TYPE_KINDS else kind,
                    Flag.EXPORTED | Flag.HOISTED, scope, found.start, NONE, NONE, body, NONE,
                )  # fmt: skip
                placed.append(PlacedBinding(row, expressions.word(symbol.name), None))
            row, word, occurrence = placed[number]
            bodies[index] = row.body
            if occurrence is None and row.kind not in (BindingKind.IMPORT, BindingKind.EXPORT):
                occurrence = next(iter(expressions.occurrences_in(start, start + 2)), None)
            # Go's embedded field is named by a use of its type, and `{a} = b` by one of a member.
            if start in embedded or occurrence == row.value:
                occurrence = None
            placed[number] = PlacedBinding(row._replace(symbol=index), word, occurrence)
            for later in found.later_names if found.merge else ():
                for occurrence in expressions.occurrences_in(later, later + 2):
                    expressions.op[occurrence], expressions.of[occurrence] = Op.DECLARED, number

    def _scope_rows(self) -> Iterable[Sequence[int]]:
        scopes, expressions = self._scopes, self._expressions
        link, add_list = expressions.link, expressions.add_list
        owners: dict[int, int] = {}
        parameters: dict[tuple[int, int], list[int]] = defaultdict(list)
        for number, (row, _, _) in enumerate(self._placed):
            if row.body != NONE:
                owners.setdefault(row.body, number)
            if row.kind in (BindingKind.PARAMETER, BindingKind.TYPE_PARAMETER):
                parameters[row.scope, row.kind].append(number)
        rows = []
        for number, facts in enumerate(scopes.facts):
            start, kind = scopes.starts[number], scopes.kinds[number]
            flags = flags_of(facts.settings) if facts.settings else 0
            head = [start, scopes.ends[number], scopes.parents[number], kind, flags, start]
            if kind >= ScopeKind.BLOCK:
                rows.append([*head, NONE, NONE, NONE, NONE, 0, 0, 0, 0])
                continue
            head[5] = _end_of_head(facts, start, scopes.ends[number])
            bases = sorted(dict.fromkeys(facts.bases), key=lambda node: node.start_byte)
            rows.append([
                *head,
                owners.get(number, NONE),
                link(facts.subject, as_type=True) if facts.subject else NONE,
                link(facts.result, as_type=True) if facts.result else NONE,
                NONE,
                add_list(parameters.get((number, BindingKind.PARAMETER), ())),
                add_list(parameters.get((number, BindingKind.TYPE_PARAMETER), ())),
                add_list([link(base, as_type=True) for base in bases]),
                add_list(self._returned(number, facts)),
            ])  # fmt: skip
        for number, context in expressions.contexts.items():
            rows[number][_CONTEXT] = context
        return rows

    def _returned(self, scope: int, facts: CapturedScope) -> list[int]:
        """The values from which a function's result is inferred, where it declares none."""
        expressions, nodes = self._expressions, facts.returns
        if facts.result:
            for node in nodes:
                stated = self._captured.expressions.get(node.byte_range)
                is_wrapped = stated is not None and stated.kind in ("union", "same")
                if is_wrapped or node.byte_range in self._scopes.by_span:
                    result = expressions.link(facts.result, as_type=True)
                    expressions.set_context(expressions.link(node), result)
            return []
        values = [expressions.link(node) for node in nodes[:_MOST_RETURNS]]
        if "wrap" in facts.settings:  # As an asynchronous function wraps them in a promise.
            start = self._scopes.starts[scope]
            joined = expressions.add(Op.UNION, start, NONE, expressions.add_list(values))
            held = expressions.add(
                Op.TYPE_OF, start, expressions.via(joined, facts.settings, start)
            )
            wrapper = expressions.builtin(facts.settings["wrap"], start, [held])
            return [expressions.add(Op.INSTANCE, start, wrapper)]
        return values

    def _roles(self, related: Mapping[Range, Relation], imports: Sequence[Range]) -> bytes:
        """The role of each occurrence. It also settles what those in imports and calls want."""
        expressions = self._expressions
        roles = expressions.want.translate(_ROLE_OF_WANT)
        starts, count = expressions.start, expressions.count
        for (start, _), relation in related.items():
            number = bisect_right(starts, start, 0, count) - 1
            if number >= 0 and starts[number] == start:
                roles[number] = _CALL if relation == "call" else _TYPE
                if relation == "call" and not expressions.want[number]:
                    expressions.want[number] = Want.CALL
        for start, end in imports:
            for number in expressions.occurrences_in(start, end):
                roles[number] = _IMPORT
                expressions.want[number] = expressions.want[number] or Want.ANY
                if self._rules.absolute_imports and expressions.op[number] == Op.NAME:
                    expressions.op[number] = Op.ROOT
        if not self._rules.queries:
            ops = expressions.op
            ops[:count] = ops[:count].replace(bytes([Op.NAME]), bytes([Op.UNSURE]))
        return bytes(roles)

    def _extensions(self, words: Sequence[str]) -> dict[str, list[int]]:
        expressions = self._expressions
        extensions: dict[str, list[int]] = defaultdict(list)
        type_parameters = {
            (row.scope, word)
            for row, word, _ in self._placed
            if row.kind == BindingKind.TYPE_PARAMETER
        }
        for number, facts in enumerate(self._scopes.facts):
            if facts.subject:
                head = expressions.link(facts.subject)
                while expressions.op[head] in (Op.GENERIC, Op.INSTANCE, Op.CONSTRUCTOR):
                    head = expressions.of[head]
                if head < expressions.count or expressions.op[head] == Op.BUILTIN:
                    word = expressions.operand[head]
                    is_blanket = (number, word) in type_parameters
                    extensions[ANY_TYPE if is_blanket else words[word]].append(number)
        return dict(extensions)


def _end_of_head(scope: CapturedScope, start: int, end: int) -> int:
    """A signature without a body is all head, and says so by being its own `@body`."""
    if scope.body is None:
        return start
    return end if scope.body.byte_range == (start, end) else scope.body.start_byte
