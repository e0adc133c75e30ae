"""The uses of a declaration: a superset is found by text, and each hit is then resolved."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, get_args

from outline.resolve import objects
from outline.resolve.facts import Binding, FileFacts, Scope
from outline.resolve.hierarchy import (
    counterparts,
    heirs,
    inherited_for,
    may_hold,
    overrides,
    type_scope,
)
from outline.resolve.implementations import fits_the_form, implements_outside, may_be_added
from outline.resolve.lineage import Unseen, ancestors, declarations, lineage
from outline.resolve.modules.base import Module, Outside
from outline.resolve.namespaces import admitted
from outline.resolve.overloads import arguments_of, has_room
from outline.resolve.receivers import receiver_parameter
from outline.resolve.resolver import Resolver
from outline.resolve.spellings import bindings_in, spellings, with_whole_modules
from outline.resolve.values import Compound, Joined, Meaning, SeenBinding, Typed, alternatives
from outline.syntax.facts import Certainty, Role
from outline.syntax.names.table import NONE, ROLES, BindingKind, Flag, Op, ScopeKind, Want

CERTAINTIES: tuple[Certainty, ...] = get_args(Certainty)


class Occurrence(NamedTuple):
    file: FileFacts
    number: int

    @property
    def start(self) -> int:
        return self.file.table.start[self.number]

    @property
    def line(self) -> int:
        return self.file.line_at(self.start)

    @property
    def name(self) -> str:
        return self.file.word(self.number)

    @property
    def role(self) -> Role:
        return ROLES[self.file.table.role[self.number]]

    @property
    def is_declaration(self) -> bool:
        """Whether it is the name of a row of the outline, and so no use."""
        table = self.file.table
        is_declared = table.op[self.number] == Op.DECLARED
        return is_declared and self.file.binding(table.of[self.number]).symbol != NONE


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


def is_constructor(binding: Binding) -> bool:
    return binding.is_member and binding.name in binding.file.rules.constructors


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
        if is_constructor(target):  # It is called by the name of its type, or of an heir.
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
        if any(map(is_constructor, named)):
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
        self._has_constructor = any(map(is_constructor, targets))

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


def may_mean(resolver: Resolver, at: Occurrence, meaning: Meaning, target: Binding) -> bool:
    """Whether a name that did not resolve to a declaration could be it all the same."""
    file, number = at
    holder = type_scope(resolver, target.scope) if target.is_member else None
    if at.name != target.name:
        is_type_name = is_constructor(target) and holder is not None and at.name == holder.name
        return is_type_name and at.role == "call" and meaning.is_open
    if _is_in_doubt(at, meaning):
        return True
    is_namespace = target.kind == BindingKind.MODULE and target.file.rules.declared_packages
    if is_namespace and any(isinstance(each, Module) for each in meaning.values):
        return True
    if file.rules.prototypes and _may_be_declared_apart(resolver, at, meaning, target):
        return True
    if file.rules.separate_fields and not fits_the_form(file, number, target):
        return False
    if not meaning.is_open and file.rules.implementation_blocks:
        outside = [each for each in meaning.values if isinstance(each, Outside)]
        is_member = file.table.op[number] == Op.MEMBER
        return is_member and any(may_be_added(resolver, file, target, each) for each in outside)
    if _is_added_to_others(target) and file.table.op[number] == Op.MEMBER:
        is_sought = meaning.is_open or not file.rules.receiver_functions
        if is_sought and not any(each.binding.is_declaration for each in meaning.found):
            return file.language is target.file.language or meaning.is_open
    if not meaning.is_open:
        is_ours = any(not each.binding.file.is_prelude for each in meaning.found)
        is_member = file.table.op[number] == Op.MEMBER or bool(meaning.aliases)
        if is_member and not is_ours and objects.adds_to_outside(target):
            return True
        if holder and _is_from_outside_base(resolver, meaning, holder):
            return True
        if holder and meaning.missing_from:
            return meaning.missing_from.scope in ancestors(resolver, holder)
        # The type of an outside call's result is not known, and may have been extended here.
        is_added = holder is not None and (
            holder.kind == ScopeKind.EXTENSION
            or holder.file.is_prelude
            or (holder.kind == ScopeKind.INTERFACE and file.rules.extensions == "anywhere")
        )
        has_bases = file.rules.implicit_self  # Those of an outside type are not known either.
        return is_added and any(
            isinstance(v, Outside) and (has_bases or "()" in v.name) for v in meaning.values
        )
    table = file.table
    if table.op[number] == Op.UNSURE or not target.file.rules.queries:
        return True
    if target.flags & Flag.PRIVATE and target.file is not file and not file.rules.partial_types:
        return False
    if not resolver.system(file).can_see(file, target.file, target.name):
        return False
    if not admitted([target], table.want[number]) and table.want[number] != Want.VALUE:
        return False
    if not _takes_the_arguments(at, target):
        return False
    if table.op[number] in (Op.NAME, Op.ROOT):
        return target.scope.kind <= ScopeKind.MODULE or (
            holder is not None and (file.rules.implicit_self or file.rules.markup_members)
        )
    if holder is not None:
        return True
    receiver = table.of[number]
    if target.scope.kind > ScopeKind.MODULE:
        return False
    if file.rules.erased_types and None in alternatives(resolver.value(file, receiver)):
        return objects.may_be_a_module(resolver, file, receiver, target)
    return _may_be_a_module(resolver, file, receiver)


def _may_be_declared_apart(
    resolver: Resolver, at: Occurrence, meaning: Meaning, target: Binding
) -> bool:
    """Whether the name found a prototype, or a class, that `target` could not be matched with."""
    found = [each.binding for each in meaning.found]
    if (
        not target.is_function
        or not found
        or not resolver.system(at.file).can_see(at.file, target.file, target.name)
    ):
        return False
    if target.is_member:
        holder = type_scope(resolver, target.scope)
        if holder.kind == ScopeKind.EXTENSION:  # Its class or namespace was not found.
            return any(each.is_function for each in found)
        return any(each.body is holder for each in found)  # A declaration runs a constructor.
    return False


def _is_from_outside_base(resolver: Resolver, meaning: Meaning, holder: Scope) -> bool:
    """Whether the receiver is declared as one of the outside bases of `holder`."""
    if not (holder.file.rules.dynamic and holder.file.rules.declared_packages):
        return False
    members = (each for each in meaning.values if isinstance(each, Outside) and each.is_instance)
    receivers = {each.name.rpartition(".")[0] for each in members}
    bases = (each.base for each in lineage(resolver, holder) if isinstance(each, Unseen))
    return not meaning.missing_from and any(base and base.name in receivers for base in bases)


def _is_added_to_others(target: Binding) -> bool:
    """An extension function, or a member of a class that wraps other values by itself."""
    if target.file.rules.receiver_functions:
        return receiver_parameter(target.body) is not None
    return target.file.rules.companions and bool(
        (target.flags | target.scope.flags) & Flag.RECEIVER
    )


def _is_in_doubt(at: Occurrence, meaning: Meaning) -> bool:
    """A syntax error may have merged two scopes, and so hidden one declaration behind another."""
    if at.file.table.op[at.number] == Op.DECLARED:
        return at.file.is_damaged(at.start)
    bindings = [each.binding for each in meaning.found]
    is_local = any(each.file is at.file and each.file.is_damaged(each.start) for each in bindings)
    return is_local or (
        at.file.is_damaged(at.start) and not any(b.is_declaration for b in bindings)
    )


def _takes_the_arguments(at: Occurrence, target: Binding) -> bool:
    call, body = at.file.table.call[at.number], target.body
    if call == NONE or not body or not target.is_function or not at.file.rules.distinct_overloads:
        return True
    arguments, parameters = arguments_of(at.file, call), body.parameters
    has_receiver = bool(parameters and parameters[0].flags & Flag.RECEIVER)
    return has_room(parameters, arguments) or (has_receiver and has_room(parameters[1:], arguments))


def _may_be_a_module(resolver: Resolver, file: FileFacts, receiver: int) -> bool:
    values = alternatives(resolver.value(file, receiver))
    if any(isinstance(value, Module) for value in values):
        return True
    if (
        file.rules.dynamic or file.rules.explicit_exports
    ):  # There a module is an object like any other.
        return None in values
    return receiver >= 0 and (
        resolver.meaning(file, receiver).is_open
        and not _is_instance_member(resolver, file, receiver)
        if receiver < file.count
        else file.table.op[receiver] == Op.MODULE
    )


def _is_instance_member(resolver: Resolver, file: FileFacts, occurrence: int) -> bool:
    table = file.table
    return table.op[occurrence] == Op.MEMBER and not _may_be_a_module(
        resolver, file, table.of[occurrence]
    )
