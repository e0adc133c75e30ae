"""What a call gives back, and what it tells a function literal about its parameters."""

from collections.abc import Sequence

from outline.resolve.assignable import common_type, only_method
from outline.resolve.context import Context
from outline.resolve.facts import Binding, FileFacts, Scope
from outline.resolve.generics import (
    bound_of,
    environment_of,
    fallback_for,
    generic_instance,
    substitute,
    type_parameters,
    variables_in,
)
from outline.resolve.lineage import as_ancestor, declarations, mixin_parameter, owner_type
from outline.resolve.members import companion_member, declared_member
from outline.resolve.modules.base import Module, Outside
from outline.resolve.namespaces import whole_module
from outline.resolve.overloads import (
    Arguments,
    argument_type,
    arguments_of,
    choose,
    parameter_at,
    parameter_for,
    parameters_of,
    takes,
)
from outline.resolve.values import (
    NOTHING,
    Compound,
    Function,
    Joined,
    Meaning,
    Signature,
    Typed,
    TypeVariable,
    Value,
    instance_of,
    union,
)
from outline.syntax.names.table import NONE, BindingKind, Flag, Op, ScopeKind, Want

Inferred = dict[Binding | None, Value]
_MAX_NESTING = 5
_CONSTRUCT_SIGNATURE = "new()"


def call_result(context: Context, callee: Value, arguments: Arguments) -> Value:
    if isinstance(callee, Compound) and callee.how == Joined.UNION:
        return union(call_result(context, part, arguments) for part in callee.parts)
    if isinstance(callee, Typed) and not callee.is_instance:
        return _constructed(context, callee, arguments)
    if _is_mixed_class(callee):
        return instance_of(callee)
    if isinstance(callee, TypeVariable) and callee.is_type:
        return TypeVariable(callee.binding)
    if isinstance(callee, Outside):
        return _outside_result(context, callee, arguments)
    if isinstance(callee, Module):
        whole = whole_module(context, callee)
        value = context.value_of_meaning(whole) if whole else None
        return None if isinstance(value, Module) else call_result(context, value, arguments)
    overloads = signatures_of(context, arguments.file, callee)
    if len(overloads) > 1:
        declared = [each for each in overloads if each.scope.flags & Flag.ABSTRACT]
        are_one = not overloads[0].scope.file.rules.distinct_overloads
        overloads = choose(context, declared if declared and are_one else overloads, arguments)
    return union(_result(context, each, arguments) for each in overloads) if overloads else None


def declared_result(context: Context, scope: Scope) -> Value:
    """What a function gives back, in terms of its type parameters."""
    return context.once(("result", scope), NOTHING, _declared_result, context, scope)


def provided_by(context: Context, provider: Binding) -> Value:
    """What a provider returns or, if it is a generator, what it yields."""
    result = declared_result(context, provider.body) if provider.body else None
    yields = provider.body is not None and bool(provider.body.flags & Flag.GENERATOR)
    return next(iter(result.arguments), None) if yields and isinstance(result, Typed) else result


def _declared_result(context: Context, scope: Scope) -> Value:
    if scope.result != NONE:
        return instance_of(context.value(scope.file, scope.result))
    if (owner := scope.owner) and owner.kind == BindingKind.VARIANT:
        enum = owner_type(context, owner.scope)
        return enum._replace(is_self=False) if isinstance(enum, Typed) else enum
    result = union(context.value(scope.file, value) for value in scope.returns)
    return None if result is NOTHING else result


def signatures_of(
    context: Context, user: FileFacts, value: Value, depth: int = 0
) -> Sequence[Signature]:
    """The ways in which a value can be called."""
    if isinstance(value, Function):
        return value.overloads
    if depth > _MAX_NESTING:
        return ()
    if isinstance(value, TypeVariable):
        return signatures_of(context, user, bound_of(context, value.binding), depth + 1)
    if isinstance(value, Compound) and value.how != Joined.TUPLE:
        return [
            each for part in value.parts for each in signatures_of(context, user, part, depth + 1)
        ]
    if not isinstance(value, Typed):
        return ()
    if (method := only_method(context, value.scope)) and method.body:
        seen = as_ancestor(context, value, method.scope)
        return [Signature(method.body, environment_of(context, seen) if seen else {}, True)]
    for name in filter(None, (user.rules.call_member, user.rules.deref)):
        if meaning := declared_member(context, user, value, name, Want.CALL, []):
            is_pointer = name == user.rules.deref
            inner = (
                context.call_implicitly(value, name)
                if is_pointer
                else context.value_of_meaning(meaning)
            )
            return signatures_of(context, user, inner, depth + 1)
    return ()


