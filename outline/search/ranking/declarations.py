"""Which declaration of a file a task is about."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from itertools import chain

from outline.search.ranking.files import distinctiveness
from outline.search.ranking.graph import Graph
from outline.search.ranking.inquiry import Inquiry
from outline.search.ranking.names import exactness, name_match
from outline.search.ranking.reading import FUNCTIONS, LONGEST_UNDIVIDED, TYPES, Unit
from outline.search.ranking.signals import damped, relative

UnitSignals = dict[str, Mapping[Unit, float]]


def unit_signals(inquiry: Inquiry, units: Sequence[Unit]) -> UnitSignals:
    """The signals of the units of one file."""
    holding = Counter(term for unit in units for term in unit.counts)
    # A word that is all over the file tells its declarations apart no better than a common one.
    local = {term: math.log((len(units) + 1) / (count + 0.5)) for term, count in holding.items()}
    terms = {term: inquiry.terms[term] * rarity for term, rarity in local.items()}
    title = {t: weight * local[t] for t, weight in inquiry.title_terms.items() if t in local}
    holders = Counter[Hashable](each for unit in units for each in (*unit.pairs, *unit.quotations))
    signals: dict[str, dict[Unit, float]] = defaultdict(dict)
    for unit in units:
        symbol = unit.symbol
        row = _shape(unit)
        if unit.counts:
            row |= {
                "words": unit.match(terms),
                "name": name_match(symbol.name, terms),
                "title_name": name_match(symbol.name, title),
                "quotation": distinctiveness(unit.quotations, holders, 2),
                "phrases": distinctiveness(unit.pairs, holders),
            }
        for name, value in (row | _naming(inquiry, unit)).items():
            signals[name][unit] = value
    for name in ("words", "name", "title_name"):
        signals[name] = relative(signals[name])
    return {
        **signals,
        **_owner_signals(inquiry, units, signals["words"]),
        **_frames(inquiry, units),
    }


def graph_signals(graph: Graph, units: Sequence[Unit]) -> UnitSignals:
    links = {unit: graph.links(unit) for unit in units}
    callers = Counter(chain.from_iterable(links.values()))
    return {
        "from_matches": damped({unit: graph.from_matches.get(unit, 0) for unit in units}),
        "from_named": damped({unit: graph.from_named.get(unit, 0) for unit in units}),
        "fan_out": damped({unit: len(names) for unit, names in links.items()}),
        "fan_in": damped({unit: callers[unit.symbol.name] for unit in units}),
    }


def _shape(unit: Unit) -> dict[str, float]:
    symbol = unit.symbol
    return {
        "length": math.log1p(unit.length) / 2,
        "container": symbol.kind in ("impl", "module"),
        "nested": unit.parent is not None and unit.parent.symbol.kind in FUNCTIONS,
        "lines": math.log1p(min(symbol.end - symbol.start, LONGEST_UNDIVIDED))
        / 2
        * (symbol.kind in FUNCTIONS),
    }


def _naming(inquiry: Inquiry, unit: Unit) -> dict[str, float]:
    symbol = unit.symbol
    row = {"exact": exactness(inquiry, unit)}
    if mention := inquiry.task.names.get(symbol.name):
        if symbol.kind not in TYPES:
            row["named"] = mention.certainty * (1 if mention.in_prose else 0.5)
            row["named_in_title"] = mention.certainty * mention.in_title
        row["member"] = inquiry.is_member(unit.path, symbol.qualified)
    return row


def _owner_signals(
    inquiry: Inquiry, units: Sequence[Unit], words: Mapping[Unit, float]
) -> UnitSignals:
    """A class that the task names lifts its methods. A type counts as its own owner."""
    owners = {unit: unit.symbol.name if unit.symbol.kind in TYPES else unit.owner for unit in units}
    members = Counter(owners.values())
    best: dict[str, float] = defaultdict(float)
    for unit, owner in owners.items():
        best[owner] = max(best[owner], words.get(unit, 0))
    by_name = {owner: name_match(owner, inquiry.terms) for owner in members}
    by_title = {owner: name_match(owner, inquiry.title_terms) for owner in members}
    mentions = {u: inquiry.task.names[o] for u, o in owners.items() if o in inquiry.task.names}
    return {
        "owner_name": relative({unit: by_name[owner] for unit, owner in owners.items()}),
        "owner_title_name": relative({unit: by_title[owner] for unit, owner in owners.items()}),
        "owner_in_title": {
            unit: mention.certainty * mention.in_title for unit, mention in mentions.items()
        },
        "owner_words": {
            unit: best[owner] if owner else words.get(unit, 0) for unit, owner in owners.items()
        },
        "owner_size": {
            unit: math.log(members[owner]) / 2 for unit, owner in owners.items() if owner
        },
    }


def framed(inquiry: Inquiry, units: Sequence[Unit]) -> dict[Unit, int]:
    """The units that frames point to, each with the depth of its innermost frame."""
    depths: dict[Unit, int] = {}
    for depth, frame in inquiry.frames.get(units[0].path, ()) if units else ():
        # The code may have moved since the traceback was made, so a name outranks a line.
        named = [unit for unit in units if unit.symbol.name == frame.function]
        around = [unit for unit in units if unit.symbol.start <= frame.line <= unit.symbol.end]
        nearest = sorted(
            named, key=lambda u: max(u.symbol.start - frame.line, frame.line - u.symbol.end)
        )
        for unit in nearest[:1] or around[-1:]:
            depths.setdefault(unit, depth)
    return depths


def _frames(inquiry: Inquiry, units: Sequence[Unit]) -> UnitSignals:
    depths = framed(inquiry, units)
    return {
        "frame": dict.fromkeys(depths, 1.0),
        "inner_frame": {unit: 1 / (1 + depth) for unit, depth in depths.items()},
    }
