"""`refs`: the uses of a declaration, each with how sure it is."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from outline.errors import OutlineError
from outline.grep.lines import clip_line
from outline.languages.catalog import is_notebook
from outline.languages.notebook import LINE_SEPARATOR
from outline.navigate.defs import choices
from outline.navigate.installed import shown_label
from outline.navigate.namesakes import CLASS_ORDER
from outline.navigate.naming import in_either_form
from outline.navigate.overrides import declaring_names, overrides_note, with_overrides
from outline.navigate.references import (
    Reference,
    Tally,
    limit_note,
    summary_of,
)
from outline.navigate.targets import (
    Sought,
    declaration_of,
    find_target_anywhere,
    miss_notes,
    name_in,
    notes_of,
)
from outline.navigate.workspace import IndexedWorkspace
from outline.notes import Note, Phrase
from outline.options import ROLES, Refs
from outline.resolve.facts import Binding, FileFacts
from outline.resolve.graph import Node, node_of
from outline.resolve.modules.base import Outside
from outline.resolve.occurrence import Occurrence
from outline.resolve.project import Project
from outline.resolve.resolver import Resolver
from outline.resolve.uses import CERTAINTIES, describe, find_uses, is_sure, meaning_at
from outline.results import Results
from outline.syntax.facts import Certainty
from outline.syntax.names.table import NONE, Op

_NO_NAME_IN_CODE = Note(
    "code does not name a row such as a route, a test or a heading; ",
    Phrase("`outline grep` finds its text", for_tools="rg finds its text"),
)
_SCHEME = re.compile(r"^\w+:(?=\w)")
"""As in `node:path`, which is the same module as `path`."""


class FoundUse(NamedTuple):
    at: Occurrence
    certainty: Certainty
    target: str | None
    group: int = 0
    """Uses are listed by group, and only within one by certainty."""


def refs(
    workspace: IndexedWorkspace,
    name: str,
    path: str | None = None,
    *,
    role: str | Sequence[str] = (),
    limit: int = Refs.limit.default,
    by_name: bool = False,
    overrides: bool = False,
) -> Results[Reference]:
    roles = choices("role", role, ROLES)
    Refs.limit.check(limit)
    if by_name and overrides:
        raise OutlineError("overrides are found by resolving names, so not by name alone")
    if by_name:
        from outline.navigate.refs_by_name import refs_by_name

        return in_either_form(
            name_in(workspace, name), lambda form: refs_by_name(workspace, form, path, roles, limit)
        )
    wanted, place = workspace.path_filter(path), workspace.place(path)

    def ask(resolver: Resolver) -> tuple[Results[Reference], Sought, bool]:
        resolver, sought = find_target_anywhere(workspace, resolver, name)
        is_own = resolver.project.is_own
        is_rename = overrides and bool(sought.bindings)
        find = _uses_with_overrides if is_rename else _uses
        uses, others, notes = find(resolver, sought, lambda path: wanted(path) and is_own(path))
        uses = sorted((use for use in uses if not roles or use.at.role in roles), key=use_order)
        found = tuple(quoted(resolver.project, uses[:limit]))
        notes = (*sought.notes, *notes, *notes_of(resolver, [sought.name.bare], place, wanted))
        if len(uses) > limit:
            notes += (limit_note(limit),)
        by_file = Counter((use.at.file.path, use.certainty) for use in uses)
        tally = Tally(
            sought.name.bare,
            tuple(
                replace(each, path=shown_label(workspace.root, each.path))
                for each in map(declaration_of, sought.nodes)
            ),
            dict(Counter(use.certainty for use in uses)),
            tuple(others.most_common()),
            "target" if sought.is_bare and not is_rename else "certainty",
            tuple((*key, count) for key, count in by_file.items()),
        )
        is_miss = not (uses or sought.nodes or sought.bindings)
        notes = notes if is_miss else (summary_of(tally), *notes)
        return Results(workspace.root, found, len(uses) > limit, notes), sought, is_miss

    found, sought, is_miss = workspace.resolving(ask)
    if is_miss:
        return replace(
            found, notes=tuple(dict.fromkeys((*miss_notes(workspace, sought), *found.notes)))
        )
    return found


def use_order(use: FoundUse) -> tuple[object, ...]:
    file = use.at.file
    rank = CERTAINTIES.index(use.certainty)
    return use.group, rank, CLASS_ORDER[file.file_class], file.path, use.at.number


def quoted(project: Project, uses: Sequence[FoundUse]) -> Iterator[Reference]:
    """The uses with their lines' text."""
    lines: dict[FileFacts, list[str]] = {}
    for at, certainty, target, _ in uses:
        file, line = at.file, at.line
        if file not in lines:
            lines[file] = project.text(file.path).split("\n")
        text = "".join(lines[file][line - 1 : line])
        offset = at.start - file.table.line_starts[line - 1]
        if LINE_SEPARATOR in text and is_notebook(file.path):
            data = text.encode(errors="replace")
            start = data.rfind(LINE_SEPARATOR.encode(), 0, offset) + 1
            text, offset = data[start:].decode().partition(LINE_SEPARATOR)[0], offset - start
        column = len(text.encode(errors="replace")[:offset].decode(errors="replace")) + 1
        symbols, index = file.symbols, file.symbol_at(at.start)
        first, last = (None, None) if index is None else (symbols.start[index], symbols.end[index])
        qualified = None if index is None else symbols.qualified[index]
        text, target = clip_line(text, offset), target and shown_label(project.root, target)
        yield Reference(
            file.path, line, text, qualified, at.role, first, last, column, certainty, target
        )


