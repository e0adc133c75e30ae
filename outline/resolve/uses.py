"""The uses of a declaration: a superset is found by text, and each hit is then resolved."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, get_args

from outline.resolve import objects
from outline.resolve.facts import Binding
from outline.resolve.hierarchy import (
    counterparts,
    heirs,
    inherited_for,
    may_hold,
    overrides,
    type_scope,
)
from outline.resolve.implementations import implements_outside
from outline.resolve.lineage import ancestors, declarations
from outline.resolve.modules.base import Module, Outside
from outline.resolve.namespaces import admitted
from outline.resolve.occurrence import Occurrence
from outline.resolve.possible import (
    may_mean,
)
from outline.resolve.resolver import Resolver
from outline.resolve.spellings import bindings_in, spellings, with_whole_modules
from outline.resolve.values import Compound, Joined, Meaning, SeenBinding, Typed
from outline.syntax.facts import Certainty
from outline.syntax.names.table import NONE, BindingKind, Flag, Op, ScopeKind, Want

CERTAINTIES: tuple[Certainty, ...] = get_args(Certainty)


class ResolvedUse(NamedTuple):
    at: Occurrence
    certainty: Certainty
    target: Binding


class Uses(NamedTuple):
    found: list[ResolvedUse]
    others: Counter[str]
    """What else the name means, and how often."""


def variants(binding: Binding) -> list[Binding]:
    """A declaration with those that count as the same: its overloads, its setter, its parts."""
    rules = binding.file.rules
    if binding.is_function and (
        rules.distinct_overloads or (rules.prototypes and rules.implicit_self)
    ):
        return [binding]
    want = Want.CALL if binding.is_function else Want.VALUE
    same = [each for each in binding.scope.named(binding.name) if not each.is_alias]
    apart = Flag.STATIC | Flag.QUALIFIED
    same = [each for each in same if each.flags & apart == binding.flags & apart]
    if binding.kind in (BindingKind.TYPE, BindingKind.ALIAS, BindingKind.MODULE):
        want = Want.TYPE
    if rules.types_by_arity and binding.kind == BindingKind.TYPE:
        return [binding]
    return list(dict.fromkeys([binding, *admitted(same, want)]))


def _in_other_parts(resolver: Resolver, binding: Binding) -> list[Binding]:
    """The other parts of a partial type, or a member's namesakes in them."""
    rules = binding.file.rules
    if not rules.partial_types:
        return []
    if binding.kind == BindingKind.TYPE and binding.body:
        return [each.owner for each in declarations(resolver, binding.body) if each.owner]
    if not binding.is_member or rules.distinct_overloads:
        return []
    parts = declarations(resolver, binding.scope)
    namesakes = (each for part in parts for each in part.named(binding.name))
    return [each for each in namesakes if not (each.flags ^ binding.flags) & Flag.STATIC]


def find_uses(
    resolver: Resolver,
    targets: Sequence[Binding],
    wanted: Callable[[str], bool] = bool,
    *,
    only_renamed: bool = False,
) -> Uses:
    """In the files that are `wanted`, by path and then by position.

    `only_renamed` passes over the uses that have the declaration's own name.
    """
    judge, uses = Judge(resolver, targets), Uses([], Counter())
    for at in candidates(resolver, judge.targets, wanted):
        if only_renamed and at.name == targets[0].name:
            continue
        if verdict := judge.verdict(at):
            uses.found.append(ResolvedUse(at, *verdict))
        elif at.name == targets[0].name:
            uses.others[describe(meaning_at(resolver, at))] += 1
    return uses


def candidates(
    resolver: Resolver, targets: Sequence[Binding], wanted: Callable[[str], bool] = bool
) -> Iterator[Occurrence]:
    """Every name that may mean one of the targets, going by its spelling alone."""
    families: dict[str, list[Binding]] = {}
    for target in targets:
        named = families.setdefault(target.file.language.family, [])
        named.append(target)
        if target.is_constructor:  # It is called by the name of its type, or of an heir.
            holder = type_scope(resolver, target.scope)
            named += filter(None, (scope.owner for scope in (holder, *heirs(resolver, holder))))
    found: dict[str, set[int]] = {}
    for named in families.values():
        # What a schema declares is used from the code that is generated for any language.
        spelt = spellings(resolver, named, any_family=not named[0].file.rules.queries)
        rules = named[0].file.rules
        if suffix := rules.optional_suffix:
            types = (each for each in named if each.kind == BindingKind.TYPE)
            spelt.everywhere.extend(each.name + suffix for each in types)
        if any(each.is_constructor for each in named):
            spelt.everywhere.extend([*rules.own_type_words, *rules.base_type_words])
            spelt.everywhere.extend(filter(None, [rules.construct_member]))
        for file in filter(None, map(resolver.project.facts, filter(wanted, spelt.paths))):
            found.setdefault(file.path, set()).update(spelt.occurrences(file))
    for path in sorted(found):
        if facts := resolver.project.facts(path):
            every = (Occurrence(facts, number) for number in sorted(found[path]))
            yield from (at for at in every if not at.is_declaration)


