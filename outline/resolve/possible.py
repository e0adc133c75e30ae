"""Whether a name that did not resolve to a declaration may mean it all the same."""

from outline.resolve import objects
from outline.resolve.facts import Binding, FileFacts, Scope
from outline.resolve.hierarchy import (
    type_scope,
)
from outline.resolve.implementations import fits_the_form, may_be_added
from outline.resolve.lineage import Unseen, ancestors, lineage
from outline.resolve.modules.base import Module, Outside
from outline.resolve.namespaces import admitted
from outline.resolve.occurrence import Occurrence
from outline.resolve.overloads import arguments_of, has_room
from outline.resolve.receivers import receiver_parameter
from outline.resolve.resolver import Resolver
from outline.resolve.values import Meaning, alternatives
from outline.syntax.names.table import NONE, BindingKind, Flag, Op, ScopeKind, Want


def may_mean(resolver: Resolver, at: Occurrence, meaning: Meaning, target: Binding) -> bool:
    file, number = at
    holder = type_scope(resolver, target.scope) if target.is_member else None
    if at.name != target.name:
        is_type_name = target.is_constructor and holder is not None and at.name == holder.name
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
