"""The source of a declaration or of a range of lines."""

import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from outline.errors import OutlineError, RefusedFile
from outline.files.listing import NO_CHECKOUT
from outline.files.root import expand_path
from outline.languages.catalog import detect, is_notebook
from outline.languages.notebook import read_notebook
from outline.model import symbols_of
from outline.navigate.spelling import called, dotted, other_spellings
from outline.notes import Command, Note
from outline.options import Show
from outline.results import Declaration, Excerpt, Results, UnlistedDeclaration
from outline.rows import FileRows, SymbolRow
from outline.settings import LARGE_FILE_BYTES, MAX_FILE_BYTES
from outline.source import Source, read_source, split_lines
from outline.syntax.spans import innermost, select

Lookup = Callable[[str], Results[Declaration]]

_LINES = re.compile(r"L?([0-9]{1,12})(?:\s*[-–,]\s*L?([0-9]{1,12})|:[0-9]+)?:?")
_PATH_LIKE = re.compile(r"[^:\s]*(?:/[^:\s]*|\.\w+(?=:[^:]))(?=:|$)")
_WITH_ARITY = re.compile(r"[\w.]++[?!]?/[0-9]")
_IN_A_PACKAGE = re.compile(
    r"@[\w.-]+(?:/[\w.-]+)+\.[\w$]+|[\w.-]+(?:/[\w.-]+)+\.[A-Z][a-z]\w*(?:\.\w+)*"
)
"""`@scope/package.name` or `net/http.Client.Do`."""
_NO_CODE = ("test", "key")
_LONGEST_PATH = 4096
_LOOSE_LINES = 3


class ParsedTarget(NamedTuple):
    path: str | None
    """Absolute; None for a bare name."""
    selector: str
    """A name, a line or a range; empty for the whole file."""


class OpenedFiles(NamedTuple):
    """Another version of the files than that on the disk. Both functions take absolute paths."""

    holds: Callable[[str], bool]
    read: Callable[[str, str], Source]
    """Its second argument is the file's name in messages."""


def _is_on_disk(path: str) -> bool:
    return os.path.exists(path) and not os.path.isdir(path)


def parse_target(
    target: str, base: str, is_file: Callable[[str], bool] = _is_on_disk
) -> ParsedTarget:
    """Split at the first colon that ends a path which exists, as names may hold colons too."""
    if not target.strip() or "\0" in target:
        raise OutlineError("a target is PATH:Name, PATH:LINE, PATH:START-END or Name")
    head = target[:_LONGEST_PATH]
    for end in re.finditer(r":|#(?=L[0-9])|\Z", head):  # GitHub writes PATH#L10-L20.
        written = target[: end.start()]
        path = expand_path(base, written)
        if written and is_file(path):
            # pytest writes PATH::Class::test.
            return ParsedTarget(path, target[end.end() :].removeprefix(":").strip())
    is_name = _WITH_ARITY.fullmatch(head) or (_IN_A_PACKAGE.fullmatch(head) and not detect(head))
    if (missing := _PATH_LIKE.match(head)) and not is_name:
        return ParsedTarget(expand_path(base, missing[0]), target[missing.end() + 1 :])
    return ParsedTarget(None, target.strip())


def show(
    targets: Sequence[str],
    *,
    root: str,
    base: str,
    lookup: Lookup,
    context: int = 0,
    encoding: str | None = None,
    version: OpenedFiles | None = None,
) -> Results[Excerpt]:
    """Relative paths start at `base`. A miss is a note; a file that is refused is an error."""
    Show.context.check(context)
    is_file, read = version or OpenedFiles(
        _is_on_disk, lambda path, label: read_source(path, encoding=encoding, label=label)
    )
    files: dict[str, _File] = {}
    excerpts: list[Excerpt] = []
    notes: list[str] = []
    truncated = False

    def opened(path: str) -> _File:
        if path not in files:
            kind = _NotebookFile if is_notebook(path) else _File
            files[path] = kind(path, root, base, context, read)
            notes.extend(files[path].notes)
        return files[path]

    for target in targets:
        path, selector = parse_target(target, base, is_file)
        if path is not None and not version and (span := _range_in_large_file(path, selector)):
            from outline.navigate.line_range import read_range

            found_lines = read_range(path, *span, context, encoding, *_names(path, root, base))
            excerpts += found_lines.results
            notes += found_lines.notes
            truncated |= found_lines.truncated
        elif path is not None:
            excerpts += opened(path).select(selector, notes)
        else:
            found = lookup(selector)
            notes += (n for n in found.notes if not (found.results and n.startswith(NO_CHECKOUT)))
            truncated |= found.truncated
            for declaration in _code_first(found.results, notes):
                try:
                    excerpts += opened(os.path.join(root, declaration.path)).matching(declaration)
                except RefusedFile as refusal:
                    notes.append(Note(refusal))
    return Results(root, tuple(dict.fromkeys(excerpts)), truncated, tuple(dict.fromkeys(notes)))


