"""Where types are erased and matched by shape: what object literals and modules may stand for."""

from outline.resolve.context import Context
from outline.resolve.expected import expected_type
from outline.resolve.facts import Binding, FileFacts, Scope
from outline.resolve.members import declared_member
from outline.resolve.modules.base import Module
from outline.resolve.namespaces import module_member
from outline.resolve.values import UNKNOWN, Meaning, Typed, alternatives
from outline.syntax.names.table import NONE, BindingKind, Flag, Op, ScopeKind, Want

_MOST_STEPS = 12
_SAME_OBJECT = (Op.MEMBER, Op.FIELD, Op.VIA)


def key_at(file: FileFacts, occurrence: int) -> Binding | None:
    """The member of an object literal whose key is this occurrence."""
    if not file.rules.erased_types:
        return None
    position, groups = file.table.start[occurrence], file.named(file.word(occurrence)).values()
    keys = (b for group in groups for b in group if b.start == position)
    return next((each for each in keys if each.scope.flags & Flag.INSTANCE), None)


def filled_member(context: Context, key: Binding) -> Meaning | None:
    """The member of the expected type that a literal's key gives a value."""
    literal = key.scope
    if (expected := expected_type(context, literal)) is None:
        return UNKNOWN if literal.context != NONE else None
    return context.member(key.file, expected, key.name, Want.ANY)


def fills(context: Context, key: Binding, member: Binding) -> bool:
    is_key = key.file.rules.erased_types and key.scope.flags & Flag.INSTANCE
    filled = filled_member(context, key) if is_key else None
    return filled is not None and any(each.binding is member for each in filled.found)


def has_shape_of(context: Context, member: Binding, base: Binding) -> bool:
    """Whether the type of `member` has all that the interface of `base` asks for, unannounced."""
    holder, interface = member.scope, base.scope
    if member.name != base.name or member.flags & Flag.STATIC:
        return False
    is_class = holder.kind == ScopeKind.TYPE and not _is_matched_by_shape(holder)
    if not is_class or not _is_matched_by_shape(interface):
        return False
    instance = Typed(holder, (), True)
    # A literal that is written for one interface is rarely used as another: ask for every member.
    is_spoken_for = (
        bool(holder.flags & Flag.INSTANCE) and expected_type(context, holder) is not None
    )

    def is_required(each: Binding) -> bool:
        if is_spoken_for:
            return each.is_member
        # An attribute that a protocol asks for may be set from outside the class.
        is_asked_for = each.is_member if base.file.rules.erased_types else each.is_function
        return is_asked_for and not each.flags & Flag.OPTIONAL

    return not base.file.is_prelude and all(
        declared_member(context, member.file, instance, each.name, Want.ANY, [])
        for each in interface.bindings
        if is_required(each) and each.name.isidentifier()
    )


def _is_matched_by_shape(scope: Scope) -> bool:
    rules = scope.file.rules
    if rules.erased_types:
        return scope.kind == ScopeKind.INTERFACE
    # A protocol is a class, which its query marks as abstract.
    return rules.dynamic and scope.kind == ScopeKind.TYPE and bool(scope.flags & Flag.ABSTRACT)


def forwards_to(context: Context, key: Binding) -> list[Binding]:
    """The declarations that a literal's member holds by name, as in `{ save }`."""
    file = key.file
    if not file.rules.erased_types or not key.scope.flags & Flag.INSTANCE:
        return []
    is_name = 0 <= key.value < file.count
    return [each.binding for each in context.meaning(file, key.value).found] if is_name else []


def adds_to_outside(target: Binding) -> bool:
    """Whether it is assigned to some object, or declared for a module that is not its own."""
    return target.file.rules.erased_types and (
        target.scope.kind == ScopeKind.EXTENSION or any(map(_is_ambient, target.scope.outward()))
    )


def _is_ambient(scope: Scope) -> bool:
    if scope.kind == ScopeKind.MODULE and scope.owner:
        return bool(scope.owner.flags & Flag.QUALIFIED)
    # An interface may merge with a built-in one.
    return scope.kind == ScopeKind.INTERFACE and scope.name in scope.file.rules.builtins


def may_be_a_module(context: Context, file: FileFacts, receiver: int, target: Binding) -> bool:
    """For a receiver of unknown value, in a language in which a module is an object."""
    if file.table.op[receiver] == Op.ARGUMENT:
        return False
    return (
        file.rules.dynamic
        or _comes_from_an_import(context, file, receiver)
        or _hands_on_the_module(context, file, target)
    )


def _comes_from_an_import(context: Context, file: FileFacts, expression: int) -> bool:
    table = file.table
    for _ in range(_MOST_STEPS):
        op = table.op[expression]
        if op in _SAME_OBJECT:
            expression = table.of[expression]
        elif op == Op.CALL:  # `import(path)` has a keyword for its callee.
            return table.op[table.of[expression]] == Op.UNKNOWN
        elif op != Op.NAME:
            return op == Op.MODULE
        else:
            meaning = context.meaning(file, expression)
            variable = meaning.found[0].binding if meaning.found else None
            if variable is None or variable.file is not file or variable.value == NONE:
                return meaning.is_open
            expression = variable.value
    return False


def _hands_on_the_module(context: Context, file: FileFacts, target: Binding) -> bool:
    """Whether a file uses a module that has `target` as a value, and not only for its members."""
    for alias in file.imports:
        if alias.kind != BindingKind.IMPORT or alias.value < file.count:
            continue
        uses = (n for n in file.occurrences(alias.name) if file.table.op[n] == Op.NAME)
        if all(n in file.receivers or file.table.want[n] != Want.VALUE for n in uses):
            continue
        for module in alternatives(context.value(file, alias.value)):
            if isinstance(module, Module) and module_member(context, module, target.name, Want.ANY):
                return True
    return False
