"""The references that a sample of files makes, as the resolver finds them."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from outline.navigate.map.focus import Focus
from outline.resolve.facts import Binding, FileFacts
from outline.resolve.graph import Node, node_of
from outline.resolve.occurrence import Occurrence
from outline.resolve.resolver import Resolver
from outline.resolve.uses import is_sure, meaning_at
from outline.runtime import check_cancelled
from outline.syntax.names.table import ROLES, Op

_PER_NAME = 3
"""Occurrences of one name that are resolved in a file. More would say little that is new."""
_PER_FILE = 1500
_MOST_DECLARERS = 200
"""To resolve a name that more files declare, many of them may have to be parsed."""


class Reference(NamedTuple):
    user: Node
    target: Node
    is_base: bool
    """Whether the user derives from the target."""


def references_in(
    resolver: Resolver, paths: Iterable[str], is_target: Callable[[str], bool], focus: Focus
) -> Iterator[Reference]:
    """Those that surely lead into a file for which `is_target` holds."""
    project = resolver.project
    worth_resolving: dict[str, bool] = {}

    def may_lead_there(name: str) -> bool:
        if name not in worth_resolving:
            declarers = project.view.declaring(name)
            worth_resolving[name] = len(declarers) <= _MOST_DECLARERS and any(
                map(is_target, declarers)
            )
        return worth_resolving[name]

    for file in filter(None, map(project.facts, paths)):
        check_cancelled()
        for number in sorted({*_some_occurrences(file, may_lead_there), *_in_focus(file, focus)}):
            at = Occurrence(file, number)
            user = Node(file, file.symbol_at(at.start))
            for target in dict.fromkeys(map(node_of, _meant(resolver, at))):
                if target != user and is_target(target.file.path):
                    yield Reference(user, target, number in file.base_names)


def _some_occurrences(file: FileFacts, is_wanted: Callable[[str], bool]) -> list[int]:
    table = file.table
    by_word: dict[int, list[int]] = {}
    for number in range(file.count):
        if _may_matter(file, number):
            by_word.setdefault(table.operand[number], []).append(number)
    chosen = [
        number
        for word, numbers in by_word.items()
        if is_wanted(table.words[word])
        for number in _spread(numbers, _PER_NAME)
    ]
    return _spread(sorted(chosen), _PER_FILE)


def _in_focus(file: FileFacts, focus: Focus) -> list[int]:
    """The occurrences inside the declarations in focus, and those of their names."""
    numbers = [number for name in focus.names for number in file.occurrences(name)]
    for path, name in focus.declarations:
        if path == file.path and name in file.symbols.qualified:
            numbers += file.occurrences_in(*file.span_of(file.symbols.qualified.index(name)))
    return _spread([number for number in numbers if _may_matter(file, number)], _PER_FILE)


def _may_matter(file: FileFacts, number: int) -> bool:
    """False for most locals and fields, which are the bulk of the names and say little."""
    op = file.table.op[number]
    if op not in (Op.NAME, Op.MEMBER, Op.UNSURE):
        return False
    if ROLES[file.table.role[number]] != "other" or not (name := file.word(number))[:1].islower():
        return True
    if op == Op.MEMBER:
        return file.rules.dynamic  # There it may be a property.
    return file.named(name).keys() <= {0}


def _spread(numbers: list[int], most: int) -> list[int]:
    count = len(numbers)
    return numbers if count <= most else [numbers[n * count // most] for n in range(most)]


def _meant(resolver: Resolver, at: Occurrence) -> list[Binding]:
    if not at.file.rules.queries:
        return _only_namesake(resolver, at)
    meaning = meaning_at(resolver, at)
    found = meaning.found if is_sure(meaning) else ()
    return [each.binding for each in found if each.binding.is_declaration]


def _only_namesake(resolver: Resolver, at: Occurrence) -> list[Binding]:
    """A language that is answered by name: the file's own declaration, or else the only one."""
    project = resolver.project
    paths = project.declaring(at.name, at.file.language.family)
    if at.file.path in paths:
        paths = [at.file.path]
    if len(paths) != 1 or not (file := project.facts(paths[0])):
        return []
    return [b for group in file.named(at.name).values() for b in group if b.is_declaration][:1]
