"""The declarations that share a name, in the order in which they are listed."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from outline.index.packing import SymbolColumns
from outline.index.view import View, gap_notes
from outline.navigate.naming import Name
from outline.rows import SymbolRow

if TYPE_CHECKING:
    from outline.files.classes import FileClass
    from outline.index.unindexed import ParsedFile

CLASS_ORDER = {"source": 0, "test": 1, "docs": 2, "generated": 3, "vendored": 4}
# Code comes before a heading or a key of the same name, and a type before its impl blocks.
_KIND_ORDER = {"impl": 1, "test": 2, "section": 3, "key": 3}


class Namesake(NamedTuple):
    path: str
    file_class: "FileClass"
    symbol: SymbolRow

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
            self.add_rows(path, view.files[path].file_class, view.columns(path))

    def add(self, parsed: Iterable["ParsedFile"]) -> None:
        for file in parsed:
            self.gaps[file.path] = file.gap
            self.add_rows(file.path, file.file_class, file.symbols)

    def add_rows(self, path: str, file_class: "FileClass", symbols: SymbolColumns) -> None:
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
