"""The declarations that a TARGET names, for the commands that resolve."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from outline.errors import OutlineError
from outline.index.view import gap_notes
from outline.languages import catalog
from outline.navigate.defs import declaration, defs
from outline.navigate.inherited import members_in, through_owner
from outline.navigate.installed import Dependencies
from outline.navigate.namesakes import Namesakes
from outline.navigate.naming import Name, read_name
from outline.navigate.show import parse_target
from outline.navigate.spelling import called, other_spellings
from outline.navigate.workspace import IndexedWorkspace
from outline.notes import Note
from outline.resolve.facts import Binding, FileFacts
from outline.resolve.graph import Node
from outline.resolve.project import Project
from outline.resolve.resolver import Resolver
from outline.results import Declaration
from outline.syntax.findings import CALLABLE_KINDS
from outline.syntax.names.table import NONE, BindingKind, Op, ScopeKind
from outline.syntax.spans import innermost

_DECLARATIONS_NAMED = 3
_LINE = re.compile(r"L?([0-9]{1,12})(?:[-:]L?[0-9]{1,12})?:?")


class Sought(NamedTuple):
    name: Name
    nodes: list[Node]
    """The rows that it names, best first."""
    bindings: list[Binding]
    """Those of the rows. An attribute that only a method assigns has no row."""
    is_bare: bool
    """Whether it is a name with neither an owner nor a file."""
    notes: tuple[str, ...] = ()
    has_name: bool = True
    """False for a line that is in no declaration."""


def find_target(workspace: IndexedWorkspace, resolver: Resolver, written: str) -> Sought:
    """`written` is `PATH:Name`, `PATH:LINE` or a name."""
    read_name(written)
    path, selector = parse_target(written.strip(), workspace.base)
    if path and selector and os.path.isfile(path):
        return target_in_file(resolver, workspace.place(path), selector)
    first = sought = _by_name(resolver, written)
    for other in other_spellings(written):
        sought = sought if sought.nodes or sought.bindings else _by_name(resolver, other)
    return sought if sought.nodes or sought.bindings else first


def find_target_anywhere(
    workspace: IndexedWorkspace, own: Resolver, written: str, packages: Dependencies | None = None
) -> tuple[Resolver, Sought]:
    """A target of the project or else of an installed package, and the resolver that sees it."""
    if not (open_packages := workspace.dependencies):
        return own, find_target(workspace, own, written)
    read_name(written)
    path, selector = parse_target(written.strip(), workspace.base)
    if path and selector and os.path.isfile(path):
        inside = path.removeprefix(os.path.join(workspace.root, "")).replace(os.sep, "/")
        is_own = own.project.exists(inside)
        found = None if is_own else (packages or open_packages()).target_in(own, path, selector)
        return found or (own, find_target(workspace, own, written))
    sought = find_target(workspace, own, written)
    is_own = bool(sought.nodes or sought.bindings)
    return (None if is_own else (packages or open_packages()).target(own, written)) or (own, sought)


def name_in(workspace: IndexedWorkspace, written: str) -> str:
    """The name that a target stands for, without its file."""
    read_name(written)
    path, selector = parse_target(written.strip(), workspace.base)
    if not (path and selector and os.path.isfile(path)):
        return written
    if not _LINE.fullmatch(selector):
        return selector
    sought = workspace.resolving(lambda resolver: find_target(workspace, resolver, written))
    if not sought.nodes and not sought.bindings:
        raise OutlineError(sought.notes[0])
    return sought.name.written


def miss_notes(workspace: IndexedWorkspace, sought: Sought) -> tuple[str, ...]:
    """Call this outside `resolving`: it asks the index again."""
    if not sought.has_name:
        return ()
    found = defs(workspace, sought.name.written, limit=_DECLARATIONS_NAMED)
    if not found.results:
        return found.notes
    places = ", ".join(f"{each.path}:{each.qualified} ({each.kind})" for each in found.results)
    return (f"{sought.name.written!r} is declared only elsewhere, or not in code: {places}",)


def declaration_of(node: Node) -> Declaration:
    return declaration(node.file.path, node.file.symbols.row(node.symbol or 0))


def notes_of(
    resolver: Resolver, names: Iterable[str], place: str = "", wanted: Callable[[str], bool] = bool
) -> tuple[str, ...]:
    """What the resolver gave up, and the files with gaps that hold one of these names."""
    project = resolver.project
    gaps: dict[str, str | None] = {}
    for name in names:
        word = read_name(name).word
        gaps |= project.view.gaps_holding(word)
        damaged = [
            path for path, gap in project.gaps.items() if gap and path not in project.view.files
        ]
        gaps |= {path: project.gaps[path] for path in project.holding([word], damaged)}
    gaps = {path: gap for path, gap in gaps.items() if wanted(path)}
    return (*project.notes, *project.view.notes_about(place), *gap_notes(gaps))


def target_in_file(resolver: Resolver, path: str, selector: str) -> Sought:
    file = resolver.project.admit(path)
    if file is None:
        cause = resolver.project.gaps.get(path) or "it is not code"
        raise OutlineError(f"{path}: its names cannot be resolved ({cause}); give the name alone")
    symbols = file.symbols.rows()
    if line := _LINE.fullmatch(selector):
        if member := _member_without_row(file, int(line[1])):
            return Sought(read_name(member.name), [], [member], False)
        indices = _at_line(file, int(line[1]))
        miss = f"{path}:{line[1]} is in no declaration"
    else:
        matches = (
            [i for i, symbol in enumerate(symbols) if called(form)(symbol)]
            for form in (selector, *other_spellings(selector))
        )
        indices = next(filter(None, matches), [])
        # `check` is the function, if there is one, and not every method of that name.
        indices = [i for i in indices if symbols[i].qualified == selector] or indices
        miss = f"{path} has no {selector!r}"
    name = read_name(symbols[indices[0]].qualified if indices else selector)
    nodes = [Node(file, index) for index in indices]
    if bindings := _bindings(nodes) or ([] if line else members_in(resolver, name, [file])):
        return Sought(name, _rows(nodes, bindings), bindings, False)
    if nodes:
        return Sought(name, nodes, [], False)
    return Sought(name, [], [], False, (miss,), has_name=not line)


def _member_without_row(file: FileFacts, line: int) -> Binding | None:
    """What a line with no row declares: a parameter property, or an inline type's member."""
    starts = file.table.line_starts
    if not 0 < line <= len(starts):
        return None
    end = starts[line] if line < len(starts) else file.scope(0).end
    declared = [
        file.binding(file.table.of[number])
        for number in file.occurrences_in(starts[line - 1], end)
        if file.table.op[number] == Op.DECLARED
    ]
    if not declared or any(each.symbol != NONE for each in declared):
        return None
    first = declared[0]
    if first.is_member and first.scope.kind == ScopeKind.INTERFACE:
        return first
    twins = file.bindings_with("start", first.start)
    return next((each for each in twins if each.kind == BindingKind.ATTRIBUTE), None)


