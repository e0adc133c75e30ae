"""C#'s namespaces, and what a project's files see without a `using` of their own."""

import posixpath
import re
from collections.abc import Sequence
from itertools import accumulate

from outline.resolve.facts import FileFacts, Scope
from outline.resolve.modules.base import Module, Outside, Resolved
from outline.resolve.modules.declared import DeclaredNamespaces, closest
from outline.resolve.project import Project

_NAMESPACE = re.compile(r"\bnamespace\s+([\w.]+)(?=\s*[;{/#])")
_GLOBAL_USING = re.compile(r"\bglobal\s+using\b")
_USING_ITEM = re.compile(r"""<Using\s+Include=["']([\w.]+)["']""")
_SDK_USINGS = (
    "System", "System.Collections.Generic", "System.IO", "System.Linq", "System.Threading",
    "System.Threading.Tasks",
)  # fmt: skip
_MOST_NAMESPACES = 100
"""Of one file that the index does not know."""
_USING = "\0"
"""Ends the place of a namespace as `using` offers it: without the namespaces inside it."""


class System(DeclaredNamespaces):
    family = "csharp"

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._is_declared: dict[str, bool] = {}
        self._implicit: dict[str, Sequence[Module]] = {}

    def resolve(self, importer: Scope, specifier: str) -> Resolved:
        if specifier == "global":
            return self.namespace(importer.file, "")
        first = specifier.partition(".")[0]
        around = (n for n in _enclosing(importer.namespace) if self._is_namespace(f"{n}.{first}"))
        dotted = f"{next(around, '')}.{specifier}".lstrip(".")
        return Module(self, posixpath.dirname(importer.file.path) + _USING, (), dotted)

    def child(self, module: Module, name: str) -> Resolved:
        if module.place.endswith(_USING) or module.namespace is None:
            return None
        dotted = f"{module.namespace}.{name}".lstrip(".")
        return module._replace(namespace=dotted) if self._is_namespace(dotted) else Outside(dotted)

    def surrounding(self, scope: Scope) -> Sequence[Module]:
        """`namespace A.B` lies in `A` too."""
        if scope.parent is None:
            return [self.namespace(scope.file, "")]
        names = [n for n in _enclosing(scope.namespace) if len(n) > len(scope.parent.namespace)]
        return [self.namespace(scope.file, name) for name in names]

    def implicit(self, file: FileFacts) -> Sequence[Module]:
        folder = self.assembly(file.path)
        if folder not in self._implicit:
            project = self.project
            holders = tuple(
                path
                for path in project.holding_any(["global"], self.family)
                if self.assembly(path) == folder and _GLOBAL_USING.search(project.text(path))
            )
            manifests = [p for p in project.files_in(folder) if p.endswith(".csproj")]
            manifests += filter(None, [project.nearest(file.path, "Directory.Build.props")])
            listed = [name for p in manifests for name in _USING_ITEM.findall(project.text(p))]
            names = filter(self._is_namespace, [*listed, *_SDK_USINGS])
            self._implicit[folder] = [
                Module(self, folder, holders),
                *(Module(self, folder + _USING, (), name) for name in names),
            ]
        return self._implicit[folder]

    def files_with(self, module: Module, name: str) -> Sequence[str]:
        """Where several projects declare a type, the closest is meant, with all of its parts."""
        if module.namespace is None:
            return module.files
        paths = super().files_with(module, name)
        nearest = set(map(self.assembly, closest(module.place.removesuffix(_USING), paths)))
        return [path for path in paths if self.assembly(path) in nearest]

    def assembly(self, path: str) -> str:
        """The folder of the nearest project file."""
        folders = self.project.derived(
            "csproj folders",
            lambda: {posixpath.dirname(p) for p in self.project.paths if p.endswith(".csproj")},
        )
        while path and (path := posixpath.dirname(path)) not in folders:
            pass
        return path

    def _is_namespace(self, dotted: str) -> bool:
        if dotted not in self._is_declared:
            self._is_declared[dotted] = dotted in self._unindexed() or bool(
                self.project.in_package(dotted, self.family)
            )
        return self._is_declared[dotted]

    def _unindexed(self) -> set[str]:
        def read() -> set[str]:
            texts = map(self.project.text, self.project.unindexed(self.family))
            return {name for text in texts for name in _namespaces_in(text)}

        return self.project.derived("csharp namespaces", read)


def _namespaces_in(text: str) -> set[str]:
    """Those that a file declares, with the ones around them. Braces tell which lie in which."""
    declared: list[tuple[int, str]] = []
    for clause in list(_NAMESPACE.finditer(text))[:_MOST_NAMESPACES]:
        depth = text.count("{", 0, clause.start()) - text.count("}", 0, clause.start())
        outer = next((name for level, name in reversed(declared) if level < depth), "")
        declared.append((depth, f"{outer}.{clause[1]}".lstrip(".")))
    return {each for _, name in declared for each in _enclosing(name)}


def _enclosing(dotted: str) -> list[str]:
    """A namespace and those around it, innermost first."""
    return list(accumulate(filter(None, dotted.split(".")), "{}.{}".format))[::-1]
