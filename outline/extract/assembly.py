"""From findings to symbols: nesting by containment, and what follows from a row's place."""

from bisect import bisect_right

from outline.extract.findings import CALLABLE_KINDS, Findings, Found
from outline.extract.wording import Wording
from outline.languages.language import Language
from outline.model import Kind, Symbol

_MAX_NESTED_ROWS = 100
_TYPE_KINDS = frozenset({"class", "struct", "interface", "enum", "impl", "variant", "type"})


class _Row:
    __slots__ = ("depth", "found", "holds_rows", "index", "parent")

    def __init__(self, found: Found, parent: "_Row | None") -> None:
        self.found = found
        self.parent = parent
        self.depth: int = parent.depth + 1 if parent else 0
        self.holds_rows = False
        self.index = -1


def assemble(
    language: Language, data: bytes, findings: Findings, starts: list[int]
) -> tuple[list[Symbol], list[Found]]:
    """The symbols, and the finding behind each. Rows nested too deep are added to `unread`."""
    wording = Wording(data, findings)
    for found in findings.found:
        if found.kind:
            found.start = wording.span_start(found.start)
            found.end = wording.span_end(found.start, found.end)
    _extend_sections(findings.found, wording, len(data))
    rows = _without_empty_containers(_nest(_merged(findings.found), findings))
    symbols: list[Symbol] = []
    for index, row in enumerate(rows):
        found = row.found
        row.index = index
        parent = symbols[row.parent.index] if row.parent else None
        above = wording.comment_above(found.start)
        repeats_parent = parent is not None and found.owners == (parent.name,)
        path = (found.name,) if repeats_parent else (*found.owners, found.name)
        symbols.append(
            Symbol(
                found.name,
                ".".join((parent.qualified, *path) if parent else path),
                _kind(language, found, parent),
                bisect_right(starts, found.start),
                bisect_right(starts, found.end - 1),
                wording.signature(found),
                row.parent.index if row.parent else None,
                wording.doc_line(found, above),
                bisect_right(starts, above[0]) if above else None,
            )
        )
    return symbols, [row.found for row in rows]


def _source_order(found: Found) -> tuple[int, int, bool, bool, int]:
    # Of the names that share a statement the last holds its members, so a struct comes last.
    has_members = found.kind in ("class", "struct", "enum")
    return found.start, -found.end, found.kind is None, has_members, found.name_start


def _extend_sections(found: list[Found], wording: Wording, size: int) -> None:
    """A heading runs to the next one of its rank or higher. Styles rank as they first appear."""
    styles: dict[str, int] = {}
    open_sections: list[tuple[int, Found]] = []
    for heading in sorted((item for item in found if item.level is not None), key=_source_order):
        level = heading.level or 0
        rank = styles.setdefault(level, len(styles) + 1) if isinstance(level, str) else level
        while open_sections and open_sections[-1][0] >= rank:
            section = open_sections.pop()[1]
            section.end = wording.span_end(section.start, wording.line_start(heading.start))
        open_sections.append((rank, heading))
    for _, section in open_sections:
        section.end = wording.span_end(section.start, size)


def _merged(found: list[Found]) -> list[Found]:
    """In source order, with the neighbouring clauses of one function as one finding."""
    result: list[Found] = []
    enclosing: list[Found] = []
    for item in sorted(found, key=_source_order):
        previous = None
        while enclosing and enclosing[-1].end <= item.start:
            previous = enclosing.pop()
        if item.merge and previous and _are_clauses(previous, item):
            previous.end = item.end
            previous.later_names.append(item.name_start)
            previous.kind = item.kind if item.kind in CALLABLE_KINDS else previous.kind
            enclosing.append(previous)
        else:
            result.append(item)
            enclosing.append(item)
    return result


def _are_clauses(first: Found, second: Found) -> bool:
    same_arity = first.arity == second.arity or None in (first.arity, second.arity)
    return first.merge and first.name == second.name and same_arity


def _nest(found: list[Found], findings: Findings) -> list[_Row]:
    rows: list[_Row] = []
    # For each open finding: the nearest row, and whether variables there are local.
    stack: list[tuple[Found, _Row | None, bool]] = []
    for item in found:
        while stack and not _encloses(stack[-1][0], item):
            stack.pop()
        parent, is_local = stack[-1][1:] if stack else (None, False)
        misplaced = (is_local and item.scope != "any") or (item.scope == "member" and not parent)
        if item.kind is None or misplaced:
            stack.append((item, parent, True))
        elif parent and parent.depth >= _MAX_NESTED_ROWS:
            findings.unread.append((item.start, item.end))
        else:
            if parent:
                item.end = min(item.end, parent.found.end)
            rows.append(_Row(item, parent))
            stack.append((item, rows[-1], item.kind in CALLABLE_KINDS))
    return rows


def _encloses(outer: Found, inner: Found) -> bool:
    # Names that share one statement are siblings.
    same_span = outer.start == inner.start and outer.end == inner.end
    return inner.start < outer.end and not (same_span and outer.kind and inner.kind)


def _without_empty_containers(rows: list[_Row]) -> list[_Row]:
    kept = []
    for row in reversed(rows):
        if row.holds_rows or not row.found.container:
            kept.append(row)
            if row.parent:
                row.parent.holds_rows = True
    return kept[::-1]


def _kind(language: Language, found: Found, parent: Symbol | None) -> Kind:
    kind = found.kind or "variable"
    holder = parent.kind if parent else None
    if kind == "function" and holder in _TYPE_KINDS:
        return "method"
    if kind == "variable" and language.upper_case_constants and found.name.isupper():
        return "constant"
    if kind == "variable" and holder in _TYPE_KINDS:
        return "field"
    return kind
