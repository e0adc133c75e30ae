"""The engine with no parser: patterns name declarations, and the layout gives their spans."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from outline.languages.language import Language, Rule
from outline.syntax.deadline import RULES_SECONDS, Deadline
from outline.syntax.findings import (
    DATA_KINDS,
    Findings,
    Found,
    is_shown_value,
    name_text,
    route_name,
)
from outline.syntax.preprocess.repairs import ascii_view, lexical_ranges, overwrite
from outline.syntax.preprocess.timed_patterns import scan
from outline.syntax.recovery import brackets
from outline.syntax.recovery.blocks import Block, BlockLayout, Body

MAX_NESTING = 60
_HEAD_BYTES = 600
_SIGNATURE_MARK = re.compile(rb"[][(){}:]|(?<![=!<>])=(?![=>])")


class RuleMatch(NamedTuple):
    """The rule that matches a block, if any, and the declarations that it finds there."""

    rule: Rule | None
    found: list[Found]

    def scope_of(self, body: Body, outer: str) -> str:
        """The scope of one of the block's bodies, where `outer` is the block's own."""
        if self.rule and self.rule.body_scope:
            return outer if self.rule.body_scope == "same" else self.rule.body_scope
        return self.rule.kind if self.rule and self.rule.kind and not body.is_list else "block"


def read_with_rules(
    language: Language, data: bytes, repaired: bytes, seconds: float = 0
) -> Findings:
    """Names come from `data`; the patterns see `repaired`."""
    if language.blocks.style == "lines":
        return _read_lines(language, data, repaired)
    layout = BlockLayout(language, repaired)
    rules = RuleReader(language, data, layout, Deadline(seconds or RULES_SECONDS))
    rules.walk(rules.layout.top_level(), "file", 0)
    return rules.findings


class RuleReader:
    def __init__(
        self, language: Language, data: bytes, layout: BlockLayout, deadline: Deadline
    ) -> None:
        self._language = language
        self._data = data
        self._deadline = deadline
        self.layout = layout
        self.findings = Findings()
        self.findings.comments += layout.comments
        self.findings.unread += layout.unread
        self._in_scope: dict[str, list[Rule]] = {"none": []}

    def applicable(self, scope: str) -> list[Rule]:
        if scope not in self._in_scope:
            rules = self._language.rules
            self._in_scope[scope] = [r for r in rules if not r.inside or scope in r.inside]
        return self._in_scope[scope]

    def walk(self, blocks: Iterable[Block], scope: str, depth: int) -> None:
        for block in blocks:
            if self._deadline.passed():
                self.findings.unread.append((block.start, len(self._data)))
                return
            self._accept(block, self.match(block, scope), scope, depth)

    def _accept(self, block: Block, match: RuleMatch, scope: str, depth: int) -> None:
        """Keep a block's rows, and read its bodies."""
        self.keep(block, match)
        for body in block.bodies:
            inner = match.scope_of(body, scope)
            if depth >= MAX_NESTING:
                self.findings.unread.append((block.start, block.end))
            elif self.applicable(inner):
                self.walk(self.layout.blocks(body), inner, depth + 1)

    def keep(self, block: Block, match: RuleMatch) -> None:
        self.findings.found += match.found
        if match.found and block.head > block.start:
            self.findings.attached.append((block.start, block.head))

    def match(self, block: Block, scope: str) -> RuleMatch:
        """Patterns see the block as one line, without its decorators, comments and bodies."""
        starts = self.layout.starts
        pieces = [
            (start, min(starts[stop], start + _HEAD_BYTES))
            for first, stop in self.layout.own_lines(block)
            for start in (max(starts[first], block.head),)
        ]
        head = b"".join(self.layout.code[start:end] for start, end in pieces)
        head = head[: 2 * _HEAD_BYTES].replace(b"\n", b" ").rstrip()

        def offset_of(position: int) -> int:
            for start, end in pieces:
                if position < end - start:
                    break
                position -= end - start
            return start + position

        for rule in self.applicable(scope):
            if match := rule.pattern.match(head):
                found = [
                    self._declare(rule, block, offset_of(start), offset_of(end - 1) + 1)
                    for start, end in (_name_spans(match) if rule.kind else ())
                ]
                for item in found:
                    _add_details(item, rule, match)
                    if match.groupdict().get("body") is not None:
                        item.head_end = offset_of(match.start("body"))
                if match.groupdict().get("items") is not None:
                    found += self._list(rule, offset_of(match.start("items")), block.end)
                return RuleMatch(rule, found)
        return RuleMatch(None, [])

    def _list(self, holder: Rule, start: int, limit: int) -> Iterator[Found]:
        """The rows among a list's items, such as a table's columns, however lines divide them."""
        rules = [rule for rule in self._language.rules if holder.kind in rule.inside]
        for first, end in self.layout.items(start, limit):
            if self._deadline.passed():
                self.findings.unread.append((first, limit))
                return
            head_end = min(end, first + _HEAD_BYTES)
            for rule in rules:
                if match := rule.pattern.match(self.layout.code, first, head_end):
                    for name in _name_spans(match) if rule.kind else ():
                        found = Found(rule.kind, first, end, name_text(self._data, *name), name[0])
                        _add_details(found, rule, match)
                        yield found
                    break

    def _declare(self, rule: Rule, block: Block, name_start: int, name_end: int) -> Found:
        name = name_text(self._data, name_start, name_end)
        found = Found(rule.kind, block.start, block.end, name, name_start)
        found.head_end = self._head_end(block, name_end, rule.kind in DATA_KINDS)
        return found

    def _head_end(self, block: Block, name_end: int, has_value: bool) -> int:
        bodies = [body for body in block.bodies if not body.is_list]
        body_start = self.layout.code_end(bodies[-1].first) if bodies else block.end
        if bodies and not has_value and name_end <= body_start:
            return min(body_start, max(self.layout.head_limit(block), name_end))
        depth = 0
        limit = min(block.end, name_end + _HEAD_BYTES)
        for mark in _SIGNATURE_MARK.finditer(self.layout.skeleton, name_end, limit):
            if depth <= 0 and has_value and mark[0] == b"=":
                shown = is_shown_value(self._data, mark.end() + 1, block.end)
                return block.end if shown else mark.start()
            if depth <= 0 and not has_value and mark[0] == self._language.blocks.opens:
                return mark.start()
            depth += (mark[0] in brackets.OPENERS) - (mark[0] in brackets.CLOSERS)
        return body_start if name_end <= body_start else block.end


