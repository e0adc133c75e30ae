"""Where a type's members come from, in the order in which they are looked up."""

import posixpath
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from outline.resolve.context import Context
from outline.resolve.facts import Binding, FileFacts, Scope
from outline.resolve.generics import (
    associated_types,
    bound_of,
    combined,
    environment_of,
    generic_instance,
    substitute,
    type_parameters,
)
from outline.resolve.modules.base import Outside
from outline.resolve.values import (
    Compound,
    Environment,
    Function,
    Joined,
    Typed,
    TypeVariable,
    Value,
    alternatives,
    instance_of,
)
from outline.syntax.names.table import ANY_TYPE, NONE, BindingKind, Flag, Op, ScopeKind

_MOST_PARTS = 400


class Part(NamedTuple):
    """A scope that gives a type members."""

    scope: Scope
    environment: Environment
    """Its type parameters, in terms of those of the type whose lineage it is in."""
    distance: int
    """0 for the type's own parts, 1 for those of its bases, and so on."""


class Unseen(NamedTuple):
    """A base whose members are not known."""

    base: Outside | None
    is_added: bool
    """An extension added it, so it cannot hide a member that the repository declares."""


Lineage = Sequence[Part | Unseen]


def lineage(context: Context, scope: Scope) -> Lineage:
    """A type that inherits from itself has only its own members."""
    return context.once(("lineage", scope), [Part(scope, {}, 0)], _lineage, context, scope)


def outside_lineage(context: Context, user: FileFacts, name: str) -> Lineage:
    """What the repository adds to a type that it does not declare."""

    def compute() -> Lineage:
        own = [
            Part(scope, {}, 0)
            for scope in _extensions_named(context, user, name.rpartition(".")[2])
            if isinstance(subject := context.value(scope.file, scope.subject), Outside)
            and subject.name.partition(".")[0] == name.partition(".")[0]
        ]
        return _with_bases(context, own, user)

    if user.rules.extensions != "anywhere" or name.endswith(")"):
        return ()
    return context.once(("outside lineage", name), (), compute)


def blanket_lineage(context: Context, user: FileFacts) -> Lineage:
    """What the repository adds to every type that meets some bound."""

    def compute() -> Lineage:
        blocks = _extensions_named(context, user, ANY_TYPE)
        own = [Part(scope, {}, 0) for scope in blocks if not _only_forwards(context, scope)]
        return _with_bases(context, own, user)

    if user.rules.extensions != "anywhere":
        return ()
    return context.once(("blanket lineage", user.language.family), (), compute)


def _only_forwards(context: Context, block: Scope) -> bool:
    """True for `impl<T: Sink> Sink for &T`, which gives no type a member that it lacked."""
    subject = context.value(block.file, block.subject)
    if not block.implements or not isinstance(subject, TypeVariable):
        return False
    interface, bounds = (
        context.value(block.file, block.bases[0]),
        [bound_of(context, subject.binding)],
    )
    for bound in bounds:
        bounds += bound.parts if isinstance(bound, Compound) else ()
    scopes = [bound.scope for bound in bounds if isinstance(bound, Typed)]
    return isinstance(interface, Typed) and interface.scope in scopes


def owner_type(context: Context, scope: Scope) -> Value:
    """An instance of the type that a scope declares or extends."""
    if scope.kind == ScopeKind.EXTENSION:
        subject = instance_of(context.value(scope.file, scope.subject))
        if isinstance(subject, Typed) and not scope.file.rules.implementation_blocks:
            return subject._replace(is_self=True)
        return subject
    return generic_instance(context, scope, is_self=True)


def ancestors(context: Context, scope: Scope) -> dict[Scope, Part]:
    return context.once(
        ("ancestors", scope),
        {},
        lambda: {each.scope: each for each in lineage(context, scope) if isinstance(each, Part)},
    )


def as_ancestor(context: Context, typed: Typed, ancestor: Scope) -> Typed | None:
    """The same value as one of its bases sees it: `Iterable<Job>` for an `ArrayList<Job>`."""
    if typed.scope is ancestor:
        return typed
    if (part := ancestors(context, typed.scope).get(ancestor)) is None:
        return None
    environment = combined(part.environment, environment_of(context, typed))
    seen = substitute(generic_instance(context, ancestor), environment)
    return seen if isinstance(seen, Typed) else None


def applies(context: Context, part: Part, typed: Typed) -> bool:
    """False for `impl Option<A>` and a value of `Option<B>`."""
    scope = part.scope
    if scope.file.rules.function_receivers:
        return _is_on_the_same_side(context, scope, typed)
    if scope.kind != ScopeKind.EXTENSION or part.distance or not typed.arguments:
        return True
    subject = context.value(scope.file, scope.subject)
    return not isinstance(subject, Typed) or not any(
        map(_differ, subject.arguments, typed.arguments)
    )


