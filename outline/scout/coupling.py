"""An owner's callers and base types, and the references among a map's targets."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from outline.index.examine import whole_word
from outline.index.words import whole_term
from outline.ranking.localization import Localization
from outline.ranking.units import Unit
from outline.resolve.graph import Node, node_of
from outline.resolve.hierarchy import overridden
from outline.rows import TYPE_KINDS
from outline.scout.contract import MAX_EDGES, Edge
from outline.scout.sentences import name_of

_CALLER_FILES = 6
_SEARCHED_FILES = 40
_VERBS = {"call": "calls", "type": "uses", "base": "extends"}
_ROLES = {"call": "caller", "type": "consumer", "base": "subtype"}


class Coupling(NamedTuple):
    unit: Unit
    role: str
    evidence: str


def couplings(localization: Localization, owner: Unit) -> list[Coupling]:
    """The closest user, then the base type or overridden method, then further users."""
    users = list(_users(localization, owner))
    return [*users[:1], *list(_bases(localization, owner))[:1], *users[1:]]


def relation(localization: Localization, source: Unit, target: Unit) -> str | None:
    """How `source` surely refers to `target`: call, type or base."""
    if source is target or source is target.parent:
        return None
    place = (target.path, target.symbol.qualified)
    relations = {
        link.relation
        for link in localization.graph.resolved_links(source)
        if link.target and (link.target.file.path, link.target.qualified) == place
    }
    return next((each for each in ("base", "call", "type") if each in relations), None)


def flow(localization: Localization, units: Sequence[Unit]) -> tuple[Edge, ...]:
    """The references among a map's declarations, those of the earlier ones first."""
    edges = []
    for index, unit in enumerate(units):
        for other in units[index + 1 :]:
            for source, target in ((other, unit), (unit, other)):
                if not target.is_test and (found := relation(localization, source, target)):
                    verb = "tests" if source.is_test else _VERBS[found]
                    edges.append(Edge(_endpoint(source), _endpoint(target), verb))
    return tuple(dict.fromkeys(edges))[:MAX_EDGES]


def _users(localization: Localization, owner: Unit) -> Iterator[Coupling]:
    corpus, name = localization.matched_task.corpus, _called_as(owner)
    paths = [p for p in corpus.postings(whole_term(name)).paths() if corpus.files[p] == "source"]
    paths.sort(key=lambda path: (-localization.word_matches.get(path, 0), path))
    spelt = whole_word(name).search  # The term also stands for the name in other styles.
    users = (path for path in paths[:_SEARCHED_FILES] if spelt(corpus.text(path)))
    found = {
        unit: kind
        for path in islice(users, _CALLER_FILES)
        for unit in localization.graph.units_using(path, _called_as(owner))
        if not unit.is_test and (kind := relation(localization, unit, owner))
    }
    for unit in sorted(found, key=lambda unit: -unit.score):
        yield Coupling(unit, _ROLES[found[unit]], f"{_VERBS[found[unit]]} `{name_of(owner)}`")


def _bases(localization: Localization, owner: Unit) -> Iterator[Coupling]:
    """The method that `owner` overrides, or else the base of its type."""
    graph, files = localization.graph, localization.matched_task.corpus.files
    file = graph.resolver.project.facts(owner.path)
    rows = [
        i for i, unit in enumerate(localization.matched_file(owner.path).unit_of) if unit is owner
    ]
    for member in Node(file, rows[0]).bindings if file and rows else ():
        for base in overridden(graph.resolver, member):
            if files.get(base.file.path) == "source" and (unit := graph.unit_at(node_of(base))):
                yield Coupling(unit, "contract", f"`{name_of(owner)}` overrides this")
    holder = owner if owner.symbol.kind in TYPE_KINDS else owner.parent
    for name, kind, target in graph.resolved_links(holder) if holder else ():
        is_base = kind == "base" and target and files.get(target.file.path) == "source"
        if holder and target and is_base and (unit := graph.unit_at(target)):
            yield Coupling(unit, "contract", f"`{holder.symbol.name}` extends `{name}`")


def _called_as(unit: Unit) -> str:
    return (unit.owner if unit.is_constructor else "") or unit.symbol.name


def _endpoint(unit: Unit) -> str:
    return f"{unit.path}:{name_of(unit)}"
