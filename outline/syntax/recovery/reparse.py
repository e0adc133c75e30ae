"""Reading a file that has parse errors one block at a time, so that an error costs only itself.

A damaged block is parsed alone, inside the opening and closing lines of the blocks around it.
If it still fails, its own lines and its inner blocks are tried apart. The line rules serve what
is left.
"""

import re
from collections import deque

import tree_sitter
from tree_sitter import Tree

from outline.languages.language import Language
from outline.syntax import grammar
from outline.syntax.captures import Injection, read_tree
from outline.syntax.deadline import Deadline
from outline.syntax.findings import CALLABLE_KINDS, Range
from outline.syntax.recovery.attempts import ParseAttempt, QueryResult
from outline.syntax.recovery.blocks import Block, BlockLayout
from outline.syntax.recovery.line_rules import MAX_NESTING, RuleMatch, RuleReader

_BLOCKS_PER_BATCH = 100
_WORD = re.compile(rb"\w")
_CONTAINER_KINDS = ("module", "class", "struct", "interface", "impl")
_INLINE_MEMBER = re.compile(rb"\{[ \t]*+\w")
_KEY_END = re.compile(rb'":|:\s')


class Recovery:
    def __init__(
        self, language: Language, data: bytes, repaired: bytes, deadline: Deadline
    ) -> None:
        self._language = language
        self._data = data
        self._repaired = repaired
        self._deadline = deadline
        self._layout = BlockLayout(language, repaired)
        self._rules = RuleReader(language, data, self._layout, deadline)
        self._findings = self._rules.findings
        self._injections: list[Injection] = []
        self._preamble = language.preamble.search(repaired) if language.preamble else None

    def run(self, tree: Tree) -> QueryResult:
        """Keep the top-level blocks that `tree` has right, and read the others again."""
        self._whole = ParseAttempt(tree, self._read)
        root = tree.root_node
        nodes = [root] if root.is_error else [node for node in root.children if node.has_error]
        damage = deque([node.byte_range for node in nodes] or [root.byte_range])
        damage.append((root.end_byte + 1, len(self._repaired)))  # A scanner may give up early.
        damaged = []
        for block in self._layout.top_level():
            self._deadline.check()
            while damage and damage[0][1] <= block.start:
                damage.popleft()
            if damage and damage[0][0] <= block.end:
                damaged.append(block)
            else:
                self._take(self._whole, block.start, block.end)
        self._recover_in_batches(damaged, [], "file", 0)
        for place in self._layout.unread:
            self._findings.found += [item for item in self._whole.within(*place) if item.clean]
        # Only a comment that was never closed takes in the text's last line break.
        size = len(self._repaired)
        self._findings.unread += [place for place in self._layout.comments[-1:] if place[1] == size]
        return self._findings, self._injections

    def _recover_in_batches(
        self, blocks: list[Block], context: list[Range], scope: str, depth: int
    ) -> None:
        """Among very many blocks most have no error, so try each batch in one parse first."""
        for index in range(0, len(blocks), _BLOCKS_PER_BATCH):
            run = blocks[index : index + _BLOCKS_PER_BATCH]
            if len(run) == _BLOCKS_PER_BATCH and all(map(self._layout.is_balanced, run)):
                attempt = self._parse([*context, *((block.first, block.stop) for block in run)])
                if not attempt.tree.root_node.has_error:
                    self._take(attempt, run[0].start, run[-1].end)
                    continue
            self._recover(run, context, scope, depth)

    def _recover(self, blocks: list[Block], context: list[Range], scope: str, depth: int) -> None:
        pending = blocks[::-1]
        while pending:
            block = pending.pop()
            match = self._rules.match(block, scope)
            if parts := self._split_run_on(block, match, context, scope):
                pending += reversed(parts)
            else:
                self._recover_block(block, match, context, scope, depth)

    def _split_run_on(
        self, block: Block, match: RuleMatch, context: list[Range], scope: str
    ) -> list[Block]:
        """The block's parts, if a half-typed line has run on into a declaration of its own."""
        parts = self._layout.split(block)
        named = {found.name_start for found in match.found}
        below = self._rules.match(parts[-1], scope).found if parts else []
        if not below or (named and max(named) >= parts[-1].start):
            return []
        if not named and not self._rules.match(parts[0], scope).found:
            return []
        if self._parse([*context, (block.first, block.stop)]).is_clean(block):
            return []
        return parts

    def _recover_block(
        self, block: Block, match: RuleMatch, context: list[Range], scope: str, depth: int
    ) -> None:
        if not self._has_opaque_body(block, match, scope):
            attempt = self._parse([*context, (block.first, block.stop)])
            is_closed = self._layout.is_balanced(block) and not attempt.lacks_closer(block)
            if is_closed and attempt.is_clean(block):
                for item in attempt.within(block.start, block.end):
                    # An indented body runs on to the next line that the parser was given.
                    item.end = min(item.end, block.end)
                self._take(attempt, block.start, block.end)
                return
            if match.rule and match.rule.body_scope == "none":
                self._rules.keep(block, match)
                return
            if not block.bodies:
                self._take_own_lines(block, match, attempt, scope)
                return
        own = [*context, *self._layout.own_lines(block)]
        parsed = self._take_own_lines(block, match, self._parse(own), scope)
        # In data, a comma after the closing bracket is enough to fail, and harms nothing inside.
        serves = parsed or not self._language.is_code
        self._recover_bodies(block, match, own if serves else None, scope, depth)

    def _has_opaque_body(self, block: Block, match: RuleMatch, scope: str) -> bool:
        """Whether this is a function in which no rule expects a declaration, as in C."""
        return (
            bool(block.bodies)
            and match.rule is not None
            and match.rule.kind in CALLABLE_KINDS
            and not self._rules.applicable(match.scope_of(block.bodies[-1], scope))
        )

    def _recover_bodies(
        self, block: Block, match: RuleMatch, context: list[Range] | None, scope: str, depth: int
    ) -> None:
        """`context` is None if the parser rejects the block's own lines."""
        starts = self._layout.starts
        for body in block.bodies:
            inner = match.scope_of(body, scope)
            if self._has_opaque_body(block, match, scope):
                inside = self._whole.within(starts[body.first], starts[body.stop])
                self._findings.found += [f for f in inside if f.clean and f.end <= block.end]
            elif depth >= MAX_NESTING:
                self._findings.unread.append((block.start, block.end))
            elif context is None:
                self._rules.walk(self._layout.blocks(body), inner, depth + 1)
            else:
                self._recover_in_batches([*self._layout.blocks(body)], context, inner, depth + 1)

    def _take_own_lines(
        self, block: Block, match: RuleMatch, attempt: ParseAttempt, scope: str
    ) -> bool:
        """Keep what the block's own lines declare. Says whether the parser understood them."""
        before = len(self._findings.found)
        understood = self._keep_rows(block, match, attempt, scope)
        for item in self._findings.found[before:]:
            # A docstring stands in the body, which this parse was not given.
            for twin in self._whole.within(item.name_start, item.name_start + 1):
                item.doc = item.doc or twin.doc
        if not attempt.is_clean(block):
            self._note_missed_members(block, match, len(self._findings.found) - before)
        return understood

    def _keep_rows(self, block: Block, match: RuleMatch, attempt: ParseAttempt, scope: str) -> bool:
        found = attempt.within(block.start, block.end)
        own_end = self._layout.code_end(self._layout.own_lines(block)[-1][1])
        whole = [item for item in found if item.end >= own_end - 1]
        names = {item.name for item in whole if item.kind}
        agreed = names and all(item.name in names for item in match.found)
        # In a macro call anything parses, so a clean parse says nothing there.
        if agreed or (attempt.is_clean(block) and not (match.found and attempt.has_injections())):
            for item in whole:
                item.end = block.end
                item.clean = item.clean or bool(match.found)
                item.head_end = min(item.head_end, own_end, self._layout.head_limit(block))
            self._findings.found += [f for f in found if f.clean or f.end >= own_end - 1]
            return True
        self._rules.keep(block, match)
        if not match.found:
            self._findings.found += [item for item in found if item.clean and item.kind]
        elif not self._language.is_code:
            named = match.found[-1].name_start
            self._findings.found += [f for f in found if f.clean and f.name_start > named]
        has_words = _WORD.search(self._layout.skeleton, block.start, own_end)
        is_local = scope == "block" or scope in CALLABLE_KINDS
        if match.rule is None and not is_local and has_words:
            self._findings.unread.append((block.start, block.end))
        return False

    def _note_missed_members(self, block: Block, match: RuleMatch, kept: int) -> None:
        """One line may hold many keys or members, of which the rules name only the first."""
        starts = self._layout.starts
        places = [(starts[first], starts[stop]) for first, stop in self._layout.own_lines(block)]
        text = b"".join(self._layout.skeleton[start:end] for start, end in places)
        if self._language.is_code:
            kind = match.rule.kind if match.rule else None
            is_lost = kind in _CONTAINER_KINDS and _INLINE_MEMBER.search(text) is not None
        else:
            is_lost = b"{" in text and len(_KEY_END.findall(text)) > max(kept, 1)
        if is_lost:
            self._findings.unread += places

    def _take(self, attempt: ParseAttempt, start: int, end: int) -> None:
        self._findings.found += attempt.within(start, end)
        self._injections += attempt.injections(start, end)

    def _read(self, tree: Tree) -> QueryResult:
        findings, injections = read_tree(self._language, tree, self._data, self._deadline)
        self._findings.attached += findings.attached
        return findings, injections

    def _parse(self, lines: list[Range]) -> ParseAttempt:
        starts, size = self._layout.starts, len(self._repaired)
        ranges = [
            tree_sitter.Range((first, 0), (stop, 0), starts[first], min(starts[stop], size))
            for first, stop in sorted(lines)
        ]
        if self._preamble and self._preamble.end() <= ranges[0].start_byte:
            ranges.insert(0, tree_sitter.Range((0, 0), (0, 0), *self._preamble.span()))
        tree = grammar.parse(self._language, self._repaired, self._deadline, ranges)
        return ParseAttempt(tree, self._read)
