"""The packages of one project, in all ecosystems."""

import importlib
import os
from collections.abc import Iterator
from fnmatch import fnmatchcase

from outline.dependencies.ecosystems.base import Ecosystem, Layout
from outline.dependencies.package import Dependency, EcosystemName, Package
from outline.errors import OutlineError
from outline.files.confine import holds
from outline.files.listing import some_of
from outline.files.root import PackageRoot
from outline.notes import Note, Phrase
from outline.results import Results

_CLASSES: dict[EcosystemName, str] = {
    "python": "Python",
    "node": "Node",
    "go": "Go",
    "rust": "Cargo",
}
_MISSING_SHOWN = 12
_NAMES_OFFERED = 80


class Installed:
    """Lives for one query."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._ecosystems: dict[str, Ecosystem] = {}

    def ecosystem(self, name: EcosystemName) -> Ecosystem:
        if name not in self._ecosystems:
            module = importlib.import_module(f"{__package__}.ecosystems.{_CLASSES[name].lower()}")
            self._ecosystems[name] = getattr(module, _CLASSES[name])(self.layout)
        return self._ecosystems[name]

    def _all(self) -> Iterator[Ecosystem]:
        return map(self.ecosystem, _CLASSES)

    def listing(self, pattern: str = "") -> Results[Dependency]:
        """`pattern` is a part of a name, a glob, or a name that a package is imported as."""
        found: dict[tuple[object, ...], Package] = {}
        for ecosystem in self._all():
            imported = {each.name for each in ecosystem.named(pattern)} if pattern else ()
            for each in ecosystem.packages():
                if each.name in imported or _matches(each.name, pattern):
                    each = each._replace(is_direct=ecosystem.is_direct(each))
                    key = (each.ecosystem, each.name, each.version, each.folder)
                    found[key] = each if each.is_direct else found.get(key, each)
        packages = sorted(found.values(), key=_order)
        results = tuple(self._listed(each) for each in packages if each.folder)
        notes = [*_problem_notes(packages), *(n for each in self._all() for n in each.notes)]
        if self.layout.unreadable:
            unreadable = some_of([self.shown(path) for path in self.layout.unreadable])
            notes.append(f"manifests that could not be parsed: {unreadable}")
        if not results:
            what = f"no installed package matches {pattern!r}" if pattern else _NOTHING_INSTALLED
            notes.insert(0, what)
        return Results(self.layout.root, results, False, tuple(notes))

    def find(self, written: str) -> Package:
        """The package that `NAME`, `NAME@VERSION` or `ECOSYSTEM:NAME` means, or an OutlineError."""
        chosen, _, rest = written.strip().partition(":")
        ecosystems = [chosen] if chosen in _CLASSES and rest else list(_CLASSES)
        name = rest if len(ecosystems) == 1 else written.strip()
        name, version = name.rsplit("@", 1) if "@" in name[1:] else (name, "")
        if not name or not name.isprintable():
            labels = [f"{each.name} {each.version}".strip() for each in self.listing()]
            installed = ", ".join(labels[:_NAMES_OFFERED]) + ", ..." * (
                len(labels) > _NAMES_OFFERED
            )
            raise OutlineError(
                f"dep: takes the name of a package; installed: {installed or 'none'}"
            )
        named = [each for e in ecosystems for each in self.ecosystem(e).named(name)]
        # A `node_modules` that may not be read is no sign that it has a package of this name.
        named.sort(key=lambda each: each.ecosystem == "node" and "--allow" in each.problem)
        if any(not each.is_standard and "--allow" not in each.problem for each in named):
            named = [each for each in named if not each.is_standard]
        fitting = [p for p in named if version.lstrip("v") in ("", p.version.lstrip("v"))]
        if package := next((each for each in fitting if not each.problem), None):
            return _with_rivals(package, [each for each in fitting if not each.problem])
        if fitting:
            raise OutlineError(f"{fitting[0].label} {fitting[0].problem}")
        if named:
            versions = ", ".join(dict.fromkeys(each.version or "unknown" for each in named))
            raise OutlineError(f"{name} is not installed at version {version}, but at {versions}")
        raise OutlineError(
            Note(f"{name} is not installed for {self.layout.root}; ", self._near(name))
        )

    def holding(self, path: str) -> Package | None:
        return next(filter(None, (each.holding(path) for each in self._all())), None)

    def holder(self, real: str) -> str | None:
        """The package manager's directory that holds a path, if a confined reader may see it."""
        return next(filter(None, (each.holder(real) for each in self._all())), None)

    def shown(self, path: str) -> str:
        return shown_from(self.layout.root, path)

    def _listed(self, package: Package) -> Dependency:
        main = () if package.is_standard else package.members[:1]
        path = self.shown(os.path.join(package.folder, *main))
        return Dependency(package.name, package.version, package.ecosystem, path, package.is_direct)

    def _near(self, name: str) -> str:
        from outline.near_names import near_names

        names = {p.name.lower(): p.name for each in self._all() for p in each.packages()}
        if refusals := [note for each in self._all() for note in each.notes if "--allow" in note]:
            return refusals[0]
        if near := [names[each] for each in near_names(name.lower()[:200], names)][:5]:
            return f"near names: {', '.join(near)}"
        return _LISTS_THEM


