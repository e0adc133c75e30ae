"""`defs`: where a name is declared. Files that the index does not know are scanned."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from outline.errors import OutlineError
from outline.index.view import View
from outline.navigate.installed import is_in_vendor
from outline.navigate.namesakes import Namesakes
from outline.navigate.naming import read_name
from outline.navigate.workspace import IndexedWorkspace
from outline.notes import Note, Option
from outline.options import Defs
from outline.results import Declaration, Results
from outline.rows import KINDS, SymbolRow

if TYPE_CHECKING:
    from outline.navigate.installed import Dependencies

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
    open_packages = workspace.dependencies if or_installed and not path else None

    def declared(namesakes: Namesakes) -> list[Declaration]:
        meant = (item for item in namesakes.meant() if not kinds or item.symbol.kind in kinds)
        return [declaration(item.path, item.symbol) for item in meant]

    def find(view: View) -> tuple[Namesakes, list[Declaration], tuple[str, ...]]:
        namesakes, parser = Namesakes(sought, view, wanted), workspace.parser
        unindexed = list(filter(wanted, view.pending))
        # A package's name is often found with no parse of the files that only share its last part.
        of_other_owners: list[str] = []
        if unindexed and open_packages and sought.qualifiers:
            owned, of_other_owners = parser().by_owner(unindexed, sought)
            namesakes.add(parser().outlines(owned, sought.word))
        elif unindexed:
            namesakes.add(parser().declaring(unindexed, sought))
        installed, beyond = _installed(workspace, view, open_packages, name, declared(namesakes))
        results = [each for each in installed if not kinds or each.kind in kinds]
        if of_other_owners and not results:
            namesakes.add(parser().outlines(of_other_owners, sought.word))
        if results and sought.qualifiers:  # Whatever the project has by this name is no code.
            return namesakes, results, beyond
        results += declared(namesakes)
        if not results and (inherited := _inherited(workspace, view, namesakes, kinds)):
            return namesakes, inherited, (f"{'.'.join(sought.qualifiers)} inherits it",)
        return namesakes, results, beyond

    namesakes, results, beyond = workspace.index.partial(find)
    notes = namesakes.notes(workspace.place(path))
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


def _inherited(
    workspace: IndexedWorkspace, view: View, namesakes: Namesakes, kinds: set[str]
) -> list[Declaration]:
    """Those of the namesakes that the name's owner has from a base."""
    fitting = [item for item in namesakes.found if not kinds or item.symbol.kind in kinds]
    if not (fitting and namesakes.name.qualifiers) or namesakes.meant():
        return []
    from outline.navigate.inherited import through_owner

    members = through_owner(workspace.resolver_of(view), namesakes.name)
    places = {
        (each.file.path, each.file.symbols.start[each.symbol])
        for each in members
        if each.is_declaration
    }
    return [
        declaration(item.path, item.symbol)
        for item in fitting
        if (item.path, item.symbol.start) in places
    ]


def _installed(
    workspace: IndexedWorkspace,
    view: View,
    open_packages: "Callable[[], Dependencies] | None",
    name: str,
    own: Sequence[Declaration],
) -> tuple[Sequence[Declaration], tuple[str, ...]]:
    """What the installed packages add to the project's `own` declarations, with their notes."""
    if open_packages and all(each.kind in _NO_CODE for each in own):
        found = open_packages().declarations(workspace.resolver_of(view), name)
        return found.results, found.notes
    if open_packages and all(is_in_vendor(each.path) for each in own):
        return (), open_packages().origins(each.path for each in own)
    return (), ()


def declaration(path: str, symbol: SymbolRow) -> Declaration:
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
