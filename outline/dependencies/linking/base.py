"""What a module system gains when it leads on into installed packages."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple

from outline.dependencies.linking.project import LinkedProject
from outline.resolve.modules.base import Module, ModuleSystem


class Reach(NamedTuple):
    """Which files an import leads to."""

    standard: bool = False
    """Whether a standard library is read. Its prelude describes it better for telling types."""
    other_form: bool = False
    """Python's stubs instead of its sources; JavaScript instead of its declaration files."""


class LinkedSystem(ModuleSystem):
    project: LinkedProject

    import_pattern: ClassVar[str]
    """Its groups tell imports of `{name}` apart. Of files that agree in them, one is parsed."""

    def __init__(self, project: LinkedProject, reach: Reach) -> None:
        super().__init__(project)
        self.reach = reach

    def is_unmistakable(self, written: str) -> bool:
        """Whether a name starts with a package's, and the project would not so name another."""
        return "/" in written

    def entries(self, written: str) -> Iterator[tuple[Module, Sequence[str]]]:
        """The installed modules that a qualified name may start with, each with the names after."""
        return iter(())


def splits(written: str) -> Iterator[tuple[str, list[str]]]:
    """`a/b.c.d` as `a/b.c` and `d`, and then as `a/b` and `c.d`: a module's name may have dots."""
    folder, slash, last = written.rpartition("/")
    parts = last.split(".")
    for length in range(len(parts) - (not slash), 0, -1):
        yield folder + slash + ".".join(parts[:length]), parts[length:]
