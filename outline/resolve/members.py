"""What `receiver.name` means, for a receiver of any kind."""

from collections.abc import Iterator
from typing import cast

from outline.resolve.assignable import name_of
from outline.resolve.context import Context
from outline.resolve.facts import Binding, FileFacts, Scope
from outline.resolve.generics import bound_of, environment_of
from outline.resolve.implementations import is_forwarded, is_in_scope
from outline.resolve.lineage import (
    Part,
    Unseen,
    applies,
    blanket_lineage,
    constructing_bases,
    lineage,
    outside_lineage,
)
from outline.resolve.member_search import search_parts
from outline.resolve.modules.base import Module, Outside
from outline.resolve.namespaces import builtin, module_member
from outline.resolve.values import (
    NOTHING,
    UNKNOWN,
    Compound,
    Function,
    Joined,
    Meaning,
    SeenBinding,
    Typed,
    TypeVariable,
    Value,
    either,
    instance_of,
)
from outline.syntax.names.table import BindingKind, Flag, ScopeKind, Want

_MOST_DEREFS = 4


def member(context: Context, user: FileFacts, receiver: Value, name: str, want: int) -> Meaning:
    """`user` is the file in which the name stands."""
    if isinstance(receiver, Module):
        meaning = module_member(context, receiver, name, want) or UNKNOWN
        if not meaning.found and isinstance(child := meaning.values[0], Outside):
            return _standard_member(context, user, child.name, name) or meaning
        return meaning
    if isinstance(receiver, Compound) and receiver.how == Joined.UNION:
        parts = receiver.parts
        if user.rules.narrowed_unions or user.rules.complete_types:
            # The code works, so a test has ruled the others out.
            parts = tuple(p for p in parts if not _lacks(context, user, p, name, want)) or parts
        return either(member(context, user, part, name, want) for part in parts)
    if receiver is None or receiver is NOTHING:
        return UNKNOWN
    unseen: list[Outside | None] = []
    current: Value = receiver
    deref = "" if _is_type(receiver) else user.rules.deref
    for step in range(_MOST_DEREFS):
        found = declared_member(context, user, current, name, want, unseen)
        if found and not (deref and _is_for_pointee(context, current, found)):
            return _behind_pointer(context, user, receiver, name, found) if step else found
        if not deref or not declared_member(context, user, current, deref, Want.CALL, []):
            break
        if (current := context.call_implicitly(current, deref)) is None:
            return UNKNOWN
    if deref and isinstance(current, Outside) and current.wrapped:  # It may be a smart pointer.
        inner = member(context, user, cast(Value, current.wrapped), name, want)
        if any(each.binding.is_declaration for each in inner.found):
            return inner._replace(is_ambiguous=True)
    is_complete = user.rules.implementation_blocks and _is_ours(current)
    common = _of_every_type(context, user, receiver, name, want)
    if common and not user.rules.implementation_blocks:
        return common
    found = _of_blankets(context, user, receiver, name, want)
    if found and not (common and found.found[0].binding.file.is_prelude):
        # Whether the receiver meets the bounds is not checked.
        if common or (unseen and not is_complete):
            return found._replace(values=(Outside(name, True, True),), is_ambiguous=True)
        return found
    if common or None in unseen or not unseen or is_complete:  # A macro may have added it.
        return common or UNKNOWN
    return _outside_member(context, user, current, unseen[0] or Outside(""), name)


def _is_for_pointee(context: Context, pointer: Value, found: Meaning) -> bool:
    """With `self: Pin<&mut Self>`, a `Pin` has the method of what it holds, and not its own."""
    if not isinstance(pointer, Typed) or not pointer.scope.file.is_prelude or not found.found:
        return False
    method = found.found[0].binding
    if method.file.is_prelude or not method.body or not method.has_receiver:
        return False
    declared = context.value(method.file, method.body.parameters[0].type)
    return isinstance(declared, Typed) and declared.scope is pointer.scope


