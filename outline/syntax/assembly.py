"""From findings to symbols: nesting by containment, and the kinds that follow from it."""

from bisect import bisect_right
from operator import attrgetter

from outline.languages.language import Language
from outline.rows import TYPE_KINDS, Kind, SymbolRow
from outline.syntax.findings import CALLABLE_KINDS, Findings, Found
from outline.syntax.signatures import SignatureReader

MAX_ROWS = 200_000
MAX_CHARACTERS = 32 * 1024 * 1024
"""The total size of names and signatures, which can far exceed the file's: owners repeat."""
_MAX_NESTED_ROWS = 100
_KINDS_WITH_MEMBERS = TYPE_KINDS | {"variant"}
_AMONG_LOCALS = ("any",)
_AT_TOP_LEVEL = ("any", "outer")
_AMONG_MEMBERS = ("any", "outer", "member")

_Rows = tuple[list[Found], list[int | None]]
"""The findings that are rows, and the index of each one's parent."""


def assemble(
    language: Language, data: bytes, findings: Findings, starts: list[int]
) -> tuple[list[SymbolRow], list[Found]]:
    """The symbols, and the finding behind each. Rows past a limit are added to `unread`."""
    reader = SignatureReader(data, findings, language.attached_keywords)
    for found in findings.found:
        if found.kind:
            reader.trim(found)
    _extend_sections(findings.found, reader, len(data))
    rows, parents = _nest(_merged(sorted(findings.found, key=_source_order)), findings)
    if any(map(attrgetter("container"), rows)):
        rows, parents = _without_empty_containers(rows, parents)
    symbols: list[SymbolRow] = []
    size = 0
    for found, index in zip(rows, parents, strict=True):
        if size > MAX_CHARACTERS or len(symbols) == MAX_ROWS:
            findings.unread.append((found.start, len(data)))
            return symbols, rows[: len(symbols)]
        parent = None if index is None else symbols[index]
        above = reader.comment_above(found.start)
        symbols.append(
            SymbolRow(
                found.name,
                _qualified(found, parent) if parent or found.owners else found.name,
                _kind(language, found, parent),
                bisect_right(starts, found.start),
                bisect_right(starts, found.end - 1),
                found.name if found.registers == "route" else reader.signature(found),
                index,
                reader.doc_line(found, above),
                bisect_right(starts, above[0]) if above else None,
            )
        )
        size += len(symbols[-1].qualified) + len(symbols[-1].signature)
    return symbols, rows


def _qualified(found: Found, parent: SymbolRow | None) -> str:
    if parent and (not found.owners or found.owners == (parent.name,)):
        return f"{parent.qualified}.{found.name}"
    path = (*found.owners, found.name)
    return ".".join((parent.qualified, *path) if parent else path)


def _source_order(found: Found) -> tuple[int, int, bool, bool, int]:
    # Of the names that share a statement the last holds its members, so a struct comes last.
    has_members = found.kind in ("class", "struct", "enum")
    return found.start, -found.end, found.kind is None, has_members, found.name_start


def _extend_sections(found: list[Found], reader: SignatureReader, size: int) -> None:
    """A heading runs to the next one of its rank or higher. Styles rank as they first appear."""
    styles: dict[str, int] = {}
    open_sections: list[tuple[int, Found]] = []
    for heading in sorted([item for item in found if item.level is not None], key=_source_order):
        level = heading.level or 0
        rank = styles.setdefault(level, len(styles) + 1) if isinstance(level, str) else level
        while open_sections and open_sections[-1][0] >= rank:
            section = open_sections.pop()[1]
            section.end = reader.span_end(section.start, reader.line_start(heading.start))
        open_sections.append((rank, heading))
    for _, section in open_sections:
        section.end = reader.span_end(section.start, size)


def _merged(found: list[Found]) -> list[Found]:
    """Join the neighbouring clauses of one function, as in Haskell or Elixir, into one finding."""
    if not any(map(attrgetter("merge"), found)):
        return found
    result: list[Found] = []
    enclosing: list[Found] = []
    for item in found:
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


def _nest(found: list[Found], findings: Findings) -> _Rows:
    rows: list[Found] = []
    parents: list[int | None] = []
    # For each open finding: the nearest row, its depth, and the placements that make a row there.
    stack: list[tuple[Found, int | None, int, tuple[str, ...]]] = []
    for item in found:
        while stack and (stack[-1][0].end <= item.start or _are_siblings(stack[-1][0], item)):
            stack.pop()
        _, parent, depth, placements = stack[-1] if stack else (None, None, -1, _AT_TOP_LEVEL)
        if item.kind is None and item.placement == "member":
            stack.append((item, parent, depth, _AMONG_MEMBERS))
        elif item.kind is None or item.placement not in placements:
            stack.append((item, parent, depth, _AMONG_LOCALS))
        elif depth >= _MAX_NESTED_ROWS:
            findings.unread.append((item.start, item.end))
        else:
            if parent is not None and item.end > rows[parent].end:
                item.end = rows[parent].end
            inside = _AMONG_LOCALS if item.kind in CALLABLE_KINDS else _AMONG_MEMBERS
            stack.append((item, len(rows), depth + 1, inside))
            rows.append(item)
            parents.append(parent)
    return rows, parents


def _are_siblings(first: Found, second: Found) -> bool:
    """Whether these are names that share one statement."""
    same_span = first.start == second.start and first.end == second.end
    return same_span and first.kind is not None and second.kind is not None


def _without_empty_containers(rows: list[Found], parents: list[int | None]) -> _Rows:
    kept: list[int] = []
    holders: set[int | None] = set()
    for index in reversed(range(len(rows))):
        if index in holders or not rows[index].container:
            kept.append(index)
            holders.add(parents[index])
    kept.reverse()
    renumbered: dict[int | None, int] = {old: new for new, old in enumerate(kept)}
    return [rows[old] for old in kept], [renumbered.get(parents[old]) for old in kept]


def _kind(language: Language, found: Found, parent: SymbolRow | None) -> Kind:
    kind = found.kind or "variable"
    holder = parent.kind if parent else None
    if kind == "function" and holder in _KINDS_WITH_MEMBERS:
        return "method"
    if kind == "variable" and language.upper_case_constants and found.name.isupper():
        return "constant"
    if kind == "variable" and holder in _KINDS_WITH_MEMBERS:
        return "field"
    return kind
