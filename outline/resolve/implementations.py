"""Languages in which only a block of its own implements an interface, as `impl Trait for T` does.

Several such blocks may give one type members of the same name.
"""

from collections.abc import Iterator, Sequence

from outline.resolve.assignable import name_of
from outline.resolve.context import Context
from outline.resolve.facts import Binding, FileFacts, Scope
from outline.resolve.generics import bound_of, combined, environment_of, is_associated, substitute
from outline.resolve.lineage import ancestors, applies, owner_type
from outline.resolve.modules.base import Outside
from outline.resolve.overloads import argument_type, arguments_of
from outline.resolve.values import (
    Compound,
    Joined,
    Meaning,
    SeenBinding,
    Typed,
    TypeVariable,
    Value,
    alternatives,
    instance_of,
    type_of,
)
from outline.syntax.names.table import NONE, WILDCARD, BindingKind, Flag, Op, ScopeKind, Want

_MAX_NESTING = 4


def interface_of(context: Context, scope: Scope) -> Value:
    """What a block implements. An interface stands for itself."""
    if scope.kind == ScopeKind.INTERFACE:
        return Typed(scope)
    return context.value(scope.file, scope.bases[0]) if scope.implements else None


def is_path(file: FileFacts, member: int) -> bool:
    """Whether a member is named through a type or a module, and not through a value."""
    table = file.table
    owner = table.of[member]
    while table.op[owner] == Op.GENERIC:
        owner = table.of[owner]
    if owner < file.count:
        return table.want[owner] == Want.TYPE
    return table.op[owner] in (Op.MODULE, Op.INTERSECTION, Op.BUILTIN)


def receiver_at(context: Context, file: FileFacts, member: int) -> Value:
    """What stands before a member: a type before `::`, and a value before a dot."""
    owner = context.value(file, file.table.of[member])
    if not is_path(file, member):
        return _with_local_bounds(context, file, member, instance_of(owner))
    if isinstance(owner, Outside):
        return owner._replace(is_type=True)
    return type_of(owner)


def _with_local_bounds(context: Context, file: FileFacts, member: int, receiver: Value) -> Value:
    """A `where` clause around a place may bound an associated type: `T::Item: Display`."""
    if not isinstance(receiver, TypeVariable) or not is_associated(receiver.binding):
        return receiver
    bounds = [
        context.value_of_binding(each)
        for scope in file.scope_at(file.table.start[member]).outward()
        for each in scope.named(receiver.binding.name)
        if each.kind == BindingKind.NARROWING
    ]
    return Compound(Joined.INTERSECTION, (*bounds, receiver)) if bounds else receiver


def projected(context: Context, user: FileFacts, associated: TypeVariable) -> Value:
    """An associated type is known once its subject is."""
    subject = associated.subject
    if isinstance(subject, TypeVariable) and subject.subject:
        subject = projected(context, user, subject)
    if isinstance(subject, TypeVariable):
        return associated
    meaning = context.member(user, type_of(subject), associated.binding.name, Want.TYPE)
    value = context.value_of_meaning(meaning) if meaning.found else None
    return type_of(value) if associated.is_type else instance_of(value)


def as_value(named: Value) -> Value:
    """A type without fields is its own only instance. One with numbered fields is a function."""
    is_unit = isinstance(named, Typed) and not named.scope.named("0")
    return instance_of(named) if is_unit else named


def chosen(context: Context, file: FileFacts, occurrence: int, meaning: Meaning) -> Meaning:
    """The implementation that a member means, as far as its place tells."""
    if is_path(file, occurrence) and (named := _through_interface(context, file, occurrence)):
        meaning = named
    found, position = list(meaning.found), file.table.start[occurrence]
    if not found or not all(each.binding.scope.implements for each in found):
        return meaning
    owner = context.value(file, file.table.of[occurrence])
    if meaning.values or len(alternatives(owner)) > 1:
        return meaning
    if file.table.want[occurrence] == Want.TYPE:  # `Self::Item` is that of the block around it.
        around = [f for f in found if f.binding.file is file and f.binding.scope.holds(position)]
        return Meaning(tuple(around)) if around else meaning
    fits = {each.binding: _takes(context, each, file, occurrence) for each in found}
    visible = [each for each in found if is_in_scope(context, file, each.binding.scope)]
    fitting = [each for each in visible if fits[each.binding] is not False]
    block = found[0].binding.scope
    is_doubtful = meaning.is_ambiguous and _count_blocks(found) == 1
    if not _extends_ours(context, block) and _has_arguments(context, block):
        # The type has more such blocks outside: `String::from(x)` need not be ours.
        if not fitting:
            return Meaning(values=(Outside(file.word(occurrence)),))
        is_doubtful = is_doubtful or not fits[fitting[0].binding]
    found = fitting or visible or found
    if _count_blocks(found) > 1 and not is_path(file, occurrence):
        found = _of_interface_around(context, file.scope_at(position), found) or found
    is_ambiguous = is_doubtful or not visible or _count_blocks(found) > 1
    return Meaning(tuple(found), is_ambiguous=is_ambiguous)


