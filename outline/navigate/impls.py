"""`impls`: the subtypes and implementers of a type, or the overrides of a member."""

from collections.abc import Iterator
from dataclasses import replace

from outline.navigate.namesakes import CLASS_ORDER
from outline.navigate.targets import (
    Sought,
    declaration_of,
    find_target_anywhere,
    miss_notes,
    notes_of,
    several_note,
)
from outline.navigate.workspace import IndexedWorkspace
from outline.notes import Note, Option
from outline.options import Impls
from outline.resolve.facts import Binding, FileFacts, Scope
from outline.resolve.graph import Node, node_of
from outline.resolve.hierarchy import overriding, subtypes, subtypes_of_outside
from outline.resolve.lineage import ancestors
from outline.resolve.resolver import Resolver
from outline.resolve.values import Typed
from outline.results import Declaration, Results
from outline.syntax.names.table import ScopeKind


def impls(
    workspace: IndexedWorkspace,
    name: str,
    path: str | None = None,
    *,
    limit: int = Impls.limit.default,
) -> Results[Declaration]:
    Impls.limit.check(limit)
    wanted, place = workspace.path_filter(path), workspace.place(path)

    def ask(resolver: Resolver) -> tuple[Results[Declaration], Sought]:
        resolver, sought = find_target_anywhere(workspace, resolver, name)
        own = (n for n in _implementers(resolver, sought) if resolver.project.is_own(n.file.path))
        every = [node for node in own if wanted(node.file.path)]
        nodes = sorted({node for node in every if node.symbol is not None}, key=_order)
        notes = (*sought.notes, *several_note(sought, "the implementations"))
        if anonymous := sum(node.symbol is None for node in every):
            notes += (f"{anonymous} more have no name, and so no row; their methods have",)
        if any(not node.file.rules.queries for node in sought.nodes):
            notes += (f"bases are not resolved in {sought.nodes[0].file.language.name}",)
        if not nodes and sought.bindings:
            notes = (
                f"nothing derives from, implements or overrides {sought.name.written!r}",
                *notes,
            )
        notes += notes_of(resolver, [sought.name.bare], place, wanted)
        if len(nodes) > limit:
            notes += (
                Note(
                    f"the first {limit} of {len(nodes)}; give a path, or raise ", Option("--limit")
                ),
            )
        found = tuple(map(declaration_of, nodes[:limit]))
        return Results(workspace.root, found, len(nodes) > limit, notes), sought

    found, sought = workspace.resolving(ask)
    if not found.results and not sought.bindings:
        missed = miss_notes(workspace, sought) or (
            () if found.notes else ("nothing derives from it",)
        )
        return replace(found, notes=tuple(dict.fromkeys((*missed, *found.notes))))
    return found


def _order(node: Node) -> tuple[object, ...]:
    return CLASS_ORDER[node.file.file_class], node.file.path, node.symbol


def _implementers(resolver: Resolver, sought: Sought) -> Iterator[Node]:
    if not sought.bindings and not sought.notes:  # Such as `Exception`, or `Display`.
        owner, _, member = sought.name.dotted.rpartition(".")
        yield from map(_row_of, heirs := subtypes_of_outside(resolver, sought.name.dotted))
        for scope in subtypes_of_outside(resolver, owner) if owner and not heirs else ():
            # Go's methods lie outside their type.
            parts = [part for part in ancestors(resolver, scope).values() if not part.distance]
            named = (each for part in parts for each in part.scope.named(member))
            yield from (node_of(each) for each in named if each.is_declaration)
    for binding in sought.bindings:
        yield from _of_binding(resolver, binding)


def _of_binding(resolver: Resolver, binding: Binding) -> Iterator[Node]:
    value = resolver.value_of_binding(binding)
    if (isinstance(value, Typed) and not value.is_instance and binding.body is value.scope) or (
        isinstance(value, Typed) and not value.is_instance and not binding.is_member
    ):
        yield from map(_row_of, subtypes(resolver, value.scope))
    else:
        yield from map(node_of, overriding(resolver, binding, inherited=True))


def _row_of(scope: Scope) -> Node:
    file: FileFacts = scope.file
    if (owner := scope.owner) and owner.is_declaration:
        return Node(file, owner.symbol)
    return Node(file, file.symbol_at(scope.start) if scope.kind == ScopeKind.EXTENSION else None)
