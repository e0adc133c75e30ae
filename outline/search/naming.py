"""Which declarations a name such as `plan`, `Planner.plan` or `goal::Planner` stands for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from outline.errors import OutlineError
from outline.index.packing import SymbolColumns
from outline.index.tokens import key_word
from outline.model import Symbol

MAX_NAME_CHARACTERS = 1000


class Name(NamedTuple):
    written: str
    dotted: str
    word: str
    """What a file must hold to declare or use it."""

    @property
    def bare(self) -> str:
        return self.dotted.rpartition(".")[2] or self.written

    def namesakes(self, columns: SymbolColumns) -> Iterator[Symbol]:
        """The symbols that it could mean if it had other qualifiers."""
        for index in [index for index, name in enumerate(columns.name) if self.word in name]:
            name = columns.name[index]
            if (
                name == self.written
                or _ends_with(self.dotted, name)
                or _ends_with(name, self.dotted)
            ):
                yield columns.row(index)

    def means(self, symbol: Symbol) -> bool:
        return self.written == symbol.name or _ends_with(symbol.qualified, self.dotted)

    def means_through_module(self, path: str, symbol: Symbol) -> bool:
        """Whether the qualifiers that the symbol lacks are parts of its path: `models.QuerySet`."""
        if not _ends_with(self.dotted, symbol.qualified):
            return False
        parts = iter(re.split(r"[/.]", path))
        return all(
            part in parts for part in self.dotted.removesuffix(symbol.qualified).split(".")[:-1]
        )


def read_name(text: str) -> Name:
    if not isinstance(text, str) or not text.strip():
        raise OutlineError("give a name, such as `plan` or `Planner.plan`")
    written = text.strip()
    if len(written) > MAX_NAME_CHARACTERS or "\n" in written:
        raise OutlineError("a name is one line of at most 1,000 characters; `scout` takes a task")
    dotted = written
    if " " not in written:  # Else it is a title.
        dotted = re.sub(r"(?<=\w)(?:::|#|->|\\)(?=[\w~$])", ".", written)
        dotted = re.sub(r"(?<=\w)(?<!operator)\(\)$", "", dotted)
    return Name(written, dotted, key_word(dotted))


def _ends_with(qualified: str, tail: str) -> bool:
    return qualified == tail or qualified.endswith("." + tail)