def as_constructor(context: Context, user: FileFacts, value: Value) -> Value:
    """The type that `new` makes of a value or, for a value that constructs, its signatures."""
    if isinstance(value, Module):
        whole = whole_module(context, value)
        value = context.value_of_meaning(whole) if whole else None
    if isinstance(value, Function) and not value.overloads[0].scope.flags & Flag.CONSTRUCTOR:
        return Typed(value.overloads[-1].scope)
    if isinstance(value, Compound) and value.how == Joined.UNION:
        return union(as_constructor(context, user, part) for part in value.parts)
    if isinstance(value, Function | Outside) or _is_class(value) or _is_mixed_class(value):
        return value
    signatures = declared_member(context, user, value, _CONSTRUCT_SIGNATURE, Want.CALL, [])
    return context.value_of_meaning(signatures) if signatures else None


def _is_class(value: Value) -> bool:
    return isinstance(value, Typed) and not value.is_instance


def _is_mixed_class(value: Value) -> bool:
    is_mixed = isinstance(value, Compound) and value.how == Joined.INTERSECTION
    return isinstance(value, Compound) and is_mixed and _is_class(value.parts[0])


def first_argument(context: Context, user: FileFacts, callee: Value) -> Value:
    """What a component takes for its properties."""
    if isinstance(callee, Outside):
        return None if callee.may_hold_ours else callee._replace(is_instance=True)
    for signature in signatures_of(context, user, callee)[:1]:
        for parameter in parameters_of(signature)[:1]:
            return substitute(context.value_of_binding(parameter), signature.environment)
    return None


def constructors_of(context: Context, user: FileFacts, typed: Typed) -> Meaning | None:
    """The functions that run when a type is called."""
    found: list[Meaning] = []
    for name in typed.scope.file.rules.constructors:
        if meaning := declared_member(context, user, instance_of(typed), name, Want.ANY, []):
            holder = meaning.found[0].binding.scope if meaning.found else None
            parts = declarations(context, holder) if holder else ()
            is_inherited = user.rules.argument_labels  # Their labels tell them apart.
            nearest = tuple(f for f in meaning.found if is_inherited or f.binding.scope in parts)
            found.append(meaning._replace(found=nearest))
    if not found:
        return None
    every = tuple(each for meaning in found for each in meaning.found)
    return Meaning(every, is_ambiguous=any(meaning.is_ambiguous for meaning in found))


def constructor_signatures(context: Context, user: FileFacts, scope: Scope) -> Sequence[Signature]:
    meaning = constructors_of(context, user, generic_instance(context, scope))
    return signatures_of(context, user, context.value_of_meaning(meaning)) if meaning else ()


def _constructed(context: Context, typed: Typed, arguments: Arguments) -> Value:
    if (owner := typed.scope.owner) and owner.kind == BindingKind.VARIANT:
        return Typed(owner.scope, (), True)
    factory = typed.scope.file.rules.call_member
    if made := companion_member(context, typed.scope, factory, Want.CALL, [], beside=True):
        result = call_result(context, context.value_of_meaning(made), arguments)
        if not isinstance(result, Typed) or result.scope is not typed.scope:
            return union([result, instance_of(typed)])
    parameters = type_parameters(context, typed.scope)
    if typed.arguments or not parameters or not arguments.expressions:
        return instance_of(typed)
    inferred: Inferred = {}
    overloads = constructor_signatures(context, arguments.file, typed.scope)
    for signature in choose(context, overloads, arguments)[:1]:
        infer(context, signature, arguments, inferred)
    return Typed(typed.scope, tuple(map(inferred.get, parameters)), True, typed.is_self)


