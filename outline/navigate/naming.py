"""Which declarations a name such as `plan`, `Planner.plan` or `goal::Planner` stands for."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from outline.errors import OutlineError
from outline.index.packing import SymbolColumns
from outline.index.tokens import key_word
from outline.navigate.spelling import called, dotted, other_spellings
from outline.results import Results
from outline.rows import SymbolRow

T = TypeVar("T")

MAX_NAME_CHARACTERS = 1000
_TITLES = ("section", "test")


class Name(NamedTuple):
    written: str
    dotted: str
    word: str
    """What a file must hold to declare or use it."""

    @property
    def bare(self) -> str:
        bare = self.dotted.rpartition(".")[2] or self.written
        is_composed = unicodedata.is_normalized("NFC", self.written)
        return bare if is_composed else unicodedata.normalize("NFD", bare)

    @property
    def qualifiers(self) -> list[str]:
        """The plain words before its last part. Empty if it is spelt in any other way."""
        *owners, _ = self.dotted.split(".")
        return owners if all(each.isascii() and each.isidentifier() for each in owners) else []

    def namesakes(self, columns: SymbolColumns) -> Iterator[SymbolRow]:
        """The symbols that it could mean if it had other qualifiers."""
        for index in [index for index, name in enumerate(columns.name) if self.word in name]:
            name = dotted(columns.name[index])
            # A module may be called `App.User`, but a dot in a title or route joins no owner.
            has_owners = columns.kind[index] not in _TITLES and " /" not in name
            if _ends_with(self.dotted, name) or (has_owners and _ends_with(name, self.dotted)):
                yield columns.row(index)

    def means(self, namesake: SymbolRow) -> bool:
        return called(self.written)(namesake)

    def means_through_module(self, path: str, namesake: SymbolRow) -> bool:
        """Whether the qualifiers that it lacks are parts of its path: `models.QuerySet`."""
        qualified, parts = dotted(namesake.qualified), iter(re.split(r"[/.]", path))
        modules = self.dotted.removesuffix(qualified).split(".")[:-1]
        return _ends_with(self.dotted, qualified) and all(module in parts for module in modules)


def read_name(text: str) -> Name:
    if not isinstance(text, str) or not text.strip():
        raise OutlineError("give a name, such as `plan` or `Planner.plan`")
    written = text.strip()
    if len(written) > MAX_NAME_CHARACTERS or "\n" in written:
        raise OutlineError("a name is one line of at most 1,000 characters; `scout` takes a task")
    # A name with decomposed accents was copied from a file that has them.
    as_in_files = dotted(written) if unicodedata.is_normalized("NFC", written) else written
    return Name(written, dotted(written), key_word(as_in_files))


def in_either_form(name: str, look_up: Callable[[str], Results[T]]) -> Results[T]:
    """After a miss, try the name's other spellings."""
    found = look_up(name)
    for other in other_spellings(name):
        found = found if found.results else look_up(other)
    return found


def _ends_with(qualified: str, tail: str) -> bool:
    return qualified == tail or qualified.endswith("." + tail)
