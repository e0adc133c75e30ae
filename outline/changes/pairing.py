"""Which declaration of the old version became which of the new: in place, renamed or moved."""

import re
from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from functools import cached_property
from itertools import pairwise

from outline.changes.records import Part
from outline.languages import catalog
from outline.rows import TYPE_KINDS
from outline.syntax.findings import CALLABLE_KINDS, DATA_KINDS
from outline.syntax.parts import DividedFile, is_indented

_TOKEN = re.compile(r"\w+|[^\w\s]")
_WORD = re.compile(r"\w+")
_NAME_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_VALUE = re.compile(r"\s*:?=.*", re.DOTALL)
_TRAILING_COMMA = re.compile(r",(?=[)\]}>])")

# Short declarations resemble each other by chance, so the less ties two together, the more of
# their text must agree. Sizes are in words, and a similarity is a Dice coefficient of token pairs.
_SIZE_TO_STAND_ALONE = 4
_SIZE_TO_CHANGE_OWNER = 8
_SIZE_TO_BE_SIMILAR = 12
_SIMILAR_IF_MOVED = 0.5
_SIMILAR_IF_RENAMED = 0.7
_MOST_COMPARISONS = 200_000


class VersionRow:
    """A declaration in one version of a file."""

    def __init__(self, file: DividedFile, index: int, earlier: Sequence["VersionRow"]) -> None:
        self.file, self.index, self.path = file, index, file.outline.path
        self.symbol, self.parts = file.outline.symbols[index], file.parts[index]
        self.parent = None if self.symbol.parent is None else earlier[self.symbol.parent]
        self.owner = self.symbol.qualified.removesuffix(self.symbol.name).removesuffix(".")
        self.members: list[VersionRow] = []
        self.previous: VersionRow | None = None
        """The declaration before it under the same parent."""
        self.partner: VersionRow | None = None
        """What it is in the other version."""

    @cached_property
    def interface(self) -> str:
        """What its users rely on: the signature, without layout or a variable's value."""
        return _interface(self.symbol.kind, self.symbol.signature) or self.symbol.name

    @cached_property
    def sort(self) -> tuple[str, str]:
        """Only declarations of one sort can be a renamed or moved form of each other."""
        kind: str = self.symbol.kind
        for group in (CALLABLE_KINDS, DATA_KINDS, TYPE_KINDS - {"impl"}):
            kind = min(group) if kind in group else kind
        return catalog.named(self.file.outline.language or "").family, kind

    def unnamed(self, text: str) -> str:
        """With a NUL for each mention of its own name."""
        name = self.symbol.name
        if not _WORD.fullmatch(name):
            return text.replace(name, "\0")
        # One pattern for all: compiling one for each name would cost more than the parse.
        return _WORD.sub(lambda word: "\0" if word[0] == name else word[0], text)

    @cached_property
    def code(self) -> str:
        """With its members, and without docs."""
        return "\n".join([self.parts.head, self.parts.body, *(row.code for row in self.members)])

    @cached_property
    def tokens(self) -> tuple[str, ...]:
        return tuple(_TOKEN.findall(self.unnamed(self.code)))

    @cached_property
    def size(self) -> int:
        return len(_WORD.findall(self.unnamed(self.code)))

    @cached_property
    def name_words(self) -> frozenset[str]:
        return frozenset(word.lower() for word in _NAME_WORD.findall(self.symbol.name))

    @cached_property
    def telling_body(self) -> str:
        """Empty if the body is too short to know it by, or has members."""
        is_telling = len(_WORD.findall(self.parts.body)) > 2 and not self.members
        return _packed(self.unnamed(self.parts.body)) if is_telling else ""

    @cached_property
    def token_pairs(self) -> frozenset[tuple[str, str]]:
        return frozenset(pairwise(self.tokens))


def rows_of(file: DividedFile | None) -> list[VersionRow]:
    rows: list[VersionRow] = []
    last: dict[VersionRow | None, VersionRow] = {}
    for index in range(len(file.parts) if file else 0):
        assert file
        rows.append(row := VersionRow(file, index, rows))
        row.previous, last[row.parent] = last.get(row.parent), row
        if row.parent:
            row.parent.members.append(row)
    return rows


