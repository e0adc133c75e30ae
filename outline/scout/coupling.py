"""An owner's callers and base types, and the references among a map's targets."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from outline.index.words import parts_of
from outline.model import TYPE_KINDS
from outline.ranking.localization import Localization
from outline.ranking.paths import folder_of
from outline.ranking.units import FUNCTIONS, Unit
from outline.scout.contract import MAX_EDGES, Edge
from outline.scout.rules import mentions
from outline.scout.sentences import name_of
from outline.source import split_lines

_CALLER_FILES = 5
_SELF_NAMES = ("self", "Self", "this", "cls", "static")
_RECEIVER = re.compile(r"func \((\w+) ")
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
    """How `source` refers to `target`: call, type or base. Other same-named ones do not count."""
    name = _called_as(target)
    found = localization.graph.links(source).get(name)
    if not found or source is target or source is target.parent:
        return None
    if target.is_constructor and found != "call":
        return None
    if _is_a_plain_method(target) and not _is_called_on_its_owner(localization, source, target):
        return None
    here = [
        unit for unit in localization.matched_file(source.path).units if unit.symbol.name == name
    ]
    if source.path == target.path:
        rivals = [unit for unit in here if unit.owner != target.owner]
        same_owner = source.owner == target.owner and source.symbol.name != name
        return found if same_owner or not rivals or target.symbol.kind in TYPE_KINDS else None
    return found if not here and _can_mean(localization, source.path, target) else None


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
    matched_task = localization.matched_task
    linking = matched_task.corpus.view.linking(_called_as(owner))
    paths = [path for path in linking if matched_task.corpus.files.get(path) == "source"]
    paths.sort(key=lambda path: -localization.word_matches.get(path, 0))
    found = {
        unit: kind
        for path in paths[:_CALLER_FILES]
        for unit in localization.matched_file(path).units
        if (kind := relation(localization, unit, owner))
    }
    for unit in sorted(found, key=lambda unit: -unit.score):
        yield Coupling(unit, _ROLES[found[unit]], f"{_VERBS[found[unit]]} `{name_of(owner)}`")


def _bases(localization: Localization, owner: Unit) -> Iterator[Coupling]:
    """The method that `owner` overrides, or the base of a type."""
    holder = owner if owner.symbol.kind in TYPE_KINDS else owner.parent
    matched_task = localization.matched_task
    links = localization.graph.links(holder) if holder else {}
    for name in (name for name, kind in links.items() if kind == "base"):
        paths = [
            path
            for path in matched_task.declaring(name)
            if matched_task.corpus.files[path] == "source"
        ]
        for path in paths[:_CALLER_FILES]:
            units = localization.matched_file(path).units
            for base in units:
                if not (holder and base.symbol.name == name and base.symbol.kind != "impl"):
                    continue
                if relation(localization, holder, base):
                    evidence = f"`{holder.symbol.name}` extends `{name}`"
                    members = [
                        u for u in units if u.parent is base and u.symbol.name == owner.symbol.name
                    ]
                    if members and owner.symbol.kind in FUNCTIONS:
                        yield Coupling(members[0], "contract", f"{evidence} and overrides this")
                    else:
                        yield Coupling(base, "contract", evidence)


def _is_a_plain_method(unit: Unit) -> bool:
    """Any object may have a `get` or a `run`."""
    is_member = unit.symbol.kind in ("method", "property") and bool(unit.owner)
    return is_member and not unit.is_constructor and len(parts_of(unit.symbol.name)) == 1


def _is_called_on_its_owner(localization: Localization, source: Unit, target: Unit) -> bool:
    """Links do not say on what a method is called, so the caller's text must."""
    lines = split_lines(localization.matched_file(source.path).text)
    body = "\n".join(lines[source.symbol.start - 1 : source.symbol.end])
    if source.owner != target.owner:
        return target.owner.lower() in body.lower()
    receiver = _RECEIVER.match(source.symbol.signature)
    selves = {"", *_SELF_NAMES, target.owner, receiver[1] if receiver else ""}
    calls = re.finditer(
        rf"(?:(\b\w++|[)\]])(?:\.|->|::?))?\b{re.escape(target.symbol.name)}\b", body
    )
    return any((call[1] or "") in selves for call in calls)


def _can_mean(localization: Localization, path: str, target: Unit) -> bool:
    """Whether a use of the target's name in another file is likely to be a use of the target."""
    matched_task, name = localization.matched_task, _called_as(target)
    rivals = [each for each in matched_task.declaring(name) if each != target.path]
    rivals = [each for each in rivals if matched_task.corpus.files[each] == "source"]
    if not rivals and len(parts_of(name)) > 1:
        return True
    if target.symbol.kind in FUNCTIONS and (owner := target.owner):
        return mentions(localization.matched_file(path).text, owner)
    imported = matched_task.corpus.imported(path)
    if target.path in imported:
        return True
    is_near = folder_of(path) == folder_of(target.path)
    return imported.isdisjoint(rivals) and (
        is_near or (not rivals and target.symbol.kind in TYPE_KINDS)
    )


def _called_as(unit: Unit) -> str:
    return (unit.owner if unit.is_constructor else "") or unit.symbol.name


def _endpoint(unit: Unit) -> str:
    return f"{unit.path}:{name_of(unit)}"
