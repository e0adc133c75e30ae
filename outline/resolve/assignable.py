"""Whether a value can be passed where a type is declared."""

from collections.abc import Sequence
from enum import IntEnum
from functools import partial, reduce

from outline.resolve.context import Context
from outline.resolve.facts import Binding, FileFacts, Scope
from outline.resolve.generics import bound_of
from outline.resolve.lineage import Part, Unseen, ancestors, as_ancestor, lineage
from outline.resolve.modules.base import Outside
from outline.resolve.namespaces import builtin
from outline.resolve.values import (
    NOTHING,
    Compound,
    Function,
    Joined,
    Typed,
    TypeVariable,
    Value,
    alternatives,
    instance_of,
)
from outline.syntax.names.table import BindingKind, Flag, ScopeKind

_MAX_NESTING = 3
_VOID = "void"


class Fit(IntEnum):
    """From worst to best."""

    NO = 0
    UNKNOWN = 1
    BOXED = 2
    SUBTYPE = 3
    """Also a primitive that is widened."""
    EXACT = 4


def name_of(value: Value) -> str:
    if isinstance(value, Typed):
        return value.scope.name.rpartition("·")[2]
    return value.name.rpartition(".")[2] if isinstance(value, Outside) else ""


def is_same_path(one: str, other: str) -> bool:
    """Whether two dotted names may be one type's, written with more or less of its package."""
    shorter, longer = sorted((one, other), key=len)
    return bool(shorter) and f".{longer}".endswith(f".{shorter}")


def only_method(context: Context, scope: Scope) -> Binding | None:
    """The one abstract method of an interface, for which a function literal can stand."""
    if scope.kind != ScopeKind.INTERFACE or not scope.file.rules.distinct_overloads:
        return None
    root = builtin(context, scope.file, scope.file.rules.root_type)
    provided: set[str] = set()
    for part in lineage(context, scope):
        methods = part.scope.bindings if isinstance(part, Part) else []
        for each in methods:
            is_everyones = isinstance(root, Typed) and root.scope.named(each.name)
            is_abstract = each.kind == BindingKind.FUNCTION and each.flags & Flag.ABSTRACT
            if is_abstract and not is_everyones and each.name not in provided:
                return each
        provided.update(each.name for each in methods)
    return None


def fit(context: Context, file: FileFacts, wanted: Value, given: Value, depth: int = 0) -> Fit:
    """By the rules of the language of `file`."""
    rules = file.rules
    if wanted is None or depth > _MAX_NESTING:
        return Fit.UNKNOWN
    if wanted == given:
        return Fit.EXACT
    if isinstance(given, Compound) and given.how == Joined.UNION:
        fits = {fit(context, file, wanted, part, depth + 1) for part in given.parts}
        return Fit.UNKNOWN if Fit.NO in fits and len(fits) > 1 else min(fits)
    if isinstance(wanted, Compound) and wanted.how == Joined.UNION:
        return max(fit(context, file, part, given, depth + 1) for part in wanted.parts)
    if isinstance(wanted, Compound) and wanted.how == Joined.INTERSECTION:
        return min(fit(context, file, part, given, depth + 1) for part in wanted.parts)
    if isinstance(given, Compound) and given.how == Joined.INTERSECTION:
        return max(fit(context, file, wanted, part, depth + 1) for part in given.parts)
    if isinstance(wanted, TypeVariable) and (bound := bound_of(context, wanted.binding)):
        return min(fit(context, file, bound, given, depth + 1), Fit.SUBTYPE)
    if isinstance(wanted, TypeVariable) or name_of(wanted) == (rules.root_type or None):
        return _fit_for_anything(file, wanted, given)
    if given is None:
        return Fit.UNKNOWN
    if given is NOTHING:
        return _fit_of_null(file, wanted)
    if isinstance(given, TypeVariable):
        bound = bound_of(context, given.binding)
        return min(fit(context, file, wanted, bound, depth + 1), Fit.SUBTYPE) if bound else Fit.NO
    if isinstance(given, Function):
        return _fit_of_function(context, file, wanted, given)
    if not isinstance(wanted, Typed | Outside) or not isinstance(given, Typed | Outside):
        return (
            Fit.NO if {name_of(wanted), name_of(given)} & rules.conversions.keys() else Fit.UNKNOWN
        )
    return _fit_of_types(context, file, wanted, given, depth)


