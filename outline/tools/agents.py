"""The public entries to the research agents, which hand them the tools of the table."""

import threading
from collections.abc import Callable, Sequence

from outline.options import Librarian
from outline.repo import Repo
from outline.research.control import controlled
from outline.research.librarian import run_librarian
from outline.research.results import Research
from outline.research.scout import run_scout
from outline.scout.contract import EvidenceMap
from outline.tools.lending import lend_tools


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
    with controlled(progress, cancel, "the research") as control:
        return run_librarian(
            query, repos, owners, max_search_results, fallback_model, lend_tools, control
        )


def scout_with_model(
    repo: Repo,
    task: str,
    *,
    model: str,
    limit: int | None = None,
    signal: str | None = None,
    progress: Callable[[str], None] | None = None,
    cancel: threading.Event | None = None,
) -> EvidenceMap:
    """The verified map of exactly `model`, which is `provider/model` or `provider/model:thinking`.

    If it gives none, this is the local scout's map, and its first note says why. `progress` and
    `cancel` are as the librarian's.
    """
    with controlled(progress, cancel, "the research") as control:
        return run_scout(repo, task, model, limit, signal, lend_tools, control)