def _differ(one: Value, other: Value) -> bool:
    """Whether two types surely are not the same."""
    if isinstance(one, Typed) and isinstance(other, Typed):
        return one.scope is not other.scope or any(map(_differ, one.arguments, other.arguments))
    tuples = [v for v in (one, other) if isinstance(v, Compound) and v.how == Joined.TUPLE]
    return len(tuples) == 1 and (isinstance(one, Typed) or isinstance(other, Typed))


def _is_on_the_same_side(context: Context, scope: Scope, typed: Typed) -> bool:
    """`A.prototype.b = ...` adds to the instances of `A`, and `A.b = ...` to `A` itself."""
    if scope.kind != ScopeKind.EXTENSION:
        return typed.is_instance or scope.is_type
    subject = context.value(scope.file, scope.subject)
    return typed.is_instance == (isinstance(subject, Typed) and subject.is_instance)


def _lineage(context: Context, scope: Scope) -> Lineage:
    variables = tuple(map(TypeVariable, type_parameters(context, scope)))
    parts = declarations(context, scope)
    own = [
        Part(other, dict(zip(other.type_parameters, variables, strict=False)), 0) for other in parts
    ]
    if scope.name and scope.file.rules.extensions:
        for extension in _extensions_named(context, scope.file, scope.name):
            # There are several where each platform declares the type.
            for subject in alternatives(context.value(extension.file, extension.subject)):
                if isinstance(subject, Function):  # A function may have members too.
                    subject = Typed(subject.overloads[-1].scope)
                if not isinstance(subject, Typed) or subject.scope not in parts:
                    continue
                pairs = zip(subject.arguments, variables, strict=False)
                renamed: dict[Binding | None, Value] = {
                    theirs.binding: ours
                    for theirs, ours in pairs
                    if isinstance(theirs, TypeVariable)
                }
                own.append(Part(extension, renamed, 0))
    # What a type declares for itself comes before what it declares for the sake of an interface.
    own.sort(key=lambda part: part.scope.kind == ScopeKind.EXTENSION and bool(part.scope.bases))
    if scope.file.is_prelude and scope.file.rules.implementation_blocks:
        # A prelude shares members through bases, and no block of the repository can hide those.
        library = [part for part in own if part.scope.file.is_prelude]
        added = [part for part in own if not part.scope.file.is_prelude]
        return [
            each for parts in (library, added) for each in _with_bases(context, parts, scope.file)
        ]
    return _with_bases(context, own, scope.file)


def declarations(context: Context, scope: Scope) -> list[Scope]:
    """A type's own scope, and those of the declarations that merge with it."""
    return context.once(("declarations", scope), [scope], _declarations, context, scope)


def _declarations(context: Context, scope: Scope) -> list[Scope]:
    if (owner := scope.owner) is None or scope.kind == ScopeKind.EXTENSION:
        return [scope]
    file, rules = scope.file, scope.file.rules
    namesakes = (
        list(owner.scope.named(owner.name)) if rules.separate_types and not rules.companions else []
    )
    if rules.partial_types and not file.is_prelude:
        project, assembly = context.project, context.system(file).assembly
        qualified = _qualified(context, scope)
        paths = project.declaring(owner.name, file.language.family)
        project.load(paths := [path for path in paths if assembly(path) == assembly(file.path)])
        namesakes += [
            each
            for other in filter(None, map(project.facts, paths))
            for group in other.named(owner.name).values()
            for each in group
            if each.body and each.body.is_type and _qualified(context, each.body) == qualified
        ]
    bodies = [binding.body for binding in namesakes if binding.kind == BindingKind.TYPE]
    if rules.types_by_arity:
        bodies = [b for b in bodies if b and len(b.type_parameters) == len(scope.type_parameters)]
    return list(dict.fromkeys([scope, *filter(None, bodies)]))


def _qualified(context: Context, scope: Scope) -> tuple[str, ...]:
    """The full name of a type. It may be declared in an extension, as `class A::B` is."""
    if scope.kind == ScopeKind.EXTENSION:
        subject = context.value(scope.file, scope.subject)
        if isinstance(subject, Typed):
            return context.once(("qualified", scope), (), _qualified, context, subject.scope)
        return ("", *subject.name.split(".")) if isinstance(subject, Outside) else (repr(scope),)
    if scope.kind <= ScopeKind.MODULE:
        return (scope.namespace,)
    outer = scope.owner.scope if scope.owner else scope.parent
    around = _qualified(context, outer) if outer else ()
    return (*around, scope.name) if scope.is_type else around


def qualified(scope: Scope) -> tuple[str, ...]:
    return (scope.namespace, *(each.name for each in scope.outward() if each.is_type))


