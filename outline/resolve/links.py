"""Which declarations a stretch of code refers to, for those who weigh references."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from outline.resolve.facts import FileFacts
from outline.resolve.graph import Node, node_of
from outline.resolve.occurrence import Occurrence
from outline.resolve.resolver import Resolver
from outline.resolve.uses import is_sure, meaning_at
from outline.syntax.facts import Relation
from outline.syntax.names.table import Op


class ResolvedLink(NamedTuple):
    name: str
    relation: Relation
    target: Node | None
    """None if the name may mean any declaration of that name."""


def links_of(
    resolver: Resolver, file: FileFacts, occurrences: Iterable[int]
) -> Iterator[ResolvedLink]:
    """The calls, types and bases among these. What leaves the repository is passed over."""
    for number in occurrences:
        at = Occurrence(file, number)
        if at.role not in ("call", "type") or file.table.op[number] == Op.DECLARED:
            continue
        meaning, relation = meaning_at(resolver, at), _relation(at)
        if not is_sure(meaning):
            yield ResolvedLink(at.name, relation, None)
            continue
        found = list(meaning.found)
        if relation == "call" and (constructors := resolver.constructed_by(*at)):
            found += constructors.found if is_sure(constructors) else ()
        for node in dict.fromkeys(node_of(b.binding) for b in found if b.binding.is_declaration):
            yield ResolvedLink(at.name, relation, node)


def _relation(at: Occurrence) -> Relation:
    return "base" if at.number in at.file.base_names else "call" if at.role == "call" else "type"
