"""Research in GitHub repositories."""

from collections.abc import Sequence

from outline.errors import OutlineError
from outline.options import Librarian
from outline.repo import Repo
from outline.research.brief import LendTools
from outline.research.control import Control
from outline.research.delegate import delegate
from outline.research.downloads import new_workspace
from outline.research.github import GitHub
from outline.research.providers import thinking_notes
from outline.research.results import Research
from outline.research.routing import Choice, configured, read_choice, route
from outline.research.scope import read_scope

_MAX_QUERY_CHARACTERS = 20_000


def run_librarian(
    query: str,
    repos: str | Sequence[str],
    owners: str | Sequence[str],
    max_search_results: int,
    fallback_model: str | None,
    lend_tools: LendTools,
    control: Control,
) -> Research:
    """The work of `outline.librarian`."""
    if not query.strip():
        raise OutlineError("the query is empty; ask a question, or name an identifier")
    if len(query) > _MAX_QUERY_CHARACTERS:
        raise OutlineError("the query is longer than 20,000 characters; ask one question")
    scope = read_scope(repos, owners)
    Librarian.max_search_results.check(max_search_results)
    choices = configured()
    if fallback_model:
        choices.append(read_choice(fallback_model.strip(), "--fallback-model"))
    with new_workspace() as workspace:
        github = GitHub(scope, workspace, control, max_search_results)
        with Repo(workspace.root) as repo:
            return _research(query, choices, github, repo, lend_tools, control)


def _research(
    query: str,
    choices: list[Choice],
    github: GitHub,
    repo: Repo,
    lend_tools: LendTools,
    control: Control,
) -> Research:
    from outline.research.citations import check_citations
    from outline.research.github_tools import librarian_brief, workspace_access
    from outline.research.keyword_search import answer_by_keywords

    with lend_tools(workspace_access(github, repo), control) as reading:
        brief = librarian_brief(query, github, reading)
        choice, answer, reason = route(choices, lambda choice: delegate(choice, brief, control))
    faults: list[str] = []
    if choice is None:
        answer, citations = answer_by_keywords(query, github, repo)
    else:
        citations, faults = check_citations(answer, github.workspace, github.scope)
        faults += thinking_notes(choice)
    notes = tuple(dict.fromkeys([*github.notes, *faults]))
    return Research(answer, citations, repo.root, str(choice) if choice else None, reason, notes)
