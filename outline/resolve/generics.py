"""Type parameters: which ones a type has, and putting values in their place."""

from collections.abc import Iterator, Sequence
from typing import cast

from outline.resolve.context import Context
from outline.resolve.facts import Binding, Scope
from outline.resolve.modules.base import Outside
from outline.resolve.values import (
    Compound,
    Environment,
    Function,
    Joined,
    Signature,
    Typed,
    TypeVariable,
    Value,
    instance_of,
    type_of,
    union,
)
from outline.syntax.names.table import NONE, BindingKind, Flag, ScopeKind

_MAX_NESTING = 6


def type_parameters(context: Context, scope: Scope) -> list[Binding]:
    """Where none are declared, those that its bases mention: `class Box(Generic[T])`."""
    is_literal = scope.flags & Flag.INSTANCE or (
        scope.kind == ScopeKind.INTERFACE and not scope.name
    )
    if is_literal and not scope.type_parameters:  # Its members may mention any that it can see.
        return [each for around in scope.outward() for each in around.type_parameters]
    if not scope.type_parameters and (owner := scope.owner) and owner.kind == BindingKind.VARIANT:
        return owner.scope.type_parameters
    if len(associated := associated_types(scope)) == 1:  # Several may be given in any order.
        return scope.type_parameters + associated
    if scope.type_parameters or not scope.file.rules.dynamic:
        return scope.type_parameters

    def from_bases() -> list[Binding]:
        bases = (context.value(scope.file, base) for base in scope.bases)
        return list(dict.fromkeys(each for base in bases for each in variables_in(base)))

    return context.once(("type parameters", scope), [], from_bases)


def associated_types(scope: Scope) -> list[Binding]:
    """The types that an interface leaves to each block that implements it."""
    if scope.kind != ScopeKind.INTERFACE or not scope.file.rules.implementation_blocks:
        return []
    return [] if scope.file.is_prelude else [b for b in scope.bindings if is_associated(b)]


def is_associated(binding: Binding) -> bool:
    return binding.kind == BindingKind.ALIAS and bool(binding.flags & Flag.ABSTRACT)


def generic_instance(context: Context, scope: Scope, *, is_self: bool = False) -> Typed:
    """An instance of a type, as its own methods see it."""
    variables = tuple(map(TypeVariable, type_parameters(context, scope)))
    return Typed(scope, variables, True, is_self)


def environment_of(context: Context, typed: Typed) -> dict[Binding | None, Value]:
    return with_arguments(context, type_parameters(context, typed.scope), typed.arguments)


def with_arguments(
    context: Context, parameters: Sequence[Binding], arguments: Sequence[Value]
) -> dict[Binding | None, Value]:
    environment: dict[Binding | None, Value] = {}
    for position, parameter in enumerate(parameters):
        given = arguments[position] if position < len(arguments) else None
        environment[parameter] = fallback_for(context, parameter) if given is None else given
    return environment


def bound_of(context: Context, parameter: Binding) -> Value:
    """An instance of what every type in this parameter's place must be."""
    bounds = [each for each in parameter.scope.named(parameter.name) if each.type != NONE]
    bounds = bounds or _declared_bound(context, parameter)
    values = tuple(instance_of(context.value(each.file, each.type)) for each in bounds)
    return Compound(Joined.INTERSECTION, values) if len(values) > 1 else next(iter(values), None)


def _declared_bound(context: Context, parameter: Binding) -> list[Binding]:
    """A method may name its type's parameters again without repeating their bounds."""
    scope = parameter.scope
    subject = context.value(scope.file, scope.subject)
    if not isinstance(subject, Typed):
        return []
    pairs = zip(subject.arguments, subject.scope.type_parameters, strict=False)
    return [own for given, own in pairs if given == TypeVariable(parameter) and own.type != NONE]


def fallback_for(context: Context, parameter: Binding) -> Value:
    """What a type parameter is where nothing says: its default, or else its bound."""
    if is_associated(parameter):
        return TypeVariable(parameter)
    if parameter.value != NONE:
        return instance_of(context.value(parameter.file, parameter.value))
    if parameter.file.rules.inferred_types:  # A later use decides.
        return None
    return substitute(bound_of(context, parameter), {parameter: None})


def variables_in(value: Value, depth: int = 0) -> Iterator[Binding]:
    if isinstance(value, TypeVariable):
        yield from variables_in(value.subject, depth + 1) if value.subject else [value.binding]
    elif isinstance(value, Typed | Compound) and depth < _MAX_NESTING:
        for part in value.arguments if isinstance(value, Typed) else value.parts:
            yield from variables_in(part, depth + 1)


def substitute(value: Value, environment: Environment, depth: int = 0) -> Value:
    if not environment:
        return value
    if depth > _MAX_NESTING:
        return None
    if isinstance(value, Typed):
        if value.is_self and None in environment:
            receiver = environment[None]
            return instance_of(receiver) if value.is_instance else type_of(receiver)
        if not value.arguments:
            return value
        arguments = tuple(substitute(each, environment, depth + 1) for each in value.arguments)
        return Typed(value.scope, arguments, value.is_instance, value.is_self)
    if isinstance(value, TypeVariable):
        if value.subject:
            subject = substitute(value.subject, environment, depth + 1)
            return subject and value._replace(subject=subject)
        given = environment.get(value.binding, value)
        if isinstance(given, TypeVariable) and is_associated(given.binding) and not given.subject:
            given = given._replace(subject=instance_of(environment.get(None)))
        return type_of(given) if value.is_type else given
    if isinstance(value, Compound):
        parts = tuple(substitute(part, environment, depth + 1) for part in value.parts)
        return union(parts) if value.how == Joined.UNION else Compound(value.how, parts)
    if isinstance(value, Outside) and value.wrapped:
        return value._replace(
            wrapped=substitute(cast(Value, value.wrapped), environment, depth + 1)
        )
    if isinstance(value, Function):
        return Function(
            tuple(
                Signature(scope, combined(inner, environment, depth + 1), is_bound)
                for scope, inner, is_bound in value.overloads
            )
        )
    return value


def combined(inner: Environment, outer: Environment, depth: int = 0) -> Environment:
    """The same as applying `inner` and then `outer`."""
    if not inner:
        return outer
    return {**outer, **{key: substitute(value, outer, depth) for key, value in inner.items()}}