def _lacks(context: Context, user: FileFacts, receiver: Value, name: str, want: int) -> bool:
    is_complete = not _is_ours(receiver) and name_of(receiver) in user.rules.complete_types
    if not (user.rules.narrowed_unions or is_complete):
        return False
    unseen: list[Outside | None] = []
    if declared_member(context, user, receiver, name, want, unseen):
        return False
    if isinstance(receiver, Typed):
        return receiver.scope.file.is_prelude or not unseen
    return isinstance(receiver, Function)


def _root_type(context: Context, user: FileFacts, receiver: Value) -> Value:
    """Where interfaces are structural, it is what an outside call is taken to give back."""
    rules = user.rules
    is_outside_result = isinstance(receiver, Outside) and receiver.name.endswith(")")
    if not rules.root_type or (rules.structural_interfaces and not is_outside_result):
        return None
    return builtin(context, user, rules.root_type)


def _behind_pointer(
    context: Context, user: FileFacts, pointer: Value, name: str, found: Meaning
) -> Meaning:
    """A member of what a pointer leads to, unless the pointer may have one that is not seen."""
    if not _is_ours(pointer):
        is_own = any(is_forwarded(context, each.binding) for each in found.found)
        return Meaning(values=(Outside(f"{name_of(pointer)}.{name}", True),)) if is_own else found
    may_be_derived = _of_every_type(context, user, pointer, name, Want.CALL)
    return found._replace(is_ambiguous=True) if may_be_derived else found


def _of_blankets(
    context: Context, user: FileFacts, receiver: Value, name: str, want: int
) -> Meaning | None:
    parts = [
        part
        for part in blanket_lineage(context, user)
        if isinstance(part, Part)
        and part.scope.named(name)
        and is_in_scope(context, user, part.scope)
    ]
    environment: dict[Binding | None, Value] = {None: receiver}
    for part in blanket_lineage(context, user) if parts else ():
        subject = isinstance(part, Part) and context.value(part.scope.file, part.scope.subject)
        if isinstance(subject, TypeVariable):
            environment[subject.binding] = instance_of(receiver)
    return search_parts(context, parts, environment, name, want, [], not _is_type(receiver))


def _is_type(value: Value) -> bool:
    if isinstance(value, TypeVariable):
        return value.is_type
    if isinstance(value, Outside):  # Most languages do not tell an outside type from an object.
        return value.is_type
    return isinstance(value, Typed) and not value.is_instance


def _is_ours(value: Value) -> bool:
    return isinstance(value, Typed) and not value.scope.file.is_prelude


def _of_every_type(
    context: Context, user: FileFacts, receiver: Value, name: str, want: int
) -> Meaning | None:
    root = _root_type(context, user, receiver)
    if not isinstance(root, Typed) or (isinstance(receiver, Outside) and receiver.is_type):
        return None
    is_instance = not (user.rules.separate_fields and _is_type(receiver))
    parts = lineage(context, root.scope)
    return search_parts(context, parts, {None: receiver}, name, want, [], is_instance)


