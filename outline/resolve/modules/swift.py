"""Swift's modules, whose files see each other without an import."""

import re
from collections.abc import Sequence

from outline.resolve.facts import FileFacts, Scope
from outline.resolve.modules.base import Module, Outside, Resolved
from outline.resolve.modules.declared import DeclaredNamespaces, closest
from outline.syntax.names.table import Flag

_TARGET = re.compile(r"(?:.*?/)??(?:Sources|Tests|Plugins)/([^/]+)/")
_IMPORT = re.compile(
    r"\bimport\s+(?:(?:class|struct|enum|protocol|func|typealias|let|var)\s+)?(\w+)"
)


class System(DeclaredNamespaces):
    """A module's place is the file that uses it.

    A folder in `Sources` counts as a target only if some file imports its name, since an Xcode
    project groups the files of one target in the same way.
    """

    family = "swift"

    def namespace(self, user: FileFacts, dotted: str) -> Module:
        return Module(self, user.path, (), dotted)

    def unimported(self, user: Scope, name: str) -> Resolved:
        found = super().unimported(user, name)
        if isinstance(found, Outside) and name in self._imports(user.file.path):
            return self.namespace(user.file, "") if self._is_ours(name) else found
        return found

    def files_with(self, module: Module, name: str) -> Sequence[str]:
        user = module.place
        paths = [
            each.file.path
            for each in self.members(module, name)
            if each.file.path == user or not each.flags & Flag.PRIVATE
        ]
        seen = [path for path in dict.fromkeys(paths) if self._is_seen(user, path)]
        # A function's overloads add up, while a type hides those of other modules.
        return closest(user.rpartition("/")[0], seen) if name[:1].isupper() else seen

    def _is_seen(self, user: str, declarer: str) -> bool:
        theirs, ours = _TARGET.match(declarer), _TARGET.match(user)
        if not theirs or (ours and ours[0] == theirs[0]) or theirs[1] in self._imports(user):
            return True
        return not self._is_imported(theirs[1])

    def _imports(self, path: str) -> list[str]:
        return self.project.derived(
            ("swift imports", path), lambda: _IMPORT.findall(self.project.text(path))
        )

    def _is_imported(self, name: str) -> bool:
        def find() -> bool:
            holders = self.project.holding_any([name], self.family)
            return any(name in self._imports(path) for path in holders)

        return self.project.derived(("swift imported", name), find)

    def _is_ours(self, target: str) -> bool:
        folder = f"/Sources/{target}/"
        return self.project.derived(
            ("swift target", target), lambda: any(folder in f"/{p}" for p in self.project.paths)
        )
