"""`affected`: from what was asked, or from the diff, to the declarations and files to start at."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from outline.changes.affected import AffectedFiles, AffectedTests, affected_files, affected_tests
from outline.changes.compare import ChangedDeclarations
from outline.changes.diff import changed_declarations
from outline.changes.starts import changed_code
from outline.errors import OutlineError
from outline.files.root import expand_path
from outline.navigate.targets import (
    Sought,
    find_target,
    find_target_anywhere,
    miss_notes,
    notes_of,
    several_note,
)
from outline.navigate.workspace import IndexedWorkspace
from outline.notes import Note, Option
from outline.options import Affected
from outline.resolve.graph import Node
from outline.resolve.resolver import Resolver

if TYPE_CHECKING:
    from outline.index.api import Progress

_DEFAULT_TESTS = 20
_REVISION = re.compile(r"^(?:HEAD|[0-9a-f]{7,40})$|[\^~][!\d]*$|\w\.\.\.?\w")


class _Start(NamedTuple):
    nodes: list[Node]
    paths: list[str]
    notes: tuple[str, ...] = ()
    missed: tuple[Sought, ...] = ()


def affected(
    workspace: IndexedWorkspace,
    targets: Sequence[str],
    *,
    rev: str | None = None,
    files: bool = False,
    limit: int | None = None,
    progress: "Progress | None" = None,
) -> AffectedTests | AffectedFiles:
    if limit is not None:
        Affected.limit.check(limit)
    if targets and rev is not None:
        raise OutlineError(Note("give targets or ", Option("--rev"), ", not both"))
    nothing = AffectedFiles if files else AffectedTests
    changed = None if targets else changed_declarations(workspace, rev)
    if changed and not changed.paths:
        return nothing(workspace.root, (), False, ("nothing has changed", *changed.notes))

    def ask(resolver: Resolver) -> tuple[AffectedTests | AffectedFiles, _Start]:
        start = _changed(resolver, changed) if changed else _named(workspace, resolver, targets)
        if len(targets) == 1 and start.missed:  # An upgrade asks about an installed package's name.
            resolver, sought = find_target_anywhere(workspace, resolver, targets[0])
            start = _Start(sought.nodes, [], sought.notes) if sought.nodes else start
        if not start.nodes and not start.paths:
            return nothing(workspace.root, ()), start
        found = (
            affected_files(resolver, start.nodes, start.paths, limit)
            if files
            else affected_tests(resolver, start.nodes, start.paths, limit or _DEFAULT_TESTS)
        )
        return found, start

    found, start = workspace.resolving(ask, needs_index=True, progress=progress)
    misses = [note for sought in start.missed for note in miss_notes(workspace, sought)]
    if any(_REVISION.search(sought.name.written) for sought in start.missed):
        misses.insert(
            0, Note("for the tests of a commit or a range, give it with ", Option("--rev"))
        )
    return replace(found, notes=tuple(dict.fromkeys((*misses, *start.notes, *found.notes))))


def _changed(resolver: Resolver, changed: ChangedDeclarations) -> _Start:
    nodes, paths = changed_code(resolver.project, changed)
    idle = () if nodes or paths else ("no code has changed, only documentation",)
    return _Start(nodes, paths, (*idle, *notes_of(resolver, ())))


def _named(workspace: IndexedWorkspace, resolver: Resolver, targets: Sequence[str]) -> _Start:
    project, nodes, paths, found = resolver.project, list[Node](), list[str](), list[Sought]()
    notes: list[str] = []
    for target in targets:
        if target and os.path.exists(expand_path(workspace.base, target)):
            place = workspace.place(target)
            if os.path.isfile(os.path.join(workspace.root, place)):
                project.admit(place)
                paths.append(place)
            else:
                paths += project.below(place)
                notes += [f"{place} holds no files that are read"] * (not project.below(place))
        else:
            found.append(sought := find_target(workspace, resolver, target))
            # An attribute that only a method assigns has no row, so the method stands for it.
            holders = [Node(each.file, each.file.symbol_at(each.start)) for each in sought.bindings]
            nodes += sought.nodes or holders
            notes += (*sought.notes, *several_note(sought, "the tests"))
    notes += notes_of(resolver, [sought.name.bare for sought in found])
    missed = tuple(sought for sought in found if not sought.nodes and not sought.bindings)
    whole = set(paths)
    return _Start([n for n in nodes if n.file.path not in whole], paths, tuple(notes), missed)