_NOTHING_INSTALLED = (
    "found no installed packages; it looks for a Python environment, node_modules, and what "
    "go.mod or Cargo.lock name"
)
_LISTS_THEM = Phrase("`outline dependencies` lists them", for_tools='repo "dep:" lists them')


def shown_from(root: str, path: str) -> str:
    """A path as results give it: relative to the root if it lies there, else absolute."""
    path = os.path.normpath(os.path.join(root, path))
    return (os.path.relpath(path, root) if holds(root, path) else path).replace(os.sep, "/")


def root_of(package: Package) -> str:
    """The directory to open it at. A package that is one folder is opened there."""
    if package.is_checkout:
        return package.folder
    if len(package.members) == 1:
        folder = os.path.realpath(os.path.join(package.folder, package.members[0]))
        if os.path.isdir(folder) and holds(package.folder, folder):
            return PackageRoot(folder)
    return PackageRoot(package.folder, package.members)


def origin_note(package: Package) -> str:
    return "; ".join(filter(None, [f"from the installed {package.label}", package.remark]))


def _with_rivals(package: Package, namesakes: list[Package]) -> Package:
    """Says how to reach the others that the same name means."""
    others = []
    for each in namesakes:
        if each.ecosystem != package.ecosystem:
            others.append(f"dep:{each.ecosystem}:{each.name}")
        elif each.name != package.name:
            others.append(f"dep:{each.name}")
        elif each.version != package.version:
            others.append(f"dep:{each.name}@{each.version}")
    rivals = f"see also {some_of(list(dict.fromkeys(others)))}" if others else ""
    return package._replace(remark="; ".join(filter(None, [package.remark, rivals])))


def _matches(name: str, pattern: str) -> bool:
    name, pattern = (text.lower().replace("_", "-") for text in (name, pattern))
    return pattern in name or fnmatchcase(name, pattern)


def _order(package: Package) -> tuple[object, ...]:
    return not package.is_direct, package.is_standard, package.ecosystem, package.name.lower()


def _problem_notes(packages: list[Package]) -> Iterator[str]:
    """One for each problem. A lock file also names crates for platforms that were never built."""
    labels: dict[str, list[str]] = {}
    for each in packages:
        if each.problem:
            labels.setdefault(each.problem, []).append(each.label)
    for problem, every in labels.items():
        rest = len(every) - _MISSING_SHOWN
        if len(every) == 1:
            yield f"{every[0]} {problem}"
        else:
            more = f" and {rest} more" if rest > 0 else ""
            yield f"each of these {problem}: {', '.join(every[:_MISSING_SHOWN])}{more}"