def changed_parts(old: VersionRow, new: VersionRow) -> tuple[Part, ...]:
    """A new name alone changes no part."""

    def differ(before: str, after: str) -> bool:
        forms = [(before, after)]
        if old.symbol.name != new.symbol.name:
            forms.append((old.unnamed(before), new.unnamed(after)))
        if old.members or new.members:
            forms = [(_without_layout(old, a), _without_layout(new, b)) for a, b in forms]
        return all(a != b for a, b in forms)

    is_data = new.symbol.kind in (*DATA_KINDS, "variant", "key")
    bodies = [row.parts.body for row in (old, new)]
    if has_new_interface(old, new):
        # A short value is a part of the head.
        values = [_value(row) for row in (old, new)]
        bodies = values if is_data else bodies
    elif not _is_new_receiver(old, new):
        bodies = [f"{row.parts.head}\n{row.parts.body}" for row in (old, new)]
    changed: dict[Part, bool] = {
        "signature": has_new_interface(old, new)
        or old.parts.decorators.split() != new.parts.decorators.split(),
        "body": differ(*bodies),
        "doc": differ(old.parts.doc, new.parts.doc),
    }
    return tuple(part for part, is_changed in changed.items() if is_changed)


def has_new_interface(old: VersionRow, new: VersionRow) -> bool:
    if old.interface == new.interface or _is_new_receiver(old, new):
        return False
    before, after = (
        _interface(row.symbol.kind, row.unnamed(row.symbol.signature)) for row in (old, new)
    )
    return before != after


def _interface(kind: str, signature: str) -> str:
    if kind in ("key", "section"):
        return ""
    signature = _VALUE.sub("", signature) if kind in (*DATA_KINDS, "variant") else signature
    return _TRAILING_COMMA.sub("", _packed(signature))


def _is_new_receiver(old: VersionRow, new: VersionRow) -> bool:
    """Whether only the name of its renamed type differs, as in `func (j Job) Run()`."""
    is_moved = old.owner != new.owner and old.owner and not old.parent
    return bool(is_moved) and old.interface.replace(old.owner, new.owner) == new.interface


def _packed(text: str) -> str:
    return "".join(text.split())


def _value(row: VersionRow) -> str:
    value = _VALUE.search(row.parts.head)
    return _packed((value[0] if value else "") + row.parts.body).rstrip(";,")


def _without_layout(row: VersionRow, text: str) -> str:
    """Members leave gaps in the text of their owner, and those change as they come and go."""
    if not is_indented(row.file.outline, row.symbol):
        return _packed(text)
    return "\n".join(line for line in text.split("\n") if line.strip())


def pair_in_place(old: Sequence[VersionRow], new: Sequence[VersionRow]) -> None:
    """Pair the declarations that kept their name in one file."""
    _pair_namesakes(old, new, lambda row: row.symbol.qualified)


def _pair_namesakes(
    old: Iterable[VersionRow], new: Iterable[VersionRow], name: Callable[[VersionRow], str]
) -> None:
    for before, after in _groups(old, new, lambda row: (name(row), row.symbol.kind == "impl")):
        if len(before) == len(after) == 1:
            _pair(before[0], after[0])
            continue
        # Overloads, setters and repeated blocks: the closest agreement decides first.
        keys: list[Callable[[VersionRow], Hashable]] = [
            lambda row: (_holder(row), row.parts, row.code),
            lambda row: (row.parts, row.code),
            lambda row: (_holder(row), row.interface, row.parts.decorators, row.parts.body),
            lambda row: (_holder(row), row.interface, row.parts.decorators),
            lambda row: (_holder(row), row.interface),
        ]
        for key in keys:
            for ours, theirs in _groups(before, after, key):
                if key in keys[:2] or len(ours) == len(theirs):
                    for pair in zip(ours, theirs, strict=False):
                        _pair(*pair)
                else:
                    _pair_closest(ours, theirs)
        _pair_closest(_unpaired(before), _unpaired(after))


def _holder(row: VersionRow) -> str:
    return row.parent.interface if row.parent else ""


def _pair_closest(old: Sequence[VersionRow], new: Sequence[VersionRow]) -> None:
    if len(old) * len(new) <= _MOST_COMPARISONS:
        _pair_best((_similarity(a, b), a, b) for a in old for b in new)
    for pair in zip(_unpaired(old), _unpaired(new), strict=False):
        _pair(*pair)


