"""How well a declaration's name answers to a task."""

import math
from collections.abc import Mapping
from functools import lru_cache

from outline.index.words import terms_of, whole_term
from outline.search.ranking.inquiry import Inquiry
from outline.search.ranking.reading import TYPES, Unit

_ECHOES = ("impl", "constructor", "field", "variant", "key", "section")
"""Declarations of these kinds mostly repeat the name of a more important one."""


def name_match(name: str, terms: Mapping[str, float]) -> float:
    """The weight of the terms in a name, lessened by the name's other words."""
    own = _terms_in(name)
    found = [terms[term] for term in own if term in terms]
    return sum(found) * math.sqrt(len(found) / len(own)) if found else 0.0


def exactness(inquiry: Inquiry, unit: Unit) -> float:
    """For a query that is one name, how well a declaration answers to it: at most 1."""
    identifier, symbol = inquiry.task.identifier, unit.symbol
    if not identifier:
        return 0.0
    name, is_qualified = identifier[-1], len(identifier) > 1
    if symbol.name.lstrip("$") == name.lstrip("$"):
        found = 1.0
    elif unit.counts and _terms_in(symbol.name)[-1:] == (whole_term(name),):
        found = 0.5
    else:
        return 0.0
    if is_qualified and not inquiry.is_member(unit.path, symbol.qualified):
        found *= 0.5
    if symbol.kind in _ECHOES:
        return found * 0.6
    return found if symbol.kind in TYPES or is_qualified or not unit.owner else found * 0.8


@lru_cache(16_384)
def _terms_in(name: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(terms_of(name)))
