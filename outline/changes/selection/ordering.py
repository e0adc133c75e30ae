"""The order of the tests that were reached: by their chains, and by what they say they test."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from outline.changes.selection.conventions import Conventions, name_of
from outline.changes.selection.fallback import subject_words
from outline.changes.selection.walk import Chain
from outline.index.words import terms_of
from outline.resolve.graph import Node

WEIGHTS = {
    "chain": 1.0,
    "other_chains": 1.0,
    "name_in_title": 2.0,
    "name_in_body": 1.0,
    "owner_in_body": 0.7,
    "chain_in_title": 1.0,
    "shared_words": 3.0,
    "same_subject": 0.7,
    "operator": 1.5,
}
_SAME_WAY = 0.35
"""Taken off for each better test that comes the same way: if one misses, so may they all."""
_SAME_TARGET = 0.5
_MOST_SCORED = 300

# How the members that a language calls by itself are written where they are used.
_OPERATORS = {
    name: re.compile(pattern)
    for names, pattern in {
        "__enter__ __exit__": r"(?<!async )\bwith ",
        "__aenter__ __aexit__": r"\basync with ",
        "__iter__ __next__": r"(?<!async )\bfor |\b(?:list|iter|next|sorted|tuple|set)\(",
        "__aiter__ __anext__": r"\basync for ",
        "__getitem__": r"\w\[",
        "__setitem__": r"\] = ",
        "__delitem__ __delattr__": r"\bdel(?:attr)?\b",
        "__setattr__": r"\.\w+ = |setattr",
        "__contains__": r"(?m)^(?!.*\bfor ).* in ",
        "__eq__ __ne__ eq equals": r"[=!]=|(?i:equal|_eq)",
        "__lt__ __le__ __gt__ __ge__ cmp partial_cmp compareTo": r" [<>]=? |sort",
        "__hash__ hashCode": r"(?i:hash|set)[(<:]",
        "__str__ toString String fmt": r"\bstr\(|to_?[sS]tring|format|Sprint",
        "__bool__": r"\bbool\(|assert (?:not )?\w+\n",
        "__getstate__ __setstate__ __reduce__": r"pickle|copy",
        "__add__ __radd__ __iadd__": r" \+=? ",
        "__or__ __ror__ __ior__": r" \|=? ",
    }.items()
    for name in names.split()
}


class Candidate(NamedTuple):
    chain: Chain
    signals: dict[str, float]

    @property
    def score(self) -> float:
        return sum(WEIGHTS[name] * value for name, value in self.signals.items())


def best_first(
    conventions: Conventions, tests: Mapping[Node, Sequence[Chain]], limit: int
) -> list[Chain]:
    """The best chain of each test. Each target gets its turn among the first."""
    waiting = [
        (each.score, each.chain, each.chain.nodes())
        for each in candidates(conventions, tests, max(limit, _MOST_SCORED))
    ]
    ways: Counter[Node] = Counter()
    targets: Counter[Node] = Counter()
    chosen: list[Chain] = []

    def standing(entry: tuple[float, Chain, list[Node]]) -> float:
        score, _, nodes = entry
        way = nodes[1] if len(nodes) > 2 else nodes[0]
        return score - _SAME_WAY * ways[way] - _SAME_TARGET * targets[nodes[-1]]

    while waiting and len(chosen) < min(limit, _MOST_SCORED):
        index = max(range(len(waiting)), key=lambda index: standing(waiting[index]))
        _, chain, nodes = waiting.pop(index)
        ways.update(nodes[1:2])
        targets[nodes[-1]] += 1
        chosen.append(chain)
    return [*chosen, *(chain for _, chain, _ in sorted(waiting, key=standing, reverse=True))][
        :limit
    ]


def candidates(
    conventions: Conventions, tests: Mapping[Node, Sequence[Chain]], most: int
) -> Iterator[Candidate]:
    @cache
    def terms(text: str) -> frozenset[str]:
        return frozenset(terms_of(text))

    @cache
    def body_terms(node: Node) -> frozenset[str]:
        return frozenset() if node.symbol is None else terms(conventions.text(node))

    best = {test: max(chains, key=lambda chain: chain.chance) for test, chains in tests.items()}

    def promise(test: Node) -> float:
        name = terms(name_of(best[test].nodes()[-1]))
        return best[test].chance * (1 + 4 * len(name & terms(test.qualified or "")))

    scored = sorted(best, key=promise, reverse=True)[:most]
    frequency = Counter(term for test in scored for term in body_terms(test))

    def rarity(term: str) -> float:
        return math.log((len(scored) + 1) / (frequency[term] + 0.5)) / math.log(len(scored) + 2)

    def share(wanted: frozenset[str], held: frozenset[str]) -> float:
        return sum(map(rarity, wanted & held)) / math.sqrt(max(1, len(wanted)))

    for test in scored:
        chain = best[test]
        _, *between = chain.nodes()
        target = between.pop() if between else test
        name, title, body = name_of(target), terms(test.qualified or ""), body_terms(test)
        owner = (target.qualified or "").removesuffix(name).rstrip(".").rpartition(".")[2]
        by_step = {each.rest.node: each.chance for each in tests[test] if each.rest}
        operator = _OPERATORS.get(name)
        signals = {
            "chain": math.log(chain.chance),
            "other_chains": math.log(max(1, sum(by_step.values()) / chain.chance)),
            "name_in_title": share(terms(name), title),
            "name_in_body": share(terms(name), body),
            "owner_in_body": share(terms(owner), body | title),
            "chain_in_title": share(terms(" ".join(map(name_of, between[-2:]))), title | body),
            "shared_words": share(body_terms(target), body),
            "same_subject": subject_words(test.file.path) == subject_words(target.file.path),
            "operator": bool(operator and operator.search(conventions.text(test))),
        }
        yield Candidate(chain, signals)