def _of_interface_around(
    context: Context, place: Scope, found: Sequence[SeenBinding]
) -> list[SeenBinding]:
    """A block's own interface is in scope. Were another's too, the call would not compile."""
    block = next((each for each in place.outward() if each.implements), None)
    own = interface_of(context, block) if block else None
    return [each for each in found if _is_same(interface_of(context, each.binding.scope), own)]


def _count_blocks(found: Sequence[SeenBinding]) -> int:
    return len({each.binding.scope for each in found})


def _extends_ours(context: Context, block: Scope) -> bool:
    subject = owner_type(context, block)
    return isinstance(subject, Typed) and not subject.scope.file.is_prelude


def _has_arguments(context: Context, block: Scope) -> bool:
    """Whether a block implements an outside interface for one choice of its type arguments."""
    is_generic = block.file.table.op[block.bases[0]] == Op.GENERIC
    return is_generic and isinstance(interface_of(context, block), Outside)


def _through_interface(context: Context, file: FileFacts, occurrence: int) -> Meaning | None:
    """`<T as Trait>::name`, and `Trait::name(value)` where the value's type is known."""
    table, name = file.table, file.word(occurrence)
    owner, call = context.value(file, table.of[occurrence]), table.call[occurrence]
    if isinstance(owner, Compound) and owner.how == Joined.INTERSECTION and len(owner.parts) == 2:
        subject, interface = owner.parts
        is_method_call = False
    elif call != NONE and (arguments := arguments_of(file, call).expressions):
        if not isinstance(owner, Outside) and not _is_interface(owner):
            return None
        subject, interface, is_method_call = context.value(file, arguments[0]), owner, True
    else:
        return None
    found: list[SeenBinding] = []
    if isinstance(subject, Typed) and not _is_interface(subject):
        for block, part in ancestors(context, subject.scope).items():
            members = [b for b in block.named(name) if b.has_receiver or not is_method_call]
            is_wanted = members and block.implements and applies(context, part, subject)
            if is_wanted and _is_same(interface_of(context, block), interface):
                environment = combined(part.environment, environment_of(context, subject))
                found += [SeenBinding(each, environment) for each in members]
    if found:
        return Meaning(tuple(found), is_ambiguous=_count_blocks(found) > 1)
    return None if is_method_call else context.member(file, interface, name, table.want[occurrence])


def _is_interface(value: Value) -> bool:
    return isinstance(value, Typed) and value.scope.kind == ScopeKind.INTERFACE


def _is_same(one: Value, other: Value) -> bool:
    if isinstance(one, Typed) and isinstance(other, Typed):
        return one.scope is other.scope
    return (
        isinstance(one, Outside) and isinstance(other, Outside) and name_of(one) == name_of(other)
    )


def is_in_scope(context: Context, user: FileFacts, block: Scope) -> bool:
    """False if a file cannot call the members of a block, since it never names their interface."""
    name = name_of(interface_of(context, block)) if block.file.rules.implementation_blocks else ""
    if not name or name in user.rules.builtins or user.named(WILDCARD) or user.occurrences(name):
        return True
    prelude = context.prelude(user)
    return bool(prelude and prelude.named(name))


