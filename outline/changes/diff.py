"""`diff`: the declarations that a change touched."""

import os
import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from outline.changes.compare import ChangedDeclarations, Comparer, Edit
from outline.changes.records import Change, Changes, Summary
from outline.changes.revisions import WORK_TREE, comparison
from outline.changes.versions import behind_work_tree, changed_files
from outline.errors import OutlineError
from outline.files.classes import classify
from outline.files.confine import holds
from outline.files.root import expand_path
from outline.navigate.namesakes import CLASS_ORDER
from outline.navigate.workspace import IndexedWorkspace
from outline.notes import Command, Note, Option, Phrase
from outline.options import Diff, Refs

if TYPE_CHECKING:
    from outline.changes.affected import AffectedTests
    from outline.index.api import Progress
    from outline.resolve.resolver import Resolver


def diff(
    workspace: IndexedWorkspace,
    rev: str | None = None,
    *,
    staged: bool = False,
    path: str | None = None,
    limit: int = Diff.limit.default,
    with_tests: bool = False,
    progress: "Progress | None" = None,
) -> Changes:
    """`with_tests` is for the text. It builds the index, if need be."""
    Diff.limit.check(limit)
    found = changed_declarations(workspace, rev, staged=staged, path=path)
    kept = sorted(sorted(found.edits, key=_importance)[:limit], key=_order)
    changes, notes = [edit.change for edit in kept], found.notes
    tests, with_tests = None, with_tests and bool(found.paths)
    if with_tests or any(edit.can_break_uses for edit in kept):
        changes, gaps, tests = workspace.resolving(
            lambda today: (
                *_with_uses(today, found, kept),
                _tests(today, found, rev) if with_tests else None,
            ),
            needs_index=with_tests,
            progress=progress,
        )
        notes += gaps
    if truncated := len(found.edits) > limit:
        way_out = Note("give ", Option("--path"), ", or raise ", Option("--limit"))
        notes += (Note(f"{limit} of {len(found.edits)} changes are listed; ", way_out),)
    summary = Summary(
        found.sides.old_label,
        found.sides.new_label,
        dict(Counter(change.change for change in found.changes)),
        frozenset(index for index, edit in enumerate(kept) if edit.follows_owner),
        tests,
    )
    return Changes(workspace.root, tuple(changes), truncated, notes, summary)


def changed_declarations(
    workspace: IndexedWorkspace,
    rev: str | None = None,
    *,
    staged: bool = False,
    path: str | None = None,
) -> ChangedDeclarations:
    """Needs no index. With no `rev`, the work tree and its untracked files against HEAD."""
    sides = comparison(workspace.root, rev, staged=staged)
    files = changed_files(workspace.root, sides)
    place = _place(workspace, path, [file.path for file in files])
    comparer = Comparer(workspace.root, workspace.encoding, sides, place)
    return comparer.compare(files, lambda other: _lies_in(place, other))


def _importance(edit: Edit) -> tuple[object, ...]:
    is_data = edit.change.kind in ("key", "section")
    return not edit.can_break_uses, edit.follows_owner, is_data, _order(edit)


def _order(edit: Edit) -> tuple[object, ...]:
    change = edit.change
    return CLASS_ORDER[classify(change.path)], change.path, edit.new is None, change.start


def _with_uses(
    today: "Resolver", found: ChangedDeclarations, edits: Sequence[Edit]
) -> tuple[list[Change], tuple[str, ...]]:
    """Uses are those of the version after the change, whatever the work tree holds."""
    from outline.changes.past_project import PastProject
    from outline.changes.uses import UseFinder
    from outline.index.view import gap_notes
    from outline.navigate.targets import notes_of
    from outline.resolve.resolver import Resolver

    project, sides = today.project, found.sides
    if not any(edit.can_break_uses for edit in edits):
        return [edit.change for edit in edits], ()
    behind = [] if sides.new == WORK_TREE else behind_work_tree(project.root, sides.new)
    entries = {file.path: file.old for file in behind}
    new = Resolver(PastProject(project, entries)) if entries else today
    earlier = entries | {file.path: file.old for file in found.files}
    finder = UseFinder(found, new, lambda: Resolver(PastProject(project, earlier)))
    changes, most = [], Refs.limit.default
    notes: list[str] = []
    for edit in edits:
        uses = finder.uses(edit) if edit.can_break_uses else []
        changes.append(replace(edit.change, uses=tuple(uses[:most])))
        if len(uses) > most:
            cut = f"{edit.change.qualified} has {len(uses)} uses, and {most} are counted here; "
            notes.append(Note(cut, Command("outline refs"), " lists them"))
    names = {row.symbol.name for e in edits if e.can_break_uses for row in (e.old, e.new) if row}
    notes += notes_of(today, sorted(names), wanted=lambda path: path not in earlier)
    notes += finder.notes
    notes += gap_notes({p: gap for p, gap in new.project.gaps.items() if p in entries})
    if any(use.path in entries for change in changes for use in change.uses):
        notes.append(f"the lines of uses are those of {sides.new_label}, not of the work tree")
    return changes, tuple(dict.fromkeys(notes))


def _tests(
    today: "Resolver", found: ChangedDeclarations, rev: str | None
) -> "AffectedTests | None":
    from outline.changes.affected import affected_tests
    from outline.changes.starts import changed_code

    nodes, paths = changed_code(today.project, found)
    if not nodes and not paths:
        return None
    tests = affected_tests(today, nodes, paths)
    # Advice on the options of `affected` would mislead here.
    notes = [n for n in tests.notes if not any(isinstance(p, Option) for p in Note(n).parts)]
    affected = shlex.join(["outline", "affected", *(["--rev", rev] if rev else [])])
    if len(notes) < len(tests.notes):
        more = Phrase(f"`{affected}` lists more", for_tools="`tests` lists more")
        notes.insert(0, Note(f"these are the best {len(tests.results)} tests; ", more))
    elif tests.truncated:
        command = f"`{affected} --files` searches further"
        notes.insert(-1, Note(Phrase(command, for_tools='`tests: "files"` searches further')))
    return replace(tests, notes=tuple(notes))


def _place(workspace: IndexedWorkspace, path: str | None, changed: list[str]) -> str:
    """A user's PATH relative to the root, though it may exist only in another version."""
    try:
        return workspace.place(path)
    except OutlineError:
        absolute = expand_path(workspace.base, path or "")
        place = os.path.relpath(absolute, workspace.root).replace(os.sep, "/")
        if holds(workspace.root, absolute) and any(_lies_in(place, each) for each in changed):
            return place
        raise


def _lies_in(place: str, path: str) -> bool:
    return not place or path == place or path.startswith(place + "/")
