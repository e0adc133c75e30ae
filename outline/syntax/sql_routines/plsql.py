"""Oracle's packages, object types and routines, with what they declare."""

from outline.rows import Kind
from outline.syntax.findings import Findings, Found, is_shown_value
from outline.syntax.sql_routines.tokens import Tokens

_ROUTINES = (b"function", b"procedure")
_MODIFIERS = (
    b"member", b"static", b"constructor", b"overriding", b"final", b"instantiable", b"map",
    b"order", b"not",
)  # fmt: skip
_TIMING_POINTS = (b"before", b"after", b"instead")
_MAX_NESTING = 20


class UnitReader:
    """Reads one CREATE statement. What is left unclosed goes to `findings.unread`."""

    def __init__(self, data: bytes, tokens: Tokens, findings: Findings) -> None:
        self._data, self._tokens, self._findings = data, tokens, findings

    def read(self) -> Found:
        tokens, start = self._tokens, self._tokens.next.start
        tokens.skip_to(b"package", b"type", b"trigger", *_ROUTINES)
        word, is_body = tokens.take().word, tokens.take_if(b"body")
        while tokens.take_if(b"if", b"not", b"exists"):
            pass
        kinds: dict[bytes, Kind] = {b"package": "module", b"type": "impl" if is_body else "class"}
        unit = self._declare(kinds.get(word, "function"), start)
        if word == b"trigger":
            tokens.skip_to(b"declare", b"begin", b"compound")
            unit.head_end = tokens.last.end
            while tokens.take_if(b"declare", b"compound", b"trigger"):
                pass
            self._block(unit, 0)
        elif unit.kind == "class":
            self._object_type(unit)
        else:
            self._head_and_block(unit, 0)
        return unit

    def read_anonymous_block(self) -> Found:
        """What follows DECLARE. It is no row, and its variables are local."""
        start = self._tokens.next.start
        self._findings.found.append(block := Found(None, start, start))
        self._block(block, 0)
        return block

    def _declare(self, kind: Kind, start: int) -> Found:
        self._findings.found.append(found := self._tokens.declare(kind, start))
        return found

    def _head_and_block(self, found: Found, depth: int) -> None:
        tokens = self._tokens
        tokens.skip_to(b"is", b"as", *_ROUTINES)
        if tokens.last.word == b"self" and tokens.take_if(b"as"):  # RETURN SELF AS RESULT
            tokens.skip_to(b"is", b"as", *_ROUTINES)
        found.head_end = tokens.last.end
        if tokens.take_if(b"is", b"as") and tokens.next.word not in (b"language", b"external"):
            self._block(found, depth)
        else:
            self._end_statement(found)

    def _block(self, found: Found, depth: int) -> None:
        """Declarations, any statements, and END."""
        tokens = self._tokens
        while tokens.next.word not in (b"", b"begin", b"end") and depth < _MAX_NESTING:
            self._declaration(depth + 1)
        if self._skip_statements() if tokens.take_if(b"begin") else tokens.take_if(b"end"):
            self._end_statement(found)
        else:
            found.end = tokens.last.end
            self._findings.unread.append((found.start, found.end))

    def _declaration(self, depth: int) -> None:
        tokens, start = self._tokens, self._tokens.next.start
        if tokens.take_if(b";"):
            return
        kind = self._routine_kind()
        if kind:
            self._head_and_block(self._declare(kind, start), depth)
        elif tokens.take_if(*_TIMING_POINTS):  # A section of a compound trigger.
            self._head_and_block(Found(None, start, start), depth)
        elif tokens.take_if(b"pragma"):
            tokens.skip_to()
        elif tokens.take_if(b"type", b"subtype"):
            self._end_statement(found := self._declare("type", start))
            found.head_end, found.placement = found.end, "outer"
        else:
            self._variable(start)

    def _routine_kind(self) -> Kind | None:
        """Steps over the words that start a routine, if one comes next."""
        tokens, is_constructor = self._tokens, self._tokens.next.word == b"constructor"
        while tokens.take_if(*_MODIFIERS):
            is_constructor |= tokens.last.word == b"constructor"
        if not tokens.take_if(*_ROUTINES):
            return None
        return "constructor" if is_constructor else "function"

    def _variable(self, start: int) -> None:
        tokens = self._tokens
        tokens.take_if(b"cursor")
        found = self._declare("variable", start)
        if tokens.take_if(b"constant"):
            found.kind = "constant"
        tokens.skip_to(b":", b"default", b"is", b"begin", *_ROUTINES)
        head_end, value_start = tokens.last.end, tokens.next.end
        self._end_statement(found)
        is_shown = is_shown_value(self._data, value_start, found.end)
        found.head_end = found.end if is_shown else head_end

    def _skip_statements(self) -> bool:
        """Steps over the END that matches a BEGIN. False if another routine or nothing comes."""
        tokens, depth, may_hold_routines = self._tokens, 1, False
        while depth and (word := tokens.next.word):
            if word in _ROUTINES and tokens.starts_line() and not may_hold_routines:
                return False
            is_member = tokens.last.word == b"."
            tokens.take()
            if is_member:
                continue
            may_hold_routines |= word == b"declare"
            depth += word in (b"begin", b"case")
            if word == b"end" and not tokens.take_if(b"if", b"loop"):
                tokens.take_if(b"case")
                depth -= 1
        return not depth

    def _end_statement(self, found: Found) -> None:
        """A routine that starts before the semicolon shows that this statement is unfinished."""
        tokens = self._tokens
        tokens.skip_to(b"begin", *_ROUTINES)
        if not tokens.take_if(b";") and tokens.next.word:
            self._findings.unread.append((found.start, tokens.last.end))
        found.end = tokens.last.end

    def _object_type(self, unit: Found) -> None:
        tokens = self._tokens
        tokens.skip_to(b"(")
        unit.head_end = tokens.last.end
        while tokens.take_if(b"(", b","):
            start = tokens.next.start
            is_pragma = tokens.take_if(b"pragma")
            member = None if is_pragma else self._declare(self._routine_kind() or "field", start)
            tokens.skip_to(b",", b")")
            if member:
                member.end = member.head_end = tokens.last.end
        if not tokens.take_if(b")"):
            self._findings.unread.append((unit.start, tokens.last.end))
        self._end_statement(unit)
