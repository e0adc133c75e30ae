"""Choosing among the functions of one name by the arguments of a call."""

from collections.abc import Sequence
from typing import NamedTuple

from outline.resolve.context import Context
from outline.resolve.facts import Binding, FileFacts
from outline.resolve.generics import bound_of, substitute
from outline.resolve.lineage import Unseen, ancestors, lineage
from outline.resolve.modules.base import Outside
from outline.resolve.values import (
    NOTHING,
    Compound,
    Function,
    Joined,
    Signature,
    Typed,
    TypeVariable,
    Value,
    instance_of,
)
from outline.syntax.names.table import NONE, Flag, Op, ScopeKind

# What it costs to pass an argument for a parameter. The cheapest overload is the most specific.
_NO_FIT = 10_000
_UNKNOWN_FIT = -1
_BY_TYPE_VARIABLE = 90
_BY_ROOT_TYPE = 100
_BY_VARIADIC = 1000


class Arguments(NamedTuple):
    file: FileFacts
    expressions: Sequence[int]


def arguments_of(file: FileFacts, call: int) -> Arguments:
    return Arguments(file, file.items(file.table.operand[call]))


def parameters_of(signature: Signature) -> Sequence[Binding]:
    """Those that a call's arguments fill."""
    parameters = signature.scope.parameters
    if signature.is_bound and parameters and parameters[0].flags & Flag.RECEIVER:
        return parameters[1:]
    return parameters


def parameter_at(parameters: Sequence[Binding], position: int) -> Binding | None:
    for parameter in parameters[: position + 1]:
        if parameter.flags & Flag.VARIADIC:
            return parameter
    return parameters[position] if position < len(parameters) else None


def argument_type(context: Context, parameter: Binding) -> Value:
    """What one argument for a parameter has to be, in terms of the function's type parameters."""
    if parameter.type == NONE:
        return None
    declared = instance_of(context.value(parameter.file, parameter.type))
    if parameter.flags & Flag.VARIADIC:
        return (
            declared.arguments[-1] if isinstance(declared, Typed) and declared.arguments else None
        )
    return declared


def takes(parameters: Sequence[Binding], count: int) -> bool:
    spare = Flag.OPTIONAL | Flag.VARIADIC
    if count < sum(not parameter.flags & spare for parameter in parameters):
        return False
    return count <= len(parameters) or any(each.flags & Flag.VARIADIC for each in parameters)


def choose(
    context: Context, overloads: Sequence[Signature], arguments: Arguments | None
) -> list[Signature]:
    """The overloads that the call may mean. More than one is left where a type is unknown."""
    if arguments is None:
        return _without_overridden(context, overloads)
    count = len(arguments.expressions)
    fitting = [each for each in overloads if takes(parameters_of(each), count)]
    fitting = _without_overridden(context, fitting or overloads)
    if len(fitting) < 2:
        return fitting
    values = [context.value(arguments.file, each) for each in arguments.expressions]
    costs = [_costs(context, signature, values) for signature in fitting]
    left = [(cost, each) for cost, each in zip(costs, fitting, strict=True) if _NO_FIT not in cost]
    if not left:
        return fitting
    if not arguments.file.rules.distinct_overloads:  # The first that fits is taken.
        return [left[0][1]] if _UNKNOWN_FIT not in left[0][0] else [each for _, each in left]
    # An argument of unknown type decides nothing where all overloads declare the same.
    for position in range(count):
        if len({_written(context, each, position) for _, each in left}) == 1:
            for cost, _ in left:
                cost[position] = 0
    known = [sum(cost) for cost, _ in left if _UNKNOWN_FIT not in cost]
    best = min(known, default=None)
    return [
        each
        for cost, each in left
        if (
            sum(cost) == best if _UNKNOWN_FIT not in cost else best is None or _may_beat(cost, best)
        )
    ]


def _may_beat(cost: Sequence[int], best: int) -> bool:
    return sum(max(each, 0) for each in cost) + cost.count(_UNKNOWN_FIT) <= best


def have_same_parameters(context: Context, one: Signature, other: Signature) -> bool:
    """Whether one could override the other, in a language with overloads."""
    counts = {len(parameters_of(each._replace(is_bound=True))) for each in (one, other)}
    if len(counts) > 1:
        return False
    one, other = one._replace(is_bound=True), other._replace(is_bound=True)
    pairs = [
        (_written(context, one, at), _written(context, other, at)) for at in range(min(counts))
    ]
    return all(first == second or "" in (first, second) for first, second in pairs)


def _without_overridden(context: Context, overloads: Sequence[Signature]) -> list[Signature]:
    kept: list[Signature] = []
    for signature in overloads:
        holder = signature.scope.parent
        if not any(
            earlier.scope is signature.scope
            or (
                earlier.scope.parent is not holder
                and (holder is None or holder.kind != ScopeKind.EXTENSION)
                and have_same_parameters(context, earlier, signature)
            )
            for earlier in kept
        ):
            kept.append(signature)
    return kept


