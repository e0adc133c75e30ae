"""Answering the look-ups from installed packages, where the project has no such declaration."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from outline.dependencies.declarations import (
    declarations_at,
    implementations_beside,
    is_minified,
    needs_implementation,
)
from outline.dependencies.installed import Installed, root_of, shown_from
from outline.dependencies.linking.base import Reach
from outline.dependencies.linking.node_entries import is_declaration_file
from outline.dependencies.linking.project import LinkedProject
from outline.dependencies.linking.resolver import SUFFIXES, SYSTEMS, LinkedResolver, system_for
from outline.dependencies.locating import DeadEnd, Locator, Place
from outline.dependencies.package import EcosystemName, Package
from outline.files.classes import classify
from outline.files.confine import holds
from outline.navigate.defs import defs
from outline.navigate.naming import read_name
from outline.navigate.spelling import dotted
from outline.navigate.workspace import IndexedWorkspace
from outline.notes import Note, Phrase
from outline.resolve.resolver import Resolver
from outline.results import Declaration, Results

if TYPE_CHECKING:
    from outline.navigate.targets import Sought
    from outline.resolve.graph import CallGraph

_IMPLEMENTATION_BYTES = 64 * 1024
"""How much JavaScript is parsed for the body of something whose types have been found."""
_MOST_GUESSES = 5
_NO_CODE = ("key", "section", "test")


class Follower:
    """The `Dependencies` of `navigate`. It lives for one query."""

    def __init__(self, installed: Installed) -> None:
        self._installed = installed
        self._project: LinkedProject | None = None
        self._resolvers: dict[Reach, LinkedResolver] = {}

    def declarations(self, own: Resolver, written: str) -> Results[Declaration]:
        reaches = (Reach(standard=True), Reach(standard=True, other_form=True))
        locator = self._locate(own, written, reaches)
        resolver = locator.resolver
        found = declarations_at(resolver, locator.places or locator.last_imports[:1])
        notes: list[str] = []
        if typed := list(filter(needs_implementation, found)):
            found += (bodies := self._implementations(resolver, written, typed))
            notes += [] if bodies else self._where_implemented(typed[0])
        if not found:
            found, notes = self._guessed(resolver, locator.dead_ends)
        if not locator.places and (locator.last_imports or not found):
            notes += self._why_missing(locator)
            notes += resolver.project.notes
        root, notes = own.project.root, [*self.origins(each.path for each in found), *notes]
        shown = (replace(each, path=shown_from(root, each.path)) for each in found)
        return Results(root, tuple(dict.fromkeys(shown)), False, tuple(dict.fromkeys(notes)))

    def target(self, own: Resolver, written: str) -> "tuple[Resolver, Sought] | None":
        """Names of a standard library are left to the resolver, which knows them without it."""
        from outline.navigate.targets import Sought
        from outline.resolve.graph import Node

        locator = self._locate(own, written, [Reach(), Reach(other_form=True)])
        resolver = locator.resolver
        if not (bindings := [place.binding for place in locator.places if place.binding]):
            return None
        nodes = [Node(each.file, each.symbol) for each in bindings if each.is_declaration]
        name = read_name(written)
        notes = self._prepare(resolver, [each.file.path for each in bindings])
        return resolver, Sought(
            name, list(dict.fromkeys(nodes)), bindings, "." not in name.dotted, notes
        )

    def target_in(
        self, own: Resolver, path: str, selector: str
    ) -> "tuple[Resolver, Sought] | None":
        from outline.navigate.targets import target_in_file

        real, system = os.path.realpath(path), system_for(path)
        ecosystem = self._installed.ecosystem(SYSTEMS[system]) if system else None
        if ecosystem and ecosystem.name == "python":  # Its imports keep the links in a path.
            real = path if ecosystem.holding(path) else real
        if not ecosystem or not (package := ecosystem.holding(real)) or not package.folder:
            return None
        is_other = real.endswith(".pyi") or (system == "node" and not is_declaration_file(real))
        is_standard = package.is_standard or package.name == "@types/node"
        resolver = self._resolver(own, Reach(is_standard, is_other))
        project = resolver.project
        place = project.place_of(real)
        if own.project.exists(place):
            return None
        is_shared = package.members and not package.is_standard
        for member in package.members if is_shared else ("",):
            project.mount(
                os.path.join(package.folder, member), ecosystem.disk, is_searched=system == "cargo"
            )
        project.mount(real, ecosystem.disk)
        sought = target_in_file(resolver, place, selector)
        return resolver, sought._replace(notes=(*sought.notes, *self._prepare(resolver, [place])))

    def graph(self, own: Resolver, resolver: Resolver) -> "CallGraph":
        from outline.dependencies.linking.graph import LinkedGraph

        linked = resolver if isinstance(resolver, LinkedResolver) else self._resolver(own, Reach())
        return LinkedGraph(
            resolver, own, linked, lambda: self._resolver(own, Reach(other_form=True))
        )

    def unreadable(self) -> tuple[str, ...]:
        """A note for each package that an import led to, but that is missing or has no source."""
        unopened = self._project.unopened if self._project else {}
        named = (next(iter(self._installed.ecosystem(e).named(n)), None) for e, n in unopened)
        return tuple(dict.fromkeys(f"{p.label} {p.problem}" for p in named if p and p.problem))

    def origins(self, paths: Iterable[str]) -> tuple[str, ...]:
        """A note that names the packages of these files."""
        packages = filter(None, map(self._package_of, dict.fromkeys(paths)))
        labels = dict.fromkeys(f"{each.label} (dep:{each.name})" for each in packages)
        return (f"from the installed {', '.join(labels)}",) if labels else ()

    def _package_of(self, path: str) -> Package | None:
        absolute = os.path.normpath(os.path.join(self._root, path))
        system = system_for(path)
        return self._installed.ecosystem(SYSTEMS[system]).holding(absolute) if system else None

    @property
    def _root(self) -> str:
        return self._project.root if self._project else self._installed.layout.root

    def _resolver(self, own: Resolver, reach: Reach) -> LinkedResolver:
        if self._project is None or self._project.own is not own.project:
            if own.project.root == (layout := self._installed.layout).root:
                layout.paths = own.project.paths
            self._project, self._resolvers = LinkedProject(own.project, self._installed), {}
        if reach not in self._resolvers:
            self._resolvers[reach] = LinkedResolver(self._project, reach)
        return self._resolvers[reach]

    def _locate(self, own: Resolver, written: str, reaches: Sequence[Reach]) -> Locator:
        """By the first way that finds it, or else the one that came furthest."""
        name, plain = dotted(written.strip()), Locator(self._resolver(own, Reach()))
        plain.from_package(name, only_unmistakable=True)
        if plain.places:
            return plain
        locators = [Locator(self._resolver(own, reach)) for reach in reaches]
        for locator in locators:
            for way in (locator.from_imports, locator.from_package):
                way(name)
                if locator.places:
                    return locator
        if reached := [each for each in locators if each.last_imports or each.dead_ends]:
            return reached[0]
        plain.from_imports(name, or_members=True)
        return plain if plain.places else locators[0]

    def _prepare(self, resolver: LinkedResolver, paths: Sequence[str]) -> tuple[str, ...]:
        """Let a search for uses see the files that pass these on under other names."""
        project = resolver.project
        relays = set(project.loaded())
        for path in dict.fromkeys(paths):
            system, mount = system_for(path), project.mount_of(path.rpartition("/")[0])
            if system and system != "go" and mount:
                is_typed = is_declaration_file(path)
                every = (p for p in project.below(mount) if p.endswith(SUFFIXES[system]))
                relays.update(p for p in every if is_declaration_file(p) == is_typed)
        project.relaying = sorted(relays)
        return self.origins(paths)

    def _implementations(
        self, resolver: LinkedResolver, written: str, typed: Sequence[Declaration]
    ) -> list[Declaration]:
        project = resolver.project
        if beside := implementations_beside(
            resolver, self._installed.ecosystem("node").disk, typed
        ):
            return beside
        notes, project.bytes_left = dict(project.notes), _IMPLEMENTATION_BYTES
        scripts = LinkedResolver(project, Reach(other_form=True))
        locator, name = Locator(scripts), dotted(written.strip())
        locator.from_imports(name)
        if not locator.places:
            locator.from_package(name)
        for note in project.notes.keys() - notes:
            del project.notes[note]
        return declarations_at(
            scripts, [each for each in locator.places if _has_a_body(project, each)]
        )

    def _where_implemented(self, typed: Declaration) -> list[str]:
        package = self._package_of(typed.path)
        if package is None or package.name == "@types/node":
            return []
        name = package.name.removeprefix("@types/")
        name = "@" + name.replace("__", "/") if "__" in name and name != package.name else name
        if all(
            each.name.startswith("@types/")
            for each in self._installed.ecosystem("node").named(name)
        ):
            return []  # These types describe no package of that name.
        look = Phrase(f"--in dep:{name}", for_tools=f'repo "dep:{name}"')
        return [Note("these are its types; look for the code with ", look)]

    def _guessed(
        self, resolver: LinkedResolver, dead_ends: Sequence[DeadEnd]
    ) -> tuple[list[Declaration], list[str]]:
        """A package may export names in a loop, through a macro or on demand."""
        project, notes = resolver.project, list[str]()
        ends = {(end.file.path, ".".join(end.names)) for end in dead_ends}
        for path, name in sorted(ends)[:_MOST_GUESSES]:
            if not (package := self._package_of(path)) or not package.folder:
                continue
            root = root_of(_around(package, project.absolute(path)))
            workspace = IndexedWorkspace(root, root, project.view.encoding, watch=False)
            try:
                found = defs(workspace, name)
            finally:
                workspace.index.close()
            exact = [
                replace(each, path=project.place_of(os.path.join(root, each.path)))
                for each in found.results
                if _is_declared_as(each, name) and each.kind not in _NO_CODE
                if system_for(each.path) and classify(each.path) != "test"
            ]
            if exact:
                exact.sort(
                    key=lambda each: is_declaration_file(each.path) != is_declaration_file(path)
                )
                note = f"no export of {package.name} was found to lead to {name!r}; matched by name"
                return exact[:_MOST_GUESSES], [note]
            places = ", ".join(each.qualified for each in found.results[:_MOST_GUESSES])
            reason = f"it has only {places}" if places else found.notes[0]
            notes.append(Note(f"in the installed {package.label}, ", reason))
        return [], notes

    def _why_missing(self, locator: Locator) -> Iterator[str]:
        for ecosystem, name in locator.resolver.project.unopened:
            package = next(iter(self._installed.ecosystem(ecosystem).named(name)), None)
            if package and package.is_checkout and holds(self._root, package.folder):
                continue  # The project itself, installed as editable.
            if package and package.problem:
                yield f"{package.label} {package.problem}"
            elif package or _is_built_in(ecosystem, name):
                owner = f" of {package.label}" if package and package.name != name else ""
                yield f"{name}{owner} has no source or stubs here: it is compiled, or built in"
            elif (ecosystem, name) in locator.failed_imports:
                yield f"no installed package provides {name}, which is imported"
            yield from (n for n in self._installed.ecosystem(ecosystem).notes if "--allow" in n)


def _is_declared_as(declared: Declaration, name: str) -> bool:
    """Also inside `declare module "./other"`, which adds to the declarations of that file."""
    qualified = declared.qualified
    return qualified == name or (qualified.startswith(".") and qualified.endswith(f".{name}"))


def _is_built_in(ecosystem: EcosystemName, name: str) -> bool:
    return name in sys.stdlib_module_names if ecosystem == "python" else name.startswith("node:")


def _around(package: Package, path: str) -> Package:
    """Of a standard library, only the module that holds a file."""
    if not package.is_standard:
        return package
    inside = os.path.relpath(path, package.folder)
    member = os.path.dirname(inside) if package.ecosystem == "go" else inside.split(os.sep)[0]
    return package._replace(members=(member.replace(os.sep, "/"),))


def _has_a_body(project: LinkedProject, place: Place) -> bool:
    path = place.file.path
    return (
        bool(place.binding)
        and not is_declaration_file(path)
        and not is_minified(project.text(path))
    )
