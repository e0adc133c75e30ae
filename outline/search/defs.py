"""`defs`: where a name is declared. Files that the index does not know are scanned."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from outline.errors import OutlineError
from outline.index.packing import SymbolColumns
from outline.index.view import View, gap_notes
from outline.model import KINDS, Symbol
from outline.results import Declaration, Results
from outline.search.indexed import IndexedWorkspace
from outline.search.naming import Name, read_name
from outline.settings import check_range

if TYPE_CHECKING:
    from outline.search.parsing import Parsed
    from outline.tree.classes import FileClass

DEFAULT_LIMIT = 100
MAX_LIMIT = 100_000
CLASS_ORDER = {"source": 0, "test": 1, "docs": 2, "generated": 3, "vendored": 4}
# Code comes before a heading or a key of the same name, and a type before its impl blocks.
_KIND_ORDER = {"impl": 1, "test": 2, "section": 3, "key": 3}


class Namesake(NamedTuple):
    path: str
    file_class: "FileClass"
    symbol: Symbol

    def order(self) -> tuple[object, ...]:
        kind = _KIND_ORDER.get(self.symbol.kind, 0)
        place = (self.symbol.parent is not None, self.path, self.symbol.start)
        return (kind == _KIND_ORDER["key"], CLASS_ORDER[self.file_class], kind, *place)


class Namesakes:
    """The declarations that share a name's last part, and the gaps that may hide more."""

    def __init__(self, name: Name, view: View, wanted: Callable[[str], bool]) -> None:
        self.name = name
        self.found: list[Namesake] = []
        self.gaps = {
            path: gap for path, gap in view.gaps_holding(name.word).items() if wanted(path)
        }
        self._notes_about = view.notes_about
        self.unindexed = view.pending
        for path in filter(wanted, view.declaring(name.word)):
            self._add(path, view.files[path].file_class, view.columns(path))

    def add(self, parsed: Iterable["Parsed"]) -> None:
        for file in parsed:
            self.gaps[file.path] = file.gap
            self._add(file.path, file.file_class, file.symbols)

    def _add(self, path: str, file_class: "FileClass", symbols: SymbolColumns) -> None:
        self.found += [Namesake(path, file_class, found) for found in self.name.namesakes(symbols)]

    def meant(self) -> list[Namesake]:
        """Those that the name stands for, best first."""
        name = self.name
        meant = [item for item in self.found if name.means(item.symbol)] or [
            item for item in self.found if name.means_through_module(item.path, item.symbol)
        ]
        return sorted(meant, key=Namesake.order)

    def notes(self, place: str) -> tuple[str, ...]:
        return self._notes_about(place) + gap_notes(self.gaps)


def defs(
    workspace: IndexedWorkspace,
    name: str,
    path: str | None = None,
    *,
    kind: str | Sequence[str] = (),
    limit: int = DEFAULT_LIMIT,
) -> Results[Declaration]:
    sought, kinds = read_name(name), choices("kind", kind, KINDS)
    check_range("limit", limit, 1, MAX_LIMIT)
    wanted = workspace.path_filter(path)
    namesakes = workspace.index.partial(lambda view: Namesakes(sought, view, wanted))
    if unindexed := list(filter(wanted, namesakes.unindexed)):
        namesakes.add(workspace.parser().declaring(unindexed, sought))
    meant = [item for item in namesakes.meant() if not kinds or item.symbol.kind in kinds]
    notes = namesakes.notes(workspace.place(path))
    if not meant:
        from outline.search.near import miss_note

        notes = (miss_note(workspace, namesakes, wanted), *notes)
    if len(meant) > limit:
        notes += (f"the first {limit} of {len(meant)}; qualify the name, or raise --limit",)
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