def declared_member(
    context: Context,
    user: FileFacts,
    receiver: Value,
    name: str,
    want: int,
    unseen: list[Outside | None],
) -> Meaning | None:
    """The member, if a known scope declares it. Types whose members are unknown go to `unseen`."""
    if isinstance(receiver, Typed):
        return _typed_member(context, user, receiver, receiver, name, want, unseen)
    if isinstance(receiver, Outside):
        unseen.append(receiver)
        added = outside_lineage(context, user, receiver.name)
        return search_parts(context, added, {None: receiver}, name, want, [], not receiver.is_type)
    if isinstance(receiver, TypeVariable):
        return _bound_member(context, user, receiver, name, want, unseen)
    if isinstance(receiver, Function):
        holder = Typed(receiver.overloads[-1].scope)
        if user.rules.function_receivers and (
            found := _typed_member(context, user, holder, receiver, name, want, [])
        ):
            return found
        unseen.append(None if user.rules.dynamic else Outside("function"))
    elif not isinstance(receiver, Compound):
        unseen.append(None)
    elif receiver.how == Joined.SUPER and isinstance(own := receiver.parts[0], Typed):
        return _typed_member(context, user, own, own, name, want, unseen, nearest=1)
    elif receiver.how == Joined.TUPLE:
        if name.isdigit() and int(name) < len(receiver.parts):
            return Meaning(values=(receiver.parts[int(name)],))
        unseen.append(Outside("tuple", may_hold_ours=True))
    elif receiver.how == Joined.UNION:  # Within an intersection, or as a bound.
        meanings = [declared_member(context, user, p, name, want, unseen) for p in receiver.parts]
        if user.rules.narrowed_unions and any(meanings):
            is_open = None in receiver.parts
            return either([*filter(None, meanings), *[UNKNOWN] * is_open])
        unseen.append(None)
    else:
        for part in receiver.parts:
            if found := declared_member(context, user, part, name, want, unseen):
                return found
    return None


def _bound_member(
    context: Context,
    user: FileFacts,
    variable: TypeVariable,
    name: str,
    want: int,
    unseen: list[Outside | None],
) -> Meaning | None:
    pending, seen = [bound_of(context, variable.binding)], {variable.binding}
    for bound in pending:
        if isinstance(bound, Compound) and bound.how == Joined.INTERSECTION:
            pending += bound.parts
        elif isinstance(bound, TypeVariable):
            if bound.binding not in seen:
                seen.add(bound.binding)
                pending.append(bound_of(context, bound.binding))
        elif isinstance(bound, Typed):
            bound = bound._replace(is_instance=not variable.is_type)
            receiver = TypeVariable(variable.binding)
            if found := _typed_member(context, user, bound, receiver, name, want, unseen):
                return found
        elif found := declared_member(context, user, bound, name, want, unseen):
            return found
    return None


def _typed_member(
    context: Context,
    user: FileFacts,
    typed: Typed,
    receiver: Value,
    name: str,
    want: int,
    unseen: list[Outside | None],
    nearest: int = 0,
) -> Meaning | None:
    environment = environment_of(context, typed)
    environment[None] = receiver
    # A type's bases may mention its nested types, which must therefore be found without them.
    if want in (Want.TYPE, Want.ANY) and not nearest and not typed.scope.file.rules.dynamic:
        own = typed.scope.named(name)
        if own and all(each.kind == BindingKind.TYPE for each in own):
            return Meaning(tuple(SeenBinding(each, environment) for each in own))
    if not typed.is_instance and typed.scope.file.rules.companions:
        static = companion_member(context, typed.scope, name, want, unseen, beside=True)
        if static:
            return static
    parts = [
        each
        for each in lineage(context, typed.scope)
        if isinstance(each, Unseen) or (each.distance >= nearest and applies(context, each, typed))
    ]
    parts += _root_part(context, typed.scope.file, name)
    if user.rules.embedding:  # A member hides no deeper one from a file that cannot name it.
        parts = [each for each in parts if _is_visible(context, user, each, name)]
    if typed.scope.file.rules.bare_calls:
        parts, is_in_doubt = _of_same_side(parts, typed, name)
        found = search_parts(context, parts, environment, name, want, unseen, typed.is_instance)
        return found._replace(values=(None,)) if found and is_in_doubt else found
    if found := search_parts(context, parts, environment, name, want, unseen, typed.is_instance):
        return found
    if not typed.is_instance and typed.scope.file.rules.erased_types:
        for base in constructing_bases(context, typed.scope):
            if found := declared_member(context, user, base, name, want, []):
                return found
    # A namespace of the same name merges with a type.
    if not typed.is_instance and (owner := typed.scope.owner):
        for other in owner.scope.named(owner.name):
            if other.kind == BindingKind.MODULE and other.body:
                module = context.system(other.file).module_of(other.body)
                return module_member(context, module, name, want)
    return None