def _outside_result(context: Context, callee: Outside, arguments: Arguments) -> Value:
    file = arguments.file
    # Where interfaces are structural, a method has no type parameters to hand a value back by.
    is_method = callee.is_instance and file.rules.structural_interfaces
    is_plain = is_method or callee.is_from(file.rules.plain_modules)
    values = (context.value(file, each) for each in arguments.expressions)
    holds_ours = callee.may_hold_ours or not (
        is_plain or all(value is NOTHING or context.is_foreign(value) for value in values)
    )
    if file.rules.inferred_types and callee.is_type:  # The result may be generic, or anything.
        owner = callee.name.rpartition(".")[0]
        is_closed = owner.partition(".")[0] in file.rules.standard_modules and not holds_ours
        if (
            owner.rpartition(".")[2][:1].isupper()
            and callee.name.rpartition(".")[2] in file.rules.factories
        ):
            return None if holds_ours else Outside(owner, True, not is_closed)
        return Outside(f"{callee.name}()", True) if is_closed else None
    is_type = callee.is_capitalised and not file.rules.capitalised_members
    if is_type and not file.rules.structural_interfaces:
        return Outside(callee.name, True, holds_ours)
    is_unknown = holds_ours or (file.rules.dynamic and not is_plain)
    return None if is_unknown else Outside(f"{callee.name}()", True)


def _result(context: Context, signature: Signature, arguments: Arguments) -> Value:
    scope, given = signature.scope, signature.environment
    is_accessor = scope.owner and scope.owner.flags & Flag.ACCESSOR and not scope.parameters
    if is_accessor and arguments.expressions:  # They are for what it gives.
        return None
    result = declared_result(context, scope)
    if isinstance(result, Typed) and result.scope.parent is scope and not result.is_instance:
        return _with_given_bases(context, result, arguments)
    if scope.file.rules.inferred_types and not signature.is_bound:  # `Box::new(x)` tells its `T`.
        open_variables: Inferred = {
            key: None for key, value in given.items() if key and value is None
        }
        if open_variables:
            learnt: Inferred = dict(open_variables)
            infer(context, signature, arguments, learnt)
            given = {**given, **{key: learnt[key] for key in open_variables}}
    is_generic = any(each not in given for each in variables_in(result))
    if not is_generic and not (isinstance(result, Function) and scope.type_parameters):
        return substitute(result, given)
    inferred: Inferred = {}
    infer(context, signature, arguments, inferred)
    own = [each for each in variables_in(result) if not _is_in_scope(each, arguments)]
    for variable in (*scope.type_parameters, *own):
        if inferred.get(variable) is None:
            inferred[variable] = fallback_for(context, variable)
    return substitute(result, {**inferred, **given})


def _with_given_bases(context: Context, made: Typed, arguments: Arguments) -> Value:
    """A class that a function makes has the members of the classes that it is given to extend."""
    extended = {mixin_parameter(made.scope, base) for base in made.scope.bases}
    parameters = made.scope.parent.parameters if made.scope.parent else ()
    bases = [
        context.value(arguments.file, argument)
        for parameter, argument in zip(parameters, arguments.expressions, strict=False)
        if parameter in extended
    ]
    return Compound(Joined.INTERSECTION, (made, *bases)) if bases else made


def _is_in_scope(variable: Binding, arguments: Arguments) -> bool:
    """Whether the caller itself lies inside what declares a type parameter, and may mean it."""
    return variable.file is arguments.file and variable.scope.kind != ScopeKind.FILE


def infer(
    context: Context,
    signature: Signature,
    arguments: Arguments,
    inferred: Inferred,
    literals_before: int | None = None,
) -> None:
    """Learn type parameters from the arguments. Function literals need the rest, so go last."""
    file, parameters = arguments.file, parameters_of(signature)
    for receiver in signature.scope.parameters[: len(signature.scope.parameters) - len(parameters)]:
        given = signature.environment.get(None)
        unify(context, file, argument_type(context, receiver), given, inferred)
    is_literal = [file.table.op[each] == Op.SCOPE for each in arguments.expressions]
    is_guided = False
    for position in sorted(range(len(is_literal)), key=is_literal.__getitem__):
        if is_literal[position] and not is_guided:
            is_guided = True
            _infer_from_place(context, signature, arguments, inferred)
        if is_literal[position] and literals_before is not None and position >= literals_before:
            break
        if parameter := parameter_for(parameters, arguments, position):
            wanted = argument_type(context, parameter)
            if isinstance(wanted, Function) or next(variables_in(wanted), None):
                given = context.value(file, arguments.expressions[position])
                unify(context, file, wanted, given, inferred)
                if isinstance(wanted, TypeVariable) and file.rules.distinct_overloads:
                    known = inferred.get(wanted.binding)
                    inferred[wanted.binding] = common_type(context, known, given)
    _infer_from_place(context, signature, arguments, inferred)


