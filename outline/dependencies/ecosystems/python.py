"""The distributions in a Python project's environment, and its standard library."""

import os
from collections.abc import Iterator, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple

from outline.dependencies.disk import setting, user_folders
from outline.dependencies.ecosystems.base import Ecosystem, Layout
from outline.dependencies.ecosystems.python_distributions import (
    RECORD_SUFFIXES,
    SOURCE_SUFFIXES,
    Distribution,
    mapped_modules,
    module_name,
    path_entries,
)
from outline.dependencies.ecosystems.python_environments import Environment, Environments
from outline.dependencies.ecosystems.python_manifests import (
    MANIFESTS,
    Requirement,
    normalized,
    parsed,
    requirements_in,
)
from outline.dependencies.package import NOT_INSTALLED, Package
from outline.files.confine import holds

_STANDARD_NAMES = ("python", "stdlib")
_BESIDE_THE_STANDARD = ("site-packages", "dist-packages", "test", "lib-dynload", "__pycache__")
_NO_ENVIRONMENT = f"{NOT_INSTALLED}: the project has no Python environment, and none is activated"


class SearchPath(NamedTuple):
    folders: tuple[str, ...] = ()
    mapped: Mapping[str, str] = MappingProxyType({})
    """Modules that an editable install serves from elsewhere."""


