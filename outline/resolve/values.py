"""What an expression can stand for. None is a value too: the one that is unknown."""

from collections.abc import Iterable, Mapping
from enum import Enum
from types import MappingProxyType
from typing import NamedTuple, TypeAlias, cast

from outline.resolve.facts import Binding, Scope
from outline.resolve.modules.base import Module, Outside

_MOST_ALTERNATIVES = 20


class Nothing(Enum):
    """`None`, `null` or `nil`. It has no members, so a union does without it."""

    NOTHING = 0


NOTHING = Nothing.NOTHING


class Typed(NamedTuple):
    """A type, or an instance of it."""

    scope: Scope
    arguments: tuple["Value", ...] = ()
    is_instance: bool = False
    is_self: bool = False
    """It stands for the receiver, which may be of a subtype."""


class TypeVariable(NamedTuple):
    """A value of a type parameter's type or, with `is_type`, that type itself."""

    binding: Binding
    is_type: bool = False
    subject: "Value" = None
    """For an associated type, whose it is: `T` in `T::Item`."""


Environment: TypeAlias = Mapping[Binding | None, "Value"]
"""What type parameters stand for. Under None is the receiver."""


class Signature(NamedTuple):
    scope: Scope
    environment: Environment
    is_bound: bool = False
    """Whether its receiver is given, and so is not among the arguments."""

    def __hash__(self) -> int:
        """Any value may be a key, though an environment cannot be hashed."""
        return hash(self.scope)


class Function(NamedTuple):
    overloads: tuple[Signature, ...]


class Joined(Enum):
    UNION = 0
    INTERSECTION = 1
    TUPLE = 2
    ITSELF = 3
    """The type whose only instance is its one part, as `typeof x` and `type[X]` are."""
    SUPER = 4
    """Its one part, without the members that its own type declares."""


class Compound(NamedTuple):
    how: Joined
    parts: tuple["Value", ...]


Value: TypeAlias = Typed | TypeVariable | Function | Compound | Module | Outside | Nothing | None


class SeenBinding(NamedTuple):
    """A binding, as seen through the receiver that led to it."""

    binding: Binding
    environment: Environment = MappingProxyType({})
    is_bound: bool = False


class Meaning(NamedTuple):
    """What a name resolves to."""

    found: tuple[SeenBinding, ...] = ()
    """Several are variants of one thing, such as its overloads, unless `is_ambiguous`."""
    values: tuple[Value, ...] = ()
    """What else it may be, that has no binding: a module, an outside thing, or the unknown."""
    is_ambiguous: bool = False
    aliases: tuple[Binding, ...] = ()
    """The imports and exports on the way."""
    missing_from: Typed | None = None
    """A type that lacks the member, though one of its subtypes may have it."""

    @property
    def is_open(self) -> bool:
        """Whether it may be anything of that name."""
        return None in self.values


UNKNOWN = Meaning(values=(None,))


def union(values: Iterable[Value]) -> Value:
    parts: list[Value] = []
    for value in values:
        for part in alternatives(value):
            if part is not NOTHING and part not in parts:
                parts.append(part)
    if len(parts) > 1:
        parts = _one_for_each_type(parts)
    if len(parts) > _MOST_ALTERNATIVES:
        return None
    if len(parts) > 1:
        return Compound(Joined.UNION, tuple(parts))
    return parts[0] if parts else NOTHING


def _one_for_each_type(parts: list[Value]) -> list[Value]:
    """`Box<A> | Box<B>` has the members of `Box<A | B>`, so the two count as one."""
    merged: list[Value] = []
    places: dict[tuple[Scope, int, bool, bool], int] = {}
    for part in parts:
        if isinstance(part, Typed) and part.arguments and part.scope.file.rules.erased_types:
            key = part.scope, len(part.arguments), part.is_instance, part.is_self
            if (place := places.setdefault(key, len(merged))) < len(merged):
                pairs = zip(cast(Typed, merged[place]).arguments, part.arguments, strict=True)
                merged[place] = part._replace(arguments=tuple(map(union, pairs)))
                continue
        merged.append(part)
    return merged


def best_known(branches: Iterable[Value]) -> Value:
    """Of values that have one type, the first that is known in full, or else in part."""
    best: Value = NOTHING
    for value in branches:
        parts = value.arguments if isinstance(value, Typed) else ()
        parts = value.parts if isinstance(value, Compound) else parts
        if (
            value is not NOTHING
            and value is not None
            and None not in parts
            and NOTHING not in parts
        ):
            return value
        if value is not NOTHING and best in (NOTHING, None):
            best = value
    return best


def alternatives(value: Value) -> tuple[Value, ...]:
    return value.parts if isinstance(value, Compound) and value.how == Joined.UNION else (value,)


def instance_of(value: Value) -> Value:
    """What a variable holds whose declared type is `value`."""
    if isinstance(value, Typed):
        return Typed(value.scope, value.arguments, True, value.is_self)
    if isinstance(value, Compound):
        if value.how == Joined.ITSELF:
            return value.parts[0]
        parts = tuple(map(instance_of, value.parts))
        return union(parts) if value.how == Joined.UNION else Compound(value.how, parts)
    if isinstance(value, Outside):
        return value._replace(is_instance=True, is_type=False)
    return None if isinstance(value, Module) else value


def type_of(value: Value) -> Value:
    if isinstance(value, Typed):
        return value._replace(is_instance=False)
    if isinstance(value, TypeVariable):
        return value._replace(is_type=True)
    return value


def either(meanings: Iterable[Meaning]) -> Meaning:
    """The meaning of a name that has one of these, depending on its receiver."""
    first, *rest = meanings
    for other in rest:
        if other == first:
            continue
        is_same = {each.binding for each in other.found} == {each.binding for each in first.found}
        first = Meaning(
            first.found + other.found,
            tuple(dict.fromkeys(first.values + other.values)),
            first.is_ambiguous or other.is_ambiguous or not is_same,
            first.aliases + other.aliases,
            first.missing_from or other.missing_from,
        )
    return first
