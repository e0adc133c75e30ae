"""Which types derive from which, and which members override which."""

from collections.abc import Iterable, Iterator, Sequence

from outline.languages import catalog
from outline.resolve.assignable import name_of
from outline.resolve.calls import declared_result
from outline.resolve.context import Context
from outline.resolve.facts import Binding, Scope
from outline.resolve.generics import generic_instance
from outline.resolve.lineage import ancestors, declarations, owner_type, qualified
from outline.resolve.members import declared_member, methods_of
from outline.resolve.modules.base import Outside
from outline.resolve.objects import fills
from outline.resolve.overloads import have_same_parameters
from outline.resolve.prelude import prelude_of
from outline.resolve.spellings import spellings
from outline.resolve.values import Compound, Joined, Signature, Typed
from outline.syntax.names.table import NONE, BindingKind, Flag, ScopeKind, Want

_NEVER_OVERRIDDEN = Flag.PRIVATE | Flag.CONSTRUCTOR


def type_scope(context: Context, scope: Scope) -> Scope:
    """The type that a scope extends, if the repository or the prelude declares it."""
    owner = owner_type(context, scope) if scope.kind == ScopeKind.EXTENSION else None
    return owner.scope if isinstance(owner, Typed) else scope


def overrides(context: Context, member: Binding, base: Binding) -> bool:
    """Whether a call that resolves to `base` may run `member`."""
    if member.name != base.name or not (member.is_member and base.is_member):
        return False
    rules, holder = member.file.rules, member.scope
    if (member.flags | base.flags) & _NEVER_OVERRIDDEN or member.name in rules.constructors:
        return False
    heir, origin = type_scope(context, holder), type_scope(context, base.scope)
    if (heir is origin and base.scope.kind != ScopeKind.INTERFACE) or holder is base.scope:
        return False
    if fills(context, member, base):
        return True
    if rules.structural_interfaces:
        return origin.kind == ScopeKind.INTERFACE and implements(context, heir, origin)
    if holder.kind == ScopeKind.EXTENSION and rules.implementation_blocks:
        heir = holder  # Where a type has no bases, only the block for an interface implements it.
    # An interface's extension may hold the default for one of its own requirements.
    is_default = heir is origin and holder.kind == ScopeKind.EXTENSION
    if (part := ancestors(context, heir).get(base.scope)) is None or not (
        part.distance or is_default
    ):
        return False
    if rules.distinct_overloads and member.body and base.body:
        if member.flags & Flag.STATIC:
            return False
        theirs = Signature(base.body, part.environment)
        return have_same_parameters(context, Signature(member.body, {}), theirs)
    return member.is_function == base.is_function or not rules.separate_calls


def inherited_for(context: Context, member: Binding, base: Binding) -> bool:
    """Whether a subtype inherits `member` and by that implements the interface's `base`."""
    if base.scope.kind != ScopeKind.INTERFACE or member.scope.kind == ScopeKind.INTERFACE:
        return False
    if member.name != base.name or not member.is_member or member.file.rules.implementation_blocks:
        return False
    is_structural = member.file.rules.structural_interfaces
    return any(
        (
            implements(context, heir, base.scope)
            if is_structural
            else base.scope in ancestors(context, heir)
        )
        and member in _members_of(context, heir, member.name)
        and (
            not member.body
            or not base.body
            or len(member.body.parameters) == len(base.body.parameters)
        )
        for heir in heirs(context, type_scope(context, member.scope))
    )


def may_hold(context: Context, declared: Scope, method: Binding) -> bool:
    """Whether a variable of a structural interface can hold a value that has this method."""

    def check() -> bool:
        holder = type_scope(context, method.scope)
        return implements(context, holder, declared) or any(
            implements(context, heir, declared) for heir in heirs(context, holder)
        )

    if method.scope.kind == ScopeKind.INTERFACE or declared.kind != ScopeKind.INTERFACE:
        return True
    return context.once(("may hold", declared, method), True, check)


