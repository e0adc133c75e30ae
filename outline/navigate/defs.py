"""`defs`: where a name is declared. Files that the index does not know are scanned."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from outline.errors import OutlineError
from outline.model import KINDS, Symbol
from outline.navigate.namesakes import Namesakes
from outline.navigate.naming import read_name
from outline.navigate.workspace import IndexedWorkspace
from outline.notes import Note, Option
from outline.options import Defs
from outline.results import Declaration, Results

if TYPE_CHECKING:
    pass

MAX_LIMIT = Defs.limit.highest
_NO_CODE = ("key", "section", "test")
"""A manifest, a heading or a suite may be named after what a package declares."""


def defs(
    workspace: IndexedWorkspace,
    name: str,
    path: str | None = None,
    *,
    kind: str | Sequence[str] = (),
    limit: int = Defs.limit.default,
    or_installed: bool = False,
) -> Results[Declaration]:
    sought, kinds = read_name(name), choices("kind", kind, KINDS)
    Defs.limit.check(limit)
    wanted = workspace.path_filter(path)
    namesakes = workspace.index.partial(lambda view: Namesakes(sought, view, wanted))
    if unindexed := list(filter(wanted, namesakes.unindexed)):
        namesakes.add(workspace.parser().declaring(unindexed, sought))
    meant = [item for item in namesakes.meant() if not kinds or item.symbol.kind in kinds]
    notes = namesakes.notes(workspace.place(path))
    results = [declaration(item.path, item.symbol) for item in meant]
    beyond: tuple[str, ...] = ()
    if or_installed and not path and (open_packages := workspace.dependencies):
        if all(each.kind in _NO_CODE for each in results):
            found = workspace.resolving(lambda own: open_packages().declarations(own, name))
            results[:0] = (each for each in found if not kinds or each.kind in kinds)
            beyond = found.notes
        elif all("/vendor/" in f"/{each.path}" for each in results):
            beyond = open_packages().origins(each.path for each in results)
    if not results:
        from outline.navigate.absence import absence_notes
        from outline.navigate.near import miss_note

        elsewhere = () if namesakes.found else absence_notes(workspace, [sought.word], wanted)
        notes = (miss_note(workspace, namesakes, wanted), *beyond, *elsewhere, *notes)
    else:
        notes = (*beyond, *notes)
    if len(results) > limit:
        way_out = Note("qualify the name, or raise ", Option("--limit"))
        notes += (Note(f"the first {limit} of {len(results)}; ", way_out),)
    workspace.index.build_in_background()
    return Results(workspace.root, tuple(results[:limit]), len(results) > limit, notes)


def declaration(path: str, symbol: Symbol) -> Declaration:
    return Declaration(
        path, symbol.name, symbol.qualified, symbol.kind, symbol.start, symbol.end, symbol.signature
    )


def choices(option: str, given: str | Sequence[str] | None, allowed: Sequence[str]) -> set[str]:
    """The values of an option that takes one of `allowed` or several."""
    values = [given] if isinstance(given, str) else given or ()
    chosen = {part.strip() for value in values for part in value.split(",")} - {""}
    if unknown := sorted(chosen.difference(allowed)):
        raise OutlineError(f"unknown {option} {unknown[0]!r}; choose from {', '.join(allowed)}")
    return chosen
