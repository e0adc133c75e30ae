"""What the tests around a place say about a variable's type."""

from outline.resolve.calls import signatures_of
from outline.resolve.context import Context
from outline.resolve.facts import Binding
from outline.resolve.lineage import ancestors
from outline.resolve.values import Compound, Joined, Typed, Value, alternatives, union
from outline.syntax.names.table import NONE, Flag, Op


def is_informative(context: Context, test: Binding) -> bool:
    """False for a call of a function that is no type guard."""
    file = test.file
    if test.type != NONE or test.value == NONE or file.table.op[test.value] != Op.CALL:
        return True
    callee = context.value(file, file.table.of[test.value])
    return any(each.scope.flags & Flag.GUARD for each in signatures_of(context, file, callee))


def narrowed(context: Context, declared: Value, tested: Value) -> Value:
    """A variable keeps the alternatives that pass a test, with their type arguments."""
    wanted = {each.scope for each in alternatives(tested) if isinstance(each, Typed)}
    passing = [
        each
        for each in alternatives(declared)
        if isinstance(each, Typed) and not wanted.isdisjoint(ancestors(context, each.scope))
    ]
    if passing:
        return union(passing)
    if isinstance(tested, Typed) and isinstance(declared, Typed):
        # A test for a mere shape adds members, and replaces none.
        parts = (tested, declared) if tested.scope.name else (declared, tested)
        return Compound(Joined.INTERSECTION, parts)
    if isinstance(declared, Typed) and declared.scope.file.rules.distinct_overloads:
        return Compound(Joined.INTERSECTION, (tested, declared))
    return tested
