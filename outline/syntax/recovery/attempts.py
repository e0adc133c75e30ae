"""One try at parsing damaged text: where it failed, and what it declares."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property

from tree_sitter import Tree

from outline.syntax.captures import Injection
from outline.syntax.findings import Findings, Found, Range
from outline.syntax.recovery.blocks import Block

QueryResult = tuple[Findings, list[Injection]]


def error_ranges(tree: Tree) -> list[Range]:
    """The outermost error nodes, and the places of missing tokens."""
    errors = []
    pending = [tree.root_node] if tree.root_node.has_error else []
    while pending:
        node = pending.pop()
        damaged = [] if node.is_error else [child for child in node.children if child.has_error]
        pending += damaged
        if not damaged:
            errors.append(node.byte_range)
    return errors


class ParseAttempt:
    """A tree with its parse errors and declarations, each computed on first use."""

    def __init__(self, tree: Tree, read: Callable[[Tree], QueryResult]) -> None:
        self.tree = tree
        self._read = read

    @cached_property
    def _errors(self) -> list[Range]:
        return error_ranges(self.tree)

    @cached_property
    def _sorted(self) -> tuple[list[Found], list[Injection]]:
        findings, injections = self._read(self.tree)
        return sorted(findings.found, key=_anchor), sorted(injections)

    def is_clean(self, block: Block) -> bool:
        return not any(start <= block.end and block.start < end for start, end in self._errors)

    def lacks_closer(self, block: Block) -> bool:
        """A word such as `end` that a body lacks is missed only after the block."""
        return bool(block.bodies) and any(block.end < start == end for start, end in self._errors)

    def has_injections(self) -> bool:
        return bool(self._sorted[1])

    def within(self, start: int, end: int) -> list[Found]:
        found = self._sorted[0]
        return found[bisect_left(found, start, key=_anchor) : bisect_left(found, end, key=_anchor)]

    def injections(self, start: int, end: int) -> list[Injection]:
        """Those that reach into the range, cut to it."""
        injections = self._sorted[1]
        first = max(bisect_left(injections, (start,)) - 1, 0)
        return [
            item._replace(start=max(item.start, start), end=min(item.end, end))
            for item in injections[first : bisect_left(injections, (end,))]
            if start < item.end
        ]


def _anchor(found: Found) -> int:
    return found.name_start if found.kind else found.start