def _written(context: Context, signature: Signature, position: int) -> str:
    """A parameter's type by name, without its type arguments. Empty for a type variable."""
    parameter = parameter_at(parameters_of(signature), position)
    if parameter is None or parameter.type == NONE:
        return ""
    file, head = parameter.file, parameter.type
    value = substitute(instance_of(context.value(file, head)), signature.environment)
    if (
        isinstance(value, Typed)
        and value.scope.file.is_prelude
        and file.table.op[head] == Op.GENERIC
    ):
        is_array = file.table.op[file.table.of[head]] == Op.BUILTIN
        return name_of(value) + (
            name_of(value.arguments[0]) if is_array and value.arguments else ""
        )
    if value is None and head < file.count:
        return file.word(head)
    return name_of(value)


def name_of(value: Value) -> str:
    if isinstance(value, Typed):
        return value.scope.name
    return value.name.rpartition(".")[2] if isinstance(value, Outside) else ""


def _costs(context: Context, signature: Signature, values: Sequence[Value]) -> list[int]:
    parameters, costs = parameters_of(signature), []
    for position, value in enumerate(values):
        if (parameter := parameter_at(parameters, position)) is None:
            return [_NO_FIT] * (len(values) + 1)
        wanted = substitute(argument_type(context, parameter), signature.environment)
        cost = _cost(context, parameter.file, wanted, value)
        if parameter.flags & Flag.VARIADIC and cost == _NO_FIT:  # An array may be passed whole.
            cost = _cost(context, parameter.file, context.value_of_binding(parameter), value)
        costs.append(cost)
    return [*costs, _BY_VARIADIC if any(each.flags & Flag.VARIADIC for each in parameters) else 0]


def _cost(context: Context, file: FileFacts, wanted: Value, given: Value, depth: int = 0) -> int:
    conversions, wanted_name = file.rules.conversions, name_of(wanted)
    if wanted is None or given is None or depth > 3:
        return _UNKNOWN_FIT
    if wanted == given:
        return 0
    if isinstance(given, Compound) and given.how == Joined.UNION:
        costs = {_cost(context, file, wanted, part, depth + 1) for part in given.parts}
        return (
            _UNKNOWN_FIT
            if _UNKNOWN_FIT in costs or (_NO_FIT in costs and len(costs) > 1)
            else max(costs)
        )
    if isinstance(wanted, Compound) and wanted.how == Joined.UNION:
        costs = {_cost(context, file, part, given, depth + 1) for part in wanted.parts}
        return min(costs - {_UNKNOWN_FIT, _NO_FIT} or costs)
    if isinstance(wanted, TypeVariable):
        bound = bound_of(context, wanted.binding)
        cost = _cost(context, file, bound, given, depth + 1) if bound else _BY_TYPE_VARIABLE
        return cost if cost in (_NO_FIT, _UNKNOWN_FIT) else max(cost, _BY_TYPE_VARIABLE)
    if wanted_name and wanted_name == file.rules.root_type:
        return _BY_ROOT_TYPE
    if given is NOTHING:
        return _NO_FIT if wanted_name in conversions and wanted_name.islower() else _UNKNOWN_FIT
    if isinstance(given, TypeVariable):
        bound = bound_of(context, given.binding)
        return _cost(context, file, wanted, bound, depth + 1) if bound else _NO_FIT
    if isinstance(given, Function):
        is_class = isinstance(wanted, Typed) and wanted.scope.kind == ScopeKind.TYPE
        return _NO_FIT if is_class or wanted_name in conversions else _UNKNOWN_FIT
    given_name = name_of(given)
    if isinstance(given, Outside) and (given_name.endswith(")") or "()" in given.name):
        is_ours = isinstance(wanted, Typed) and not wanted.scope.file.is_prelude
        return _NO_FIT if is_ours and not file.rules.structural_interfaces else _UNKNOWN_FIT
    if isinstance(wanted, Typed) and isinstance(given, Typed):
        if part := ancestors(context, given.scope).get(wanted.scope):
            is_container = wanted.scope is given.scope and wanted.arguments and given.arguments
            if is_container and wanted.scope.file.is_prelude:
                inner = _cost(context, file, wanted.arguments[0], given.arguments[0], depth + 1)
                return max(inner, 0)
            return part.distance
    elif wanted_name == given_name:
        return 0 if wanted_name else _UNKNOWN_FIT
    if wanted_name in conversions.get(given_name, ()):
        return 1 + conversions[given_name].index(wanted_name)
    return _UNKNOWN_FIT if _may_be_related(context, file, wanted, given) else _NO_FIT


def _may_be_related(context: Context, file: FileFacts, wanted: Value, given: Value) -> bool:
    """Whether a base that is not seen could make `given` a `wanted`."""
    rules = file.rules
    if name_of(wanted) in rules.conversions or name_of(given) in rules.conversions:
        return False
    if not rules.distinct_overloads or not isinstance(wanted, Typed | Outside):
        return True
    is_ours = isinstance(wanted, Typed) and not wanted.scope.file.is_prelude
    if not isinstance(given, Typed):
        return not is_ours or not isinstance(given, Outside)
    return any(
        each.base is None or not is_ours
        if isinstance(each, Unseen)
        else not is_ours and each.scope.file.is_prelude
        for each in lineage(context, given.scope)
    )
