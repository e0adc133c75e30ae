"""What the resolver asks of a module system."""

from collections.abc import Sequence
from typing import NamedTuple

from outline.resolve.facts import Binding, FileFacts, Scope
from outline.resolve.project import Project


class Outside(NamedTuple):
    """Something that the repository does not declare."""

    name: str
    """Its path from the module that it came from, joined by dots. `()` marks a call's result."""
    is_instance: bool = False
    may_hold_ours: bool = False
    """Whether its members may give back the repository's own objects, as a container's do."""
    is_type: bool = False
    """Whether it is known to be a type or a module, as what stands before `::` is."""
    wrapped: object = None
    """The value of its only type argument, to which it may pass on what it lacks."""

    @property
    def is_capitalised(self) -> bool:
        """By the convention that only types are capitalised."""
        return self.name.rpartition(".")[2][:1].isupper() and not self.is_instance

    def is_from(self, modules: Sequence[str]) -> bool:
        return self.name.partition(".")[0] in modules


class Module(NamedTuple):
    system: "ModuleSystem"
    place: str
    """The system's own key for it, such as a path."""
    files: tuple[str, ...] = ()
    namespace: str | None = None
    """Only the scopes with this dotted name belong to it. None is the top level of its files."""
    shows_internal: bool = False


Resolved = Module | Outside | None
"""None is a module that may be in the repository, but was not found."""


class ModuleSystem:
    """Lives for one query. As it stands, it serves a language whose files share no names."""

    def __init__(self, project: Project) -> None:
        self.project = project

    def resolve(self, importer: Scope, specifier: str) -> Resolved:
        """The module that an import in this scope names."""
        return None

    def child(self, module: Module, name: str) -> Resolved:
        """What `name` is in a module whose files do not declare it."""
        return None

    def root(self, user: Scope, name: str) -> Resolved:
        """What the first name of an import's path is, where such paths are absolute."""
        return None

    def unimported(self, user: Scope, name: str) -> Resolved:
        """What a name is that no scope declares: the start of a path, as `java` or `std` is."""
        return None

    def module_of(self, scope: Scope) -> Module:
        """The module that a file's top level, or an inline module, is a part of."""
        return Module(self, scope.file.path, (scope.file.path,), scope.namespace)

    def for_wildcard(self, module: Module, importer: Scope) -> Module:
        """A module as a wildcard import in this scope sees it."""
        return module

    def surrounding(self, scope: Scope) -> Sequence[Module]:
        """The modules whose names the code there sees with no import, before any wildcard's."""
        return ()

    def implicit(self, file: FileFacts) -> Sequence[Module]:
        """The same, after the wildcards."""
        return ()

    def files_with(self, module: Module, name: str) -> Sequence[str]:
        """Those of a module's files that may declare or export `name`."""
        return module.files

    def provider(self, parameter: Binding) -> Binding | None:
        """The function whose result a framework passes for a parameter."""
        return None

    def assembly(self, path: str) -> str:
        """The unit of the build that a file is in. All parts of a partial type lie in one."""
        return ""

    def import_words(self, file: FileFacts) -> Sequence[str]:
        """Words of which one is in the text of any file that imports this one as a whole."""
        return ()

    def can_see(self, user: FileFacts, declarer: FileFacts, name: str) -> bool:
        """False if no code in `user` could mean a declaration of this name in `declarer`."""
        return True
