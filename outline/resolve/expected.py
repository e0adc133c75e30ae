"""What the place of a function or object literal tells about its type and its parameters."""

from outline.resolve.calls import (
    Inferred,
    constructor_signatures,
    first_result,
    infer,
    signatures_of,
)
from outline.resolve.context import Context
from outline.resolve.facts import Binding, Scope
from outline.resolve.generics import (
    bound_of,
    substitute,
    type_parameters,
)
from outline.resolve.overloads import (
    argument_type,
    arguments_of,
    choose,
    parameter_at,
    parameter_for,
    parameters_of,
)
from outline.resolve.values import (
    Signature,
    Typed,
    TypeVariable,
    Value,
    alternatives,
    instance_of,
    union,
)
from outline.syntax.names.table import NONE, Flag, Op, ScopeKind, Want


def parameter_from_context(context: Context, parameter: Binding) -> Value:
    """The type that a function literal's parameter takes from where the literal stands."""
    scope, file = parameter.scope, parameter.file
    own = parameters_of(Signature(scope, {}))
    if parameter not in own or (expected := expected_type(context, scope)) is None:
        return None
    candidates = []
    for signature in signatures_of(context, file, expected):
        theirs = parameter_at(
            parameters_of(signature._replace(is_bound=True)), own.index(parameter)
        )
        if theirs:
            candidates.append(substitute(argument_type(context, theirs), signature.environment))
    return union(candidates) if candidates else None


def expected_type(context: Context, literal: Scope) -> Value:
    """The type that a function or object literal has to have, where it stands."""
    return context.once(("expected", literal), None, _expected_type, context, literal)


def _may_be(literal: Scope, expression: int) -> bool:
    """Whether an expression is the literal, or a choice among it and others."""
    file, table = literal.file, literal.file.table
    op = table.op[expression] if expression != NONE else None
    if op == Op.UNION:
        return any(_may_be(literal, each) for each in file.items(table.operand[expression]))
    return op == Op.SCOPE and table.operand[expression] == literal.index


def _expected_inside(context: Context, literal: Scope) -> Value:
    """For a literal that is a member of another literal, or that one returns."""
    file = literal.file
    holder = next(
        (s for s in literal.outward() if s is not literal and s.kind < ScopeKind.BLOCK), None
    )
    if holder and holder.flags & Flag.INSTANCE:
        for key in (b for b in holder.bindings if b.body is literal or _may_be(literal, b.value)):
            member = context.member(file, expected_type(context, holder), key.name, Want.ANY)
            return context.value_of_meaning(member) if member.found else None
    elif holder and any(_may_be(literal, each) for each in holder.returns):
        return first_result(context, file, expected_type(context, holder))
    return None


def _expected_type(context: Context, literal: Scope) -> Value:
    file, table = literal.file, literal.file.table
    if literal.context == NONE:
        return _expected_inside(context, literal)
    if table.op[literal.context] != Op.CALL:
        return instance_of(context.value(file, literal.context))
    arguments = arguments_of(file, literal.context)
    position = next(
        position for position, each in enumerate(arguments.expressions) if _may_be(literal, each)
    )
    expected = []
    for callee in alternatives(context.value(file, table.of[literal.context])):
        overloads = signatures_of(context, file, callee)
        if isinstance(callee, Typed) and not callee.is_instance:
            overloads = constructor_signatures(context, file, callee.scope)
            given: Inferred = dict(
                zip(type_parameters(context, callee.scope), callee.arguments, strict=False)
            )
            overloads = [each._replace(environment=given) for each in overloads]
        for signature in choose(context, overloads, arguments):
            if parameter := parameter_for(parameters_of(signature), arguments, position):
                inferred: Inferred = {}
                infer(context, signature, arguments, inferred, literals_before=position)
                wanted = argument_type(context, parameter)
                if isinstance(wanted, TypeVariable) and wanted.binding not in signature.environment:
                    wanted = bound_of(context, wanted.binding) or wanted
                for variable in signature.scope.type_parameters:
                    inferred.setdefault(variable, None)
                expected.append(substitute(wanted, {**inferred, **signature.environment}))
    return union(expected) if expected else None
