"""Whether a task singles out a file by the words of its name, as "SQL" does `lexer-sql.js`."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from outline.index.words import whole_term
from outline.ranking.paths import subject_of, subject_terms

_MOST_NAMESAKES = 40
"""A word that is in more files' names singles out none."""


class FileNames:
    """Each word counts by its IDF among the names of these files."""

    def __init__(self, paths: Sequence[str]) -> None:
        self._total = len(paths)
        self._holding: dict[str, list[str]] = defaultdict(list)
        for path in paths:
            for term in subject_terms(path):
                self._holding[term].append(path)

    def __contains__(self, term: str) -> bool:
        return term in self._holding

    def matches(self, terms: Iterable[str]) -> Mapping[str, float]:
        """From 0 to 1: how much of each file's name is among `terms`, and how rare that is."""
        asked = self._holding.keys() & terms
        telling = (self._holding[t] for t in asked if len(self._holding[t]) <= _MOST_NAMESAKES)
        matches = {}
        for path in set[str]().union(*telling):
            whole = whole_term(subject_of(path))
            words = {whole} if whole in asked else subject_terms(path) - {whole}
            found = math.fsum(map(self._idf, words & asked))
            matches[path] = min(1, found) * found / math.fsum(map(self._idf, words))
        return matches

    def likeness(self, first: str, second: str) -> float:
        """From 0 to 1. A word that many names have, as `lexer` may, need not be in both."""
        one, other = _words_of(first), _words_of(second)
        if one.isdisjoint(other):
            return 0
        weights = {word: self._idf(word) ** 2 for word in one | other}
        return math.fsum(weights[word] for word in one & other) / (math.fsum(weights.values()) or 1)

    def _idf(self, term: str) -> float:
        holding = len(self._holding.get(term, ())) or 1
        return math.log((self._total + 1) / holding) / math.log(self._total + 1)


def _words_of(path: str) -> set[str]:
    return set(map(whole_term, subject_of(path).split("_")))