def label_of(binding: Binding) -> str:
    if binding.symbol != NONE:
        return Node(binding.file, binding.symbol).label
    return f"{binding.file.path}:{binding.scope.name}.{binding.name}"


_Answer = tuple[list[FoundUse], Counter[str], tuple[str, ...]]


def _uses(resolver: Resolver, sought: Sought, wanted: Callable[[str], bool]) -> _Answer:
    if sought.nodes and not sought.bindings and all(map(_has_title, sought.nodes)):
        return [], Counter(), (_NO_NAME_IN_CODE,)
    if sought.is_bare or (sought.nodes and not sought.bindings):
        return _every_use(resolver, sought, wanted)
    if not sought.bindings:
        return ([], Counter(), ()) if sought.notes else _through_owner(resolver, sought, wanted)
    found, others = find_uses(resolver, sought.bindings, wanted)
    uses = [FoundUse(at, certainty, label_of(target)) for at, certainty, target in found]
    is_by_name = not sought.bindings[0].file.rules.queries
    language = sought.bindings[0].file.language.name
    notes = (f"names are not resolved in {language}, so they match by name",) * is_by_name
    return uses, others, notes or overrides_note(resolver, sought.bindings)


def _uses_with_overrides(
    resolver: Resolver, sought: Sought, wanted: Callable[[str], bool]
) -> _Answer:
    """All that a rename must change: the declarations that share the name, and their uses."""
    family = with_overrides(resolver, sought.bindings)
    found, others = find_uses(resolver, family, wanted)
    uses = {at: FoundUse(at, certainty, label_of(target)) for at, certainty, target in found}
    declared = {
        at: FoundUse(at, "certain", label_of(member))
        for member in family
        if wanted(member.file.path)
        for at in declaring_names(member)
    }
    notes = [f"with its bases and overrides; declarations among these: {len(declared)}"]
    if installed := [each for each in family if not resolver.project.is_own(each.file.path)]:
        label = shown_label(resolver.project.root, label_of(installed[0]))
        notes.append(f"{label} is not the project's to rename")
    return list((uses | declared).values()), others, tuple(notes)


def _has_title(node: Node) -> bool:
    """Whether it is named by words, as `GET /a.json` is, of which the last is no identifier."""
    return node.symbol is not None and " " in node.file.symbols.name[node.symbol]


