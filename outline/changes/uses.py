"""The uses and overrides of a changed declaration, and which of them the change did not update.

A name that is gone resolves to nothing. So its uses are found in the old version, where it
resolves, and each is then looked up in the new one, to see whether it means something else now.
"""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from functools import cached_property
from typing import NamedTuple

from outline.changes.compare import ChangedDeclarations, Edit
from outline.changes.pairing import VersionRow
from outline.changes.records import ChangedUse
from outline.navigate.references import Reference
from outline.navigate.refs import FoundUse, quoted, use_order
from outline.resolve.facts import Binding, FileFacts
from outline.resolve.graph import Node
from outline.resolve.hierarchy import overridden, overrides, overriding
from outline.resolve.modules.base import Outside
from outline.resolve.occurrence import Occurrence
from outline.resolve.possible import may_mean
from outline.resolve.project import Project
from outline.resolve.resolver import Resolver
from outline.resolve.uses import find_uses, meaning_at
from outline.resolve.values import Meaning, instance_of
from outline.syntax.facts import Certainty
from outline.syntax.names.table import Op, Want

_LONGEST_CALL = 200
"""In lines."""


class _Use(NamedTuple):
    at: Occurrence
    certainty: Certainty
    changed: bool
    override: bool = False
    base: bool = False


def node_for(project: Project, row: VersionRow) -> Node | None:
    """A row in a project's facts. If its file differs there, the nearest of that name."""
    if not (file := project.facts(row.path)):
        return None
    symbols, symbol = file.symbols, row.symbol
    same = [index for index, name in enumerate(symbols.qualified) if name == symbol.qualified]

    def distance(index: int) -> tuple[bool, int]:
        return symbols.signature[index] != symbol.signature, abs(index - row.index)

    return Node(file, min(same, key=distance)) if same else None


