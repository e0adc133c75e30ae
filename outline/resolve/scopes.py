"""What a bare name means at a place: the scopes around it, then the modules, then the prelude."""

from collections.abc import Sequence

from outline.resolve.calls import signatures_of
from outline.resolve.context import Context
from outline.resolve.expected import expected_type
from outline.resolve.facts import Binding, FileFacts, Scope
from outline.resolve.generics import substitute
from outline.resolve.lineage import owner_type
from outline.resolve.members import companion_member, declared_member
from outline.resolve.modules.base import Module, Outside
from outline.resolve.namespaces import admitted, followed, module_member, through_wildcards
from outline.resolve.receivers import own_receivers, receiver_parameter
from outline.resolve.values import UNKNOWN, Meaning, SeenBinding, Typed, Value, type_of, union
from outline.syntax.names.table import NONE, WILDCARD, BindingKind, Flag, ScopeKind, Want

_INVISIBLE = frozenset({
    BindingKind.EXPORT, BindingKind.ATTRIBUTE, BindingKind.ASSIGNMENT, BindingKind.NARROWING,
    BindingKind.LISTED,
})  # fmt: skip
_TOP_LEVELS = (ScopeKind.FILE, ScopeKind.MODULE)


def look_up(context: Context, file: FileFacts, name: str, position: int, want: int) -> Meaning:
    rules, by_scope, wildcards = file.rules, file.named(name), file.named(WILDCARD)
    innermost = file.scope_at(position)
    doubts: list[Meaning] = []
    is_deferred = False  # Whether the code runs later than the scope that is being searched.
    for scope in innermost.outward():
        if scope.kind == ScopeKind.EXTENSION and rules.bare_calls:
            continue  # The body of `class A::B` does not see the constants of `A`.
        bindings = by_scope.get(scope.index)
        if bindings and (visible := _visible(scope, bindings, position, want, is_deferred)):
            if rules.hoisted_variables and name in file.outer_names:
                visible = [*_assigned_from_within(scope, by_scope), *visible]
            meaning = context.remembered((want, *visible), _meaning_of, context, visible, want)
            if meaning and not _may_have_overloads(scope, visible):
                return meaning
            if meaning and scope.kind in _TOP_LEVELS:
                return in_surroundings(context, scope, name, want) or meaning
        if scope.is_type and rules.implicit_self and (position >= scope.body or is_deferred):
            unseen: list[Outside | None] = []
            receiver = owner_type(context, scope)
            inherited = declared_member(context, file, receiver, name, want, unseen)
            inherited = inherited or companion_member(context, scope, name, want, unseen)
            if inherited and not _is_private_to_a_base(inherited, scope):
                return inherited
            doubts += [Meaning(values=(base,)) for base in unseen if want != Want.TYPE]
        elif scope.kind in _TOP_LEVELS and (near := in_surroundings(context, scope, name, want)):
            return near
        if rules.receiver_functions and want != Want.TYPE:
            for receiver in own_receivers(context, scope):
                unseen = []
                if member := declared_member(context, file, receiver, name, want, unseen):
                    return member
                doubts += [Meaning(values=(base,)) for base in unseen]
        if scope.index in wildcards:
            imports = [each for each in wildcards[scope.index] if each.kind == BindingKind.IMPORT]
            if meaning := through_wildcards(context, imports, name, want):
                if meaning.found or isinstance(meaning.values[0], Module):
                    return meaning
                doubts.append(meaning)
        if scope.kind == ScopeKind.MODULE and rules.closed_modules:
            break
        is_deferred = is_deferred or (scope.kind == ScopeKind.FUNCTION and position >= scope.body)
    if meaning := _undeclared(context, innermost, name, position, want):
        return meaning
    if not (rules.capitalised_members and any(map(_may_inherit_ours, doubts))) and (
        root := None if file.is_prelude else context.system(file).unimported(innermost, name)
    ):
        return Meaning(values=(root,))
    if want == Want.TYPE and rules.separate_types and not doubts:  # A mixin is a value.
        meaning = look_up(context, file, name, position, Want.ANY)
        is_global = meaning == UNKNOWN and rules.erased_types  # As `HTMLCanvasElement` is.
        if is_global and not _is_declared_anywhere(context, file, name):
            return Meaning(values=(Outside(name),))
        return meaning
    if not doubts or rules.bare_calls or any(doubt.is_open for doubt in doubts):
        return UNKNOWN
    return Meaning(values=(Outside(name, may_hold_ours=want != Want.TYPE),))


