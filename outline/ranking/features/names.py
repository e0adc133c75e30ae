"""How well a declaration's name matches a task."""

import math
from collections.abc import Mapping
from functools import lru_cache

from outline.index.words import parts_of, terms_of, whole_term
from outline.ranking.matched_task import MatchedTask
from outline.ranking.query.vocabulary import STOP_WORDS
from outline.ranking.units import Unit
from outline.rows import TYPE_KINDS

_SECONDARY_KINDS = ("impl", "constructor", "field", "variant", "key", "section")
"""Declarations of these kinds mostly repeat the name of a more important one."""
_CACHE_SIZE = 16_384
_MAX_PARTS = 6


def name_match(name: str, terms: Mapping[str, float]) -> float:
    """The weight of the terms in a name, lessened by the name's other words."""
    own = terms_in(name)
    found = [terms[term] for term in own if term in terms]
    return sum(found) * math.sqrt(len(found) / len(own)) if found else 0.0


def unasked_words(name: str, terms: Mapping[str, float]) -> int:
    """How many of a name's words mean something, and are not among `terms`."""
    own = terms_in(name)
    return sum(term not in terms and term not in STOP_WORDS for term in own[:-1] or own)


def exactness(matched_task: MatchedTask, unit: Unit) -> float:
    """For a query that is one name, how well a declaration matches it: at most 1."""
    identifier, symbol = matched_task.task.identifier, unit.symbol
    if not identifier:
        return 0.0
    name, is_qualified = identifier[-1], len(identifier) > 1
    if symbol.name.lstrip("$") == name.lstrip("$"):
        found = 1.0
    elif unit.counts and terms_in(symbol.name)[-1:] == (whole_term(name),):
        found = 0.5
    else:
        return 0.0
    if is_qualified and not matched_task.is_member(unit.path, symbol.qualified):
        found *= 0.5
    if symbol.kind in _SECONDARY_KINDS:
        return found * 0.6
    return found if symbol.kind in TYPE_KINDS or is_qualified or not unit.owner else found * 0.8


@lru_cache(_CACHE_SIZE)
def terms_in(name: str) -> tuple[str, ...]:
    """The term of each word of the name, and last the term of the whole name."""
    return tuple(dict.fromkeys(terms_of(name)))


@lru_cache(_CACHE_SIZE)
def shorter_names(name: str) -> tuple[str, ...]:
    """The whole terms of the names inside a name: `_eval_as_set` holds `as_set`."""
    parts = parts_of(name)[:_MAX_PARTS]
    runs = [parts[start:end] for end in range(len(parts) + 1) for start in range(end)]
    return tuple(whole_term("_".join(run)) for run in runs if len(run) < len(parts))