class Python(Ecosystem):
    name = "python"
    manifests = MANIFESTS

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._environments = Environments(layout, self.disk, self.notes)
        self._distributions: dict[str, list[Distribution]] = {}
        self._search_paths: dict[Environment, SearchPath] = {}
        self._by_folder: dict[str, Environment | None] = {}
        # uv can install a package as links into its cache.
        caches = filter(None, [setting("UV_CACHE_DIR"), *user_folders("uv")])
        self.disk.admit(os.path.join(cache, "archive-v0") for cache in caches)

    def environment(self, folder: str) -> Environment | None:
        """The one that code in a folder runs in. It has no `sites` if none was found."""
        if folder not in self._by_folder:
            found = self._environments
            self._by_folder[folder] = (
                found.own(folder)
                or found.activated
                or found.kept_elsewhere(folder)
                or found.conda
                or next(filter(None, map(found.own, self._project_folders)), None)
                or self._system_python
            )
        return self._by_folder[folder]

    def search_path(self, environment: Environment) -> SearchPath:
        if environment not in self._search_paths:
            files = [path for site in environment.sites for path in self.disk.children(site)]
            added = filter(None, map(self.disk.folder, path_entries(self.disk, files)))
            hooks = (path for path in files if "editable" in os.path.basename(path))
            self._search_paths[environment] = SearchPath(
                tuple(dict.fromkeys([*environment.sites, *added])), mapped_modules(self.disk, hooks)
            )
        return self._search_paths[environment]

    def packages(self) -> Iterator[Package]:
        for environment in self.environments():
            for distribution in self._installed(environment):
                if not self._is_the_project(distribution):
                    yield self._package(distribution)
            yield from filter(None, [self._standard(environment)])
        yield from (self._absent(each) for each in self._missing() if not each.is_optional)

    def named(self, name: str) -> Iterator[Package]:
        """By a distribution's name, or by a name that it is imported as."""
        wanted = normalized(name)
        for environment in self.environments():
            installed, standard = self._installed(environment), self._standard(environment)
            yield from (self._package(d) for d in installed if normalized(d.short_name) == wanted)
            providers = [each for each in installed if _provides(each, name)]
            providers.sort(key=lambda each: any("-stubs" in member for member in each.members))
            yield from map(self._package, providers)
            if standard and name in _STANDARD_NAMES:
                yield standard
            elif standard and (own := [m for m in standard.members if module_name(m) == name]):
                yield standard._replace(members=tuple(own))
        yield from (self._absent(r) for r in self._missing() if normalized(r.name) == wanted)

    def holding(self, path: str) -> Package | None:
        for environment in self.environments():
            for site in (site for site in environment.sites if holds(site, path)):
                inside = os.path.relpath(path, site).replace(os.sep, "/")
                for each in self._in_site(site):
                    members = each.members if each.may_hold(inside.partition("/")[0]) else ()
                    if any(f"{inside}/".startswith(f"{member}/") for member in members):
                        return self._package(each)
                top = inside.partition("/")[0]
                return Package(module_name(top), "", self.name, site, (top,))
            if environment.standard and holds(environment.standard, path):
                return self._standard(environment)
            for each in self._installed(environment):
                is_there = each.checkout and holds(os.path.realpath(each.checkout), path)
                if is_there and not self._is_the_project(each):
                    return self._package(each)
        return None

    def holder(self, real: str) -> str | None:
        """An environment's folders are admitted as it is found."""
        return self.disk.holder(real) if list(self.environments()) else None

    def environments(self) -> Iterator[Environment]:
        """A monorepo may have one for each of its projects."""
        if first := self.environment(self.layout.base):
            yield first
        others = dict.fromkeys(map(self._environments.own, self._project_folders))
        yield from (each for each in others if each and each != first)

    @cached_property
    def _project_folders(self) -> list[str]:
        return list(self.layout.folders_with(*MANIFESTS))

    @cached_property
    def _system_python(self) -> Environment | None:
        """In a container, packages are installed with no environment.

        Elsewhere that Python has packages of its own, whose versions would mislead. So they count
        only if the project, or most of what it requires, is among them.
        """
        environment = self._environments.on_path if self._project_folders else None
        if environment is None:
            return None
        installed = self._installed(environment)
        names = {normalized(each.short_name) for each in installed}
        required = {normalized(each.name) for each in self._written if not each.is_optional}
        if len(required & names) * 2 > len(required) or any(map(self._is_the_project, installed)):
            self.notes[f"the Python packages are those of {environment.prefix}, on the PATH"] = None
            return environment
        return environment._replace(sites=())

    @cached_property
    def _written(self) -> list[Requirement]:
        return [each for f in self._project_folders for each in requirements_in(self.disk, f)]

    @cached_property
    def _required(self) -> dict[str, Requirement]:
        """An installed project also states what its `setup.py` works out as it runs."""
        installed = (each for e in self.environments() for each in self._installed(e))
        stated = [each.fields("Requires-Dist") for each in filter(self._is_the_project, installed)]
        every = sorted([*self._written, *parsed(stated)], key=lambda each: not each.is_optional)
        return {normalized(each.name): each for each in every}

    def _missing(self) -> list[Requirement]:
        installed = (each for e in self.environments() for each in self._installed(e))
        names = {normalized(each.short_name) for each in installed}
        return [each for name, each in self._required.items() if name not in names]

    def _absent(self, requirement: Requirement) -> Package:
        environment = self.environment(self.layout.base)
        is_found = environment and environment.sites
        problem = NOT_INSTALLED if is_found else _NO_ENVIRONMENT
        if refusals := [note for note in self.notes if note.startswith("the Python environment")]:
            problem = problem if is_found else f"cannot be read: {refusals[0]}"
        return Package(requirement.name, "", self.name, is_direct=True, problem=problem)

    def _installed(self, environment: Environment) -> list[Distribution]:
        return [each for site in environment.sites for each in self._in_site(site)]

    def _in_site(self, site: str) -> list[Distribution]:
        if site not in self._distributions:
            records = [path for path in self.disk.children(site) if path.endswith(RECORD_SUFFIXES)]
            # pip renames what it is about to remove, with a leading `~`.
            kept = (path for path in records if not os.path.basename(path).startswith("~"))
            self._distributions[site] = [Distribution(self.disk, path) for path in kept]
        return self._distributions[site]

    def _is_the_project(self, distribution: Distribution) -> bool:
        checkout = distribution.checkout and self.disk.real(distribution.checkout)
        return checkout in (self.layout.root, os.path.join(self.layout.root, "src"))

    def is_direct(self, package: Package) -> bool:
        return self.requires(package.name)

    def requires(self, name: str) -> bool:
        return normalized(name) in self._required

    def _package(self, distribution: Distribution) -> Package:
        name, version = distribution.name, distribution.version
        if checkout := distribution.checkout:
            missing = f"was installed as editable from {checkout}, which is gone"
            return self.at(checkout, name, version, missing=missing)._replace(is_checkout=True)
        site, members = self._real_site(distribution), distribution.members
        package = Package(name, version, self.name, site, _main_first(name, members))
        if members and distribution.has_source:
            return package
        tops = (path.partition("/")[0] for path in distribution.files)
        if refusal := next(filter(None, (self.disk.refusal(f"{site}/{t}") for t in set(tops))), ""):
            return package._replace(folder="", problem=refusal)
        what = "is compiled, and has no source or stubs" if members else "has no Python code"
        return package._replace(problem=what)

    def _real_site(self, distribution: Distribution) -> str:
        """uv and Nix can install a package as links to a copy with the same layout."""
        for path in [each for each in distribution.files if each.endswith(SOURCE_SUFFIXES)][:1]:
            real = self.disk.real(os.path.join(distribution.site, path)) or ""
            if real.replace(os.sep, "/").endswith(f"/{path}"):
                return self.disk.folder(real[: -len(path)]) or distribution.site
        return distribution.site

    def _standard(self, environment: Environment) -> Package | None:
        if not (folder := environment.standard):
            return None
        names = (name for name in self.disk.names(folder) if name not in _BESIDE_THE_STANDARD)
        members = tuple(name for name in names if not name.startswith("config-"))
        version = environment.version
        return Package(_STANDARD_NAMES[0], version, self.name, folder, members, is_standard=True)


def _provides(distribution: Distribution, dotted: str) -> bool:
    if not distribution.may_hold(top := dotted.partition(".")[0]):
        return False
    if distribution.checkout:
        return top in distribution.editable_places
    names = map(module_name, distribution.members)
    return any(
        f"{dotted}.".startswith(f"{name}.") or name.startswith(f"{dotted}.") for name in names
    )


def _main_first(name: str, members: tuple[str, ...]) -> tuple[str, ...]:
    """The member that is called like the distribution, or else a public one."""

    def order(member: str) -> tuple[bool, ...]:
        is_namesake = normalized(module_name(member)) == normalized(name)
        return not is_namesake, "/_" in f"/{member}", "." in member

    return tuple(sorted(members, key=order))
