"""The code that a change touched, as the places from which to look for its tests."""

from collections.abc import Iterator

from outline.changes.compare import ChangedDeclarations
from outline.changes.pairing import VersionRow
from outline.changes.uses import node_for
from outline.resolve.graph import Node, holder_of
from outline.resolve.occurrence import Occurrence
from outline.resolve.project import Project

_MOST_FILES_WITH_A_LOST_NAME = 20


def changed_code(project: Project, changed: ChangedDeclarations) -> tuple[list[Node], list[str]]:
    """The nodes and the paths for `affected_tests`. A change to a comment alone needs no test."""
    edits = [
        e for e in changed.edits if e.change.change != "modified" or e.change.parts != ("doc",)
    ]
    nodes: list[Node] = []
    for edit in edits:
        if edit.new and (node := node_for(project, edit.new)):
            nodes.append(node)
        if edit.old and edit.change.change != "modified" and edit.can_break_uses:
            nodes += _left_behind(project, edit.old)
    for path in changed.outside:
        if project.exists(path) and (file := project.facts(path)):
            nodes.append(Node(file, None))
    only_comments = {e.change.path for e in changed.edits} - {e.change.path for e in edits}
    paths = [p for p in changed.paths if p not in only_comments or p in changed.outside]
    return list(dict.fromkeys(nodes)), paths


def _left_behind(project: Project, gone: VersionRow) -> Iterator[Node]:
    """The code that still has the name of a declaration that is no longer there, and its type."""
    name = gone.symbol.name
    if gone.parent and (owner := node_for(project, gone.parent)):
        yield owner
    paths = project.using_any([name])
    if len(paths) > _MOST_FILES_WITH_A_LOST_NAME:  # So common a name mostly means other things.
        return
    for file in filter(None, map(project.facts, paths)):
        uses = (Occurrence(file, number) for number in file.occurrences(name))
        yield from (holder_of(at) for at in uses if not at.is_declaration)
