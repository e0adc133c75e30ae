"""PHP's namespaces. An autoloader finds a class by its full name, so no manifest is needed."""

from collections.abc import Sequence

from outline.resolve.facts import Scope
from outline.resolve.modules.base import Module, Outside, Resolved
from outline.resolve.modules.declared import DeclaredNamespaces, closest
from outline.syntax.names.table import NONE, BindingKind, Op, ScopeKind


class System(DeclaredNamespaces):
    family = "php"

    def resolve(self, importer: Scope, specifier: str) -> Resolved:
        """A path that ends in a backslash, and starts with none, is relative."""
        names = [name.strip() for name in specifier.split("\\") if name.strip()]
        if specifier.endswith("\\") and not specifier.startswith("\\"):
            top = next(each for each in importer.outward() if each.kind <= ScopeKind.MODULE)
            names[:1] = _expanded(top, names[0])
        return self.namespace(importer.file, ".".join(filter(None, names)))

    def root(self, user: Scope, name: str) -> Resolved:
        return self.namespace(user.file, name)

    def child(self, module: Module, name: str) -> Resolved:
        return Outside(f"{module.namespace}.{name}".lstrip("."))

    def files_with(self, module: Module, name: str) -> Sequence[str]:
        return closest(module.place, super().files_with(module, name))


def _expanded(top: Scope, first: str) -> list[str]:
    """What the first name of a relative path stands for."""
    if first == "namespace":
        return [top.namespace]
    file = top.file
    for alias in top.named(first):
        if alias.kind == BindingKind.IMPORT and 0 <= alias.value < file.count:
            module = file.table.of[alias.value]
            if module != NONE and file.table.op[module] == Op.MODULE:
                return [*file.word(module).split("\\"), file.word(alias.value)]
    return [top.namespace, first]