def _fit_for_anything(file: FileFacts, wanted: Value, given: Value) -> Fit:
    rules = file.rules
    if name_of(given) in rules.boxes:
        return Fit.BOXED
    if isinstance(given, Function) and rules.boxes:  # There a function is no object of its own.
        return Fit.UNKNOWN if isinstance(wanted, TypeVariable) else Fit.NO
    # What is unknown may be a primitive.
    return Fit.BOXED if rules.boxes and _is_untyped(given) else Fit.SUBTYPE


def _is_untyped(value: Value) -> bool:
    """Also true for an outside call's result or constant, whose name is not that of its type."""
    if isinstance(value, Outside):
        return "()" in value.name or not value.is_instance
    return value is None


def _fit_of_null(file: FileFacts, wanted: Value) -> Fit:
    name = name_of(wanted)
    if name in file.rules.conversions and name.islower():
        return Fit.NO
    return Fit.SUBTYPE if file.rules.boxes else Fit.UNKNOWN


def _fit_of_function(context: Context, file: FileFacts, wanted: Value, given: Function) -> Fit:
    if name_of(wanted) in file.rules.conversions:
        return Fit.NO
    if not isinstance(wanted, Typed):
        return Fit.UNKNOWN
    if wanted.scope.kind == ScopeKind.TYPE:
        return Fit.NO
    method, literal = only_method(context, wanted.scope), given.overloads[0].scope
    if not method or not method.body or literal.owner or not file.rules.boxes:
        return Fit.UNKNOWN
    if len(method.body.parameters) != len(literal.parameters):
        return Fit.NO
    # A body that gives no value may still end by throwing, so it only makes `void` likelier.
    is_void = name_of(context.value(method.file, method.body.result)) == _VOID
    return Fit.EXACT if is_void and not literal.returns else Fit.UNKNOWN


def _fit_of_types(
    context: Context, file: FileFacts, wanted: Typed | Outside, given: Typed | Outside, depth: int
) -> Fit:
    rules, wanted_name, given_name = file.rules, name_of(wanted), name_of(given)
    if isinstance(given, Outside) and _is_untyped(given):
        is_excluded = is_ours(wanted) and not given.may_hold_ours
        return Fit.NO if is_excluded and not rules.structural_interfaces else Fit.UNKNOWN
    if isinstance(given, Typed) and not given.is_instance and rules.distinct_overloads:
        return Fit.UNKNOWN  # A constructor as a function, or a type that stands for its object.
    if isinstance(wanted, Typed) and isinstance(given, Typed):
        if seen := as_ancestor(context, given, wanted.scope):
            inner = _fit_of_elements(context, file, wanted, seen, depth)
            return min(inner, Fit.EXACT if wanted.scope is given.scope else Fit.SUBTYPE)
        # Each language of a family has a prelude of its own, and a repository may hold the library.
        if _has_base_named(context, given, wanted):
            return Fit.EXACT if wanted_name == given_name else Fit.SUBTYPE
    elif isinstance(wanted, Outside) and isinstance(given, Outside):
        if is_same_path(wanted.name, given.name):
            return Fit.EXACT
    elif wanted_name == given_name and not is_ours(wanted) and not is_ours(given):
        return Fit.EXACT
    elif isinstance(given, Typed) and _has_base_named(context, given, wanted):
        return Fit.SUBTYPE
    if wanted_name in rules.conversions.get(given_name, ()):
        return Fit.SUBTYPE
    if given_name in rules.boxes and wanted_name not in rules.boxes:
        box = instance_of(builtin(context, file, rules.boxes[given_name]))
        found = fit(context, file, wanted, box, depth + 1)
        return Fit.BOXED if found > Fit.UNKNOWN else Fit.NO
    for primitive, box_name in rules.boxes.items():
        if box_name == given_name and wanted_name in (primitive, *rules.conversions[primitive]):
            return Fit.BOXED
    return Fit.UNKNOWN if _may_be_related(context, file, wanted, given) else Fit.NO


