"""A name at one place in a file."""

from typing import NamedTuple

from outline.resolve.facts import FileFacts
from outline.syntax.facts import Role
from outline.syntax.names.table import NONE, ROLES, Op


class Occurrence(NamedTuple):
    file: FileFacts
    number: int

    @property
    def start(self) -> int:
        return self.file.table.start[self.number]

    @property
    def line(self) -> int:
        return self.file.line_at(self.start)

    @property
    def name(self) -> str:
        return self.file.word(self.number)

    @property
    def role(self) -> Role:
        return ROLES[self.file.table.role[self.number]]

    @property
    def is_declaration(self) -> bool:
        """Whether it is the name of a row of the outline, and so no use."""
        table = self.file.table
        is_declared = table.op[self.number] == Op.DECLARED
        return is_declared and self.file.binding(table.of[self.number]).symbol != NONE