def _of_same_side(
    parts: list[Part | Unseen], typed: Typed, name: str
) -> tuple[list[Part | Unseen], bool]:
    """A type and its instances each have their own methods. True if only the other side has it."""

    def is_on_other_side(part: Part | Unseen) -> bool:
        if isinstance(part, Unseen) or not (bindings := part.scope.named(name)):
            return False
        if part.scope.kind == ScopeKind.INTERFACE and not part.distance and not typed.is_instance:
            return False  # A module may offer its methods as its own functions.
        return all(
            b.is_function and bool(b.flags & Flag.STATIC) == typed.is_instance for b in bindings
        )

    same = [each for each in parts if not is_on_other_side(each)]
    is_found = any(isinstance(each, Part) and each.scope.named(name) for each in same)
    return (same, False) if is_found else (parts, True)


def companion_member(
    context: Context,
    scope: Scope,
    name: str,
    want: int,
    unseen: list[Outside | None],
    *,
    beside: bool = False,
) -> Meaning | None:
    """A member of the object within a type or, with `beside`, of the one that shares its name."""
    if not scope.file.rules.companions:
        return None
    objects = [each for each in scope.bindings if each.flags & Flag.STATIC]
    if beside and scope.owner:
        objects += scope.owner.scope.named(scope.name)
    for each in objects:
        if each.flags & Flag.INSTANCE and each.body and each.body is not scope:
            companion = Typed(each.body, (), True)
            if found := _typed_member(
                context, scope.file, companion, companion, name, want, unseen
            ):
                return found
    return None


def _root_part(context: Context, file: FileFacts, name: str) -> list[Part]:
    """The type that all others derive from, where it adds overloads of this name."""
    rules = file.rules
    is_overloaded = rules.root_type and rules.distinct_overloads
    root = builtin(context, file, rules.root_type) if is_overloaded else None
    return [Part(root.scope, {}, 1)] if isinstance(root, Typed) and root.scope.named(name) else []


def _is_visible(context: Context, user: FileFacts, part: Part | Unseen, name: str) -> bool:
    if isinstance(part, Unseen) or part.scope.file.is_prelude or not part.scope.named(name):
        return True
    return context.system(user).can_see(user, part.scope.file, name)


def _outside_member(
    context: Context, user: FileFacts, receiver: Value, outside: Outside, name: str
) -> Meaning:
    if receiver is not outside:
        heir = receiver if isinstance(receiver, Typed) else None
        heir = heir if heir and not heir.scope.file.is_prelude and user.rules.dynamic else None
        result = Outside(f"{outside.name}.{name}", True, not context.is_foreign(receiver))
        return Meaning(values=(result,), missing_from=heir)
    if not outside.is_instance and (known := _standard_member(context, user, outside.name, name)):
        return known
    return Meaning(values=(outside._replace(name=f"{outside.name}.{name}", wrapped=None),))


def _standard_member(context: Context, user: FileFacts, path: str, name: str) -> Meaning | None:
    """What the prelude declares by this name, if `path` leads into the standard library."""
    is_standard = path.partition(".")[0] in user.rules.standard_modules
    prelude = context.prelude(user) if is_standard else None
    if prelude is None:
        return None
    top, module = prelude.scope(0), path.rpartition(".")[2]
    named = top.named(f"{module if user.rules.closed_modules else path}·{name}") or top.named(name)
    known = [each for each in named if not each.is_alias]
    return Meaning(tuple(map(SeenBinding, known))) if known else None


def methods_of(context: Context, scope: Scope) -> Iterator[Binding]:
    """Every function that a type has, its bases' among them."""
    for part in lineage(context, scope):
        if isinstance(part, Part):
            yield from (each for each in part.scope.bindings if each.kind == BindingKind.FUNCTION)
