"""Joining the captures of the outline query into declarations. docs/languages.md lists them."""

import re
from operator import attrgetter, itemgetter
from typing import NamedTuple

from tree_sitter import Node, Tree

from outline.languages.language import Language
from outline.rows import KINDS, Kind
from outline.syntax.deadline import Deadline
from outline.syntax.findings import Findings, Found, Range, is_shown_value, name_text, route_name
from outline.syntax.grammar import Captures, Matches, Settings, extra_query, outline_query
from outline.syntax.preprocess.timed_patterns import scan
from outline.syntax.pruned_query import matches_around, matches_outside

_KIND_OF_CAPTURE: dict[str, Kind | None] = {f"def.{kind}": kind for kind in KINDS}
_KIND_OF_CAPTURE["def.none"] = None
# These are read with the capture that they belong to.
_PARTS = frozenset({"name", "value", "body", "owner", "doc", "peel.to", "wrap.inner"})
_BYTE_RANGE = attrgetter("byte_range")


class Injection(NamedTuple):
    start: int
    end: int
    language: str
    tentative: bool
    """The range may not be in that language at all."""


_Definition = tuple[int, Kind | None, Node, Captures]
"""The pattern that matched, the kind, the node, and all captures of the match."""
_Name = tuple[str, int, tuple[str, ...]]
"""A name, where it starts, and its owners."""


def read_tree(
    language: Language, tree: Tree, data: bytes, deadline: Deadline, parsed: bytes | None = None
) -> tuple[Findings, list[Injection]]:
    """Run the outline query. Names come from `data`, the text before any repair.

    Given the text that a tree without errors was `parsed` from, it may leave out local variables.
    """
    query = outline_query(language)
    join = _CaptureJoiner(data)
    if parsed and language.leaves:
        join.add(matches_outside(language.leaves, query, tree, parsed, deadline), query.settings)
    else:
        join.add(query.matches(tree, deadline), query.settings)
    start, end = tree.root_node.byte_range
    for path, pattern in language.extra_queries.items():
        if places := [start + match.start() for match in scan(pattern, data[start:end])]:
            extra = extra_query(language, path)
            join.add(matches_around(places, extra, tree, deadline), extra.settings)
    return join.finish()