def meaning_at(resolver: Resolver, at: Occurrence) -> Meaning:
    meaning = resolver.meaning(*at)
    is_receiver = at.role == "other" and at.number in at.file.receivers
    return meaning if is_receiver or meaning.found else with_whole_modules(resolver, meaning)


def describe(meaning: Meaning) -> str:
    """A few words for what a name means."""
    for each in meaning.found:
        binding = each.binding
        if binding.is_declaration:
            return binding.file.symbols.qualified[binding.symbol]
        if binding.is_member and binding.scope.name:
            return (
                binding.scope.name.replace("·", ".")
                if binding.file.is_prelude
                else f"{binding.scope.name}.{binding.name}"
            )
        return binding.name.replace("·", ".") if binding.file.is_prelude else "local names"
    for value in meaning.values:
        if isinstance(value, Outside):
            return value.name.partition("(")[0].rpartition(".")[0] or value.name
        if isinstance(value, Module):
            return "modules"
    return "other names"


class Judge:
    """Tells how sure it is that an occurrence means one of some declarations."""

    def __init__(self, resolver: Resolver, targets: Sequence[Binding]) -> None:
        self._resolver = resolver
        self._principal = {
            each: target
            for target in reversed(targets)
            for each in (
                *variants(target),
                *_in_other_parts(resolver, target),
                *counterparts(resolver, target),
            )
        }
        self.targets = list(dict.fromkeys([*targets, *self._principal]))
        self._asked = list(targets)
        self._has_constructor = any(each.is_constructor for each in targets)

    def verdict(self, at: Occurrence) -> tuple[Certainty, Binding] | None:
        meaning = meaning_at(self._resolver, at)
        if self._has_constructor and at.role == "call":
            meaning = self._resolver.constructed_by(*at) or meaning
        for binding in bindings_in(meaning):
            if target := self._principal.get(binding):
                return "certain" if is_sure(meaning) else "possible", target
        if (key := objects.key_at(*at)) and (verdict := self._as_key(key)):
            return verdict
        if may_dispatch(self._resolver, at):
            for each in meaning.found:
                for held in objects.forwards_to(self._resolver, each.binding):
                    if target := self._principal.get(held):
                        return "dispatch", target
                for target in self._asked:
                    if self._may_run(target, each.binding) and may_receive(
                        self._resolver, each, target
                    ):
                        return "dispatch", target
        for target in self._asked:
            if implements_outside(self._resolver, at.file, at.number, target):
                return "dispatch", target
            if may_mean(self._resolver, at, meaning, target):
                return "possible", target
        return None

    def _as_key(self, key: Binding) -> tuple[Certainty, Binding] | None:
        """The key in `{ name: "a" }` is a use of the member that the literal has to have."""
        if (filled := objects.filled_member(self._resolver, key)) is None:
            return None
        for each in filled.found:
            if target := self._principal.get(each.binding):
                return "certain" if is_sure(filled) else "possible", target
        declared = (t for t in self._asked if t.scope.kind == ScopeKind.INTERFACE)
        target = next((each for each in declared if each.name == key.name), None)
        return ("possible", target) if target and filled.is_open else None

    def _may_run(self, target: Binding, called: Binding) -> bool:
        resolver = self._resolver
        return resolver.once(
            ("may run", target, called),
            False,
            lambda: (
                overrides(resolver, target, called)
                or inherited_for(resolver, target, called)
                or objects.has_shape_of(resolver, target, called)
            ),
        )


def is_sure(meaning: Meaning) -> bool:
    return not meaning.is_ambiguous and not meaning.is_open


def may_dispatch(resolver: Resolver, at: Occurrence) -> bool:
    """False for `super.run()` and `Base.run(self)`, which name the very function that runs."""
    table = at.file.table
    if table.op[at.number] != Op.MEMBER:
        return table.op[at.number] == Op.NAME and at.role != "import"
    receiver = resolver.value(at.file, table.of[at.number])
    if isinstance(receiver, Typed) and not receiver.is_instance and not receiver.is_self:
        # `Shape::area` is a function of any shape, unless it is called on the spot.
        is_called = table.call[at.number] != NONE or at.file.rules.dynamic
        return receiver.scope.kind == ScopeKind.INTERFACE or not is_called
    return not (isinstance(receiver, Compound) and receiver.how == Joined.SUPER)


def may_receive(resolver: Resolver, called: SeenBinding, member: Binding) -> bool:
    """False for a plain `dict` and a member of our own mapping, though both are mappings."""
    receiver = called.environment.get(None)
    if member.file.rules.structural_interfaces:
        return not isinstance(receiver, Typed) or may_hold(resolver, receiver.scope, member)
    if not called.binding.file.is_prelude or not isinstance(receiver, Typed):
        return True
    is_interface = receiver.scope.kind == ScopeKind.INTERFACE
    return is_interface or receiver.scope in ancestors(resolver, type_scope(resolver, member.scope))
