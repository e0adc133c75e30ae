"""Type arguments, subscripts, and the parts of tuples and variants."""

from collections.abc import Sequence

from outline.resolve.calls import (
    declared_result,
    signatures_of,
    unify,
)
from outline.resolve.context import Context
from outline.resolve.facts import Binding, FileFacts
from outline.resolve.generics import substitute, variables_in, with_arguments
from outline.resolve.modules.base import Outside
from outline.resolve.namespaces import builtin
from outline.resolve.overloads import argument_type
from outline.resolve.values import (
    Compound,
    Environment,
    Function,
    Joined,
    Signature,
    Typed,
    TypeVariable,
    Value,
    alternatives,
    instance_of,
    union,
)
from outline.syntax.names.table import NONE, BindingKind, Op, ScopeKind, Want


def applied(context: Context, file: FileFacts, of: int, items: Sequence[int]) -> Value:
    """`of` with type arguments. They belong to an alias or a call signature, if it has any."""
    generic = context.value(file, of)
    for each in context.meaning(file, of).found if of < file.count else ():
        if each.binding.kind == BindingKind.ALIAS and (head := each.binding.body):
            arguments = [instance_of(context.value(file, item)) for item in items]
            return substitute(generic, with_arguments(context, head.type_parameters, arguments))
    is_object = isinstance(generic, Typed) and generic.is_instance
    if is_object and (overloads := signatures_of(context, file, generic)):
        generic = Function(tuple(overloads))
    return _with_type_arguments(context, generic, file, items) if items else generic


def _with_type_arguments(
    context: Context, generic: Value, file: FileFacts, items: Sequence[int]
) -> Value:
    arguments = tuple(instance_of(context.value(file, item)) for item in items)
    if isinstance(generic, Outside):
        if (name := generic.name.rpartition(".")[2]) in file.rules.outside_aliases:
            known = builtin(context, file, name)
            if isinstance(known, Typed):
                return known._replace(arguments=arguments)
        return generic._replace(
            may_hold_ours=(generic.is_instance and generic.may_hold_ours)
            or not all(map(context.is_foreign, arguments)),
            wrapped=arguments[0]
            if file.rules.deref
            and len(arguments) == 1
            and isinstance(arguments[0], Typed | TypeVariable)
            else None,
        )
    if isinstance(generic, Typed) and not generic.arguments and generic.scope.name:
        return generic._replace(arguments=arguments)
    if isinstance(generic, Function) and generic.overloads[0].scope.type_parameters:
        return Function(tuple(_with_arguments(each, arguments) for each in generic.overloads))
    # An alias is given its parameters in the order in which they are declared.
    holders = [each.scope for each in generic.overloads] if isinstance(generic, Function) else []
    holders += [generic.scope] if isinstance(generic, Typed) and not generic.scope.name else []
    around = (s for h in holders for s in h.outward() if s.type_parameters)
    variables = list(dict.fromkeys(variables_in(generic)))
    declared = (
        variables[0].scope.type_parameters
        if variables
        else next((s.type_parameters for s in around), [])
    )
    is_shared = bool(variables) and variables[0].scope.kind == ScopeKind.FILE
    given: Environment = dict(zip(variables if is_shared else declared, arguments, strict=False))
    if isinstance(generic, Typed) and not generic.scope.name:
        return generic._replace(arguments=arguments)
    return substitute(generic, given)


def indexed(context: Context, file: FileFacts, subject: Value, items: Sequence[int]) -> Value:
    is_type = isinstance(subject, Typed | Outside) and not subject.is_instance
    if is_type or isinstance(subject, Function):
        return _with_type_arguments(context, subject, file, items[1:])
    if file.rules.erased_types and len(items) == 2 and (key := _dotted(file, items[1])):
        keyed = context.member(file, subject, f"[{key}]", Want.ANY)
        if keyed.found:  # A member whose key is a constant, such as a symbol.
            return context.value_of_meaning(keyed)
    for method in file.table.words[items[0]].split():
        subject = context.call_implicitly(subject, method, file)
    return subject


def by_index_signature(context: Context, file: FileFacts, owner: Value) -> Value:
    """`byName.first` is `byName["first"]`, where the interface has no such member."""
    is_interface = isinstance(owner, Typed) and owner.scope.kind == ScopeKind.INTERFACE
    return context.call_implicitly(owner, "[]", file) if is_interface else None


def made_as_asked(context: Context, file: FileFacts, callee: int) -> Value:
    """Whoever declares it, `parse::<T>()` gives a `Result` of that type."""
    table = file.table
    name = table.of[callee]
    if table.op[callee] != Op.GENERIC or name >= file.count:
        return None
    asked = file.items(table.operand[callee])[-1:]
    if not asked or file.word(name) not in file.rules.parsers:
        return None
    return instance_of(_with_type_arguments(context, builtin(context, file, "Result"), file, asked))


def _dotted(file: FileFacts, expression: int) -> str:
    """`a` or `a.b` as it is written, and nothing for any other expression."""
    op, owner = file.table.op[expression], file.table.of[expression]
    if op == Op.MEMBER and file.table.op[owner] == Op.NAME:
        return f"{file.word(owner)}.{file.word(expression)}"
    return file.word(expression) if op == Op.NAME else ""


def part_at(
    context: Context, file: FileFacts, whole: Value, position: int, otherwise: int
) -> Value:
    tuples = [v for v in alternatives(whole) if isinstance(v, Compound) and v.how == Joined.TUPLE]
    if not tuples:
        is_outside = context.is_foreign(whole) and isinstance(whole, Outside)
        return whole if is_outside and not file.rules.dynamic else context.value(file, otherwise)
    parts = [each.parts[position] if position < len(each.parts) else None for each in tuples]
    return union(parts if len(tuples) == len(alternatives(whole)) else [*parts, None])


def payload_at(
    context: Context, file: FileFacts, variant: Value, subject: int, position: int
) -> Value:
    if isinstance(variant, Typed):
        whole = _with_arguments_of(variant, context.value(file, subject))
        if position == NONE:
            return whole
        return context.value_of_meaning(context.member(file, whole, str(position), Want.VALUE))
    if position == NONE:
        return instance_of(variant)
    scope = variant.overloads[0].scope if isinstance(variant, Function) else None
    if scope is None or position >= len(scope.parameters):
        return None
    declared = argument_type(context, scope.parameters[position])
    inferred: dict[Binding | None, Value] = dict.fromkeys(variables_in(declared))
    if inferred:
        unify(
            context, file, declared_result(context, scope), context.value(file, subject), inferred
        )
    return substitute(declared, inferred)


def _with_arguments_of(pattern: Typed, matched: Value) -> Value:
    """A pattern names a type or a variant, and the value that it matches has the type arguments."""
    owner = pattern.scope.owner
    declared = owner.scope if owner and owner.kind == BindingKind.VARIANT else pattern.scope
    if isinstance(matched, Typed) and matched.scope is declared:
        return Typed(pattern.scope, matched.arguments, True)
    return instance_of(pattern)


def _with_arguments(signature: Signature, arguments: Sequence[Value]) -> Signature:
    given = zip(signature.scope.type_parameters, arguments, strict=False)
    known: Environment = {parameter: value for parameter, value in given if value is not None}
    return signature._replace(environment={**signature.environment, **known})