def _fit_of_elements(
    context: Context, file: FileFacts, wanted: Typed, given: Typed, depth: int
) -> Fit:
    """Only the library's containers are told apart by what they hold."""
    if not (wanted.arguments and given.arguments and wanted.scope.file.is_prelude):
        return Fit.EXACT
    ours, theirs, rules = wanted.arguments[0], given.arguments[0], file.rules
    if rules.boxes and wanted.scope.name not in rules.conversions:
        return Fit.EXACT  # All but an array's are erased, so no two overloads differ in them alone.
    if name_of(ours) in rules.boxes or name_of(theirs) in rules.boxes:
        if _is_untyped(ours) or _is_untyped(theirs):
            return Fit.UNKNOWN
        return Fit.EXACT if name_of(ours) == name_of(theirs) else Fit.NO
    inner = fit(context, file, ours, theirs, depth + 1)
    return Fit.UNKNOWN if inner == Fit.BOXED else inner


def is_ours(value: Value) -> bool:
    return isinstance(value, Typed) and not value.scope.file.is_prelude


def _has_base_named(context: Context, given: Typed, wanted: Typed | Outside) -> bool:
    name = name_of(wanted)
    if isinstance(wanted, Typed):
        return wanted.scope.file.is_prelude and any(
            each.name == name and each.file.is_prelude for each in ancestors(context, given.scope)
        )
    parts = lineage(context, given.scope)
    return any(isinstance(each, Unseen) and name_of(each.base) == name for each in parts)


def _may_be_related(
    context: Context, file: FileFacts, wanted: Typed | Outside, given: Typed | Outside
) -> bool:
    """Whether a base that is not seen could make `given` a `wanted`."""
    rules = file.rules
    closed = {*rules.conversions, *rules.boxes.values()}
    if name_of(wanted) in closed or name_of(given) in closed:
        return False
    if not rules.distinct_overloads:
        return True
    if isinstance(given, Outside):
        return not is_ours(wanted) or given.may_hold_ours
    is_listed = isinstance(wanted, Typed) and rules.prelude_lists_bases
    for each in lineage(context, given.scope):
        if isinstance(each, Unseen):
            if each.base is None or not is_ours(wanted):
                return True
        elif each.scope.file.is_prelude and not is_ours(wanted) and not is_listed:
            return True
    return False


def promoted(context: Context, file: FileFacts, operands: Sequence[Value]) -> Value:
    """The result of an operator: the widest type among its operands, or else the narrowest."""
    rules = file.rules
    primitives = {box: primitive for primitive, box in rules.boxes.items()}
    names = {primitives.get(name, name) for name in map(name_of, operands)}
    if rules.promotions[0] not in names and not names <= rules.boxes.keys():
        return None
    numbers = {name for name in names if rules.conversions.get(name)}
    widest = next((name for name in rules.promotions if name in names), None)
    name = widest or (rules.promotions[-1] if numbers else min(names))
    return instance_of(builtin(context, file, name))


def common_type(context: Context, one: Value, other: Value) -> Value:
    """The nearest base that two objects share. Unknown if it is not seen."""
    if isinstance(one, Compound) and one.how == Joined.INTERSECTION and one != other:
        shared = tuple(filter(None, (common_type(context, part, other) for part in one.parts)))
        return Compound(one.how, shared) if shared else None
    if not isinstance(one, Typed) or not isinstance(other, Typed) or one.scope is other.scope:
        return one
    theirs = ancestors(context, other.scope)
    nearest: list[Scope] = []
    for each in ancestors(context, one.scope):
        if each in theirs and not any(each in ancestors(context, below) for below in nearest):
            nearest.append(each)
    bases = tuple(as_ancestor(context, one, each) for each in nearest)
    return Compound(Joined.INTERSECTION, bases) if len(bases) > 1 else next(iter(bases), None)


def joined(context: Context, file: FileFacts, value: Value) -> Value:
    """A choice between objects has their common type, in a language that has no unions."""
    parts = alternatives(value)
    if not file.rules.distinct_overloads or not all(isinstance(each, Typed) for each in parts):
        return value
    return reduce(partial(common_type, context), parts)