class _CaptureJoiner:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._settings: list[Settings] = []
        self._findings = Findings()
        self._definitions: list[_Definition] = []
        self._injections: dict[int, tuple[int, Injection]] = {}
        self._locals: dict[int, Node] = {}
        self._member_lists: dict[int, Node] = {}
        self._docs: dict[int, Range] = {}
        self._wrapper_of: dict[int, Node] = {}
        self._wrapped: dict[int, Range] = {}  # The starts of a wrapper's first and last inner.
        self._groups: set[int] = set()
        self._leads: set[int] = set()
        self._peeled: dict[int, list[Node]] = {}
        self._peeled_owner: dict[int, Node] = {}

    def add(self, matches: Matches, settings: list[Settings]) -> None:
        """The patterns of each query rank after those of the one before."""
        first = len(self._settings)
        self._settings += settings
        for index, captures in matches:
            pattern = first + index
            for capture, nodes in captures.items():
                if capture in _KIND_OF_CAPTURE:
                    kind = _KIND_OF_CAPTURE[capture]
                    self._definitions.append((pattern, kind, nodes[0], captures))
                elif capture == "comment":
                    self._findings.comments += map(_BYTE_RANGE, nodes)
                elif capture not in _PARTS:
                    self._add_fact(pattern, capture, nodes, captures)

    def _add_fact(self, pattern: int, capture: str, nodes: list[Node], captures: Captures) -> None:
        if capture == "peel":
            self._peeled.setdefault(nodes[0].id, []).extend(captures.get("peel.to", ()))
            if "peel.owner" in captures:
                self._peeled_owner[nodes[0].id] = captures["peel.owner"][0]
        elif capture == "doc.for" and "doc" in captures:
            self._docs.setdefault(nodes[0].id, captures["doc"][0].byte_range)
        elif capture == "attach":
            self._findings.attached += map(_BYTE_RANGE, nodes)
        elif capture == "wrap" or capture == "group":
            self._add_wrapper(nodes[0], captures.get("wrap.inner", []), capture == "group")
        elif capture == "lead":
            self._leads.add(nodes[0].id)
        elif capture == "local":
            self._locals[nodes[0].id] = nodes[0]
        elif capture == "members":
            self._member_lists[nodes[0].id] = nodes[0]
        elif capture == "injection.content":
            self._add_injection(pattern, nodes[0], captures)

    def finish(self) -> tuple[Findings, list[Injection]]:
        found = self._findings.found
        winners: dict[int, int] = {}
        named: set[int] = set()
        for definition in sorted(self._definitions, key=itemgetter(0)):
            pattern, kind, node, _ = definition
            # The earliest pattern wins a node, and then may match it once for each of its names.
            if winners.setdefault(node.id, pattern) == pattern and kind:
                for name, name_start, owners in self._names(definition):
                    if name and name_start not in named:
                        named.add(name_start)
                        found.append(self._declare(definition, name, name_start, owners))
        found += [Found(None, *node.byte_range) for node in self._locals.values()]
        for node in self._member_lists.values():
            found.append(members := Found(None, *node.byte_range))
            members.placement = "member"
        return self._findings, [injection for _, injection in self._injections.values()]

    def _add_wrapper(self, wrapper: Node, inners: list[Node], is_group: bool) -> None:
        if is_group:
            self._groups.add(wrapper.id)
        for inner in inners:
            self._wrapper_of[inner.id] = wrapper
            start = inner.start_byte
            first, last = self._wrapped.get(wrapper.id, (start, start))
            self._wrapped[wrapper.id] = (min(first, start), max(last, start))

    def _add_injection(self, pattern: int, node: Node, captures: Captures) -> None:
        settings = self._settings[pattern]
        named = captures.get("injection.language")
        language = self._text(named[0]) if named else settings.get("injection.language", "")
        margin = int("injection.inner" in settings)
        injection = Injection(
            node.start_byte + margin,
            node.end_byte - margin,
            language,
            "injection.tentative" in settings,
        )
        entry = (pattern, injection)
        self._injections[node.id] = min(entry, self._injections.get(node.id, entry))

    def _names(self, definition: _Definition) -> list[_Name]:
        pattern, _, declared, captures = definition
        settings = self._settings[pattern]
        if "name.call" in captures or "name.method" in captures:
            return [self._handler_name(captures, settings)]
        nodes = captures.get("name")
        owners: tuple[str, ...] = ()
        for owner in captures.get("owner", ()):
            owners += self._path(owner)
        if "name" in settings:
            return [(settings["name"], (nodes[0] if nodes else declared).start_byte, owners)]
        if not nodes:
            return []
        if len(nodes) > 1:
            names = [(".".join(map(self._text, nodes)), nodes[-1].start_byte, owners)]
        elif nodes[0].id not in self._peeled:
            start, end = nodes[0].byte_range
            names = [(name_text(self._data, start, end), start, owners)]
        else:
            names = [
                (self._text(leaf), leaf.start_byte, owners + more_owners)
                for leaf, more_owners in self._peel(nodes[0])
            ]
        if unwanted := settings.get("name.remove"):
            return [(re.sub(unwanted, "", name), *rest) for name, *rest in names]  # type: ignore[misc]
        return names

    def _handler_name(self, captures: Captures, settings: Settings) -> _Name:
        """The registering call's name and then its subject, as in `on close` or `GET /berths`."""
        call = (captures.get("name.call") or captures["name.method"])[0]
        subject = (
            [settings["name"]] if "name" in settings else map(self._text, captures.get("name", ()))
        )
        name = " ".join([self._text(call), *subject])
        if unwanted := settings.get("name.remove"):
            name = re.sub(unwanted, "", name)
        return route_name(name) if "name.method" in captures else name, call.start_byte, ()

    def _peel(self, node: Node, depth: int = 0) -> list[tuple[Node, tuple[str, ...]]]:
        """The bare names inside `node`, each with the owners passed on the way."""
        if node.id not in self._peeled or depth > 50:
            return [(node, ())]
        owner = self._peeled_owner.get(node.id)
        owners = self._path(owner, depth + 1) if owner else ()
        return [
            (leaf, owners + inner_owners)
            for target in self._peeled[node.id]
            for leaf, inner_owners in self._peel(target, depth + 1)
        ]

    def _path(self, node: Node, depth: int = 0) -> tuple[str, ...]:
        leaves = self._peel(node, depth)
        return (*leaves[0][1], self._text(leaves[0][0])) if leaves else ()

    def _declare(
        self, definition: _Definition, name: str, name_start: int, owners: tuple[str, ...]
    ) -> Found:
        pattern, kind, node, captures = definition
        start, end = node.byte_range
        if self._leads:
            start = self._start(node)
        if "end" in captures:
            end = captures["end"][-1].end_byte
        found = Found(kind, start, end, name, name_start)
        found.owners = owners
        if "name.method" in captures or "name.call" in captures:
            found.registers = "route" if "name.method" in captures else "handler"
        found.clean = not node.has_error
        found.doc = self._docs.get(node.id)
        body = captures["body"][0] if "body" in captures else node.child_by_field_name("body")
        if body is not None and ("body" in captures or "end" not in captures):
            found.head_end = body.start_byte
            self._locals.pop(body.id, None)  # The declaration's kind decides for its own body.
        elif "value" in captures:
            value_start = captures["value"][0].start_byte
            if not is_shown_value(self._data, value_start, end):
                found.head_end = value_start
        if "level" in captures:
            found.level = len(self._text(captures["level"][0]))
        elif "level.style" in captures:
            found.level = "".join(self._text(mark)[:1] for mark in captures["level.style"])
        if settings := self._settings[pattern]:
            found.level = int(settings["level"]) if "level" in settings else found.level
            found.placement = settings.get("placement") or settings.get("scope", found.placement)
            found.merge = "merge" in settings
            if found.merge:
                lists = captures.get("arity", ())
                found.arity = sum(not item.is_extra for n in lists for item in n.named_children)
            found.container = "container" in settings
        if node.id in self._wrapper_of:
            self._extend_to_wrappers(found, node)
        return found

    def _extend_to_wrappers(self, found: Found, node: Node) -> None:
        """Where a wrapper has several inner nodes, the first takes its start, the last its end."""
        at_start = at_end = True
        while (wrapper := self._wrapper_of.get(node.id)) and wrapper.id != node.id:
            first, last = self._wrapped[wrapper.id]
            grouped = wrapper.id in self._groups
            at_start = at_start and not grouped and node.start_byte == first
            at_end = at_end and not grouped and node.start_byte == last
            if at_start:
                found.start = self._start(wrapper)
            else:
                found.lead = ((self._start(wrapper), first), *found.lead)
            if at_end:
                found.end = max(found.end, wrapper.end_byte)
            node = wrapper

    def _start(self, node: Node) -> int:
        while self._leads and (before := node.prev_sibling) and before.id in self._leads:
            node = before
        return node.start_byte

    def _text(self, node: Node) -> str:
        return name_text(self._data, *node.byte_range)
