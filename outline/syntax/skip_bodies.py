"""Parsing for an outline alone, without the bodies of the functions that declare nothing.

It saves about an eighth of the instructions of a Python outline. References need a whole parse.
"""

from tree_sitter import Tree

from outline.languages.language import Language, Leaves
from outline.syntax import grammar
from outline.syntax.deadline import Deadline
from outline.syntax.findings import Range
from outline.syntax.preprocess.timed_patterns import scan

_MIN_BODY_BYTES = 24
_ALL_BUT_BRACKETS = bytes(byte for byte in range(256) if byte not in b"()[]{}")


def parse_without_bodies(language: Language, data: bytes, deadline: Deadline) -> Tree | None:
    """A tree in which each such body is `()`. None if there is none, or if the tree has errors."""
    if not language.leaves or not (bodies := _plain_bodies(language.leaves, data)):
        return None
    text = bytearray(data)
    for start, end in bodies:
        text[start], text[end - 1] = b"()"
    hidden = [(start + 1, end - 1) for start, end in bodies]
    tree = grammar.parse(language, bytes(text), deadline, grammar.ranges_around(hidden, len(data)))
    return None if tree.root_node.has_error else tree


def _plain_bodies(leaves: Leaves, data: bytes) -> list[Range]:
    bodies = []
    for match in scan(leaves.body, data) if leaves.body else ():
        body = (match["body"] or b"").rstrip()
        if len(body) >= _MIN_BODY_BYTES and _is_balanced(body):
            for keyword in leaves.keywords:
                if keyword.search(body):
                    break
            else:
                bodies.append((start := match.start("body"), start + len(body)))
    return bodies[: grammar.MAX_SKIPPED]


def _is_balanced(code: bytes) -> bool:
    """Brackets in strings may make this false, which costs only time."""
    brackets = code.translate(None, _ALL_BUT_BRACKETS)
    return len(brackets) == 2 * len(brackets.translate(None, b")]}"))
