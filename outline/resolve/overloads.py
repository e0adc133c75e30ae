"""Choosing among the functions of one name by the arguments of a call."""

from collections.abc import Sequence
from typing import NamedTuple

from outline.resolve.assignable import Fit, fit, is_ours, is_same_path
from outline.resolve.context import Context
from outline.resolve.facts import Binding, FileFacts
from outline.resolve.generics import bound_of, substitute
from outline.resolve.labels import labels_fit
from outline.resolve.lineage import qualified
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
)
from outline.syntax.names.table import NONE, Flag, Op, ScopeKind

_MAX_NESTING = 4


class Arguments(NamedTuple):
    file: FileFacts
    expressions: Sequence[int]
    call: int = NONE


def arguments_of(file: FileFacts, call: int) -> Arguments:
    return Arguments(file, file.items(file.table.operand[call]), call)


def parameters_of(signature: Signature) -> Sequence[Binding]:
    """Those that a call's arguments fill."""
    parameters = signature.scope.parameters
    is_given = signature.is_bound or signature.scope.file.rules.function_receivers
    if is_given and parameters and parameters[0].flags & Flag.RECEIVER:
        return parameters[1:]
    return parameters


def parameter_at(parameters: Sequence[Binding], position: int) -> Binding | None:
    for parameter in parameters[: position + 1]:
        if parameter.flags & Flag.VARIADIC:
            return parameter
    return parameters[position] if position < len(parameters) else None


def parameter_for(
    parameters: Sequence[Binding], arguments: Arguments, position: int
) -> Binding | None:
    file, expressions = arguments.file, arguments.expressions
    is_last = position == len(expressions) - 1 and file.table.op[expressions[-1]] == Op.SCOPE
    if is_last and parameters and file.rules.trailing_lambdas:
        return parameters[-1]
    return parameter_at(parameters, position)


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


def has_room(parameters: Sequence[Binding], arguments: Arguments) -> bool:
    """Whether the arguments fit by their number or their labels, whatever their types are."""
    if arguments.file.rules.argument_labels:
        return labels_fit(parameters, arguments.file, arguments.expressions)
    return takes(parameters, len(arguments.expressions))


class _Candidate(NamedTuple):
    signature: Signature
    types: Sequence[Value]
    """What is declared for each argument."""
    fits: Sequence[Fit]
    is_spread: bool
    """Whether a variadic parameter gathers its arguments, and is not given an array."""

    @property
    def is_sure(self) -> bool:
        return Fit.UNKNOWN not in self.fits

    @property
    def phase(self) -> int:
        """An overload is only considered if none of an earlier phase applies."""
        return 2 if self.is_spread else int(Fit.BOXED in self.fits)


def choose(
    context: Context, overloads: Sequence[Signature], arguments: Arguments | None
) -> list[Signature]:
    """The overloads that the call may mean. More than one is left where a type is unknown."""
    if arguments is None:
        return _without_overridden(context, overloads)
    fitting = _by_count(context, overloads, arguments) or _without_overridden(context, overloads)
    if arguments.file.rules.argument_labels:
        return fitting
    if len(fitting) < 2 or not (left := _applicable(context, fitting, arguments)):
        return fitting
    if not arguments.file.rules.distinct_overloads:  # The first that fits is taken.
        return [each.signature for each in (left[:1] if left[0].is_sure else left)]
    best = [
        each.signature
        for each in left
        if not any(_beats(context, other, each) for other in left if other is not each)
    ]
    return best or [each.signature for each in left]


def accepts(
    context: Context, signature: Signature, arguments: Arguments, *, surely: bool = False
) -> bool:
    """Whether the arguments may be meant for this function, or surely fit it."""
    if arguments.file.rules.argument_labels:
        return has_room(parameters_of(signature), arguments)
    fitting = _applicable(context, _by_count(context, [signature], arguments), arguments)
    return any(each.is_sure or not surely for each in fitting)


def _by_count(
    context: Context, overloads: Sequence[Signature], arguments: Arguments
) -> list[Signature]:
    fitting = [each for each in overloads if has_room(parameters_of(each), arguments)]
    return _without_overridden(context, fitting)


def _applicable(
    context: Context, overloads: Sequence[Signature], arguments: Arguments
) -> list[_Candidate]:
    values = [context.value(arguments.file, each) for each in arguments.expressions]
    candidates = (_candidate(context, signature, arguments, values) for signature in overloads)
    return [each for each in candidates if each and Fit.NO not in each.fits]


def _candidate(
    context: Context, signature: Signature, arguments: Arguments, values: Sequence[Value]
) -> _Candidate | None:
    parameters, file = parameters_of(signature), signature.scope.file
    types: list[Value] = []
    for position in range(len(values)):
        if (parameter := parameter_for(parameters, arguments, position)) is None:
            return None
        types.append(substitute(argument_type(context, parameter), signature.environment))
    fits = [fit(context, file, *pair) for pair in zip(types, values, strict=True)]
    if file.language is not arguments.file.language:  # Each has its own names for built-in types.
        fits = [f if is_ours(t) else max(f, Fit.UNKNOWN) for f, t in zip(fits, types, strict=True)]
    is_spread = any(each.flags & Flag.VARIADIC for each in parameters)
    if is_spread and len(values) == len(parameters) and parameters[-1].flags & Flag.VARIADIC:
        array = substitute(context.value_of_binding(parameters[-1]), signature.environment)
        whole = fit(context, file, array, values[-1])
        if whole != Fit.NO:
            types[-1], fits[-1], is_spread = array, whole, False
    return _Candidate(signature, types, fits, is_spread)


