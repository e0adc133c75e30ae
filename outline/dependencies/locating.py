"""Which installed declarations a name means: as it is written, or as the project imports it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from outline.dependencies.linking.resolver import SUFFIXES, LinkedResolver, system_for
from outline.navigate.installed import is_in_vendor
from outline.resolve.facts import Binding, FileFacts, Scope
from outline.resolve.modules.base import Module, Outside
from outline.resolve.namespaces import merged_member
from outline.resolve.spellings import with_whole_modules
from outline.resolve.values import Function, Meaning, Typed, alternatives, instance_of
from outline.syntax.names.table import NONE, ROLES, BindingKind, Op, Want

_MOST_IMPORTERS = 24
_MOST_OCCURRENCES = 40
_OWNER = re.compile(r"([\w$]+)(?:\.|::)\Z")
_MANIFESTS = {
    "python": "pyproject.toml",
    "node": "package.json",
    "go": "go.mod",
    "cargo": "Cargo.toml",
}


class Place(NamedTuple):
    """A binding, an expression that has no name, or with neither, a whole module."""

    file: FileFacts
    binding: Binding | None = None
    scope: Scope | None = None


class DeadEnd(NamedTuple):
    """An installed module in which these names were not found."""

    file: FileFacts
    names: Sequence[str]


class Locator:
    def __init__(self, resolver: LinkedResolver) -> None:
        self.resolver, self._project = resolver, resolver.project
        self.places: list[Place] = []
        self.dead_ends: list[DeadEnd] = []
        self.last_imports: list[Place] = []
        """Where installed code imports the name from something that has no source."""
        self.failed_imports: set[tuple[str, str]] = set()
        """Those of the `unopened` that code imports. The rest only looked like packages' names."""

    def from_package(self, dotted: str, *, only_unmistakable: bool = False) -> None:
        """Take the name's start for a package's. That needs no look at the project's code."""
        for name, suffixes in SUFFIXES.items():
            if any(path.endswith(suffixes) for path in self._project.paths):
                system = self.resolver.linked_system(name)
                if not only_unmistakable or system.is_unmistakable(dotted):
                    for module, rest in system.entries(dotted):
                        self._add(Meaning(values=(module,)), rest)

    def from_imports(self, dotted: str, *, or_members: bool = False) -> None:
        """Take it as the project's code does. `or_members` includes `value.name`."""
        first, *names = dotted.removesuffix("!").split(".")
        before = set(self._project.unopened)
        for file in self._importers(first, or_members=or_members) if "/" not in dotted else ():
            for occurrence in self._occurrences(file, first, is_owner=bool(names)):
                if or_members or not self._is_of_a_value(file, occurrence):
                    self._add_occurrence(file, occurrence, names)
        self.failed_imports |= self._project.unopened.keys() - before

    def _is_of_a_value(self, file: FileFacts, occurrence: int) -> bool:
        """Whether it is a member of something else than a module, or what an import names."""
        table, owner = file.table, file.table.of[occurrence]
        if table.op[occurrence] != Op.MEMBER or ROLES[table.role[occurrence]] == "import":
            return table.op[occurrence] in (Op.KEY, Op.LABEL)
        if owner >= file.count or table.op[owner] != Op.NAME:
            return table.op[owner] != Op.MODULE and not file.rules.closed_modules
        named = [each for group in file.named(file.word(owner)).values() for each in group]
        return not all(each.is_alias for each in named)

    def _importers(self, name: str, *, or_members: bool) -> list[FileFacts]:
        """A hundred files that import a name in the same words need only one parse."""
        project = self._project
        # Beside a quote or a slash, it is a part of a module's name.
        word = rf"""{re.escape(name)}(?<![\w$'"/@-]{re.escape(name)})(?![\w$'"/-])"""
        chosen: dict[tuple[object, ...], str] = {}
        for path in sorted(project.own.using_any([name]), key=lambda p: len(project.text(p))):
            text, system = project.text(path), system_for(path)
            if system and (first := re.search(word, text)):
                pattern = self.resolver.linked_system(system).import_pattern
                imports = [each.groups("") for each in re.finditer(pattern.format(name=word), text)]
                is_relative = any(part.startswith(".") for each in imports for part in each)
                owner = _OWNER.findall(text[max(first.start() - 40, 0) : first.start()])
                around = project.nearest(path, _MANIFESTS[system])
                # Elsewhere a wildcard, or a package's own name, brings in a name unseen.
                unseen = [None] if or_members or system != "node" else []
                for source in imports or owner or unseen:
                    chosen.setdefault((not imports, is_relative, system, around, source), path)
        keys = sorted(chosen, key=lambda key: key[:2])
        if keys and keys[0][:2] == (False, False):  # Then the others only happen to mention it.
            keys = [key for key in keys if not key[0]]
        project.load(paths := list(dict.fromkeys(map(chosen.__getitem__, keys)))[:_MOST_IMPORTERS])
        return list(filter(None, map(project.facts, paths)))

    def _occurrences(self, file: FileFacts, name: str, *, is_owner: bool) -> Iterator[int]:
        table = file.table
        for occurrence in file.occurrences(name)[:_MOST_OCCURRENCES]:
            if table.op[occurrence] == Op.DECLARED:
                binding = file.binding(table.of[occurrence])
                if binding.is_alias and 0 <= binding.value < file.count:
                    occurrence = binding.value
                elif not binding.is_alias and not is_owner:
                    continue
            yield occurrence

    def _add_occurrence(self, file: FileFacts, occurrence: int, names: Sequence[str]) -> None:
        resolver, table = self.resolver, file.table
        meaning = resolver.meaning(file, occurrence, Want.ANY)
        if not self._add(meaning, names) and table.op[occurrence] == Op.MEMBER:
            # The name may be both a module and a declaration, or be exported in an unknown way.
            if isinstance(owner := resolver.value(file, table.of[occurrence]), Module):
                self._add(Meaning(values=(owner,)), [file.word(occurrence), *names])
        elif not names and not self.places and table.op[occurrence] == Op.DECLARED:
            # A default import of a module that has no default is the module.
            value = file.binding(table.of[occurrence]).value
            if value >= file.count and table.op[value] == Op.FIELD:
                self._add(Meaning(values=(resolver.value(file, table.of[value]),)), ())

    def _add(self, meaning: Meaning, names: Sequence[str]) -> bool:
        """Follow `names` from a meaning, and keep the installed places at the end."""
        if not names:
            places = [each for each in self._places(meaning) if self._is_installed(each.file)]
            self.places += [each for each in places if each not in self.places]
            for alias in meaning.aliases[-1:] if not places else ():
                is_compiled = any(isinstance(each, Outside) for each in meaning.values)
                if is_compiled and self._is_installed(alias.file):
                    self.last_imports.append(Place(alias.file, alias))
            return bool(places)
        count = len(self.dead_ends)
        if any(self._add(member, names[1:]) for member in self._members(meaning, names[0])):
            return True
        if len(self.dead_ends) == count:
            for place in self._places(meaning):
                if self._is_installed(place.file):
                    owner = [place.binding.name] if place.binding and meaning.found else []
                    self.dead_ends.append(DeadEnd(place.file, [*owner, *names]))
            # Another file may add members to a variable's interface, as lodash's types do.
            for value in alternatives(self.resolver.value_of_meaning(meaning)):
                if isinstance(value, Typed) and self._is_installed(value.scope.file):
                    self.dead_ends.append(DeadEnd(value.scope.file, [value.scope.name, *names]))
        return False

    def _members(self, owner: Meaning, name: str) -> Iterator[Meaning]:
        resolver = self.resolver
        for value in alternatives(resolver.value_of_meaning(owner)):
            if isinstance(value, Module):
                # A folder of modules has no file to stand in.
                if user := self._file_of(value):
                    yield resolver.member(user, value, name, Want.ANY)
                    yield resolver.member(user, value, name, Want.MACRO)
                if isinstance(child := value.system.child(value, name), Module):
                    yield Meaning(values=(child,))
            elif user := next((place.file for place in self._places(owner)), None):
                for want in (Want.ANY, Want.CALL):
                    yield resolver.member(user, value, name, want)
                    yield resolver.member(user, instance_of(value), name, want)
        yield from filter(None, [merged_member(resolver, owner, name, Want.ANY)])
        # In TypeScript one name may be a value and a type, each with its own members.
        for each in owner.found if len(owner.found) > 1 else ():
            yield from self._members(Meaning((each,)), name)

    def _places(self, meaning: Meaning) -> Iterator[Place]:
        whole = meaning if meaning.found else with_whole_modules(self.resolver, meaning)
        for binding in (each.binding for each in whole.found):
            is_stub_of_a_file = binding.kind == BindingKind.MODULE and not binding.body
            value = self.resolver.value_of_binding(binding) if is_stub_of_a_file else None
            file = self._file_of(value) if isinstance(value, Module) else None
            yield Place(file) if file else Place(binding.file, binding)
        for value in () if whole.found else whole.values:
            if isinstance(value, Module) and (file := self._file_of(value)):
                scope = next(iter(file.namespaces.get(value.namespace or "", ())), None)
                yield Place(file, scope.owner if scope else None)
            elif (last := whole.aliases[-1] if whole.aliases else None) and _is_computed(last):
                scope = value.overloads[0].scope if isinstance(value, Function) else None
                scope = value.scope if isinstance(value, Typed) else scope
                yield Place(last.file, last, scope if scope and scope.file is last.file else None)

    def _file_of(self, module: Module) -> FileFacts | None:
        """Of a package of several files, the one that introduces it."""
        leading = ("/doc.go", f"/{module.namespace}.go")
        paths = sorted(module.files, key=lambda path: not path.endswith(leading))
        return self._project.facts(paths[0]) if paths else None

    def _is_installed(self, file: FileFacts) -> bool:
        is_foreign = is_in_vendor(file.path) or not self._project.is_own(file.path)
        return is_foreign and not file.is_prelude


def _is_computed(alias: Binding) -> bool:
    """Whether an export's value is an expression, as in `export default make()`, and no name."""
    is_expression = alias.value == NONE or (
        alias.value >= alias.file.count
        and alias.file.table.op[alias.value] not in (Op.MODULE, Op.FIELD)
    )
    return alias.kind == BindingKind.EXPORT and is_expression