def _range_in_large_file(path: str, selector: str) -> tuple[int, int] | None:
    """The lines that are wanted, if they should be read without a parse."""
    lines = _LINES.fullmatch(selector)
    if not (lines and os.path.isfile(path)):
        return None
    needs_outline = not lines[2] or is_notebook(path)
    if os.path.getsize(path) <= (MAX_FILE_BYTES if needs_outline else LARGE_FILE_BYTES):
        return None
    return int(lines[1]), int(lines[2] or lines[1])


def _names(path: str, root: str, base: str) -> tuple[str, str]:
    """What a file is called in messages, and in results."""
    relative = path.removeprefix(os.path.join(root, "")).replace(os.sep, "/")
    return path.removeprefix(os.path.join(base, "")), relative


def _code_first(found: Sequence[Declaration], notes: list[str]) -> Sequence[Declaration]:
    """Suites and translation keys are often named after a function, and would bury it."""
    code = [declaration for declaration in found if declaration.kind not in _NO_CODE]
    if code and len(code) < len(found):
        left_out = f"tests and keys named {code[0].name!r} are left out; "
        notes.append(Note(left_out, Command("defs"), " lists them"))
    return code or found


class _File:
    def __init__(
        self, path: str, root: str, base: str, context: int, read: Callable[[str, str], Source]
    ) -> None:
        self._label, self._path = _names(path, root, base)
        self._context = context
        source = read(path, self._label)
        outline = self._read(source, path)
        self._symbols = outline.symbols
        self._has_outline = outline.engine != "none"
        notes = outline.notes if outline.language else source.notes
        self.notes = [Note(f"{self._label}: ", note) for note in notes]

    def _read(self, source: Source, path: str) -> FileRows:
        from outline.syntax.api import outline_source

        self._lines = split_lines(source.text)
        self._length = len(self._lines)
        return outline_source(source, path=path)

    def select(self, selector: str, notes: list[str]) -> list[Excerpt]:
        if not selector:
            return self._range(1, max(self._length, 1), notes)
        lines = _LINES.fullmatch(selector)
        # `L2` may be a class, and `2024` a heading.
        is_name = any(symbol.name == selector for symbol in self._symbols)
        if lines is None or (is_name and (selector[0] == "L" or int(lines[1]) > self._length)):
            return self._named(selector, notes)
        first = int(lines[1])
        if first < 1 or int(lines[2] or first) < first:
            raise OutlineError(f"{self._label}:{selector}: lines count from 1, first to last")
        if lines[2] or first > self._length:
            return self._range(first, int(lines[2] or first), notes)
        return self._around(first, notes)

    def _around(self, line: int, notes: list[str]) -> list[Excerpt]:
        if (index := self._holder(line)) is not None:
            return [self._declaration(index)]
        notes.append(f"{self._label}:{line} is in no declaration")
        return [self._excerpt(line, line, line, max(self._context, _LOOSE_LINES))]

    def _holder(self, line: int) -> int | None:
        documented = (
            index
            for index, symbol in enumerate(self._symbols)
            if (symbol.doc_start or symbol.start) <= line < symbol.start
        )
        return next(documented, innermost(self._symbols, line))

    def matching(self, declaration: Declaration) -> list[Excerpt]:
        if isinstance(declaration, UnlistedDeclaration):
            lines = self._excerpt(
                declaration.start, declaration.end, declaration.start, self._context
            )
            fields = ("name", "qualified", "kind", "signature")
            return [replace(lines, **{field: getattr(declaration, field) for field in fields})]
        start = attrgetter("start")
        first = bisect_left(self._symbols, declaration.start, key=start)
        stop = bisect_right(self._symbols, declaration.start, key=start)
        same = (
            i for i in range(first, stop) if self._symbols[i].qualified == declaration.qualified
        )
        return list(map(self._declaration, same))

    def _named(self, name: str, notes: list[str]) -> list[Excerpt]:
        matches = next(filter(None, map(self._meant, [name, *other_spellings(name)])), [])
        if not matches:
            notes.append(Note(f"{self._label} has no {name!r}; ", self._suggestion(name)))
        elif len(matches) > 1:
            notes.append(f"{len(matches)} declarations in {self._label} match {name!r}")
        return [self._declaration(index) for index in matches]

    def _meant(self, name: str) -> list[int]:
        is_meant = called(name)
        return [index for index, symbol in enumerate(self._symbols) if is_meant(symbol)]

    def _suggestion(self, name: str) -> str:
        from outline.near_names import near_names

        if not self._has_outline:
            return "it has no outline, so give a range as PATH:START-END"
        wanted = dotted(name).lower()[:200].rpartition(".")[2]
        by_name: dict[str, list[str]] = {}
        for symbol in self._symbols:
            by_name.setdefault(symbol.name.lower(), []).append(symbol.qualified)
        close = near_names(wanted, by_name)
        near = list(dict.fromkeys(qualified for known in close for qualified in by_name[known]))
        if not near:
            return Note(Command("outline PATH"), " lists its names")
        return f"near names: {', '.join(near[:5])}"

    def _range(self, first: int, last: int, notes: list[str]) -> list[Excerpt]:
        count = len(self._lines)
        if last > count:
            notes.append(f"{self._label} ends at line {count}")
        return [self._excerpt(first, min(last, count), first, self._context)] * (first <= count)

    def _declaration(self, index: int) -> Excerpt:
        symbol = self._symbols[index]
        first = symbol.doc_start or symbol.start
        return replace(
            self._excerpt(symbol.start, symbol.end, first, self._context, index),
            name=symbol.name,
            qualified=symbol.qualified,
            kind=symbol.kind,
            signature=symbol.signature,
        )

    def _excerpt(
        self, start: int, end: int, first: int, context: int, holder: int | None = None
    ) -> Excerpt:
        first = max(first - context, 1)
        text = "\n".join(self._lines[first - 1 : end + context])
        members = symbols_of(self._members(start, end, holder))
        return Excerpt(self._path, None, None, None, start, end, None, text, first, members)

    def _members(self, start: int, end: int, holder: int | None) -> tuple[SymbolRow, ...]:
        symbols = self._symbols
        if holder is None:
            inside = [i for i, item in enumerate(symbols) if start <= item.start <= end]
            return select(symbols, inside)
        stop = holder + 1
        while stop < len(symbols) and (parent := symbols[stop].parent) is not None:
            if parent < holder:
                break
            stop += 1
        return select(symbols, range(holder + 1, stop))


