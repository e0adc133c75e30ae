"""Ruby's files share one top level, whichever of them loads which."""

from collections.abc import Sequence

from outline.resolve.facts import Binding, FileFacts, Scope
from outline.resolve.modules.base import Module, Outside, Resolved
from outline.resolve.modules.declared import DeclaredNamespaces
from outline.syntax.names.table import BindingKind


class System(DeclaredNamespaces):
    family = "ruby"

    def resolve(self, importer: Scope, specifier: str) -> Resolved:
        """The only module is the top level, as in `::File`."""
        return self.namespace(importer.file, "")

    def child(self, module: Module, name: str) -> Resolved:
        return Outside(name)

    def implicit(self, file: FileFacts) -> Sequence[Module]:
        """A repository may reopen `Object`, whose methods every value has."""
        return [self.namespace(file, "")]

    def may_be_meant(self, declaration: Binding) -> bool:
        """Whatever includes a module sees its constants."""
        return declaration.kind != BindingKind.FUNCTION