def _read_lines(language: Language, data: bytes, repaired: bytes) -> Findings:
    """Documents have no blocks: each match of a pattern is a row."""
    view = ascii_view(repaired)
    comments, strings = lexical_ranges(language, view)
    view = overwrite(view, comments + strings)
    findings = Findings()
    taken: set[int] = set()
    for rule in language.rules:
        for match in scan(rule.pattern, view):
            for start, end in _name_spans(match) if rule.kind else ():
                if start not in taken and (name := name_text(data, start, end)):
                    taken.add(start)
                    found = Found(rule.kind, match.start(), match.end(), name, start)
                    found.head_end = end
                    _add_details(found, rule, match)
                    findings.found.append(found)
    return findings


def _name_spans(match: re.Match[bytes]) -> list[tuple[int, int]]:
    groups = match.groupdict()
    if groups.get("names"):
        words = re.finditer(rb"[\w$]+", match["names"])
        offset = match.start("names")
        return [(offset + word.start(), offset + word.end()) for word in words if word[0] != b"_"]
    return [match.span("name")] if groups.get("name") else []


def _add_details(found: Found, rule: Rule, match: re.Match[bytes]) -> None:
    groups = match.groupdict()
    found.by_rules = True
    found.name = rule.name or found.name
    if groups.get("method"):
        found.registers = "route"
        found.name = route_name(f"{groups['method'].decode()} {found.name}")
    found.merge = rule.merge
    found.placement = "any" if rule.inside else found.placement
    found.level = len(groups["level"]) if groups.get("level") else rule.level
    if groups.get("style"):
        found.level = groups["style"][:1].decode()
    if groups.get("owner"):
        found.owners = tuple(re.findall(r"[\w$]+", groups["owner"].decode()))
