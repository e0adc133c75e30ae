"""Where a type's members come from, in the order in which they are looked up."""

import posixpath
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from outline.resolve.context import Context
from outline.resolve.facts import Binding, FileFacts, Scope
from outline.resolve.generics import (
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
from outline.syntax.names.table import ANY_TYPE, NONE, BindingKind, Flag, ScopeKind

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
        own = [Part(scope, {}, 0) for scope in _extensions_named(context, user, ANY_TYPE)]
        return _with_bases(context, own, user)

    if user.rules.extensions != "anywhere":
        return ()
    return context.once(("blanket lineage", user.language.family), (), compute)


def owner_type(context: Context, scope: Scope) -> Value:
    """An instance of the type that a scope declares or extends."""
    if scope.kind == ScopeKind.EXTENSION:
        subject = instance_of(context.value(scope.file, scope.subject))
        return subject._replace(is_self=True) if isinstance(subject, Typed) else subject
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


def _lineage(context: Context, scope: Scope) -> Lineage:
    variables = tuple(map(TypeVariable, type_parameters(context, scope)))
    declarations = _declarations(context, scope)
    own = [
        Part(other, dict(zip(other.type_parameters, variables, strict=False)), 0)
        for other in declarations
    ]
    if scope.name and scope.file.rules.extensions:
        for extension in _extensions_named(context, scope.file, scope.name):
            # There are several where each platform declares the type.
            for subject in alternatives(context.value(extension.file, extension.subject)):
                if isinstance(subject, Function):  # A function may have members too.
                    subject = Typed(subject.overloads[-1].scope)
                if not isinstance(subject, Typed) or subject.scope not in declarations:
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
    return _with_bases(context, own, scope.file)


def _declarations(context: Context, scope: Scope) -> list[Scope]:
    """A type's own scope, and those of the declarations that merge with it."""
    if (owner := scope.owner) is None or scope.kind == ScopeKind.EXTENSION:
        return [scope]
    file, rules = scope.file, scope.file.rules
    namesakes = list(owner.scope.named(owner.name)) if rules.separate_types else []
    if rules.partial_types and not file.is_prelude:
        qualified = _qualified(scope)
        for path in context.project.declaring(owner.name, file.language.family):
            if other := context.project.facts(path):
                groups = other.named(owner.name).values()
                namesakes += [
                    b for g in groups for b in g if b.body and _qualified(b.body) == qualified
                ]
    bodies = [binding.body for binding in namesakes if binding.kind == BindingKind.TYPE]
    return list(dict.fromkeys([scope, *filter(None, bodies)]))


def _qualified(scope: Scope) -> tuple[str, ...]:
    return (scope.namespace, *(each.name for each in scope.outward() if each.is_type))


def _extensions_named(context: Context, near: FileFacts, name: str) -> Iterator[Scope]:
    project, reach = context.project, near.rules.extensions
    files = [near] if near.is_prelude or reach == "file" else []
    if reach == "anywhere" or (reach == "folder" and not near.is_prelude):
        among = project.files_in(posixpath.dirname(near.path)) if reach == "folder" else None
        paths = project.extending(name, near.language.family, among)
        project.load(paths)
        files += filter(None, map(project.facts, paths))
    for file in files:
        yield from map(file.scope, file.table.extensions.get(name, ()))


def _with_bases(context: Context, own: Sequence[Part], file: FileFacts) -> Lineage:
    inherited: list[Part | Unseen] = []
    for part in own:
        for expression in part.scope.bases:
            base = substitute(context.value(part.scope.file, expression), part.environment)
            inherited += _inherited(context, part.scope, base)
    # A shared base comes after all of the types that derive from it.
    keys = [each.scope if isinstance(each, Part) else each for each in inherited]
    last = {key: position for position, key in enumerate(keys)}
    first = dict(zip(reversed(keys), reversed(inherited), strict=True))
    ours = {part.scope for part in own}
    ordered = [first[key] for key in sorted(last, key=last.__getitem__) if key not in ours]
    if file.rules.embedding:
        ordered.sort(key=lambda each: each.distance if isinstance(each, Part) else _MOST_PARTS)
    return [*own, *ordered[:_MOST_PARTS]]


def _inherited(context: Context, heir: Scope, base: Value) -> Iterator[Part | Unseen]:
    if isinstance(base, Compound) and base.how == Joined.INTERSECTION:
        for part in base.parts:
            yield from _inherited(context, heir, part)
    elif isinstance(base, Function) and (signature := base.overloads[0]).scope.result != NONE:
        # A value that constructs passes on the members of what it makes.
        made = context.value(signature.scope.file, signature.scope.result)
        yield from _inherited(context, heir, substitute(made, signature.environment))
    elif not isinstance(base, Typed):
        yield Unseen(base if isinstance(base, Outside) else None, heir.kind == ScopeKind.EXTENSION)
    else:
        environment = environment_of(context, base)
        # `impl Iterator for X { type Item = Y; }` gives the trait's parameter by name.
        for parameter in type_parameters(context, base.scope)[len(base.arguments) :]:
            for alias in heir.named(parameter.name):
                if alias.kind == BindingKind.ALIAS and alias.type != NONE:
                    environment[parameter] = instance_of(context.value(alias.file, alias.type))
        for each in lineage(context, base.scope):
            if not isinstance(each, Part):
                yield each
            elif not (heir.flags & Flag.DEFINED and _is_own_method(each)):
                yield Part(each.scope, combined(each.environment, environment), each.distance + 1)


def _is_own_method(part: Part) -> bool:
    """The prelude's methods stand for operators, which belong to a type's structure."""
    scope = part.scope
    return scope.kind == ScopeKind.EXTENSION and not part.distance and not scope.file.is_prelude
