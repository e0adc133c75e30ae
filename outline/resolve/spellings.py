"""Every name by which a declaration can be reached, and the files that have those names."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from outline.resolve.context import Context
from outline.resolve.facts import Binding, FileFacts
from outline.resolve.modules.base import Module
from outline.resolve.namespaces import followed, whole_module
from outline.resolve.values import Meaning, SeenBinding
from outline.syntax.names.table import WHOLE_MODULE, WILDCARD, Flag, Want

_NAMELESS = ("default", WHOLE_MODULE)
"""Exports that each importer names as it likes."""


class Spellings(NamedTuple):
    everywhere: list[str]
    local: dict[str, set[str]]
    """For each file that may use the declarations, the names that only it has for them."""

    @property
    def paths(self) -> list[str]:
        return sorted(self.local)

    def occurrences(self, file: FileFacts) -> list[int]:
        names = self.local[file.path].union(self.everywhere)
        return sorted(each for name in names for each in file.occurrences(name))


def spellings(
    context: Context, targets: Sequence[Binding], *, any_family: bool = False
) -> Spellings:
    """A superset by text. An alias that is exported sends the search on under its own name."""
    project, wanted = context.project, set(targets)
    family = "" if any_family else targets[0].file.language.family
    found = Spellings([], {})
    names = {target.name for target in targets if not _is_nameless(target)}
    paths = {target.file.path for target in targets}
    nameless = {target.file for target in targets if _is_nameless(target)}
    searched: set[FileFacts] = set()
    aliases: set[Binding] = set()
    while names or nameless:
        found.everywhere.extend(sorted(names))
        paths.update(project.using_any(sorted(names), family))
        for file in nameless:
            paths.update(project.holding_any(context.system(file).import_words(file), family))
        searched |= nameless
        project.load(ordered := sorted(paths))
        names, nameless, paths = set(), set(), set()
        for file in filter(None, map(project.facts, ordered)):
            own = found.local.setdefault(file.path, set())
            for alias in _renamings(file):
                if alias not in aliases and _leads_to(context, alias, wanted):
                    aliases.add(alias)
                    if alias.name in _NAMELESS:
                        nameless |= {file} - searched
                    elif alias.flags & Flag.EXPORTED and alias.name not in found.everywhere:
                        names.add(alias.name)
                    else:
                        own.add(alias.name)
    if searched:  # As in `module.default`.
        found.everywhere.append("default")
    return found


def _is_nameless(target: Binding) -> bool:
    """A method may be called `default` too, and in most languages so may a function."""
    return target.name in _NAMELESS and target.file.rules.erased_types and not target.is_member


def _renamings(file: FileFacts) -> Iterator[Binding]:
    """The imports and exports that may give something a name other than its own."""
    for alias in file.imports:
        is_same_name = 0 <= alias.value < file.count and file.word(alias.value) == alias.name
        if alias.name != WILDCARD and (not is_same_name or alias.name in _NAMELESS):
            yield alias


def _leads_to(context: Context, alias: Binding, wanted: set[Binding]) -> bool:
    meaning = followed(context, [SeenBinding(alias)], Want.ANY)
    meaning = meaning and with_whole_modules(context, meaning)
    return bool(meaning) and not wanted.isdisjoint(bindings_in(meaning))


def with_whole_modules(context: Context, meaning: Meaning) -> Meaning:
    """A module that was replaced by one declaration means that declaration."""
    for value in meaning.values:
        if isinstance(value, Module) and value.files and (whole := whole_module(context, value)):
            return whole._replace(aliases=meaning.aliases + whole.aliases)
    return meaning


def bindings_in(meaning: Meaning | None) -> list[Binding]:
    return [*(each.binding for each in meaning.found), *meaning.aliases] if meaning else []