def _extensions_named(context: Context, near: FileFacts, name: str) -> Iterator[Scope]:
    project, reach = context.project, near.rules.extensions
    files = [near] if near.is_prelude or reach == "file" else []
    if reach == "anywhere" or (reach == "folder" and not near.is_prelude):
        among = project.files_in(posixpath.dirname(near.path)) if reach == "folder" else None
        paths = project.extending(name, near.language.family, among)
        if words := near.rules.unnamed_types.get(name):
            paths = project.holding_any(words, near.language.family)
        project.load(paths)
        files += filter(None, map(project.facts, paths))
    for file in files:
        yield from map(file.scope, file.table.extensions.get(name, ()))


def _with_bases(context: Context, own: Sequence[Part], file: FileFacts) -> Lineage:
    inherited: list[Part | Unseen] = []
    for part in own:
        bases = part.scope.bases
        for expression in reversed(bases) if part.scope.file.rules.last_base_first else bases:
            if mixin_parameter(part.scope, expression):
                inherited.append(
                    Unseen(None, True)
                )  # The call that makes the class adds this base.
                continue
            base = substitute(context.value(part.scope.file, expression), part.environment)
            inherited += _inherited(context, part, base)
    # A shared base comes after all of the types that derive from it.
    keys = [each.scope if isinstance(each, Part) else each for each in inherited]
    last = {key: position for position, key in enumerate(keys)}
    first = dict(zip(reversed(keys), reversed(inherited), strict=True))
    ours = {part.scope for part in own}
    ordered = [first[key] for key in sorted(last, key=last.__getitem__) if key not in ours]
    if file.rules.last_base_first:
        ordered.sort(key=lambda each: not _has_code(each))
    if file.rules.embedding:
        ordered.sort(key=lambda each: each.distance if isinstance(each, Part) else _MOST_PARTS)
    return [*own, *ordered[:_MOST_PARTS]]


def mixin_parameter(heir: Scope, base: int) -> Binding | None:
    """The parameter that a class extends, as in `Base => class extends Base {}`."""
    file, table = heir.file, heir.file.table
    if heir.kind != ScopeKind.TYPE or not heir.parent or heir.parent.kind != ScopeKind.FUNCTION:
        return None
    while base >= file.count and table.op[base] in (Op.GENERIC, Op.CONSTRUCTOR):
        base = table.of[base]
    named = heir.parent.named(file.word(base)) if 0 <= base < file.count else ()
    is_plain = named and table.op[base] == Op.NAME
    return named[0] if is_plain and named[0].kind == BindingKind.PARAMETER else None


def constructing_bases(context: Context, scope: Scope) -> Iterator[Value]:
    """The objects that a class or one of its bases extends. Their members are its static ones."""
    for heir in ancestors(context, scope):
        table = heir.file.table
        for base in heir.bases if heir.kind == ScopeKind.TYPE else ():
            while table.op[base] in (Op.GENERIC, Op.CONSTRUCTOR):
                base = table.of[base]
            values = [context.value(heir.file, base)]
            for value in values:
                values += value.parts if isinstance(value, Compound) else ()
                if isinstance(value, Typed) and value.is_instance:
                    yield value


def _has_code(base: Part | Unseen) -> bool:
    """False for an interface. A base that is not seen is taken to be one, so that it hides none."""
    return isinstance(base, Part) and not base.scope.flags & Flag.ABSTRACT


def _inherited(context: Context, part: Part, base: Value) -> Iterator[Part | Unseen]:
    heir = part.scope
    if isinstance(base, Compound) and base.how == Joined.INTERSECTION:
        for one in base.parts:
            yield from _inherited(context, part, one)
    elif isinstance(base, Function) and (signature := base.overloads[0]).scope.result != NONE:
        # A value that constructs passes on the members of what it makes.
        made = context.value(signature.scope.file, signature.scope.result)
        yield from _inherited(context, part, substitute(made, signature.environment))
    elif not isinstance(base, Typed):
        base = None if heir.file.rules.bare_calls else base
        yield Unseen(base if isinstance(base, Outside) else None, heir.kind == ScopeKind.EXTENSION)
    else:
        environment = environment_of(context, base)
        # `impl Iterator for X { type Item = Y; }` gives the trait's parameter by name.
        left_open = type_parameters(context, base.scope)[len(base.arguments) :]
        for parameter in (*left_open, *associated_types(base.scope)):
            for alias in heir.named(parameter.name):
                if alias.kind == BindingKind.ALIAS and alias.type != NONE:
                    given = instance_of(context.value(alias.file, alias.type))
                    environment[parameter] = substitute(given, part.environment)
        for each in lineage(context, base.scope):
            if not isinstance(each, Part):
                yield each
            elif not (heir.flags & Flag.DEFINED and _is_own_method(each)):
                yield Part(each.scope, combined(each.environment, environment), each.distance + 1)


def _is_own_method(part: Part) -> bool:
    """The prelude's methods stand for operators, which belong to a type's structure."""
    scope = part.scope
    return scope.kind == ScopeKind.EXTENSION and not part.distance and not scope.file.is_prelude