def overriding(context: Context, base: Binding, *, inherited: bool = False) -> list[Binding]:
    """The members that a call of `base` may run. `inherited` adds those of `inherited_for`."""

    def find() -> list[Binding]:
        found = [each for each in namesakes(context, base) if overrides(context, each, base)]
        if inherited and base.scope.kind == ScopeKind.INTERFACE:
            for heir in subtypes(context, base.scope):
                members = _members_of(context, heir, base.name)
                found += [
                    b for b in members if b.is_declaration and inherited_for(context, b, base)
                ]
        return list(dict.fromkeys(found))

    is_final = base.flags & _NEVER_OVERRIDDEN or base.name in base.file.rules.constructors
    if not base.is_member or (is_final and not inherited):
        return []
    return context.once(("overriding", base, inherited), [], find)


def overridden(context: Context, member: Binding) -> list[Binding]:
    """The members of its bases that a member replaces, nearest first."""
    scopes = ancestors(context, type_scope(context, member.scope)) if member.is_member else ()
    candidates = [each for scope in scopes for each in scope.named(member.name)]
    if member.is_member and member.file.rules.structural_interfaces:
        candidates = list(namesakes(context, member))
    return [each for each in candidates if each.is_declaration and overrides(context, member, each)]


def counterparts(context: Context, binding: Binding) -> list[Binding]:
    """The same declaration in other files, where a type may be declared in several."""
    if not binding.file.rules.partial_types or binding.flags & Flag.PRIVATE:
        return []
    if not binding.is_member and binding.kind != BindingKind.TYPE:
        return []
    return [
        other
        for other in namesakes(context, binding)
        if other.file is not binding.file
        and (other.kind, qualified(other.scope)) == (binding.kind, qualified(binding.scope))
        and (
            not (binding.is_function and binding.body and other.body)
            or have_same_parameters(context, Signature(binding.body, {}), Signature(other.body, {}))
        )
    ]


def namesakes(context: Context, binding: Binding) -> Iterator[Binding]:
    """Every declaration of the same name in the same family of languages."""
    return declarations_named(context, binding.name, binding.file.language.family)


def declarations_named(context: Context, name: str, family: str) -> Iterator[Binding]:
    project = context.project
    project.load(paths := project.declaring(name, family))
    for file in filter(None, map(project.facts, paths)):
        for bindings in file.named(name).values():
            yield from (each for each in bindings if each.is_declaration)


def subtypes(context: Context, scope: Scope) -> list[Scope]:
    """The scopes that derive from a type or implement it, at any depth."""
    if not scope.file.rules.structural_interfaces or scope.kind != ScopeKind.INTERFACE:
        return [each for each in heirs(context, scope) if not each.flags & Flag.DEFINED]
    methods = list(methods_of(context, scope))
    project, family = context.project, scope.file.language.family
    rarest = min(methods, key=lambda each: len(project.declaring(each.name, family)), default=None)
    holders = (
        [each.scope for each in namesakes(context, rarest) if each.is_member] if rarest else []
    )
    direct = list(dict.fromkeys(type_scope(context, holder) for holder in holders))
    # A type may get all of its methods by embedding one of the prelude's interfaces.
    for holder in dict.fromkeys(each.scope for each in methods if each.file.is_prelude):
        direct += _direct_heirs_of_outside(context, holder.name.replace("·", "."))
    candidates = dict.fromkeys([*direct, *_heirs(context, [scope, *direct])])
    return [each for each in candidates if each is not scope and implements(context, each, scope)]


def subtypes_of_outside(context: Context, dotted: str) -> list[Scope]:
    """The same for a type that the repository does not declare, such as `Exception`."""
    if interface := _structural_interface(context, dotted):
        return subtypes(context, interface)
    direct = _direct_heirs_of_outside(context, dotted)
    return [
        *direct,
        *_heirs(context, [each for each in direct if each.kind != ScopeKind.EXTENSION]),
    ]


def _structural_interface(context: Context, dotted: str) -> Scope | None:
    """The interface of this name in the prelude of a language that the repository has."""
    for language in filter(None, map(catalog.detect, _one_of_each_suffix(context.project.paths))):
        prelude = prelude_of(language) if language.names.structural_interfaces else None
        for binding in prelude.scope(0).named(dotted.replace(".", "·")) if prelude else ():
            if binding.body and binding.body.kind == ScopeKind.INTERFACE:
                return binding.body
    return None