def _beats(context: Context, one: _Candidate, other: _Candidate) -> bool:
    """Whether `one` is preferred, in every case in which `other` applies at all."""
    file = one.signature.scope.file
    is_closer, is_as_close = False, True
    for ours, theirs, our_fit, their_fit in zip(
        one.types, other.types, one.fits, other.fits, strict=True
    ):
        if is_same_path(_erased(context, ours), _erased(context, theirs)):
            continue  # An argument decides nothing where both declare the same.
        if our_fit == Fit.UNKNOWN:
            return False
        if our_fit == Fit.EXACT != their_fit or fit(context, file, theirs, ours) >= Fit.SUBTYPE:
            is_closer = True
        else:
            is_as_close = False
    if one.phase != other.phase:
        return one.phase < other.phase
    return is_as_close and (is_closer or _omitted(one) < _omitted(other))


def _omitted(candidate: _Candidate) -> int:
    """How many parameters take their defaults."""
    return max(len(parameters_of(candidate.signature)) - len(candidate.types), 0)


def have_same_parameters(context: Context, one: Signature, other: Signature) -> bool:
    """Whether one could override the other, in a language with overloads."""
    ours, theirs = (parameters_of(each._replace(is_bound=True)) for each in (one, other))
    if len(ours) != len(theirs):
        return False
    for first, second in zip(ours, theirs, strict=True):
        if first.file.rules.argument_labels and first.name != second.name:
            return False
        names = (
            _written(context, first, one.environment),
            _written(context, second, other.environment),
        )
        if is_same_path(*names) or is_same_path(names[0], _written(context, second, {})):
            continue
        # The languages of a family have their own names for the same types.
        if first.file.language is not second.file.language and not any(" " in n for n in names):
            continue
        if "" not in names or any(name in first.file.rules.boxes for name in names):
            return False
    return True


def _without_overridden(context: Context, overloads: Sequence[Signature]) -> list[Signature]:
    kept: list[Signature] = []
    for signature in sorted(overloads, key=_is_implied) if len(overloads) > 1 else overloads:
        if not any(_replaces(context, earlier, signature) for earlier in kept):
            kept.append(signature)
    return kept


def _is_implied(signature: Signature) -> bool:
    """A record's accessor or constructor gives way to one that its body spells out."""
    scope = signature.scope
    if not (owner := scope.owner) or not (owner.flags & (Flag.ACCESSOR | Flag.CONSTRUCTOR)):
        return False
    is_implied = bool(owner.flags & Flag.ACCESSOR) or owner.symbol == NONE
    return is_implied and len(owner.scope.named(owner.name)) > 1


def _replaces(context: Context, earlier: Signature, later: Signature) -> bool:
    if earlier.scope is later.scope:
        return True
    holder = later.scope.parent
    is_inherited = earlier.scope.parent is not holder and bool(
        holder and holder.is_type and holder.kind != ScopeKind.EXTENSION
    )
    if holder and holder.file.rules.argument_labels and holder.kind == ScopeKind.EXTENSION:
        nearer = earlier.scope.parent  # A type's own method replaces a protocol's default.
        is_inherited = bool(nearer and nearer.kind != ScopeKind.EXTENSION)
    return (is_inherited or _is_implied(later)) and have_same_parameters(context, earlier, later)


def _written(context: Context, parameter: Binding, environment: Environment) -> str:
    """A parameter's type by name. Empty if it may be any."""
    if parameter.type == NONE:
        return ""
    file, head = parameter.file, parameter.type
    declared = instance_of(context.value(file, head))
    if declared is None and head < file.count:
        return file.word(head)
    return _erased(context, substitute(declared, environment))


def _erased(context: Context, value: Value, depth: int = 0) -> str:
    """A type's name without its type arguments, though with an array's. Empty if unknown."""
    if depth > _MAX_NESTING:
        return ""
    if isinstance(value, TypeVariable) and (rules := value.binding.file.rules).boxes:
        bound = bound_of(context, value.binding)
        return _erased(context, bound, depth + 1) if bound else rules.root_type
    if isinstance(value, Compound) and value.how == Joined.INTERSECTION:
        return _erased(context, value.parts[0], depth + 1)
    if isinstance(value, Function):
        return f"function of {len(value.overloads[0].scope.parameters)}"
    if not isinstance(value, Typed):
        return value.name if isinstance(value, Outside) else ""
    scope = value.scope
    if scope.file.is_prelude and value.arguments and scope.name in scope.file.rules.conversions:
        element = _erased(context, value.arguments[0], depth + 1)
        return element and f"{element}[]"
    return scope.name if scope.file.is_prelude else " ".join(qualified(scope))
