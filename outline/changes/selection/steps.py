"""Every way in which a declaration comes to run, whether or not a call names it."""

from collections.abc import Iterator
from itertools import chain

from outline.changes.selection.conventions import (
    Conventions,
    is_go,
    kind_of,
    name_of,
    parent_of,
)
from outline.changes.selection.fallback import importers, mentioners
from outline.changes.selection.fixtures import requesters
from outline.changes.selection.links import FILE_COST, Batch, CallerLink
from outline.changes.selection.users import owner_of, users
from outline.resolve.graph import Node
from outline.resolve.hierarchy import heirs
from outline.resolve.resolver import Resolver
from outline.rows import TYPE_KINDS

_SET_UP = 0.7
_IN_A_GROUP = 0.6
"""Code of a test class or a `describe` block, outside its tests."""
_INHERITED = 0.9
_NESTED = 0.5
_CONSTRUCTED_AS_A_BASE = 0.6
# That code which uses a type runs one of its members, for a member that:
_SPECIAL = 0.4
"""the language calls, such as `__enter__`;"""
_NEVER_NAMED = 0.3
"""no call is known to mean, so that a base, an interface or reflection must call it;"""
_NAMED = 0.04
"""has callers of its own."""
_UNUSED_IN_FILE = 0.02
"""That importing its file runs a declaration that nothing uses, such as a registered one."""
_USED_IN_FILE = 0.001


class Steps:
    def __init__(self, resolver: Resolver, conventions: Conventions) -> None:
        self._resolver, self._project, self._conventions = resolver, resolver.project, conventions

    def back_from(self, node: Node, *, is_target: bool) -> Iterator[Batch]:
        if node.symbol is None:
            return self._from_file(node)
        if self._conventions.is_test(node):
            return self._to_heirs(node)
        return chain(self._from_framework(node), self._from_declaration(node, is_target))

    def _from_file(self, node: Node) -> Iterator[Batch]:
        file, project = node.file, self._project
        yield self._tests_in(node, _IN_A_GROUP)
        folder, _, name = file.path.rpartition("/")
        if name == "conftest.py" or (is_go(file) and file.file_class == "test"):
            for path in project.files_in(folder) if is_go(file) else project.below(folder):
                known = project.view.files.get(path)
                if known and known.file_class == "test" and (other := project.facts(path)):
                    chance = _NAMED if is_go(file) else _IN_A_GROUP
                    yield Batch([CallerLink(Node(other, None), chance)], FILE_COST)
        yield from importers(project, file)

    def _tests_in(self, group: Node, chance: float) -> Batch:
        tests = self._conventions.tests_in(group)
        return Batch([CallerLink(test, chance, "certain") for test in tests], 1 + len(tests) // 4)

    def _to_heirs(self, test: Node) -> Iterator[Batch]:
        """A test also runs in each subclass of its class."""
        for binding in test.bindings[:1]:
            found = heirs(self._resolver, binding.scope) if binding.is_member else []
            owners = [scope.owner for scope in found if not scope.named(binding.name)]
            classes = [
                Node(each.file, each.symbol) for each in owners if each and each.is_declaration
            ]
            yield Batch([CallerLink(each, _INHERITED, "certain") for each in classes], FILE_COST)

    def _from_framework(self, node: Node) -> Iterator[Batch]:
        conventions = self._conventions
        if conventions.is_fixture(node):
            yield from requesters(self._project, conventions, node)
        elif conventions.is_set_up(node):
            yield Batch([CallerLink(self._holder(node), _SET_UP, "certain")])
        elif kind_of(node) in ("test", "module", *TYPE_KINDS) and node.file.file_class == "test":
            yield self._tests_in(node, _IN_A_GROUP)
            if is_go(node.file):  # The tests of a suite are methods, which lie outside its type.
                qualified = node.file.symbols.qualified
                tests = conventions.tests_in(Node(node.file, None))
                own = [t for t in tests if qualified[t.symbol or 0].startswith(f"{name_of(node)}.")]
                yield Batch([CallerLink(test, _IN_A_GROUP, "certain") for test in own])

    def _holder(self, node: Node) -> Node:
        """The type of a member, wherever that is declared; else the row around it."""
        for owner in filter(None, (owner_of(self._resolver, each) for each in node.bindings)):
            return Node(owner.file, owner.symbol)
        return parent_of(node)

    def _from_declaration(self, node: Node, is_target: bool) -> Iterator[Batch]:
        conventions, name, holder = self._conventions, name_of(node), self._holder(node)
        is_member = kind_of(holder) in TYPE_KINDS
        if conventions.is_fixture(node) or conventions.is_set_up(node) or kind_of(node) == "test":
            return
        if any(each.is_constructor for each in node.bindings):
            yield Batch([CallerLink(holder, _CONSTRUCTED_AS_A_BASE)])
        elif is_member and name.startswith("__") and name.endswith("__"):
            yield Batch([CallerLink(holder, _SPECIAL)])
        elif is_member:
            yield Batch([CallerLink(holder, _NAMED)])
        elif holder.symbol is not None and kind_of(holder) != "module":
            yield Batch([CallerLink(conventions.test_around(holder) or holder, _NESTED)])
        is_named = is_used = False
        for batch in users(self._resolver, conventions, node):
            links = list(batch.links)
            is_used = is_used or bool(links)
            is_named = is_named or any(link.certainty == "certain" for link in links)
            yield Batch(links, batch.work)
        if is_member and not is_named:
            yield Batch([CallerLink(holder, _NEVER_NAMED)])
        if is_target or (not is_used and not is_member and node.file.file_class != "test"):
            chance = _USED_IN_FILE if is_used else _UNUSED_IN_FILE
            yield Batch([CallerLink(Node(node.file, None), chance, basis="imports")])
            if not is_named:
                yield from mentioners(self._project, conventions, name)
