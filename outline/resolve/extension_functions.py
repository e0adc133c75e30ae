"""Functions that are called as members, but found like bare names: by scope and by import."""

from collections.abc import Iterator, Sequence

from outline.resolve.assignable import Fit, fit, name_of
from outline.resolve.context import Context
from outline.resolve.extensions import bound_to, extended_type, extension_fit, takes_arguments
from outline.resolve.facts import FileFacts
from outline.resolve.lineage import owner_type
from outline.resolve.members import companion_member, declared_member
from outline.resolve.modules.base import Module
from outline.resolve.namespaces import followed, module_member, through_wildcards
from outline.resolve.receivers import own_receivers, receiver_parameter
from outline.resolve.scopes import look_up
from outline.resolve.values import (
    UNKNOWN,
    Function,
    Meaning,
    SeenBinding,
    Typed,
    Value,
    either,
)
from outline.syntax.names.table import NONE, WILDCARD, BindingKind, Flag, Op, ScopeKind, Want

_VARIABLES = (BindingKind.VARIABLE, BindingKind.PARAMETER)


def with_extensions(
    context: Context, file: FileFacts, occurrence: int, meaning: Meaning
) -> Meaning:
    """Correct what a name means as a plain member, or as a bare name."""
    table = file.table
    if table.want[occurrence] in (Want.TYPE, Want.ANY):
        return meaning
    if table.op[occurrence] == Op.NAME:
        return _bare(context, file, occurrence, meaning)
    receiver = context.value(file, table.of[occurrence])
    if isinstance(receiver, Module):
        return meaning
    members = [each for each in meaning.found if _takes_call(context, file, occurrence, each)]
    if any(not each.binding.file.is_prelude for each in members):
        return meaning
    if extension := _nearest_fitting(context, file, occurrence, [receiver]):
        # The prelude writes some extensions as members, so it cannot tell which would win.
        if not members:
            return extension
        return (
            meaning if extension.found[0].binding.file.is_prelude else either([meaning, extension])
        )
    if meaning.found or not isinstance(receiver, Typed):
        return meaning
    # A test of its type may have made the receiver one of its subtypes.
    is_root = name_of(receiver) == file.rules.root_type
    return UNKNOWN if is_root else meaning._replace(missing_from=receiver)


def _bare(context: Context, file: FileFacts, occurrence: int, meaning: Meaning) -> Meaning:
    table = file.table
    first = meaning.found[0].binding if meaning.found else None
    is_local = first and first.kind in _VARIABLES and first.scope.kind >= ScopeKind.FUNCTION
    if first and is_local and table.call[occurrence] != NONE:
        value = context.value_of_binding(first)
        further = look_up(context, file, first.name, first.start, Want.CALL)
        if not isinstance(value, Function) and any(f.binding.is_function for f in further.found):
            # `val size = size()` hides no function, unless the variable can be called.
            has_type = isinstance(value, Typed) or name_of(value) in file.rules.builtins
            return further if has_type else either([meaning, further])
    if not any(receiver_parameter(each.binding.body) for each in meaning.found):
        return meaning
    receivers = [
        receiver
        for scope in file.scope_at(table.start[occurrence]).outward()
        for receiver in (
            [owner_type(context, scope)] if scope.is_type else own_receivers(context, scope)
        )
    ]
    extension = _nearest_fitting(context, file, occurrence, receivers)
    plain = tuple(
        each
        for each in meaning.found
        if not receiver_parameter(each.binding.body)
        and _takes_call(context, file, occurrence, each)
    )
    if not plain:
        return extension or meaning._replace(values=(None,))
    if extension and not extension.found[0].binding.file.is_prelude:
        return Meaning(plain + extension.found, is_ambiguous=True)
    return meaning._replace(found=plain)


def _takes_call(context: Context, file: FileFacts, occurrence: int, found: SeenBinding) -> bool:
    """False for a function that the arguments do not fit, and for an extension of another type."""
    binding, call = found.binding, file.table.call[occurrence]
    if receiver_parameter(binding.body):
        return False
    if call == NONE:
        return True
    if not binding.is_function or not binding.body:
        value = context.value_of_binding(binding)
        return name_of(value) not in file.rules.conversions
    return takes_arguments(context, file, occurrence, found)


def _nearest_fitting(
    context: Context, file: FileFacts, occurrence: int, receivers: Sequence[Value]
) -> Meaning | None:
    """Where the receiver's type leaves a doubt, those further out are candidates too."""
    doubtful: list[SeenBinding] = []
    for receiver in receivers:
        for level in _levels(context, file, occurrence):
            fits = [
                (_fit(context, file, occurrence, each, receiver), bound_to(each, receiver))
                for each in level
            ]
            doubtful += [each for found_fit, each in fits if found_fit == Fit.UNKNOWN]
            best = max((found_fit for found_fit, _ in fits), default=Fit.NO)
            if best > Fit.UNKNOWN:
                sure = [each for found_fit, each in fits if found_fit > Fit.UNKNOWN]
                return Meaning((*_narrowest(context, sure), *doubtful), is_ambiguous=bool(doubtful))
    return Meaning(tuple(doubtful), (None,)) if doubtful else None


def _fit(
    context: Context, file: FileFacts, occurrence: int, found: SeenBinding, receiver: Value
) -> Fit:
    is_hidden = found.binding.flags & Flag.PRIVATE and found.binding.file is not file
    return Fit.NO if is_hidden else extension_fit(context, file, occurrence, found, receiver)


def _narrowest(context: Context, found: Sequence[SeenBinding]) -> list[SeenBinding]:
    """Drop the extensions of a type where one of its subtypes has one too."""

    def is_below(one: SeenBinding, other: SeenBinding) -> bool:
        subjects = extended_type(context, other), extended_type(context, one)
        return fit(context, one.binding.file, *subjects) > Fit.UNKNOWN

    return [
        each
        for each in found
        if not any(is_below(other, each) and not is_below(each, other) for other in found)
    ]


def _levels(context: Context, file: FileFacts, occurrence: int) -> Iterator[Sequence[SeenBinding]]:
    """All that the name could mean if it stood alone, nearest first."""
    name, want = file.word(occurrence), file.table.want[occurrence]
    meanings: list[Meaning | None]
    for scope in file.scope_at(file.table.start[occurrence]).outward():
        if scope.is_type:
            owner = owner_type(context, scope)
            meanings = [
                declared_member(context, file, owner, name, want, []),
                companion_member(context, scope, name, want, []),
            ]
        else:
            named = [
                SeenBinding(each) for each in scope.named(name) if scope.index or each.is_alias
            ]
            meanings = [followed(context, named, want)] + [
                declared_member(context, file, receiver, name, want, [])
                for receiver in own_receivers(context, scope)
            ]
        yield from (meaning.found for meaning in meanings if meaning)
    system, top = context.system(file), file.scope(0)
    for module in system.surrounding(top):
        if meaning := module_member(context, module, name, want):
            yield meaning.found
    if meaning := through_wildcards(context, top.named(WILDCARD), name, want):
        yield meaning.found
    for module in system.implicit(file):
        if meaning := module_member(context, module, name, want):
            yield meaning.found
    if prelude := context.prelude(file):
        yield [SeenBinding(each) for each in prelude.scope(0).named(name)]
