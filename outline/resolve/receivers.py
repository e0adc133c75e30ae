"""The objects whose members need no prefix in a function that has a receiver of its own."""

from outline.resolve.calls import signatures_of
from outline.resolve.context import Context
from outline.resolve.expected import expected_type
from outline.resolve.facts import Binding, Scope
from outline.resolve.generics import substitute
from outline.resolve.overloads import argument_type
from outline.resolve.values import Value
from outline.syntax.names.table import NONE, Flag, ScopeKind


def receiver_parameter(function: Scope | None) -> Binding | None:
    parameters = function.parameters if function else ()
    return parameters[0] if parameters and parameters[0].flags & Flag.RECEIVER else None


def own_receivers(context: Context, scope: Scope) -> list[Value]:
    """An extension's receiver, or the one that a lambda takes from the type it is passed for.

    A lambda of unknown type may have any.
    """
    if scope.kind != ScopeKind.FUNCTION or not scope.file.rules.receiver_functions:
        return []
    if declared := receiver_parameter(scope):
        return [context.value_of_binding(declared)]
    if scope.owner or scope.context == NONE:
        return []
    signatures = signatures_of(context, scope.file, expected_type(context, scope))
    if not signatures:
        return [None]
    return [
        substitute(argument_type(context, parameter), signature.environment)
        for signature in signatures
        if (parameter := receiver_parameter(signature.scope))
    ]