class UseFinder:
    """`new` resolves in the version after the change. The one before it is made only if needed."""

    def __init__(
        self, found: ChangedDeclarations, new: Resolver, make_old: Callable[[], Resolver]
    ) -> None:
        self._new, self._make_old = new, make_old
        self._old_texts = found.old_texts
        self._changed_paths = {file.path for file in found.files}
        self._became = {
            (edit.old.path, edit.old.symbol.qualified): edit.new
            for edit in found.edits
            if edit.old and edit.new
        }
        self._updated = {
            (edit.new.path, edit.new.symbol.start)
            for edit in found.edits
            if edit.new and (not edit.old or "signature" in edit.change.parts)
        }
        self._lines: dict[str, list[str]] = {}
        self._old_code: dict[str, str] = {}

    @cached_property
    def _old(self) -> Resolver:
        return self._make_old()

    @property
    def notes(self) -> list[str]:
        """What the resolvers gave up."""
        resolvers = [self._new, *([self._old] if "_old" in vars(self) else [])]
        return [note for resolver in resolvers for note in resolver.project.notes]

    def uses(self, edit: Edit) -> list[ChangedUse]:
        """Those that were not updated come first."""
        assert edit.old
        old, new = edit.old, edit.new
        node = node_for(self._new.project, new) if new else None
        uses: dict[Occurrence, _Use] = {}
        if node and node.bindings:
            uses |= {use.at: use for use in self._of_new(edit, node.bindings)}
        # Where parameters decide what a name means, a use may have slipped away from it.
        rules = node.file.rules if node else None
        may_slip = rules and (rules.distinct_overloads or rules.structural_interfaces)
        if edit.change.change != "modified" or may_slip:
            was = node_for(self._old.project, old)
            for use in self._of_old(edit, was.bindings) if was and was.bindings else ():
                # A call that no longer fits is only a guess now, though it surely meant this.
                if uses.setdefault(use.at, use).certainty == "possible":
                    uses[use.at] = uses[use.at]._replace(certainty=use.certainty)
            if was and node:
                uses |= {use.at: use for use in self._lost_bases(was.bindings, node.bindings)}
        return self._quoted(list(uses.values()), f"{edit.change.path}:{edit.change.qualified}")

    def _of_new(self, edit: Edit, bindings: Sequence[Binding]) -> Iterator[_Use]:
        assert edit.old and edit.new
        is_called_otherwise = edit.is_called_otherwise
        is_renamed = edit.change.change == "renamed"
        for at, certainty, _ in find_uses(self._new, bindings).found:
            changed = self._is_rewritten(at)
            # An import holds no arguments, and a use that still resolves after a move is sound.
            if (changed and is_renamed) or (is_called_otherwise and at.role != "import"):
                yield _Use(at, certainty, changed)
        for heir in (each for binding in bindings for each in overriding(self._new, binding)):
            if (name := _name_of(heir)) and (is_called_otherwise or self._is_rewritten(name)):
                changed = self._has_new_signature(heir) if is_called_otherwise else True
                yield _Use(name, "certain", changed, True)

    def _of_old(self, edit: Edit, bindings: Sequence[Binding]) -> Iterator[_Use]:
        assert edit.old
        keeps_name = edit.new and edit.new.symbol.name == edit.old.symbol.name
        is_inherited = self._is_inherited_now(edit, bindings[0])
        for at, certainty, is_new in self._candidates(bindings):
            if edit.change.change == "modified":
                if not is_new and at.role != "import" and not self._is_rewritten(at):
                    yield _Use(at, certainty, False)
            # A guess by name fits the new place, or the base's member, as well as it did the old.
            elif not ((keeps_name or is_inherited) and certainty == "possible") and (
                doubt := self._if_stale(at, certainty, bindings[0], is_new)
            ):
                yield _Use(at, doubt, False)
        if is_inherited or (edit.change.change == "renamed" and keeps_name and edit.old.parent):
            return
        for heir in (each for binding in bindings for each in overriding(self._old, binding)):
            for now in self._still_declared(heir):
                is_updated = bool(keeps_name) and self._has_new_signature(now)
                if (name := _name_of(now)) and not is_updated and not self._has_base(edit, now):
                    yield _Use(name, "certain", False, True)

    def _is_inherited_now(self, edit: Edit, old: Binding) -> bool:
        """Whether it was an override that has been removed, so that a base's member serves."""
        assert edit.old
        rules, holder = old.file.rules, edit.old.parent
        if edit.new or not holder or rules.distinct_overloads or rules.implementation_blocks:
            return False
        owner = node_for(self._new.project, holder.partner) if holder.partner else None
        return any(
            each.binding.scope is not binding.body
            for binding in (owner.bindings if owner else ())
            for receiver in [instance_of(self._new.value_of_binding(binding))]
            for each in self._new.member(binding.file, receiver, old.name, Want.ANY).found
        )

    def _lost_bases(self, old: Sequence[Binding], new: Sequence[Binding]) -> Iterator[_Use]:
        """The members that it overrode, which are still there and now miss it."""
        for base in (each for binding in old for each in overridden(self._old, binding)):
            still = [] if base.file.is_prelude else self._still_declared(base)
            if not any(overrides(self._new, member, each) for member in new for each in still):
                names = filter(None, map(_name_of, still))
                yield from (_Use(name, "certain", False, base=True) for name in names)

    def _candidates(
        self, bindings: Sequence[Binding]
    ) -> Iterator[tuple[Occurrence, Certainty, bool]]:
        """The old uses as they stand now, and then the uses of their names that may be new."""
        project, target = self._new.project, bindings[0]
        written: dict[tuple[str, ...], Certainty] = {}
        for at, certainty, _ in find_uses(self._old, bindings).found:
            if at.file.path not in self._changed_paths:
                if file := project.facts(at.file.path):
                    yield Occurrence(file, at.number), certainty, False
                continue
            holder = _holder_name(at)
            moved = self._became.get((at.file.path, holder))
            place = (moved.path, moved.symbol.qualified) if moved else (at.file.path, holder)
            if written.get(key := (at.name, *place, _receiver(at))) != "certain":
                written[key] = certainty
        names = sorted({target.name, *(key[0] for key in written)})
        holders = project.using_any(names, target.file.language.family)
        project.load(paths := [path for path in holders if path in self._changed_paths])
        for file in filter(None, map(project.facts, paths)):
            for at in (Occurrence(file, n) for name in names for n in file.occurrences(name)):
                if at.is_declaration:
                    continue
                if known := written.get((at.name, file.path, _holder_name(at), _receiver(at))):
                    yield at, known, False
                elif at.name == target.name and self._is_rewritten(at):
                    yield at, "possible", True

    def _if_stale(
        self, at: Occurrence, certainty: Certainty, target: Binding, is_new: bool
    ) -> Certainty | None:
        """How sure it is that a use still asks for the old declaration. None if it does not."""
        meaning = meaning_at(self._new, at)
        if meaning.found:
            return None if is_new else _if_fallen(meaning, target, certainty)
        if any(_is_lost_module(value, target) for value in meaning.values):
            return certainty
        if not meaning.is_open:  # A base from outside the repository may have such a member.
            is_heir = meaning.missing_from and meaning.missing_from.scope.name == target.scope.name
            return "possible" if target.is_member and (is_heir or not is_new) else None
        return certainty if not is_new or may_mean(self._new, at, meaning, target) else None

    def _still_declared(self, old: Binding) -> list[Binding]:
        """An old declaration in the new version, if it kept its name."""
        path, qualified = old.file.path, old.file.symbols.qualified[old.symbol]
        moved = self._became.get((path, qualified))
        if moved and moved.symbol.name != old.name:
            return []
        if moved:
            path, qualified = moved.path, moved.symbol.qualified
        if not (file := self._new.project.facts(path)):
            return []
        rows = [index for index, name in enumerate(file.symbols.qualified) if name == qualified]
        signature = old.file.symbols.signature[old.symbol]
        same = [index for index in rows if file.symbols.signature[index] == signature]
        return [binding for index in same or rows for binding in Node(file, index).bindings]

    def _has_base(self, edit: Edit, heir: Binding) -> bool:
        """Whether a variant of a removed member is left for it to override, as a getter is."""
        assert edit.old
        left = None if edit.new else node_for(self._new.project, edit.old)
        return bool(left and any(heir in overriding(self._new, each) for each in left.bindings))

    def _has_new_signature(self, binding: Binding) -> bool:
        file = binding.file
        if (file.path, file.symbols.start[binding.symbol]) in self._updated:
            return True
        name = _name_of(binding)
        return bool(name and self._is_rewritten(name))

    def _is_rewritten(self, at: Occurrence) -> bool:
        """Whether its lines, through the end of its arguments, are nowhere in the old text."""
        path = at.file.path
        if path not in self._changed_paths:
            return False
        if path not in self._lines:
            self._lines[path] = self._new.project.text(path).split("\n")
            old = self._old_texts.get(path)
            text = self._old.project.text(path) if old is None else old
            self._old_code[path] = _without_margins(text.split("\n"))
        lines = self._lines[path][at.line - 1 : at.line - 1 + _LONGEST_CALL]
        column = at.start - at.file.table.line_starts[at.line - 1]
        return _without_margins(_through_arguments(lines, column)) not in self._old_code[path]

    def _quoted(self, uses: list[_Use], target: str) -> list[ChangedUse]:
        def found(use: _Use) -> FoundUse:
            return FoundUse(use.at, use.certainty, target, use.changed)

        uses.sort(key=lambda use: use_order(found(use)))
        references = quoted(self._new.project, list(map(found, uses)))
        names = [field.name for field in fields(Reference)]
        return [
            ChangedUse(
                **{name: getattr(reference, name) for name in names},
                changed=use.changed,
                override=use.override,
                base=use.base,
            )
            for reference, use in zip(references, uses, strict=True)
        ]


