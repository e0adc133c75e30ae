"""What the tests around a place say about a variable's type."""

from outline.resolve.calls import signatures_of
from outline.resolve.context import Context
from outline.resolve.facts import Binding, FileFacts
from outline.resolve.lineage import ancestors
from outline.resolve.values import NOTHING, Compound, Joined, Typed, Value, alternatives, union
from outline.syntax.names.table import NONE, BindingKind, Flag, Op, ScopeKind


def is_informative(context: Context, test: Binding) -> bool:
    """False for a call of a function that is no type guard."""
    file = test.file
    if test.type != NONE or test.value == NONE or file.table.op[test.value] != Op.CALL:
        return True
    callee = context.value(file, file.table.of[test.value])
    return any(each.scope.flags & Flag.GUARD for each in signatures_of(context, file, callee))


def narrowed_member(context: Context, file: FileFacts, member: int, declared: Value) -> Value:
    """What the latest test of `a.b`, or assignment to it, says about it. None if there is none."""
    owner, position = file.table.of[member], file.table.start[member]
    op = file.table.op[owner]
    if op not in (Op.NAME, Op.SELF):
        return None
    written = f"{'this' if op == Op.SELF else file.word(owner)}.{file.word(member)}"
    holding = [
        each
        for group in file.named(written).values()
        for each in group
        if each.visible_from <= position and each.scope.holds(position)
    ]
    if holding:  # Further out, `a` may be another variable.
        function = next(s for s in file.scope_at(position).outward() if s.kind < ScopeKind.BLOCK)
        holding = [each for each in holding if function.holds(each.start)]
    if not holding:
        return None
    latest = max(holding, key=lambda each: each.visible_from)
    value = context.value_of_binding(latest)
    if latest.kind == BindingKind.NARROWING:
        return narrowed(context, declared, value) if file.rules.narrowed_unions else value
    is_sure = file.scope_at(latest.start).holds(position) and value is not NOTHING
    return value if is_sure else union([declared, value])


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
