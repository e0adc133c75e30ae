"""Running a query on those parts of a tree in which it can find a row.

Left to itself, a query visits every node. Most nodes lie in functions that declare nothing, where
each local variable would be matched as well, only to be dropped.
"""

from bisect import bisect_left

from tree_sitter import Node, Tree

from outline.languages.language import Leaves
from outline.syntax.deadline import Deadline
from outline.syntax.grammar import CompiledQuery, Matches


def matches_outside(
    leaves: Leaves, query: CompiledQuery, tree: Tree, data: bytes, deadline: Deadline
) -> Matches:
    """The matches that start at a leaf or outside all. `tree` is of `data`, and has no errors."""
    keywords = sorted([word.start() for each in leaves.keywords for word in each.finditer(data)])
    keywords += [len(data) + 1] * 2
    at_node, below_node = query.cursor(depth=0).matches, query.cursor().matches
    matches: Matches = []
    pending = [tree.root_node]
    while pending:
        node = pending.pop()
        start, end = node.byte_range
        first = bisect_left(keywords, start)
        if keywords[first] >= end:
            matches += below_node(node, progress_callback=deadline.passed)
            continue
        matches += at_node(node)
        is_leaf = keywords[first + 1] >= end and node.type == leaves.node
        if not is_leaf or _has_comment_to_trim(node, data, leaves.comment):
            pending += reversed(node.named_children)
    deadline.check()
    return matches


def matches_around(
    places: list[int], query: CompiledQuery, tree: Tree, deadline: Deadline
) -> Matches:
    """The matches that start at a node that holds one of these bytes, or at a child of one."""
    # With a depth of 0, tree-sitter would miss patterns that start with a wildcard.
    near_node = query.cursor(depth=1).matches
    matches: Matches = []
    visited: set[int] = set()
    for place in places:
        node = tree.root_node.named_descendant_for_byte_range(place, place + 1)
        while node and node.id not in visited:
            visited.add(node.id)
            matches += near_node(node, progress_callback=deadline.passed)
            deadline.check()
            node = node.parent
    return matches


def _has_comment_to_trim(function: Node, data: bytes, mark: bytes) -> bool:
    """One in the head must be cut from the signature, and one at the end from the span."""
    start, end = function.byte_range
    if data.find(mark, start, end) < 0:
        return False
    body = function.child_by_field_name("body") or function
    last_line = data[start:end].rstrip().rpartition(b"\n")[2]
    return mark in last_line or mark in data[start : body.start_byte]
