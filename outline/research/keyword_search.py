"""Answering with no model: search for the query's words, then rank what the best files declare."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from outline.errors import OutlineError
from outline.files.classes import classify
from outline.grep.pattern import escape
from outline.index.examine import language_of
from outline.index.words import terms_of
from outline.options import MOST_SEARCH_HITS
from outline.ranking.paths import is_program
from outline.ranking.search import MAX_QUERY_CHARACTERS
from outline.render.text import clip, counted, join_lines
from outline.repo import Repo
from outline.research.downloads import Fetched
from outline.research.gh import GitHubError
from outline.research.github import GitHub
from outline.research.results import Citation
from outline.research.scope import RepositoryScope
from outline.research.search_terms import Terms, read_terms

_MOST_SEARCHES = 5
"""Half of what GitHub allows in a minute."""
_MOST_TREES = 3
_MOST_FILES = 8
_MOST_ROWS = 10
_ENOUGH_HITS = 3
_IN_PATH, _IN_FOLDER, _OUTSIDE_SOURCE = 1.5, 0.3, 0.3
"""Weights, where being first in a search for one word is worth 1."""
_CODE_WIDTH = 160

_RepoFile = tuple[str, str]
"""A repository and a path in it."""


class _Row(NamedTuple):
    file: Fetched
    start: int
    end: int
    name: str
    code: str

    def citation(self) -> Citation:
        url = self.file.link(self.start, self.end)
        return Citation(self.file.repo, self.file.path, self.start, self.end, url, verified=True)


def answer_by_keywords(query: str, github: GitHub, repo: Repo) -> tuple[str, tuple[Citation, ...]]:
    """`repo` is the workspace."""
    terms = read_terms(query, github.scope)
    search = _CandidateSearch(github)
    search.run(terms)
    wanted = set(terms_of(" ".join([*terms.names, *terms.words])))
    for place in _named_like(wanted, github):
        search.scores.setdefault(place, 0)
    # An ignore file would hide the others from the ranking.
    places = [place for place in search.scores if not place[1].endswith("ignore")]
    ranked = sorted(places, key=lambda place: -_worth(place, search.scores[place], wanted))
    failures = [*search.failures, *_fetch(ranked[:_MOST_FILES], github)]
    files = github.workspace.files
    if failures and not files:
        raise failures[0]
    if len(ranked) > _MOST_FILES:
        github.notes.append(
            f"only the best {_MOST_FILES} of {len(ranked)} candidate files were read"
        )

    searched = ", ".join(map(_as_code, search.asked))
    summary = f"No model was used. Searched {github.scope} for {searched}"
    if not files:
        unseen = (
            "GitHub's search leaves out archived and long-idle repositories, most forks, other "
            "branches and files over 384 KB"
        )
        return f"## Summary\n\n{summary}, and found nothing. {unseen}.\n", ()
    rows = _declarations(query, terms.names, github, repo) or _first_matches(terms, github, repo)
    summary += f", and ranked the declarations of {counted(len(files), 'file')}."
    lines = ["## Summary", "", summary, "", "## Locations", "", *_locations(rows, files.values())]
    return join_lines(lines), tuple(row.citation() for row in rows)


class _CandidateSearch:
    def __init__(self, github: GitHub) -> None:
        self._github = github
        self.asked: list[str] = []
        self.failures: list[OutlineError] = []
        self.scores: dict[_RepoFile, float] = defaultdict(float)

    def run(self, terms: Terms) -> None:
        """A file must hold every word of a search, so words are dropped until source files do."""
        phrase, names, words = terms
        if phrase:
            self._ask(phrase, quoted=True)
        if names:
            self._ask([*names, *words[:1]])
        for name in names:
            self._ask([name])
        fewer = [words[:count] for count in range(len(words), 0, -1)]
        enough = 1 if phrase or names else _ENOUGH_HITS
        for group in (*fewer, *([word] for word in words[1:])):
            if sum(_is_source(path) for _, path in self.scores) < enough:
                self._ask(group)
        self._note_silent_scopes()

    def _ask(self, words: list[str], *, quoted: bool = False) -> None:
        # In capitals, these three are operators.
        query = " ".join(w.lower() if w in ("AND", "OR", "NOT") else w for w in words)
        query = f'"{query}"' if quoted else query
        if query in self.asked or len(self.asked) == _MOST_SEARCHES or self.failures:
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
        silent = [name for name in named if not any(map(RepositoryScope((name,)).holds, found))]
        if silent and len(named) > 1:
            why = "GitHub passes over one that is archived, long idle or closed to this login"
            self._github.notes.append(f"no search result came from {', '.join(silent)}; {why}")


def _named_like(wanted: set[str], github: GitHub) -> Iterator[_RepoFile]:
    """Files whose names share a word with the query, which a search of contents may miss."""
    repos = github.scope.repos
    for repo in repos if len(repos) <= _MOST_TREES else ():
        try:
            entries = github.tree(repo).entries
        except GitHubError:
            continue  # It is in the notes.
        for entry in entries:
            name = entry.path.rpartition("/")[2].partition(".")[0]
            is_alike = entry.type == "blob" and not wanted.isdisjoint(terms_of(name))
            if is_alike and language_of(entry.path)[0]:
                yield repo, entry.path


def _worth(place: _RepoFile, score: float, wanted: set[str]) -> float:
    folder, _, name = (path := place[1]).rpartition("/")
    in_name = set(terms_of(name.partition(".")[0]))
    shared = len(wanted & in_name) + _IN_FOLDER * len(wanted.intersection(terms_of(folder)))
    score += _IN_PATH * shared / math.sqrt(len(in_name) * len(wanted) or 1)
    return score if _is_source(path) else score * _OUTSIDE_SOURCE


def _is_source(path: str) -> bool:
    return is_program(path) and classify(path) == "source"


def _fetch(places: list[_RepoFile], github: GitHub) -> list[OutlineError]:
    failures = []
    for place in places:
        try:
            github.fetch(*place)
        except OutlineError as error:
            failures.append(error)
    return failures


def _declarations(query: str, names: list[str], github: GitHub, repo: Repo) -> list[_Row]:
    try:
        found = repo.search(query[:MAX_QUERY_CHARACTERS], limit=MOST_SEARCH_HITS)
    finally:
        repo.clear_index()
    github.notes += found.notes
    files = github.workspace.files
    named = [hit for hit in found.results if hit.name in names and _is_source(files[hit.path].path)]
    hits = [*named, *(hit for hit in found.results if hit not in named)][:_MOST_ROWS]
    return [_Row(files[hit.path], hit.start, hit.end, hit.qualified, hit.signature) for hit in hits]


def _first_matches(terms: Terms, github: GitHub, repo: Repo) -> list[_Row]:
    """For files that declare nothing."""
    pattern = "|".join(escape(word) for words in terms for word in words)
    found = repo.grep(pattern, case_sensitive=False, hidden=True, dotfiles=True, limit=1)
    files = github.workspace.files
    return [_Row(files[m.path], m.line, m.line, "", m.text.strip()) for m in found.results]


def _locations(rows: list[_Row], files: Iterable[Fetched]) -> Iterator[str]:
    for number, (file, start, end, name, code) in enumerate(rows, 1):
        place = _as_code(f"{file.name}:{start}-{end}")
        yield f"{number}. {place} {_as_code(name)}" if name else f"{number}. {place}"
        if code not in ("", name):
            yield f"   {_as_code(clip(code, _CODE_WIDTH))}"
        yield f"   {file.link(start, end)}"
    if others := [file for file in files if all(row.file != file for row in rows)]:
        yield "\nOther files that were fetched:"
        yield from (f"- {_as_code(file.name)} {file.url}" for file in others)


def _as_code(text: str) -> str:
    ticks = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"