def _meaning_of(context: Context, bindings: Sequence[Binding], want: int) -> Meaning | None:
    return followed(context, [SeenBinding(each) for each in bindings], want)


def _is_declared_anywhere(context: Context, user: FileFacts, name: str) -> bool:
    def check() -> bool:
        project = context.project
        project.load(paths := project.declaring(name, user.language.family))
        return any(file.named(name) for file in filter(None, map(project.facts, paths)))

    return context.once(("declared anywhere", name), True, check)


def _is_private_to_a_base(meaning: Meaning, heir: Scope) -> bool:
    if heir.kind == ScopeKind.EXTENSION or heir.file.rules.partial_types or not meaning.found:
        return False
    bindings = (each.binding for each in meaning.found)
    return all(each.flags & Flag.PRIVATE and each.scope is not heir for each in bindings)


def self_at(context: Context, file: FileFacts, position: int, *, as_declared: bool = True) -> Value:
    """The receiver of the method around a position.

    A function may declare another type for it. `super`, and `this` as a type, disregard that.
    """
    if file.rules.bare_calls:
        return _current_object(context, file.scope_at(position))
    has_own = file.rules.function_receivers
    for scope in file.scope_at(position).outward():
        if has_own and scope.kind == ScopeKind.FUNCTION and scope.flags & Flag.RECEIVER:
            if as_declared and (own := receiver_parameter(scope)):
                return context.value_of_binding(own)
            expected = _expected_receiver(context, scope) if as_declared else None
            return expected or _receiver_of(context, scope)
        is_transparent = scope.kind == ScopeKind.EXTENSION or scope.flags & Flag.INSTANCE
        if scope.is_type and not (has_own and is_transparent):
            return owner_type(context, scope)
        if receivers := own_receivers(context, scope):
            return union(receivers)
    return None


def _expected_receiver(context: Context, function: Scope) -> Value:
    """The `this` parameter of the type that a function literal has to have."""
    holder = function.parent
    if function.context == NONE and not (holder and holder.flags & Flag.INSTANCE):
        return None
    for each in signatures_of(context, function.file, expected_type(context, function)):
        if theirs := receiver_parameter(each.scope):
            return substitute(context.value_of_binding(theirs), each.environment)
    return None


def _receiver_of(context: Context, function: Scope) -> Value:
    """`this`, where every function has its own. One that is no method may be a constructor."""
    holder, owner = function.parent, function.owner
    if holder and holder.kind == ScopeKind.EXTENSION:
        return context.value(holder.file, holder.subject)
    if holder and holder.is_type and function.flags & Flag.STATIC:
        return type_of(owner_type(context, holder))
    if owner and owner.is_member:
        return owner_type(context, owner.scope)
    return Typed(function, (), True)


def _current_object(context: Context, innermost: Scope) -> Value:
    """In a static method, and in the statements of a class body, it is the type itself."""
    method = next((each for each in innermost.outward() if each.kind < ScopeKind.BLOCK), None)
    holder = next((each for each in innermost.outward() if each.is_type), None)
    instance = owner_type(context, holder) if holder else None
    owner = method.owner if method and method is not holder else None
    return instance if owner and not owner.flags & Flag.STATIC else type_of(instance)


def narrowings(file: FileFacts, name: str, position: int) -> list[Binding]:
    """The tests on a variable that hold at a position, the latest last."""
    tests = file.narrowings(name)
    return tests and [t for t in tests if t.visible_from <= position and t.scope.holds(position)]