def _takes(context: Context, each: SeenBinding, file: FileFacts, occurrence: int) -> bool | None:
    """Whether the arguments have the types of the parameters. None if one is not known."""
    call, body = file.table.call[occurrence], each.binding.body
    if call == NONE or not body:
        return None
    skipped = each.binding.has_receiver and not is_path(file, occurrence)
    parameters, arguments = body.parameters[skipped:], arguments_of(file, call).expressions
    if len(parameters) != len(arguments):
        return False
    verdict: bool | None = True
    for parameter, argument in zip(parameters, arguments, strict=True):
        wanted = substitute(argument_type(context, parameter), each.environment)
        given = context.value(file, argument)
        names = [_concrete_name(value) for value in (wanted, given)]
        if names[0] and (numbers := file.rules.conversions.get(name_of(given))):
            names[1] = names[0] if names[0] in numbers else numbers[0]
        if not all(names):
            verdict = None
        elif names[0] != names[1]:
            return False
    return verdict


def _concrete_name(value: Value) -> str:
    """Empty for an interface, a type parameter and the result of an outside call."""
    is_vague = _is_interface(value) or (isinstance(value, Outside) and "()" in value.name)
    return "" if is_vague else name_of(value)


def implements_outside(context: Context, file: FileFacts, occurrence: int, member: Binding) -> bool:
    """Whether a name means the member of an outside interface that `member` implements."""
    if not member.scope.implements or file.table.op[occurrence] != Op.MEMBER:
        return False
    interface = interface_of(context, member.scope)
    is_ours = any(not f.binding.file.is_prelude for f in context.meaning(file, occurrence).found)
    if is_ours or not isinstance(interface, Outside):
        return False
    owner = context.value(file, file.table.of[occurrence])
    known_as: list[Value] = [interface]
    if is_forwarded(context, member):  # `Vec<Job>` is hashed by hashing its jobs.
        known_as.append(owner_type(context, member.scope))
    return any(_is_same(each, other) for each in _bounds(context, owner) for other in known_as)


def is_forwarded(context: Context, member: Binding) -> bool:
    """Whether the library's pointers have their own version of a member, which calls this one."""
    interface = interface_of(context, member.scope)
    return isinstance(interface, Outside) and name_of(interface) in member.file.rules.forwarded


def _bounds(context: Context, value: Value, depth: int = 0) -> Iterator[Value]:
    """The interfaces by which a value is known: itself, its bounds, or those of what it holds."""
    yield value
    inner: Sequence[Value] = ()
    if isinstance(value, TypeVariable):
        inner = [bound_of(context, value.binding)]
    elif isinstance(value, Compound):
        inner = value.parts
    elif isinstance(value, Typed) and _is_interface(value):
        inner = [context.value(value.scope.file, base) for base in value.scope.bases]
    elif isinstance(value, Typed) and value.scope.file.is_prelude:
        inner = value.arguments
    for each in inner if depth < _MAX_NESTING else ():
        yield from _bounds(context, each, depth + 1)


def may_be_added(context: Context, user: FileFacts, member: Binding, outside: Outside) -> bool:
    """Whether a member of an outside value could be one that the repository gives to its type."""
    block = member.scope
    if block.kind == ScopeKind.INTERFACE:  # A macro may implement it for any type.
        return is_in_scope(context, user, block)
    if not block.implements or _extends_ours(context, block):
        return False
    # No look-up finds a block for a tuple or a function, or one that names an alias of its type.
    subject = owner_type(context, block)
    is_filed = isinstance(subject, TypeVariable) or block.index in block.file.table.extensions.get(
        name_of(subject), ()
    )
    # Several outside paths may lead to one type.
    is_namesake = isinstance(subject, Outside) and name_of(subject) in outside.name.split(".")
    is_unsure = "()" in outside.name or not is_filed or is_namesake
    return is_unsure and is_in_scope(context, user, block)


def fits_the_form(file: FileFacts, occurrence: int, target: Binding) -> bool:
    """Whether `a.name`, `a.name()` or `a::name` could be this, whatever `a` is."""
    table = file.table
    want, call = table.want[occurrence], table.call[occurrence]
    if table.op[occurrence] == Op.UNSURE:
        return True
    is_dotted = table.op[occurrence] == Op.MEMBER and not is_path(file, occurrence)
    if is_dotted and not (target.has_receiver if want == Want.CALL else target.is_field):
        return False
    if table.op[occurrence] == Op.MEMBER and not is_dotted and target.is_field:
        return False
    if call == NONE or not target.is_function or not target.body:
        return True
    parameters = target.body.parameters
    if any(each.flags & Flag.VARIADIC for each in parameters):
        return True
    return len(arguments_of(file, call).expressions) + is_dotted == len(parameters)
