"""How much each declaration matters to someone who is new to the repository."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from outline.files.module_names import is_stub
from outline.navigate.map.layout import Layout
from outline.navigate.map.references import Reference
from outline.resolve.facts import Binding, FileFacts
from outline.resolve.graph import Node, node_of
from outline.resolve.hierarchy import type_scope
from outline.resolve.modules.surface import Visibility, visibility
from outline.resolve.resolver import Resolver

KIND_WEIGHTS = {
    "class": 1.3, "struct": 1.3, "interface": 1.3, "function": 1.0, "enum": 0.9, "type": 0.6,
    "method": 1.0, "macro": 0.7, "constructor": 1.0, "constant": 0.45, "module": 1.0,
    "variable": 0.45, "property": 0.6, "field": 0.2, "variant": 0.1, "impl": 0.01, "test": 0.3,
    "section": 0.3, "key": 0.05,
}  # fmt: skip
_CALLABLES = ("function", "method", "constructor", "macro", "test")

# What one file's use of a declaration counts, beside that of another file of the product.
_OWN_FILE = 0.25
_CONSUMER = 2.5
"""A test or an example uses the product as its users do."""
_BASE = 2
_UNUSED = 0.4
"""What a declaration counts with no use at all."""
_USE_POWER, _FOLDER_POWER = 0.5, 0.7

# Factors of a declaration's own.
_VISIBILITY_WEIGHTS = {Visibility.PUBLIC: 1.0, Visibility.PACKAGE: 0.5, Visibility.PRIVATE: 0.2}
_EXPORT_WEIGHTS = {0: 2.2, 1: 1.6, 2: 1.25}
"""By the steps from the package's main module."""
_IN_A_PROGRAM = 1.6
"""A program exports nothing, so what its files share stands in for that."""
_SIZE_POWER, _MOST_LINES = 0.2, 1500
_DOCUMENTED, _DEPRECATED = 1.3, 0.3
_INTERFACE_MEMBER, _IMPLEMENTING_MEMBER = 1.2, 0.3
_STUB = 0.4
_NEGLIGIBLE = 0.02
"""For a local declaration, and for a module that is only a namespace."""

# A member's score is drawn toward its type's: wholly for the first type, and less for later ones.
_LEAST_PULL, _CHIEF_TYPES = 0.3, 15
_MEMBER, _BELOW_ITS_TYPE = 0.8, 0.99

_SHARES_NEAR_MAIN = (0.6, 0.4)
"""Of the score of `main`: for the longest function that it calls, and that those call."""


@dataclass
class _Item:
    binding: Binding
    kind: str
    """An object with methods counts as a class."""
    owner: Node | None
    lines: int
    """With those of its members that are declared outside it."""
    is_negligible: bool
    is_prototype: bool = False
    """An object that is given its methods one by one, which is for others to use."""