class _NotebookFile(_File):
    """It works in the lines of the joined cells. Those that come in and go out are the file's."""

    def _read(self, source: Source, path: str) -> FileRows:
        from outline.syntax.api import outline_cells

        self._notebook = read_notebook(source.text)
        self._lines, self._length = self._notebook.lines, self._notebook.length
        outline = outline_cells(source.text, path)
        return outline._replace(notes=source.notes + outline.notes)

    def matching(self, declaration: Declaration) -> list[Excerpt]:
        numbers = self._notebook.file_lines
        return [
            self._declaration(index)
            for index, symbol in enumerate(self._symbols)
            if (symbol.qualified, numbers[symbol.start - 1])
            == (declaration.qualified, declaration.start)
        ]

    def _around(self, line: int, notes: list[str]) -> list[Excerpt]:
        """The declaration that holds a line, or else its cell."""
        first, last = self._held_by(line, line)
        if first > last or last - first > 1:  # It holds no cell's line, or several.
            return self._range(line, line, notes)
        index = self._holder(first)
        if index is not None and (
            self._symbols[index].kind != "section" or self._symbols[index].start == first
        ):
            return [self._declaration(index)]
        cell = next(cell for cell in self._notebook.cells if first <= cell.stop + 1)
        return [self._excerpt(cell.first + 1, cell.stop, cell.first + 1, self._context)]

    def _range(self, first: int, last: int, notes: list[str]) -> list[Excerpt]:
        if last > self._length:
            notes.append(f"{self._label} ends at line {self._length}")
        start, end = self._held_by(first, last)
        if start <= end:
            end -= end > start and not self._lines[end - 1]
            return [self._excerpt(start, end, start, self._context)]
        if first <= self._length:
            notes.append(f"{self._label} has no cell's source there, only outputs or metadata")
        return []

    def _held_by(self, first: int, last: int) -> tuple[int, int]:
        """The first and last of the cells' lines that stand on these lines of the file."""
        numbers = self._notebook.file_lines
        return bisect_left(numbers, first) + 1, bisect_right(numbers, last)

    def _excerpt(
        self, start: int, end: int, first: int, context: int, holder: int | None = None
    ) -> Excerpt:
        excerpt, numbers = (
            super()._excerpt(start, end, first, context, holder),
            self._notebook.file_lines,
        )
        return replace(
            excerpt,
            start=numbers[start - 1],
            end=numbers[end - 1],
            text_start=numbers[excerpt.text_start - 1],
            _line_numbers=tuple(numbers[excerpt.text_start - 1 : end + context]),
        )

    def _members(self, start: int, end: int, holder: int | None) -> tuple[SymbolRow, ...]:
        return tuple(map(self._notebook.placed, super()._members(start, end, holder)))
