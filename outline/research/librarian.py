"""Research in GitHub repositories."""

import threading
from collections.abc import Callable, Sequence

from outline.errors import OutlineError
from outline.options import Librarian
from outline.repo import Repo
from outline.research.brief import delegate
from outline.research.control import Control, controlled
from outline.research.github import GitHub
from outline.research.providers import thinking_notes
from outline.research.results import Research
from outline.research.routing import Choice, configured, read_choice, route
from outline.research.scope import read_scope
from outline.research.workspace import new_workspace

_MAX_QUERY_CHARACTERS = 20_000


def librarian(
    query: str,
    *,
    repos: str | Sequence[str] = (),
    owners: str | Sequence[str] = (),
    max_search_results: int = Librarian.max_search_results.default,
    fallback_model: str | None = None,
    progress: Callable[[str], None] | None = None,
    cancel: threading.Event | None = None,
) -> Research:
    """Answer a question about the code of `repos` and `owners`, or else of all GitHub.

    The models in OUTLINE_MODELS are tried in order, then `fallback_model`. With none available,
    the answer is a ranking of declarations. `progress` is told each step, on the caller's thread,
    and what it raises ends the run. So does setting `cancel`, with ResearchCancelled.
    """
    if not query.strip():
        raise OutlineError("the query is empty; ask a question, or name an identifier")
    if len(query) > _MAX_QUERY_CHARACTERS:
        raise OutlineError("the query is longer than 20,000 characters; ask one question")
    scope = read_scope(repos, owners)
    Librarian.max_search_results.check(max_search_results)
    choices = configured()
    if fallback_model:
        choices.append(read_choice(fallback_model.strip(), "--fallback-model"))
    with controlled(progress, cancel, "the research") as control, new_workspace() as workspace:
        github = GitHub(scope, workspace, control, max_search_results)
        with Repo(workspace.root) as repo:
            return _research(query, choices, github, repo, control)


def _research(
    query: str, choices: list[Choice], github: GitHub, repo: Repo, control: Control
) -> Research:
    from outline.research.citations import check_citations
    from outline.research.github_tools import librarian_brief
    from outline.research.keywords import answer_by_keywords

    brief = librarian_brief(query, github, repo)
    choice, answer, reason = route(choices, lambda choice: delegate(choice, brief, control))
    faults: list[str] = []
    if choice is None:
        answer, citations = answer_by_keywords(query, github, repo)
    else:
        citations, faults = check_citations(answer, github.workspace, github.scope)
        faults += thinking_notes(choice)
    notes = tuple(dict.fromkeys([*github.notes, *faults]))
    return Research(answer, citations, repo.root, str(choice) if choice else None, reason, notes)