class Importance:
    def __init__(
        self,
        resolver: Resolver,
        layout: Layout,
        references: Sequence[Reference],
        exports: Mapping[Node, int],
        files: Iterable[FileFacts],
    ) -> None:
        self._resolver, self._layout = resolver, layout
        self._references, self._exports = references, exports
        self._items = {node: item for file in files for node, item in self._items_of(file)}
        for node, item in self._items.items():
            if item.owner and (owner := self._items.get(item.owner)):
                is_added = not _encloses(item.owner, node)
                owner.lines += item.lines if is_added else 0
                if item.kind in _CALLABLES and owner.kind in ("variable", "constant"):
                    owner.kind, owner.is_prototype = "class", is_added

    def owner_of(self, node: Node) -> Node | None:
        return item.owner if (item := self._items.get(node)) else None

    def scores(self, mains: Sequence[Node]) -> dict[Node, float]:
        """For the declarations of the files. The first of the `mains` scores highest."""
        uses = self._uses()
        scores = self._with_members_near_their_types(
            {
                node: (_UNUSED + uses.get(node, 0)) ** _USE_POWER
                * self._exposure(node, item)
                * _weight(item)
                for node, item in self._items.items()
            }
        )
        best = max(scores.values(), default=1) / _BELOW_ITS_TYPE
        for place, main in enumerate(filter(scores.__contains__, mains), 1):
            for node, share in self._near_main(main):
                scores[node] = max(scores[node], best * share / place)
        return scores

    def _with_members_near_their_types(self, own: Mapping[Node, float]) -> dict[Node, float]:
        """However little of their use is seen, the chief types have chief methods."""
        best_member: dict[Node | None, float] = defaultdict(float)
        for node, item in self._items.items():
            best_member[item.owner] = max(best_member[item.owner], own[node])
        owners = sorted((node for node in own if node in best_member), key=lambda node: -own[node])
        places = {node: place for place, node in enumerate(owners)}
        scores = dict(own)
        for node, item in self._items.items():
            if item.owner and item.owner in own and not item.is_negligible:
                around = scores[item.owner]
                pull = _LEAST_PULL + (1 - _LEAST_PULL) / (1 + places[item.owner] / _CHIEF_TYPES)
                pull *= item.kind in (*_CALLABLES, "property")
                drawn = own[node] * (around / best_member[item.owner]) ** pull
                scores[node] = min(_MEMBER * drawn, _BELOW_ITS_TYPE * around)
        return scores

    def _items_of(self, file: FileFacts) -> Iterator[tuple[Node, _Item]]:
        rows, seen = file.symbols, set[int]()
        with_code = {
            p for p, kind in zip(rows.parent, rows.kind, strict=True) if kind in _CALLABLES
        }
        by_name = {name: index for index, name in enumerate(rows.qualified)}
        for binding in map(file.binding, range(len(file.table.binding_words))):
            if binding.is_declaration and not binding.is_alias and binding.symbol not in seen:
                seen.add(index := binding.symbol)
                parent = rows.parent[index]
                is_local = parent is not None and rows.kind[parent] in _CALLABLES
                is_namespace = rows.kind[index] == "module" and index not in with_code
                lines = rows.end[index] - rows.start[index] + 1
                owner, is_negligible = self._owner(binding, by_name), is_local or is_namespace
                yield (
                    Node(file, index),
                    _Item(binding, rows.kind[index], owner, lines, is_negligible),
                )

    def _owner(self, binding: Binding, by_name: Mapping[str, int]) -> Node | None:
        """The type that it is a member of. A module is such only for its functions."""
        rows, parent = binding.file.symbols, binding.file.symbols.parent[binding.symbol]
        if parent is None:  # As for `app.use = function`.
            parent = by_name.get(rows.qualified[binding.symbol].rpartition(".")[0])
        owner = None if parent is None else Node(binding.file, parent)
        extended = type_scope(self._resolver, binding.scope).owner if binding.is_member else None
        if extended and extended.is_declaration and extended is not binding:
            owner = node_of(extended)
        kind = owner.file.symbols.kind[owner.symbol or 0] if owner else None
        is_loose = kind == "module" and rows.kind[binding.symbol] not in _CALLABLES
        return None if is_loose or kind in ("impl", "section") else owner

    def _uses(self) -> dict[Node, float]:
        """Each file counts once for a declaration, and a little more if it uses it often."""
        counts: dict[Node, Counter[FileFacts]] = defaultdict(Counter)
        for user, target, is_base in self._references:
            counts[target][user.file] += _BASE if is_base else 1
            # To use a member is to use its type, unless the type itself does.
            owner = self.owner_of(target)
            if owner and owner not in (user, self.owner_of(user)):
                counts[owner][user.file] += 1
        return {node: self._total(node, users) for node, users in counts.items()}

    def _total(self, target: Node, users: Mapping[FileFacts, int]) -> float:
        total = 0.0
        # Every test uses the project's own test framework, which says little about that.
        serves_tests = not {"test", "testing"}.isdisjoint(target.file.path.split("/"))
        by_folder: dict[str, float] = defaultdict(float)
        for file, count in users.items():
            voice = 1 + math.log(count) / 2
            if file is target.file:
                total += _OWN_FILE * voice
            elif self._layout.roles[file.path] in ("test", "example"):
                total += (_OWN_FILE if serves_tests else _CONSUMER) * voice
            else:
                by_folder[file.path.rpartition("/")[0]] += voice
        # The files of one folder are often alike, as translations or drivers are.
        return total + sum(math.pow(voices, _FOLDER_POWER) for voices in by_folder.values())

    def _near_main(self, main: Node) -> Iterator[tuple[Node, float]]:
        """The functions that a program starts with, each with its share of the best score."""
        yield main, 1
        reached = [main]
        for share in _SHARES_NEAR_MAIN:
            called = dict.fromkeys(
                target
                for user, target, _ in self._references
                if user in reached and target in self._items
                if target.file.symbols.kind[target.symbol or 0] in ("function", "method")
            )
            reached = sorted(called, key=lambda node: -self._items[node].lines)
            yield from ((node, share / math.sqrt(n)) for n, node in enumerate(reached, 1))

    def _exposure(self, node: Node, item: _Item) -> float:
        """How far from its own file it is meant to be used."""
        seen_by = Visibility.PUBLIC if item.is_prototype else visibility(item.binding)
        layout = self._layout
        package = layout.package_of(node.file.path.rpartition("/")[0])
        if seen_by != Visibility.PRIVATE and package in layout.programs:
            return 1 if item.owner else _IN_A_PROGRAM
        return _VISIBILITY_WEIGHTS[seen_by] * _EXPORT_WEIGHTS.get(self._exports.get(node, -1), 1)


def _weight(item: _Item) -> float:
    binding = item.binding
    rows, index = binding.file.symbols, binding.symbol
    weight = KIND_WEIGHTS[item.kind] * math.pow(min(item.lines + 3, _MOST_LINES), _SIZE_POWER)
    if doc := rows.doc[index]:
        weight *= _DEPRECATED if "deprecated" in doc[:20].lower() else _DOCUMENTED
    if binding.is_member and binding.scope.implements:
        weight *= _IMPLEMENTING_MEMBER
    elif (parent := rows.parent[index]) is not None and rows.kind[parent] == "interface":
        weight *= _INTERFACE_MEMBER
    if is_stub(binding.file.path):
        weight *= _STUB
    return weight * _NEGLIGIBLE if item.is_negligible else weight


def _encloses(outer: Node, inner: Node) -> bool:
    return outer.file is inner.file and inner.file.symbols.parent[inner.symbol or 0] == outer.symbol