def _visible(
    scope: Scope, bindings: Sequence[Binding], position: int, want: int, is_deferred: bool
) -> Sequence[Binding]:
    rules = scope.file.rules
    if scope.is_type and (is_deferred or not rules.class_body_scope):
        return [
            each
            for each in bindings
            if each.kind == BindingKind.TYPE_PARAMETER
            or (each.flags & Flag.INITIALIZER and not is_deferred)
        ]
    if any(each.kind == BindingKind.OUTER for each in bindings):
        return ()
    is_in_head = position < scope.body
    bindings = [
        each
        for each in bindings
        if each.kind not in _INVISIBLE
        and not each.flags & Flag.QUALIFIED
        and not (each.flags & Flag.SELF_NAMED and each.body and not each.body.holds(position))
        and not (is_in_head and each.kind != BindingKind.TYPE_PARAMETER)
    ]
    bindings = admitted(bindings, want)
    is_top = scope.kind in _TOP_LEVELS
    if not rules.hoisted_variables and (is_top or not any(map(_is_ordered, bindings))):
        return bindings
    if is_top and is_deferred:
        return reaching(bindings, scope.end) if len(bindings) > 1 else bindings
    earlier = [b for b in bindings if b.visible_from <= position or not _is_ordered(b)]
    if not rules.hoisted_variables:
        return earlier[:1] if rules.first_declaration_wins else earlier[-1:]
    if earlier and len(bindings) > 1:
        reached = reaching(earlier, position)
        return [*_come_round(bindings[len(earlier) :], reached[0], position), *reached]
    # In a function, a name that is assigned further down is local all the same.
    is_local = scope.kind >= ScopeKind.FUNCTION or (is_top and not rules.class_body_scope)
    return earlier or (bindings if is_local else ())


def _is_ordered(binding: Binding) -> bool:
    """Whether it exists only from its own statement on."""
    if binding.kind == BindingKind.FUNCTION and binding.scope.is_type:
        return True
    return binding.kind == BindingKind.VARIABLE and not binding.flags & Flag.HOISTED


def reaching(bindings: Sequence[Binding], position: int) -> Sequence[Binding]:
    """The assignments whose value a name may still have: back to one that surely ran."""
    found = []
    for binding in reversed(bindings):
        found.append(binding)
        around = binding.file.scope_at(binding.start)
        is_sure = around is binding.scope or around.holds(position)
        if is_sure and binding.kind == BindingKind.VARIABLE:
            break
    return found[::-1]


def _come_round(later: Sequence[Binding], first: Binding, position: int) -> list[Binding]:
    """The assignments further down a loop, unless each round begins with one of its own."""
    if not later:
        return []
    around = first.file.scope_at(position).outward()
    loops = [each for each in around if each.flags & Flag.LOOP and not each.holds(first.start)]
    return [b for b in later if loops and loops[-1].holds(b.start) and b.visible_from > position]


def _assigned_from_within(scope: Scope, by_scope: dict[int, list[Binding]]) -> list[Binding]:
    """What the functions inside a scope assign to its variable, after `global` or `nonlocal`."""
    return [
        binding
        for group in by_scope.values()
        if group[0].kind == BindingKind.OUTER and scope.holds(group[0].start)
        for binding in group
        if binding.kind == BindingKind.VARIABLE
    ]


def _may_have_overloads(scope: Scope, visible: Sequence[Binding]) -> bool:
    """Other files of the package may declare the same function for other types or platforms."""
    return scope.kind in _TOP_LEVELS and (visible[0].is_function or scope.file.rules.prototypes)


def in_surroundings(context: Context, scope: Scope, name: str, want: int) -> Meaning | None:
    if scope.file.is_prelude:
        return None
    for module in context.system(scope.file).surrounding(scope):
        meaning = module_member(context, module, name, want)
        if meaning and (meaning.found or isinstance(meaning.values[0], Module)):
            return meaning
    return None


def _undeclared(
    context: Context, scope: Scope, name: str, position: int, want: int
) -> Meaning | None:
    file, rules = scope.file, scope.file.rules
    if name in rules.own_type_words:
        return Meaning(values=(type_of(self_at(context, file, position)),))
    if name in rules.base_type_words:
        owner = next((each for each in scope.outward() if each.is_type), None)
        base = context.value(file, owner.bases[0]) if owner and owner.bases else Outside(name)
        return Meaning(values=(base,))
    system = context.system(file)
    for module in () if file.is_prelude else system.implicit(file):
        if (meaning := module_member(context, module, name, want)) and meaning.found:
            return meaning
    if (prelude := context.prelude(file)) and (
        known := admitted(prelude.scope(0).named(name), want)
    ):
        return followed(context, [SeenBinding(each) for each in known], want)
    if name in rules.builtins or file.is_prelude:
        return Meaning(values=(Outside(name),))
    return None


def _may_inherit_ours(doubt: Meaning) -> bool:
    """Whether an unseen base may have a property that holds one of the repository's objects."""
    base = doubt.values[0] if doubt.values else None
    return not isinstance(base, Outside) or base.may_hold_ours