class Renames:
    """Pairs what is left, across files: owners first, and then their members beneath them."""

    def __init__(
        self, old: Sequence[VersionRow], new: Sequence[VersionRow], moved_files: dict[str, str]
    ) -> None:
        self._old, self._new, self._moved_files = _unpaired(old), _unpaired(new), moved_files
        self._owners: dict[tuple[str, str], str] = {}
        """The new name of each renamed type, by its folder and its old name."""
        self._comparisons = 0
        self.gave_up = False
        """Whether there were too many candidates to compare each with each."""

    def run(self) -> None:
        for holds_members in (True, False):
            while self._pair_some(holds_members):
                pass
        # A member may have left an owner that is gone, or have gone to one that is new.
        self._pair_candidates(_unpaired(self._old), _unpaired(self._new))

    def _pair_some(self, only_types: bool) -> bool:
        old, new = (
            [
                row
                for row in _unpaired(rows)
                if (not row.parent or row.parent.partner)
                and (not only_types or row.symbol.kind in (*TYPE_KINDS, "module"))
            ]
            for rows in (self._old, self._new)
        )
        self._pair_candidates(old, new)
        return any(row.partner for row in old)

    def _pair_candidates(self, old: list[VersionRow], new: list[VersionRow]) -> None:
        for before, after in _groups(old, new, lambda row: (row.sort, row.symbol.name)):
            self._compare(before, after, self._as_moved)
        for before, after in _groups(old, new, lambda row: (row.sort, row.tokens)):
            self._compare(before, after, self._as_renamed)
        for before, after in _groups(old, new, lambda row: (row.sort, row.path, row.owner)):
            self._compare(before, after, self._as_renamed)
        large = ([row for row in rows if row.size >= _SIZE_TO_BE_SIMILAR] for rows in (old, new))
        for before, after in _groups(next(large), next(large), lambda row: row.sort):
            self._compare(before, after, self._as_renamed)

    def _compare(
        self,
        old: list[VersionRow],
        new: list[VersionRow],
        score: Callable[[VersionRow, VersionRow], float],
    ) -> None:
        if (count := len(old) * len(new)) > 100:
            if self._comparisons + count > _MOST_COMPARISONS:
                self.gave_up = True
                return
            self._comparisons += count
        scored = ((score(a, b), a, b) for a in _unpaired(old) for b in _unpaired(new))
        for before, after in _pair_best(each for each in scored if each[0]):
            self._pair_members(before, after)

    def _pair_members(self, old: VersionRow, new: VersionRow) -> None:
        if old.symbol.kind in TYPE_KINDS:
            self._owners[old.path.rpartition("/")[0], old.symbol.qualified] = new.symbol.qualified
        members = _unpaired(old.members)
        # A constructor may be named after its type.
        _pair_namesakes(
            members, new.members, lambda row: row.symbol.name * (row.symbol.kind != "constructor")
        )
        for member in members:
            if member.partner:
                self._pair_members(member, member.partner)

    def _has_same_owner(self, old: VersionRow, new: VersionRow) -> bool:
        if old.parent and new.parent:
            return old.parent.partner is new.parent
        folder = old.path.rpartition("/")[0]
        return self._owners.get((folder, old.owner), old.owner) == new.owner

    def _is_in_same_file(self, old: VersionRow, new: VersionRow) -> bool:
        return new.path in (old.path, self._moved_files.get(old.path))

    def _as_moved(self, old: VersionRow, new: VersionRow) -> float:
        """Both have one name. Zero if they are unrelated."""
        similarity, has_same_owner = _similarity(old, new), self._has_same_owner(old, new)
        if has_same_owner and self._is_in_same_file(old, new):
            return 2 + similarity
        if old.sort[1] in ("key", "section") and min(old.size, new.size) < _SIZE_TO_CHANGE_OWNER:
            return 0
        if min(old.size, new.size) >= _SIZE_TO_BE_SIMILAR:
            needed = _SIMILAR_IF_MOVED if has_same_owner else _SIMILAR_IF_RENAMED
            return (similarity + has_same_owner) * (similarity >= needed)
        if has_same_owner:
            return (1 + similarity) * (similarity >= _SIMILAR_IF_RENAMED or _same_body(old, new))
        return float(old.tokens == new.tokens and old.size >= _SIZE_TO_STAND_ALONE)

    def _as_renamed(self, old: VersionRow, new: VersionRow) -> float:
        size = min(old.size, new.size)
        is_near = self._is_in_same_file(old, new) and self._has_same_owner(old, new)
        is_in_place = is_near and (old.previous and old.previous.partner) is new.previous
        if old.tokens == new.tokens:
            least = _SIZE_TO_STAND_ALONE if is_near else _SIZE_TO_CHANGE_OWNER
            is_related = is_in_place or size >= least
        elif size >= _SIZE_TO_BE_SIMILAR:
            is_related = _similarity(old, new) >= _SIMILAR_IF_RENAMED
        else:
            is_related = is_near and size >= _SIZE_TO_STAND_ALONE and _same_body(old, new)
        if not is_related:
            return 0
        # Among several that are alike, the closest in place and then in name wins.
        shared = len(old.name_words & new.name_words) / (len(old.name_words | new.name_words) or 1)
        return 1 + is_near + _similarity(old, new) + shared / 4 + is_in_place / 100