def _one_of_each_suffix(paths: Sequence[str]) -> Iterable[str]:
    return {path.rpartition(".")[2]: path for path in paths if "." in path[-6:]}.values()


def _direct_heirs_of_outside(context: Context, dotted: str) -> list[Scope]:
    project, name = context.project, dotted.rpartition(".")[2]
    project.load(paths := project.using_any([name]))
    return [
        scope
        for file in filter(None, map(project.facts, paths))
        for scope in file.heirs
        for base in (context.value(file, expression) for expression in scope.bases)
        if (isinstance(base, Outside) and f".{base.name}".endswith(f".{dotted}"))
        or (isinstance(base, Typed) and _is_in_prelude_as(base.scope, dotted))
    ]


def _is_in_prelude_as(scope: Scope, dotted: str) -> bool:
    names = (dotted.rpartition(".")[2], dotted.replace(".", "·"))
    return scope.file.is_prelude and scope.name in names


def heirs(context: Context, scope: Scope) -> list[Scope]:
    return context.once(("heirs", scope), [], _heirs, context, declarations(context, scope))


def _heirs(context: Context, origins: Sequence[Scope]) -> list[Scope]:
    """A generation at a time: an heir's file must mention its base, by some name."""
    project, found, generation = context.project, dict[Scope, None](), list(origins)
    known = set(origins)
    waiting: list[Scope] = []
    read: set[str] = set()
    while owners := [scope.owner for scope in generation if scope.owner]:
        paths = [path for path in spellings(context, owners).paths if path not in read]
        read.update(paths)
        waiting += [
            scope for file in filter(None, map(project.facts, paths)) for scope in file.heirs
        ]
        generation = []
        # Within the files that are at hand, one heir leads to the next.
        while new := [scope for scope in waiting if _derives(context, scope, known)]:
            found |= dict.fromkeys(new)
            known.update(part for scope in new for part in declarations(context, scope))
            generation += [scope for scope in new if scope.kind != ScopeKind.EXTENSION]
            waiting = [scope for scope in waiting if scope not in found]
    return [scope for scope in found if scope not in origins]


def _derives(context: Context, scope: Scope, known: set[Scope]) -> bool:
    for expression in scope.bases:
        base = context.value(scope.file, expression)
        parts = [base]
        for each in parts:
            parts += each.parts if isinstance(each, Compound) else ()
            if isinstance(each, Typed) and each.scope in known:
                return True
    return False


def implements(context: Context, scope: Scope, interface: Scope) -> bool:
    """Whether a type has every method of an interface, with the same parameters and results."""

    def check() -> bool:
        return all(
            any(
                _have_same_shape(context, ours, theirs)
                for ours in _members_of(context, scope, theirs.name)
            )
            for theirs in methods_of(context, interface)
        )

    return context.once(("implements", scope, interface), False, check)


def _members_of(context: Context, scope: Scope, name: str) -> list[Binding]:
    instance = generic_instance(context, type_scope(context, scope))
    meaning = declared_member(context, scope.file, instance, name, Want.CALL, [])
    return [each.binding for each in meaning.found] if meaning else []


def _have_same_shape(context: Context, ours: Binding, theirs: Binding) -> bool:
    if ours.kind != BindingKind.FUNCTION or not ours.body or not theirs.body:
        return False
    if not theirs.name[:1].isupper() and not context.system(ours.file).can_see(
        ours.file, theirs.file, theirs.name
    ):
        return False
    results = [_result_names(context, body) for body in (ours.body, theirs.body)]
    return (
        len(results[0]) == len(results[1])
        and all(one == other or "" in (one, other) for one, other in zip(*results, strict=True))
        and have_same_parameters(context, Signature(ours.body, {}), Signature(theirs.body, {}))
    )


def _result_names(context: Context, function: Scope) -> list[str]:
    if function.result == NONE:
        return []
    result = declared_result(context, function)
    is_several = isinstance(result, Compound) and result.how == Joined.TUPLE
    return [
        name_of(part)
        for part in (result.parts if isinstance(result, Compound) and is_several else [result])
    ]
