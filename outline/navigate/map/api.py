"""Answering `map`, from the index if it has that map, and else by a survey."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from outline.index.api import Progress
from outline.index.view import View, gap_notes
from outline.navigate.map import stored
from outline.navigate.map.focus import read_focus
from outline.navigate.map.records import RepoMap
from outline.navigate.workspace import IndexedWorkspace
from outline.options import Map

if TYPE_CHECKING:
    from outline.resolve.resolver import Resolver

_FEWEST_RANKED = 1000
"""Enough for the usual limits and budgets, so that one stored map serves them all."""


def repo_map(
    workspace: IndexedWorkspace,
    path: str | None = None,
    *,
    focus: Sequence[str] = (),
    limit: int = Map.limit.default,
    progress: Progress | None = None,
) -> RepoMap:
    Map.limit.check(limit)
    place, wanted = workspace.place(path or "."), workspace.path_filter(path or ".")

    def finished(view: View, found: RepoMap, unknown: Sequence[str]) -> RepoMap:
        results = found.results[:limit]
        classes = {"source", *(view.files[each.path].file_class for each in results)}

        def may_be_missed(path: str) -> bool:
            """A gap in a test is none in a map that shows no tests."""
            return wanted(path) and (view.files[path].file_class in classes or not results)

        gaps = view.gap_notes(may_be_missed)
        notes = (*view.notes_about(place), *unknown, *gaps, *found.notes)
        truncated = found.truncated or len(found) > limit
        return replace(found, results=results, truncated=truncated, notes=notes)

    def recalled(view: View) -> RepoMap | None:
        subject, unknown = read_focus(workspace, view, focus)
        found = stored.recall(view, stored.key_of(view, place, subject), limit)
        return found and finished(view, found, unknown)

    def surveyed(resolver: "Resolver") -> RepoMap:
        from outline.navigate.map.survey import survey

        view, gaps = resolver.project.view, resolver.project.gaps
        subject, unknown = read_focus(workspace, view, focus)
        found = survey(resolver, place, wanted, subject, max(limit, _FEWEST_RANKED))
        # A parse that was cut short this time may go better the next.
        mishaps = {p: gap for p, gap in gaps.items() if p in view.files and gap != view.state(p)[0]}
        if not any(mishaps.values()):
            stored.remember(view, stored.key_of(view, place, subject), found)
        return finished(view, found, [*unknown, *gap_notes(mishaps)])

    # Importing the resolver would take longer than all the rest of recalling a map.
    return workspace.index.complete(recalled, progress) or workspace.resolving(
        surveyed, needs_index=True, progress=progress
    )
