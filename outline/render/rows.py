"""A file's symbols as rows, folded until the whole file fits."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, pairwise
from typing import Literal, NamedTuple

from outline.render.short_signatures import Brevity, abridged
from outline.render.text import clip, counted, printable, size_of, span
from outline.rows import SymbolRow
from outline.syntax.spans import levels

MAX_ROWS = 200
ROW_WIDTH = 120
_SHORTEST_DOC = 48
_SHORT_LINES = 3
_SHORT_OVERLOAD_LINES = 15
_FEWEST_BRIEF_OVERLOADS = 3
_SLIGHT_FUNCTION_LINES = 5
_SHORT_HOLDER_LINES = 40
_PLAIN_KINDS = frozenset({"field", "constant", "variable", "variant", "key", "macro"})
_CALLABLE_KINDS = frozenset({"function", "method", "constructor"})
_BRACKET = re.compile(r"[{}]|(?<![<=-])>|<(?![<=])")

_Fold = Literal["overloads", "plain", "members", "hidden"]


class Row(NamedTuple):
    line: int
    text: str


class Fitted(NamedTuple):
    rows: list[Row]
    """One more than the limit where even folding leaves too many."""
    folded: bool
    whole: bool
    hides_names: bool = False


class Rows:
    """The rows from `from_line` on. The declarations around that line are never folded."""

    def __init__(
        self,
        symbols: Sequence[SymbolRow],
        *,
        depth: int,
        docs: bool = False,
        from_line: int = 1,
        brief: bool = False,
        brevity: Brevity = Brevity.NONE,
    ) -> None:
        """With `brief`, runs of short values, aliases and overloads share rows even if all fit.

        With any `brevity`, a declaration whose members need no rows also lists them in its own.
        """
        self._brevity = brevity
        self._brief = brief
        self._symbols = symbols
        self._docs = docs
        self._from_line = from_line
        self._descendants = [0] * len(symbols)
        for index in reversed(range(len(symbols))):
            if (parent := symbols[index].parent) is not None:
                self._descendants[parent] += self._descendants[index] + 1
        # Names that one statement declares together, and that would each repeat its text.
        self._destructured = {
            index + step
            for index, (first, second) in enumerate(pairwise(symbols))
            if (first.start, first.signature) == (second.start, second.signature)
            for step in (0, 1)
        }
        self._levels = levels(symbols)
        self._shown: dict[int | None, list[int]] = {}
        for index, symbol in enumerate(symbols):
            if self._levels[index] <= depth and symbol.end >= from_line:
                self._shown.setdefault(symbol.parent, []).append(index)

    def fit(
        self, max_bytes: int | None, folded_bytes: int | None, *, all_members: bool = False
    ) -> Fitted:
        """Fold as little as will do. A folded answer has less room, as it needs a note.

        With `all_members`, the top level is a declaration's members, and may be folded too.
        """
        if _fits(rows := self._rows([]), max_bytes):
            return Fitted(rows, False, True)
        steps = self._folding_steps()
        if all_members:
            steps.append((None, "members"))
        counts = range(len(steps) + 1)
        needed = bisect_left(counts, True, key=lambda n: _fits(self._rows(steps[:n]), folded_bytes))
        folded = self._rows(steps[:needed])
        hides_names = any(fold == "hidden" for _, fold in steps[:needed])
        return Fitted(folded, folded != rows, needed <= len(steps), hides_names)

    def _folding_steps(self) -> list[tuple[int | None, _Fold]]:
        """What loses least comes first; among equals, what saves most."""
        parents = sorted(self._shown, key=lambda parent: -len(self._shown[parent]))
        holders = [
            parent
            for parent in parents
            if parent is not None
            and self._levels[self._shown[parent][0]] > 0
            and self._symbols[parent].start >= self._from_line
        ]
        deepest_first = sorted(holders, key=lambda parent: -self._levels[parent])
        steps: list[tuple[int | None, _Fold]] = [(parent, "overloads") for parent in parents]
        steps += [(parent, "plain") for parent in holders]
        for _, same_level in groupby(deepest_first, key=self._levels.__getitem__):
            group = list(same_level)
            steps += [(parent, "members") for parent in group]
            if self._levels[group[0]] == 0:
                steps += [(parent, "plain") for parent in set(parents) - set(holders)]
            steps += [(parent, "hidden") for parent in reversed(group)]
        if not holders:
            steps += [(parent, "plain") for parent in parents]
        return steps

    def _rows(self, steps: list[tuple[int | None, _Fold]]) -> list[Row]:
        return list(islice(self._walk(None, "", dict(steps)), MAX_ROWS + 1))

    def _walk(
        self, parent: int | None, indent: str, folds: dict[int | None, _Fold]
    ) -> Iterator[Row]:
        fold = folds.get(parent)

        def is_open(index: int) -> bool:
            return index in self._shown and folds.get(index) != "hidden"

        def run_key(index: int) -> object:
            symbol = self._symbols[index]
            is_plain, length = symbol.kind in _PLAIN_KINDS, symbol.end - symbol.start + 1
            if is_open(index):
                return index
            if fold == "members" or (fold == "plain" and is_plain):
                return "packed"
            if self._brief and (is_plain or symbol.kind == "type") and length <= _SHORT_LINES:
                return "packed"
            if self._brief and is_plain and index in self._destructured:
                return "packed"
            is_slight = symbol.kind in _CALLABLE_KINDS and length <= _SLIGHT_FUNCTION_LINES
            if self._brevity == Brevity.SLIGHT_FUNCTIONS and is_slight:
                return "functions"
            is_stub = symbol.kind in _CALLABLE_KINDS and length <= _SHORT_OVERLOAD_LINES
            if (fold and symbol.kind != "impl") or (self._brief and is_stub):
                return symbol.qualified, symbol.kind
            return index

        for key, members in groupby(self._shown.get(parent, ()), run_key):
            run = list(members)
            if key in ("packed", "functions") and len(run) > 1:
                yield from self._packed(run, indent)
            elif len(run) >= (2 if fold else _FEWEST_BRIEF_OVERLOADS):
                yield self._row(run, indent, f" [{counted(len(run), 'overload')}]")
            else:
                for index in run:
                    if is_open(index) and (row := self._row_with_members(index, indent)):
                        yield row
                        continue
                    hidden = 0 if is_open(index) else self._descendants[index]
                    yield self._row([index], indent, f" [{hidden} nested]" if hidden else "")
                    if is_open(index):
                        yield from self._walk(index, indent + "  ", folds)

    def _row_with_members(self, index: int, indent: str) -> Row | None:
        """As `impl Display for Id { fmt }`: the trait, or the whole, says what the members are."""
        if not self._brevity:
            return None
        holder, members = self._symbols[index], self._shown[index]
        is_data = all(self._symbols[member].kind in _PLAIN_KINDS for member in members)
        is_short = len(members) == 1 or holder.end - holder.start < _SHORT_HOLDER_LINES
        is_conformance = holder.kind == "interface" or " for " in holder.signature
        is_small = is_data or (is_short and (is_conformance or holder.kind in _CALLABLE_KINDS))
        if not is_small or any(member in self._shown for member in members):
            return None
        names = dict.fromkeys(printable(self._symbols[member].name) for member in members)
        text = f"{self._row([index], indent, '').text} {{ {', '.join(names)} }}"
        return Row(holder.start, text) if len(text) <= ROW_WIDTH else None

    def _row(self, run: list[int], indent: str, mark: str) -> Row:
        symbol = self._symbols[run[0]]
        text = f"{indent}{span(symbol.start, self._symbols[run[-1]].end)} "
        room = ROW_WIDTH - len(mark)
        text += printable(_shortened(symbol, abridged(symbol, self._brevity), room - len(text)))
        if self._docs and symbol.doc:
            doc = f"  # {printable(symbol.doc)}"
            text = clip(text, room - min(len(doc), _SHORTEST_DOC)) + doc
        return Row(symbol.start, clip(text, room) + mark)

    def _packed(self, run: list[int], indent: str) -> Iterator[Row]:
        """Names alone, as many to a row as fit."""
        names: dict[str, None] = {}
        first = last = self._symbols[run[0]]

        def row(end: int, *more: str) -> str:
            return f"{indent}{span(first.start, end)} {', '.join([*names, *more])}"

        for symbol in map(self._symbols.__getitem__, run):
            name = printable(symbol.name)
            if names and len(row(symbol.end, name)) > ROW_WIDTH:
                yield Row(first.start, clip(row(last.end), ROW_WIDTH))
                names.clear()
                first = symbol
            names[name] = None
            last = symbol
        yield Row(first.start, clip(row(last.end), ROW_WIDTH))


def _fits(rows: list[Row], max_bytes: int | None) -> bool:
    small = max_bytes is None or size_of([row.text for row in rows]) <= max_bytes
    return small and len(rows) <= MAX_ROWS


def _shortened(symbol: SymbolRow, signature: str, width: int) -> str:
    """A long signature loses its type arguments and type literals before it loses its end."""
    if len(signature) <= width or symbol.kind in ("section", "test", "key", "impl"):
        return signature
    groups: list[tuple[int, int]] = []
    openers: list[int] = []
    for bracket in _BRACKET.finditer(signature):
        if bracket[0] in "<{":
            openers.append(bracket.end())
        elif openers and signature[openers[-1] - 1] + bracket[0] in ("<>", "{}"):
            start = openers.pop()
            groups = [group for group in groups if group[0] < start]
            groups.append((start, bracket.start()))
    for start, end in reversed(groups):
        if end - start > 1 and symbol.name not in signature[start:end].replace(",", " ").split():
            signature = f"{signature[:start]}…{signature[end:]}"
    return signature
