"""The tests that are related to some declarations, as the scout and `verify` ask for them.

These are the walk of `affected`, with less work allowed: a map needs a few tests, not all.
"""

from collections.abc import Iterable, Iterator, Mapping

from outline.changes.selection.conventions import Conventions
from outline.changes.selection.fallback import subject_words
from outline.changes.selection.walk import Bounds, Chain, walk
from outline.resolve.graph import Node
from outline.resolve.resolver import Resolver

_RELATED_BOUNDS = Bounds(work=250, least_chance=1e-3, enough_tests=40)
_DIRECT_BOUNDS = Bounds(work=1500, least_chance=0.1)


def related_tests(resolver: Resolver, targets: Mapping[Node, float]) -> dict[str, list[Chain]]:
    """For each test file that leads to a target, its chains, best first.

    Each target has a weight of at most 1, by which its chains' chances are multiplied.
    """
    starts = [Chain(node, weight) for node, weight in targets.items()]
    by_file: dict[str, list[Chain]] = {}
    for chain in _chains(resolver, starts, _RELATED_BOUNDS):
        by_file.setdefault(chain.node.file.path, []).append(chain)
    return by_file


def direct_tests(resolver: Resolver, targets: Iterable[Node]) -> Iterator[Chain]:
    """The tests that surely use a target, themselves or through their helpers. Best first.

    A use that does not resolve counts only in a file that is named after the target's.
    """
    for chain in _chains(resolver, [Chain(node, 1) for node in targets], _DIRECT_BOUNDS):
        test, *helpers, target = chain.nodes()
        is_namesake = subject_words(test.file.path) == subject_words(target.file.path)
        is_sure = chain.basis == "calls" and (chain.certainty == "certain" or is_namesake)
        if is_sure and all(helper.file.file_class == "test" for helper in helpers):
            yield chain


def _chains(resolver: Resolver, starts: list[Chain], bounds: Bounds) -> list[Chain]:
    reached = walk(resolver, Conventions(resolver.project), starts, bounds)
    every = [*(c for chains in reached.tests.values() for c in chains), *reached.files.values()]
    return sorted((chain for chain in every if chain.rest), key=lambda chain: -chain.chance)