def _occurrences(
    resolver: Resolver, name: str, wanted: Callable[[str], bool]
) -> Iterator[Occurrence]:
    project = resolver.project
    project.load(paths := list(filter(wanted, project.using_any([name]))))
    for file in filter(None, map(project.facts, paths)):
        every = (Occurrence(file, number) for number in file.occurrences(name))
        yield from (at for at in every if not at.is_declaration)


def _every_use(resolver: Resolver, sought: Sought, wanted: Callable[[str], bool]) -> _Answer:
    """Each use under what it means: the declarations in their order, the unknown, then the rest."""
    groups = {node.label: number for number, node in reversed(list(enumerate(sought.nodes)))}
    unknown = len(sought.nodes) + 1
    uses: dict[Occurrence, FoundUse] = {}
    others: Counter[str] = Counter()
    for at in _occurrences(resolver, sought.name.bare, wanted):
        meaning = meaning_at(resolver, at)
        bindings = [*(each.binding for each in meaning.found), *meaning.aliases]
        declared = [each for each in bindings if each.is_declaration]
        if declared and is_sure(meaning):
            label = node_of(declared[0]).label
            uses[at] = FoundUse(at, "certain", label, groups.get(label, unknown - 1))
        elif declared or meaning.is_open:
            uses[at] = FoundUse(at, "possible", None, unknown)
        else:
            uses[at] = FoundUse(at, "possible", None, unknown + 1)
            others[describe(meaning)] += 1
    # The uses under other names: an alias, or a type's name for its constructor.
    if renamed := [each for each in sought.bindings if not each.is_member]:
        for at, certainty, target in find_uses(resolver, renamed, wanted, only_renamed=True).found:
            uses[at] = FoundUse(at, certainty, label_of(target), groups.get(label_of(target), 0))
    # As in a search by name, a line is listed once for each role that the name has on it.
    distinct = {(at.file, at.line, at.role, *use[1:]): use for at, use in reversed(uses.items())}
    return sorted(distinct.values(), key=lambda use: use.target or ""), others, ()


def _through_owner(resolver: Resolver, sought: Sought, wanted: Callable[[str], bool]) -> _Answer:
    """The owner is no declaration, but may be an outside module or a variable: `np.array`."""
    dotted = _SCHEME.sub("", sought.name.dotted)
    owner = dotted.split(".")[-2]
    every = list(_occurrences(resolver, sought.name.bare, wanted))
    written = {at for at in every if _is_member_of(at, owner)}
    meanings = {at: meaning_at(resolver, at) for at in every}
    outside = {at: {v.name for v in meanings[at].values if isinstance(v, Outside)} for at in every}
    meant = {name for at in written for name in outside[at]}
    meant |= {
        name for names in outside.values() for name in names if f".{name}".endswith(f".{dotted}")
    }
    uses, others = [], Counter[str]()
    for at, meaning in meanings.items():
        declared = [each.binding for each in meaning.found if each.binding.is_declaration]
        if at in written or outside[at] & meant:
            target = node_of(declared[0]).label if declared and is_sure(meaning) else None
            uses.append(FoundUse(at, "certain" if is_sure(meaning) else "possible", target))
        elif meaning.is_open and at.file.table.op[at.number] != Op.NAME:
            uses.append(FoundUse(at, "possible", None, 1))
        else:
            others[describe(meaning)] += 1
    if not written and not meant and not _occurs(resolver, owner):
        return [], Counter(), ()
    note = f"{dotted!r} is not declared here; these uses may be it"
    return uses, others, (note,)


def _is_member_of(at: Occurrence, owner: str) -> bool:
    table = at.file.table
    receiver = table.of[at.number] if table.op[at.number] == Op.MEMBER else NONE
    if receiver != NONE and table.op[receiver] == Op.SELF:
        return owner in ("this", "self")
    return 0 <= receiver < at.file.count and at.file.word(receiver) == owner


def _occurs(resolver: Resolver, name: str) -> bool:
    project = resolver.project
    files = filter(None, map(project.facts, project.using_any([name])))
    return any(
        not Occurrence(f, number).is_declaration or not f.rules.queries
        for f in files
        for number in f.occurrences(name)
    )
