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


def defs(
    workspace: IndexedWorkspace,
    name: str,
    path: str | None = None,
    *,
    kind: str | Sequence[str] = (),
    limit: int = Defs.limit.default,
) -> Results[Declaration]:
    sought, kinds = read_name(name), choices("kind", kind, KINDS)
    Defs.limit.check(limit)
    wanted = workspace.path_filter(path)
    namesakes = workspace.index.partial(lambda view: Namesakes(sought, view, wanted))
    if unindexed := list(filter(wanted, namesakes.unindexed)):
        namesakes.add(workspace.parser().declaring(unindexed, sought))
    meant = [item for item in namesakes.meant() if not kinds or item.symbol.kind in kinds]
    notes = namesakes.notes(workspace.place(path))
    if not meant:
        from outline.navigate.absence import absence_notes
        from outline.navigate.near import miss_note

        elsewhere = () if namesakes.found else absence_notes(workspace, [sought.word], wanted)
        notes = (miss_note(workspace, namesakes, wanted), *elsewhere, *notes)
    if len(meant) > limit:
        way_out = Note("qualify the name, or raise ", Option("--limit"))
        notes += (Note(f"the first {limit} of {len(meant)}; ", way_out),)
    workspace.index.build_in_background()
    results = tuple(declaration(item.path, item.symbol) for item in meant[:limit])
    return Results(workspace.root, results, len(meant) > limit, notes)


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