def _without_margins(lines: Sequence[str]) -> str:
    return "\n".join(["", *map(str.strip, lines), ""])


def _through_arguments(lines: Sequence[str], column: int) -> Sequence[str]:
    """The first line, and those over which the brackets after `column` stay open."""
    depth = 0
    for count, line in enumerate(lines, 1):
        data = line.encode(errors="replace")[column if count == 1 else 0 :]
        for bracket in re.findall(rb""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|([()])""", data):
            depth = max(depth + (bracket == b"(") - (bracket == b")"), 0)
        if not depth:
            return lines[:count]
    return lines[:1]


def _name_of(binding: Binding) -> Occurrence | None:
    numbers = binding.file.occurrences_in(binding.start, binding.start + 1)
    return Occurrence(binding.file, numbers[0]) if numbers and binding.is_declaration else None


def _holder_name(at: Occurrence) -> str:
    index = at.file.symbol_at(at.start)
    return "" if index is None else at.file.symbols.qualified[index]


def _receiver(at: Occurrence) -> str:
    """What stands before the name, as far as one word tells it."""
    file: FileFacts = at.file
    if file.table.op[at.number] != Op.MEMBER or (of := file.table.of[at.number]) < 0:
        return ""
    has_word = of < file.count or file.table.op[of] == Op.MODULE
    return file.word(of) if has_word else str(file.table.op[of])


def _if_fallen(meaning: Meaning, target: Binding, certainty: Certainty) -> Certainty | None:
    """How sure it is that an old use which still resolves has found the wrong declaration."""
    if _fell_to_overload(meaning, target):
        return certainty
    return "possible" if _fell_to_trait(meaning, target) else None


def _fell_to_overload(meaning: Meaning, target: Binding) -> bool:
    """Whether it now resolves to another overload, for want of the one that it meant."""
    if not (target.is_function and target.file.rules.distinct_overloads):
        return False
    qualified = target.file.symbols.qualified[target.symbol]
    return all(
        binding.is_declaration
        and binding.file.path == target.file.path
        and binding.file.symbols.qualified[binding.symbol] == qualified
        for binding in (each.binding for each in meaning.found)
    )


def _fell_to_trait(meaning: Meaning, target: Binding) -> bool:
    """A trait's method that shares the name of a type's own is no base of it, and may differ."""
    is_own = target.is_member and not target.scope.implements
    return (
        is_own
        and target.file.rules.implementation_blocks
        and all(each.binding.scope.implements for each in meaning.found)
    )


def _is_lost_module(value: object, target: Binding) -> bool:
    """An import of a module that is gone looks like one of a dependency."""
    if not isinstance(value, Outside) or target.is_member:
        return False
    *folders, stem = posixpath.splitext(target.file.path)[0].split("/")
    words = re.findall(r"\w+", value.name)
    return len(words) > 1 and not {stem, *folders[-1:]}.isdisjoint(words)
