"""Languages whose files declare their namespaces, so that a name leads to its files."""

import posixpath
from collections.abc import Iterator, Sequence

from outline.resolve.facts import Binding, FileFacts, Scope
from outline.resolve.modules.base import Module, ModuleSystem, Outside, Resolved
from outline.resolve.project import Project
from outline.syntax.names.table import BindingKind, ScopeKind


class DeclaredNamespaces(ModuleSystem):
    """A module's place is the folder of the code that uses it, which decides between copies."""

    family = ""

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._bindings: dict[str, list[Binding]] = {}

    def namespace(self, user: FileFacts, dotted: str) -> Module:
        return Module(self, posixpath.dirname(user.path), (), dotted)

    def module_of(self, scope: Scope) -> Module:
        return self.namespace(scope.file, scope.namespace)

    def surrounding(self, scope: Scope) -> Sequence[Module]:
        return [self.module_of(scope)]

    def unimported(self, user: Scope, name: str) -> Resolved:
        """A capitalised name that the repository declares nowhere is a library's."""
        is_outside = name[:1].isupper() and not any(map(self.may_be_meant, self.declarations(name)))
        return Outside(name) if is_outside else None

    def may_be_meant(self, declaration: Binding) -> bool:
        """Whether code could reach it by its bare name, in some way that is not followed."""
        return declaration.scope.kind <= ScopeKind.MODULE

    def files_with(self, module: Module, name: str) -> Sequence[str]:
        return list(dict.fromkeys(each.file.path for each in self.members(module, name)))

    def members(self, module: Module, name: str) -> Iterator[Binding]:
        for each in self.declarations(name):
            if each.scope.kind <= ScopeKind.MODULE and each.scope.namespace == module.namespace:
                yield each

    def declarations(self, name: str) -> list[Binding]:
        if name not in self._bindings:
            project = self.project
            project.load(paths := project.declaring(name, self.family))
            self._bindings[name] = [
                binding
                for file in filter(None, map(project.facts, paths))
                for bindings in file.named(name).values()
                for binding in bindings
                if binding.is_declaration and binding.kind != BindingKind.MODULE
            ]
        return self._bindings[name]


def closest(folder: str, paths: Sequence[str]) -> list[str]:
    """Those of `paths` that share the most folders with `folder`."""
    shared = [len(posixpath.commonpath([folder, path])) for path in paths]
    return [path for path, size in zip(paths, shared, strict=True) if size == max(shared)]
