"""The resolver that follows imports into installed packages."""

import importlib

from outline.dependencies.linking.base import LinkedSystem, Reach
from outline.dependencies.linking.project import LinkedProject
from outline.dependencies.package import EcosystemName
from outline.resolve.facts import FileFacts
from outline.resolve.modules.base import ModuleSystem
from outline.resolve.resolver import Resolver

SYSTEMS: dict[str, EcosystemName] = {
    "python": "python",
    "node": "node",
    "go": "go",
    "cargo": "rust",
}
"""The module systems that lead on, each with its ecosystem."""
SUFFIXES = {
    "python": (".py", ".pyi", ".ipynb"),
    "node": (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte"),
    "go": (".go",),
    "cargo": (".rs",),
}


class LinkedResolver(Resolver):
    project: LinkedProject

    def __init__(self, project: LinkedProject, reach: Reach) -> None:
        super().__init__(project)
        self.reach = reach
        self._linked: dict[str, LinkedSystem] = {}

    def system(self, file: FileFacts) -> ModuleSystem:
        name = file.rules.modules
        return self.linked_system(name) if name in SYSTEMS else super().system(file)

    def linked_system(self, name: str) -> LinkedSystem:
        if name not in self._linked:
            module = importlib.import_module(f"{__package__}.{name}")
            self._linked[name] = module.System(self.project, self.reach)
        return self._linked[name]


def system_for(path: str) -> str | None:
    return next((name for name, suffixes in SUFFIXES.items() if path.endswith(suffixes)), None)