def _infer_from_place(
    context: Context, signature: Signature, arguments: Arguments, inferred: Inferred
) -> None:
    """In `users.sort(comparing(...))`, the outer call tells the inner one what it compares.

    So does the declared type of the variable that takes the result.
    """
    file, scope = arguments.file, signature.scope
    is_open = any(inferred.get(each) is None for each in scope.type_parameters)
    if is_open and file.rules.distinct_overloads and arguments.call != NONE:
        expected = expected_argument(context, file, arguments.call)
        unify(context, file, declared_result(context, scope), expected, inferred)
    elif is_open and file.rules.erased_types and arguments.call != NONE:
        for variable in file.bindings_with("value", arguments.call):
            expected = instance_of(context.value(file, variable.type))
            unify(context, file, declared_result(context, scope), expected, inferred)


def expected_argument(context: Context, file: FileFacts, argument: int) -> Value:
    """What the method that an expression is passed to declares for it, if only one may be meant.

    The arguments are counted and not evaluated, since this one's value is being sought.
    """
    table, call = file.table, file.calls_by_argument.get(argument)
    if call is None or (name := table.of[call]) >= file.count or table.op[name] != Op.MEMBER:
        return None
    passed = arguments_of(file, call).expressions
    meaning = context.member(file, context.value(file, table.of[name]), file.word(name), Want.CALL)
    callee = context.value_of_meaning(meaning)
    overloads = choose(context, callee.overloads, None) if isinstance(callee, Function) else ()
    fitting = [each for each in overloads if takes(parameters_of(each), len(passed))]
    if len(fitting) != 1:
        return None
    parameter = parameter_at(parameters_of(fitting[0]), passed.index(argument))
    unknown: Inferred = dict.fromkeys(fitting[0].scope.type_parameters)
    declared = argument_type(context, parameter) if parameter else None
    return substitute(declared, {**unknown, **fitting[0].environment})


def unify(
    context: Context,
    user: FileFacts,
    wanted: Value,
    given: Value,
    inferred: Inferred,
    depth: int = 0,
) -> None:
    """Note what each type variable in `wanted` must be for it to be `given`."""
    if given is None or given is NOTHING or depth > _MAX_NESTING:
        return
    pairs: list[tuple[Value, Value]] = []
    if isinstance(wanted, TypeVariable):
        if inferred.get(wanted.binding) is None:
            inferred[wanted.binding] = instance_of(given) if wanted.is_type else given
            pairs = [(bound_of(context, wanted.binding), given)]
    elif isinstance(wanted, Compound) and wanted.how != Joined.TUPLE:
        shaped = [part for part in wanted.parts if not isinstance(part, TypeVariable)]
        pairs = [(part, given) for part in (*shaped, *wanted.parts)]
    elif isinstance(given, Compound) and given.how == Joined.TUPLE:
        if isinstance(wanted, Compound):
            pairs = list(zip(wanted.parts, given.parts, strict=False))
        elif isinstance(wanted, Typed) and wanted.arguments:
            pairs = [(wanted.arguments[0], union(given.parts))]
    elif isinstance(given, Compound):
        pairs = [(wanted, part) for part in given.parts]
    elif isinstance(given, TypeVariable):
        pairs = [(wanted, bound_of(context, given.binding))]
    elif isinstance(wanted, Typed) and isinstance(given, Typed):
        seen = as_ancestor(context, given, wanted.scope)
        pairs = list(zip(wanted.arguments, seen.arguments, strict=False)) if seen else []
    elif isinstance(given, Typed) and not given.is_instance:
        pairs = [(first_result(context, user, wanted), instance_of(given))]
    elif isinstance(given, Function):
        pairs = [(first_result(context, user, wanted), first_result(context, user, given))]
    for inner_wanted, inner_given in pairs:
        unify(context, user, inner_wanted, inner_given, inferred, depth + 1)


def first_result(context: Context, user: FileFacts, value: Value) -> Value:
    for scope, environment, _ in signatures_of(context, user, value)[:1]:
        return substitute(declared_result(context, scope), environment)
    return None