def moved_files(old: Sequence[VersionRow], new: Sequence[VersionRow]) -> dict[str, str]:
    """For removed files, the added one that has most of their names. The rows are such files'."""
    sizes = Counter(row.path for rows in (old, new) for row in rows)
    shared: Counter[tuple[str, str]] = Counter()
    same_file_name = _groups(old, new, lambda row: (row.path.rpartition("/")[2], row.interface))
    same_name = _groups(old, new, lambda row: (row.sort, row.symbol.qualified, row.interface))
    for before, after in (*same_name, *same_file_name):
        if len(before) * len(after) <= 100:
            shared.update({(a.path, b.path) for a in before for b in after})
    moves: dict[str, str] = {}
    taken: set[str] = set()
    for (source, target), count in sorted(shared.items(), key=lambda each: (-each[1], each[0])):
        is_alike = count > 1 and count * 2 > max(sizes[source], sizes[target])
        if is_alike and source not in moves and target not in taken:
            moves[source] = target
            taken.add(target)
    return moves


def renamed_files(old: Sequence[VersionRow], added: Container[str]) -> dict[str, str]:
    """For removed files, the added one that all their top-level rows became, under any names."""
    homes: dict[str, set[str]] = {}
    for row in (row for row in old if not row.parent):
        homes.setdefault(row.path, set()).add(row.partner.path if row.partner else "")
    return {path: min(new) for path, new in homes.items() if len(new) == 1 and min(new) in added}


def _same_body(old: VersionRow, new: VersionRow) -> bool:
    return bool(old.telling_body) and old.telling_body == new.telling_body


def _similarity(old: VersionRow, new: VersionRow) -> float:
    ours, theirs = old.token_pairs, new.token_pairs
    return 2 * len(ours & theirs) / (len(ours) + len(theirs)) if ours or theirs else 1.0


def _pair_best(
    scored: Iterable[tuple[float, VersionRow, VersionRow]],
) -> list[tuple[VersionRow, VersionRow]]:
    pairs = []
    for _, old, new in sorted(scored, key=lambda each: -each[0]):
        if not (old.partner or new.partner):
            _pair(old, new)
            pairs.append((old, new))
    return pairs


def _pair(old: VersionRow, new: VersionRow) -> None:
    old.partner, new.partner = new, old


def _unpaired(rows: Iterable[VersionRow]) -> list[VersionRow]:
    return [row for row in rows if not row.partner]


def _groups(
    old: Iterable[VersionRow], new: Iterable[VersionRow], key: Callable[[VersionRow], Hashable]
) -> list[tuple[list[VersionRow], list[VersionRow]]]:
    """The unpaired rows of both versions that share a key."""
    sides = (_unpaired(old), _unpaired(new))
    groups: dict[Hashable, tuple[list[VersionRow], list[VersionRow]]] = {}
    for side, rows in enumerate(sides if all(sides) else ()):
        for row in rows:
            groups.setdefault(key(row), ([], []))[side].append(row)
    return [group for group in groups.values() if all(group)]
