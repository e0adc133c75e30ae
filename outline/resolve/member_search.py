"""Finding a name among the scopes that give a type its members, nearest first."""

from collections.abc import Sequence

from outline.resolve.context import Context
from outline.resolve.facts import Binding, Scope
from outline.resolve.generics import combined
from outline.resolve.lineage import (
    Lineage,
    Part,
    Unseen,
    owner_type,
)
from outline.resolve.modules.base import Outside
from outline.resolve.namespaces import admitted, followed
from outline.resolve.values import (
    Environment,
    Meaning,
    SeenBinding,
    Typed,
    alternatives,
)
from outline.syntax.names.table import NONE, BindingKind, Flag, ScopeKind, Want

_NOT_MEMBERS = (
    BindingKind.TYPE_PARAMETER, BindingKind.NARROWING, BindingKind.ASSIGNMENT, BindingKind.OUTER,
)  # fmt: skip


def search_parts(
    context: Context,
    parts: Lineage,
    environment: Environment,
    name: str,
    want: int,
    unseen: list[Outside | None],
    is_instance: bool = True,
) -> Meaning | None:
    found: list[SeenBinding] = []
    attributes: list[SeenBinding] = []
    may_be_hidden = False
    for part in parts:
        is_block = isinstance(part, Part) and part.scope.implements
        if found and found[0].binding.scope.implements and not is_block:
            break
        if isinstance(part, Unseen):
            unseen.append(part.base)
            may_be_hidden |= not (found or attributes or part.is_added)
            continue
        scope = part.scope
        if not (bindings := _members_named(scope, name, want, is_instance)):
            if scope.file.is_prelude and scope.kind != ScopeKind.INTERFACE:
                unseen.append(Outside(scope.name, may_hold_ours=True))  # A prelude is partial.
            continue
        seen_as = combined(part.environment, environment)
        for binding in bindings:
            is_attribute = binding.kind == BindingKind.ATTRIBUTE
            is_bound = is_instance or bool(binding.flags & Flag.STATIC)
            is_bound = is_bound and not binding.is_extension_method
            (attributes if is_attribute else found).append(SeenBinding(binding, seen_as, is_bound))
        if found and (scope.file.rules.embedding or scope.file.rules.prototypes):
            found += _declared_again(context, parts, part, found[0])
        if found and scope.file.rules.erased_types and found[0].binding.is_function:
            found += _merged_overloads(parts, part, environment, found[0])
        if found and scope.file.rules.implementation_blocks and not is_block and not part.distance:
            # Each configuration of a build may have a block of its own.
            again = _declared_again(context, parts, part, found[0])
            again = [each for each in again if not each.binding.scope.implements]
            if again and found[0].binding.is_function and not scope.file.is_prelude:
                found, may_be_hidden = found + again, True
        if is_block:  # Another block may implement a member of the same name.
            may_be_hidden |= found[0].binding.scope is not scope
        elif found and not (found[0].binding.is_function and scope.file.rules.distinct_overloads):
            break
    if found and not _takes_attributes(found[0].binding):
        attributes = []
    if not found and not attributes:
        return None
    meaning = followed(context, [*found, *attributes], want)
    return meaning and meaning._replace(is_ambiguous=meaning.is_ambiguous or may_be_hidden)


def _declared_again(
    context: Context, parts: Lineage, first: Part, found: SeenBinding
) -> list[SeenBinding]:
    """The same member elsewhere: its definition out of line, or its variant for a platform."""

    def types(scope: Scope) -> set[Scope]:
        owners = alternatives(owner_type(context, scope))
        return {each.scope for each in owners if isinstance(each, Typed)}

    return [
        found._replace(binding=binding)
        for part in parts
        if isinstance(part, Part) and part.scope.kind == ScopeKind.EXTENSION and part is not first
        for binding in part.scope.named(found.binding.name)
        if types(part.scope) & types(first.scope)
    ]


def _merged_overloads(
    parts: Lineage, first: Part, environment: Environment, found: SeenBinding
) -> list[SeenBinding]:
    """An interface adds overloads to the class or interface that it merges with."""
    name, home = first.scope.name, first.scope.parent
    return [
        SeenBinding(binding, combined(part.environment, environment), found.is_bound)
        for part in (parts if name and found.is_bound else ())
        if isinstance(part, Part) and part.scope.parent is home and part is not first
        for binding in part.scope.named(found.binding.name)
        if binding.is_function and part.scope.name == name
    ]


def _takes_attributes(declared: Binding) -> bool:
    """A field with no declared type holds whatever the methods assign to it."""
    return declared.kind == BindingKind.VARIABLE and declared.type == NONE


def _members_named(scope: Scope, name: str, want: int, is_instance: bool) -> Sequence[Binding]:
    if not (bindings := scope.named(name)):
        return bindings
    if scope.kind == ScopeKind.FUNCTION:  # A constructor function's variables are no members.
        return [each for each in bindings if each.kind == BindingKind.ATTRIBUTE]
    bindings = [
        b for b in bindings if b.kind not in _NOT_MEMBERS and not b.flags & Flag.INITIALIZER
    ]
    if len(bindings) > 1 and any(b.is_function and not b.flags & Flag.STATIC for b in bindings):
        # `this.run = this.run.bind(this)` declares no second member.
        bindings = [b for b in bindings if b.kind != BindingKind.ATTRIBUTE]
    bindings = admitted(bindings, want)
    if scope.file.rules.separate_fields and want != Want.TYPE:
        if not is_instance:
            return [each for each in bindings if not each.is_field]
        return [b for b in bindings if (b.has_receiver if want == Want.CALL else b.is_field)]
    if len(bindings) > 1 and not scope.file.rules.distinct_overloads:
        fitting = [each for each in bindings if bool(each.flags & Flag.STATIC) != is_instance]
        return fitting or bindings
    return bindings