def _at_line(file: FileFacts, line: int) -> list[int]:
    """The declaration whose name stands on a line, or else the one around the line."""
    symbols = file.symbols.rows()
    named = [
        index
        for index, symbol in enumerate(symbols)
        if symbol.start <= line <= symbol.end
        and any(file.line_at(each.start) == line for each in Node(file, index).bindings)
    ]
    callables = [index for index in named if symbols[index].kind in CALLABLE_KINDS]
    documented = (i for i, s in enumerate(symbols) if (s.doc_start or s.start) <= line < s.start)
    index = next(iter(callables or named or documented), innermost(symbols, line))
    return [] if index is None else [index]


def _by_name(resolver: Resolver, written: str) -> Sought:
    name, project = read_name(written), resolver.project
    meant = _namesakes(resolver, name).meant()
    project.load(dict.fromkeys(item.path for item in meant))
    nodes = [
        Node(file, index)
        for item in meant
        if (file := project.facts(item.path))
        for index, start in enumerate(file.symbols.start)
        if start == item.symbol.start and file.symbols.qualified[index] == item.symbol.qualified
    ]
    nodes = list(dict.fromkeys(nodes))
    is_bare = "." not in name.dotted or any(
        n.file.symbols.name[n.symbol or 0] == name.written for n in nodes
    )
    bindings = _bindings(nodes)
    if not bindings and not is_bare:
        bindings = through_owner(resolver, name)
    return Sought(name, _rows(nodes, bindings), bindings, is_bare)


def _namesakes(resolver: Resolver, name: Name) -> Namesakes:
    project = resolver.project
    namesakes = Namesakes(name, project.view, bool)
    project.load(
        pending := [p for p in project.declaring(name.word) if p not in project.view.files]
    )
    for file in filter(None, map(project.facts, pending)):
        namesakes.add_rows(file.path, file.file_class, file.symbols)
    namesakes.found = [item for item in namesakes.found if _is_code(project, item.path)]
    return namesakes


def _is_code(project: Project, path: str) -> bool:
    file = project.view.files.get(path)
    return file is None or catalog.named(file.language or "").is_code


def _bindings(nodes: Sequence[Node]) -> list[Binding]:
    return [binding for node in nodes for binding in node.bindings]


def _rows(nodes: Sequence[Node], bindings: Sequence[Binding]) -> list[Node]:
    declared = [Node(each.file, each.symbol) for each in bindings if each.symbol != NONE]
    return list(dict.fromkeys(declared or nodes))


def several_note(sought: Sought, what: str) -> tuple[str, ...]:
    """Says so if a name stands for declarations in more than one place."""
    labels = list(dict.fromkeys(node.label for node in sought.nodes))
    if len(labels) < 2:
        return ()
    shown = ", ".join(labels[:3]) + ", ..." * (len(labels) > 3)
    return (Note(f"{what} of {len(labels)} declarations ({shown}); give PATH:Name for one"),)
