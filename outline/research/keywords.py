"""Answering with no model: search for the query's words, then rank what the best files declare."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from outline.errors import OutlineError
from outline.index.words import terms_of, whole_term
from outline.languages.catalog import detect
from outline.render.text import clip, counted
from outline.repo import Repo
from outline.research.gh import GitHubError
from outline.research.github import GitHub
from outline.research.results import Citation
from outline.research.scope import Scope
from outline.search.ranking.search import MAX_QUERY_CHARACTERS
from outline.search.ranking.task import read_task
from outline.search.ranking.vocabulary import FILLER
from outline.tree.classes import classify

_SEARCHES = 5
"""Half of what GitHub allows in a minute."""
_NAMES, _WORDS = 2, 4
_LONGEST_TERM = 50
_MARKED_AS_NAME = 0.8
_TREES = 3
_FILES = 8
_ROWS = 10
_ENOUGH_HITS = 3
_OUTSIDE_SOURCE = 0.3
_SIGNATURE_WIDTH = 160
# How a question about code is put, as opposed to what it is about.
_QUESTION_WORDS = frozenset(
    terms_of(
        "call class code declared defined definition exactly explain file find function github "
        "handle implement library live located method repo repository show source tell"
    )
)

_Place = tuple[str, str]
"""A repository and a path in it."""


class _Terms(NamedTuple):
    names: list[str]
    words: list[str]
    """The most telling first."""


def answer_by_keywords(query: str, github: GitHub, repo: Repo) -> tuple[str, tuple[Citation, ...]]:
    """`repo` is the workspace."""
    terms = _terms_of_query(query, github.scope)
    if not terms.names and not terms.words:
        raise OutlineError("the query has no word to search for; name an identifier or a subject")
    search = _Search(github)
    search.run(terms)
    wanted = set(terms_of(" ".join([*terms.names, *terms.words])))
    for place in _named_like(wanted, github):
        search.scores.setdefault(place, 0)
    # An ignore file would hide the others from the ranking.
    places = [place for place in search.scores if not place[1].endswith("ignore")]
    ranked = sorted(places, key=lambda place: -_worth(place, search.scores[place], wanted))
    failures = [*search.failures, *_fetch(ranked[:_FILES], github)]
    files = github.workspace.files
    if failures and not files:
        raise failures[0]
    if len(ranked) > _FILES:
        github.notes.append(f"only the best {_FILES} of {len(ranked)} candidate files were read")

    searched = ", ".join(map(_as_code, search.asked))
    summary = f"No model was used. Searched {github.scope} for {searched}"
    if not files:
        unseen = "GitHub's search leaves out most forks, other branches and files over 384 KB"
        return f"## Summary\n\n{summary}, and found nothing. {unseen}.\n", ()
    rows, citations = _locations(query, github, repo)
    summary += f", and ranked the declarations of {counted(len(files), 'file')}."
    return "\n".join(["## Summary", "", summary, "", "## Locations", "", *rows, ""]), citations


def _terms_of_query(query: str, scope: Scope) -> _Terms:
    # The scope's own name is in every file or in none.
    own = {whole_term(part) for name in (*scope.repos, *scope.owners) for part in name.split("/")}
    mentions = {n: m for n, m in read_task(query).names.items() if len(n) <= _LONGEST_TERM}
    names = [name for name, mention in mentions.items() if mention.certainty >= _MARKED_AS_NAME]
    names = sorted(names, key=lambda name: (-mentions[name].certainty, -len(name)))
    spoken = {whole_term(word) or word: word for word in re.findall(r"\w{2,}", query)}
    plain = {t: w[:_LONGEST_TERM] for t, w in spoken.items() if w not in names and t not in FILLER}
    names = [name for name in names if whole_term(name) not in own] or names
    telling = [w for term, w in plain.items() if term not in own and term not in _QUESTION_WORDS]
    words = telling if telling or names else list(plain.values())
    return _Terms(names[:_NAMES], sorted(words, key=len, reverse=True)[:_WORDS])


class _Search:
    def __init__(self, github: GitHub) -> None:
        self._github = github
        self.asked: list[str] = []
        self.failures: list[OutlineError] = []
        self.scores: dict[_Place, float] = defaultdict(float)

    def run(self, terms: _Terms) -> None:
        """A file must hold every word of a search, so words are dropped until some file does."""
        names, words = terms
        if names:
            self._ask([*names, *words[:1]])
        for name in names:
            self._ask([name])
        fewer = [words[:count] for count in range(len(words), 0, -1)]
        for group in (*fewer, *([word] for word in words[1:])):
            if len(self.scores) < (1 if names else _ENOUGH_HITS):
                self._ask(group)
        self._note_silent_scopes()

    def _ask(self, words: list[str]) -> None:
        # In capitals, these three are operators.
        query = " ".join(w.lower() if w in ("AND", "OR", "NOT") else w for w in words)
        if query in self.asked or len(self.asked) == _SEARCHES or self.failures:
            return
        try:
            hits = self._github.search(query).hits
        except GitHubError as error:
            if not self.asked:
                raise
            self.failures.append(error)
            return
        self.asked.append(query)
        for rank, hit in enumerate(hits):
            self.scores[hit.repo, hit.path] += math.sqrt(len(words)) * 10 / (10 + rank)

    def _note_silent_scopes(self) -> None:
        named = [*self._github.scope.repos, *self._github.scope.owners]
        found = {repo for repo, _ in self.scores}
        silent = [name for name in named if not any(map(Scope((name,)).holds, found))]
        if silent and len(named) > 1:
            why = "among several, GitHub passes over one that this login cannot read"
            self._github.notes.append(f"no search result came from {', '.join(silent)}; {why}")


def _named_like(wanted: set[str], github: GitHub) -> Iterator[_Place]:
    """Files whose names share a word with the query, which a search of contents may miss."""
    repos = github.scope.repos
    for repo in repos if len(repos) <= _TREES else ():
        try:
            entries = github.tree(repo).entries
        except GitHubError:
            continue  # It is in the notes.
        for entry in entries:
            name = entry.path.rpartition("/")[2].partition(".")[0]
            if (
                entry.type == "blob"
                and not wanted.isdisjoint(terms_of(name))
                and detect(entry.path)
            ):
                yield repo, entry.path


def _worth(place: _Place, score: float, wanted: set[str]) -> float:
    folder, _, name = (path := place[1]).rpartition("/")
    in_name = set(terms_of(name.partition(".")[0]))
    score += len(wanted & in_name) / math.sqrt(len(in_name) or 1)
    score += 0.3 * len(wanted.intersection(terms_of(folder)))
    language = detect(path)
    is_source = language is not None and language.is_code and classify(path) == "source"
    return score if is_source else score * _OUTSIDE_SOURCE


def _fetch(places: list[_Place], github: GitHub) -> list[OutlineError]:
    failures = []
    for place in places:
        try:
            github.fetch(*place)
        except OutlineError as error:
            failures.append(error)
    return failures


def _locations(query: str, github: GitHub, repo: Repo) -> tuple[list[str], tuple[Citation, ...]]:
    files = github.workspace.files
    try:
        found = repo.search(query[:MAX_QUERY_CHARACTERS], limit=_ROWS)
    finally:
        repo.clear_index()
    github.notes += found.notes
    rows, citations = [], []
    for number, hit in enumerate(found.results, 1):
        file = files[hit.path]
        url = file.link(hit.start, hit.end)
        citations.append(Citation(file.repo, file.path, hit.start, hit.end, url, verified=True))
        place = _as_code(f"{file.name}:{hit.start}-{hit.end}")
        signature = _as_code(clip(hit.signature or hit.name, _SIGNATURE_WIDTH))
        rows += [f"{number}. {place} {_as_code(hit.qualified)}", f"   {signature}", f"   {url}"]
    cited = {hit.path for hit in found.results}
    if others := [file for name, file in files.items() if name not in cited]:
        rows += [""] * bool(rows) + ["Other files that were fetched:"]
        rows += [f"- {_as_code(file.name)} {file.url}" for file in others]
    return rows, tuple(citations)


def _as_code(text: str) -> str:
    ticks = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"
