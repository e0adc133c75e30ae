"""Narrowing a name to the overloads that its place can mean, where each is a declaration."""

from outline.resolve.calls import expected_argument, signatures_of
from outline.resolve.context import Context
from outline.resolve.facts import Binding, FileFacts
from outline.resolve.lineage import Unseen, lineage
from outline.resolve.modules.base import Outside
from outline.resolve.overloads import accepts, arguments_of, choose, takes
from outline.resolve.prototypes import with_prototypes
from outline.resolve.values import UNKNOWN, Meaning, SeenBinding, Signature, Typed, Value
from outline.syntax.names.table import NONE, Flag, Op, Want


def by_arguments(context: Context, file: FileFacts, occurrence: int, meaning: Meaning) -> Meaning:
    if len(meaning.found) > 1 and file.rules.prototypes:
        return with_prototypes(context, file, occurrence, meaning)
    if not meaning.found or not meaning.found[0].binding.file.rules.distinct_overloads:
        return meaning
    if not all(each.binding.is_function and each.binding.body for each in meaning.found):
        return meaning
    call = file.table.call[occurrence]
    if call == NONE and file.table.want[occurrence] == Want.ANY:  # An import brings in all.
        return meaning
    arguments = arguments_of(file, call) if call != NONE else None
    visible = [each for each in meaning.found if _is_visible(each.binding, file)] or meaning.found
    by_scope = {each.binding.body: each for each in reversed(visible)}
    by_receiver: dict[Value, list[Signature]] = {}  # A union has several.
    for binding, environment, is_bound in visible:
        if binding.body:
            signature = Signature(binding.body, environment, is_bound)
            by_receiver.setdefault(environment.get(None), []).append(signature)
    if not meaning.is_ambiguous:
        by_receiver = {None: [each for group in by_receiver.values() for each in group]}
    overloads = [
        each
        for group in by_receiver.values()
        for each in (choose(context, group, arguments) if len(group) > 1 else group)
    ]
    if call == NONE and len(overloads) > 1:
        overloads = _as_function(context, file, occurrence, overloads) or overloads
    found = tuple(by_scope[each.scope] for each in overloads)
    meaning = meaning._replace(found=found, is_ambiguous=meaning.is_ambiguous or len(found) > 1)
    if arguments and file.rules.argument_labels and not accepts(context, overloads[0], arguments):
        return UNKNOWN  # The library, or an initialiser that the compiler writes, has these labels.
    is_doubtful = arguments is not None and _may_have_unseen_overloads(context, found[0])
    # Where we declare several overloads, the base is likely to have some as well.
    surely = (
        len(visible) > 1
        and not found[0].binding.flags & Flag.CONSTRUCTOR
        and _has_outside_base(context, found[0])
    )
    if (
        arguments
        and is_doubtful
        and not any(accepts(context, o, arguments, surely=surely) for o in overloads)
    ):
        inherited = Outside(f"{file.word(occurrence)}()", True, may_hold_ours=True)
        return meaning._replace(values=(*meaning.values, inherited), is_ambiguous=True)
    return meaning


def _as_function(
    context: Context, file: FileFacts, occurrence: int, overloads: list[Signature]
) -> list[Signature]:
    """Those that take as many arguments as the callback that they are passed for."""
    wanted = signatures_of(context, file, expected_argument(context, file, occurrence))
    if len(wanted) != 1:
        return overloads
    count, table = len(wanted[0].scope.parameters), file.table
    is_member = table.op[occurrence] == Op.MEMBER
    owner = context.value(file, table.of[occurrence]) if is_member else None
    # `Cart::total` takes its receiver as the first argument.
    takes_receiver = isinstance(owner, Typed) and not owner.is_instance
    return [
        each
        for each in overloads
        if takes(each.scope.parameters, count - (takes_receiver and not each.is_bound))
    ]


def _is_visible(binding: Binding, user: FileFacts) -> bool:
    is_private = binding.flags & Flag.PRIVATE and not (
        user.rules.partial_types and binding.is_member
    )
    return not is_private or binding.file is user


def _has_outside_base(context: Context, found: SeenBinding) -> bool:
    receiver = found.environment.get(None)
    parts = lineage(context, receiver.scope) if isinstance(receiver, Typed) else ()
    return any(isinstance(each, Unseen) for each in parts)


def _may_have_unseen_overloads(context: Context, found: SeenBinding) -> bool:
    receiver = found.environment.get(None)
    if found.binding.file.is_prelude or not isinstance(receiver, Typed):
        return False
    parts = lineage(context, receiver.scope)
    return any(isinstance(each, Unseen) or each.scope.file.is_prelude for each in parts)
