"""What the users of a package get when they import it, through any re-exports."""

from collections import deque
from collections.abc import Iterable, Iterator

from outline.resolve.facts import Binding, Scope
from outline.resolve.graph import Node, node_of
from outline.resolve.modules.base import Module
from outline.resolve.namespaces import followed
from outline.resolve.resolver import Resolver
from outline.resolve.spellings import with_whole_modules
from outline.resolve.values import SeenBinding, alternatives
from outline.syntax.names.table import NONE, WILDCARD, BindingKind, Flag, Want

_MOST_MODULES = 150
_MOST_IMPORTS_FOLLOWED = 1500


def exported_by(resolver: Resolver, roots: Iterable[tuple[str, int]]) -> dict[Node, int]:
    """For each declaration, how many steps a user takes from a package's main module to it.

    Each of the `roots` is a file, with the steps that lead to it.
    """
    project = resolver.project
    files = ((project.facts(path), steps) for path, steps in roots)
    waiting = deque((file.scope(0), steps) for file, steps in files if file)
    found: dict[Node, int] = {}
    seen: set[Scope] = set()
    imports_left = _MOST_IMPORTS_FOLLOWED
    while waiting and len(seen) < _MOST_MODULES:
        scope, steps = waiting.popleft()
        if scope in seen:
            continue
        seen.add(scope)
        for binding in _offered(scope):
            imports_left -= binding.is_alias
            for each in _targets(resolver, binding) if imports_left >= 0 else ():
                if isinstance(each, Binding):
                    node = node_of(each)
                    found[node] = min(found.get(node, steps), steps)
                elif binding.name == WILDCARD:
                    waiting.appendleft((each, steps))
                elif not scope.file.rules.dynamic or scope.file.rules.explicit_exports:
                    waiting.append((each, steps + 1))
    return found


def _offered(scope: Scope) -> list[Binding]:
    """A module that lists its public names offers only those."""
    listed = {each.name for each in scope.bindings if each.kind == BindingKind.LISTED}
    return [
        each
        for each in scope.bindings
        if each.flags & Flag.EXPORTED
        and not each.flags & Flag.INTERNAL
        and each.kind != BindingKind.LISTED
        and (not listed or each.name == WILDCARD or not listed.isdisjoint((each.name, WILDCARD)))
    ]


def _targets(resolver: Resolver, binding: Binding) -> Iterator[Binding | Scope]:
    """The declarations that a name stands for, and the scopes of the modules."""
    if binding.name == WILDCARD:
        values = [resolver.value(binding.file, binding.value)] if binding.value != NONE else []
    elif meaning := followed(resolver, [SeenBinding(binding)], Want.ANY):
        values = list(meaning.values)
        for each in (meaning if meaning.found else with_whole_modules(resolver, meaning)).found:
            if each.binding.kind == BindingKind.MODULE:
                values.append(resolver.value_of_binding(each.binding))
            elif each.binding.is_declaration:
                yield each.binding
    else:
        return
    for module in (each for value in values for each in alternatives(value)):
        if isinstance(module, Module):
            for file in filter(None, map(resolver.project.facts, module.files)):
                yield from file.namespaces.get(module.namespace or "", ())
