"""What a variable is given after its declaration."""

from outline.resolve.context import Context
from outline.resolve.facts import Binding
from outline.resolve.values import (
    Typed,
    Value,
    alternatives,
    best_known,
)
from outline.syntax.names.table import BindingKind, Flag

VARIABLES = (BindingKind.VARIABLE, BindingKind.PARAMETER)


def _assignments(variable: Binding) -> list[Binding]:
    """The statements that give a variable a new value, in its own scope or in one inside it."""
    found = []
    for bindings in variable.file.named(variable.name).values():
        for each in bindings:
            if each.kind == BindingKind.ASSIGNMENT:
                declaring = (
                    s
                    for s in each.scope.outward()
                    if any(b.kind in VARIABLES for b in s.named(each.name))
                )
                found += [each] if next(declaring, None) is variable.scope else []
    return found


def assigned_later(context: Context, variable: Binding, first: list[Value]) -> list[Value]:
    """What a call adds to a built-in container counts only if the variable holds such a one."""
    held = {v.scope for each in first for v in alternatives(each) if isinstance(v, Typed)}
    later = ((each, context.value_of_binding(each)) for each in _assignments(variable))
    return [
        value
        for each, value in later
        if not each.flags & Flag.ELEMENT or (isinstance(value, Typed) and value.scope in held)
    ]


def as_filled(context: Context, variable: Binding, first: Value) -> Value:
    """What is later put into `Vec::new()` tells what it holds."""
    if not isinstance(first, Typed) or (first.arguments and None not in first.arguments):
        return first
    later = _assignments(variable) if first.scope.type_parameters else ()
    filled = map(context.value_of_binding, later)
    same = [each for each in filled if isinstance(each, Typed) and each.scope is first.scope]
    return best_known([*same, first])
