"""What to search for when no model reads the query."""

import re
from typing import NamedTuple

from outline.errors import OutlineError
from outline.index.words import terms_of, whole_term
from outline.ranking.query.task import read_task
from outline.ranking.query.vocabulary import STOP_WORDS
from outline.research.scope import RepositoryScope

_NAMES, _WORDS = 2, 4
_LONGEST_WORD = 50
_MARKED_AS_NAME = 0.8
_QUOTED = re.compile(r'["“]([^"“”\n]{1,200})["”]')
# How a question about code is put, as opposed to what it is about.
_QUESTION_WORDS = frozenset(
    terms_of(
        "call class code declared defined definition exactly explain file find function github "
        "handle implement library live located method repo repository show source tell"
    )
)


class Terms(NamedTuple):
    """Any one list, or the names and a word, stays within GitHub's 256 characters."""

    phrase: list[str]
    """The words of the first quotation."""
    names: list[str]
    words: list[str]
    """The most telling first."""


def read_terms(query: str, scope: RepositoryScope) -> Terms:
    # The scope's own name is in every file or in none.
    own = {whole_term(part) for name in (*scope.repos, *scope.owners) for part in name.split("/")}
    names = _names(query)
    plain: dict[str, str] = {}
    for word in sorted(re.findall(rf"\b\w{{2,{_LONGEST_WORD}}}\b", query), key=len):
        if word not in names and (term := whole_term(word) or word) not in STOP_WORDS:
            plain.setdefault(term, word)
    names = [name for name in names if whole_term(name) not in own] or names
    telling = [w for term, w in plain.items() if term not in own and term not in _QUESTION_WORDS]
    words = telling if telling or names else list(plain.values())
    words.sort(key=lambda word: (not word.isupper(), -len(word)))
    phrases = (re.findall(r"\w+", quoted) for quoted in _QUOTED.findall(query))
    terms = Terms(next((p for p in phrases if len(p) > 1), []), names[:_NAMES], words[:_WORDS])
    if not any(terms):
        raise OutlineError("the query has no word to search for; name an identifier or a subject")
    return terms


def _names(query: str) -> list[str]:
    mentions = read_task(query).names
    names = [name for name, mention in mentions.items() if mention.certainty >= _MARKED_AS_NAME]
    names.sort(key=lambda name: (-mentions[name].certainty, -len(name)))
    return [name for name in names if len(name) <= _LONGEST_WORD]
