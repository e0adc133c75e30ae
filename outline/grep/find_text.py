"""`grep`: matching lines, each with the declaration that holds it."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from outline.errors import RefusedFile
from outline.files.listing import some_of
from outline.grep import ripgrep
from outline.grep.lines import FilePositions, Position, quote
from outline.grep.pattern import Pattern, escape, read_pattern
from outline.grep.scope import as_list, locate
from outline.grep.selection import Selection
from outline.grep.workspace import Workspace
from outline.languages.catalog import only_sources
from outline.notes import Note, Option, Phrase
from outline.options import Grep
from outline.results import Results
from outline.rows import SymbolRow
from outline.runtime import reraise_if_foreign
from outline.source import WIDE, is_wide_text
from outline.syntax.spans import innermost

MAX_MATCHES = 200_000
_MAX_QUOTED_BYTES = 64 * 1024 * 1024
_OVERHEAD_BYTES_PER_LINE = 64  # What a quoted line costs besides its text.
_FILES_OPENED_HERE = 500
_ALWAYS_PARSED_BYTES = 256 * 1024
_FILES_PER_PARSE = 256


@dataclass(frozen=True, slots=True)
class Match:
    """A matching line. Very long lines are clipped around the match."""

    path: str
    line: int
    text: str
    symbol: str | None
    """The qualified name of the innermost declaration, whose span is `start` to `end`."""
    start: int | None = None
    end: int | None = None
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()


def grep(
    workspace: Workspace,
    pattern: str,
    path: str | Sequence[str] | None = None,
    *,
    fixed_strings: bool = False,
    glob: str | Sequence[str] = (),
    type: str | Sequence[str] = (),
    case_sensitive: bool | None = None,
    word: bool = False,
    hidden: bool = False,
    dotfiles: bool = False,
    context: int = 0,
    limit: int = Grep.limit.default,
    group_bytes: int | None = None,
) -> Results[Match]:
    """The lines that match, by path and line. `limit` counts for each file.

    Naming declarations means parsing. `group_bytes` confines it to the matches that a text of that
    size can show: 0 names none, and None all.
    """
    Grep.limit.check(limit)
    Grep.context.check(context)
    source = escape(pattern) if fixed_strings else pattern
    parsed = read_pattern(source, case_sensitive=case_sensitive, word=word)
    workspace, places = locate(workspace, as_list(path))
    selection = Selection(
        workspace,
        places,
        globs=as_list(glob),
        types=as_list(type),
        hidden=hidden,
        literals=parsed.literals,
    )
    search = _TextSearch(workspace, parsed, selection, limit, context)
    files = search.collect(dotfiles=dotfiles or hidden)
    if not files:
        has_escaped_bar = not fixed_strings and "\\|" in pattern.replace("\\|\\|", "")
        search.explain_absence(dotfiles or hidden, has_escaped_bar=has_escaped_bar)
    matches = tuple(search.matches(files, _how_many_to_parse(files, group_bytes)))
    return Results(workspace.root, matches, search.truncated, search.notes())


class _MatchingFile(NamedTuple):
    path: str
    numbers: list[int]
    """The lines that match."""
    lines: dict[int, str]
    size: int


def _how_many_to_parse(files: Sequence[_MatchingFile], group_bytes: int | None) -> int:
    if group_bytes is None:
        return len(files)
    shown = parsed = 0
    for count, file in enumerate(files):
        parsed += file.size
        # Files that are quickly parsed are worth it even so: the overflow file is then whole.
        if shown >= group_bytes and (not group_bytes or parsed > _ALWAYS_PARSED_BYTES):
            return count
        shown += sum(len(text.strip()) + len("1: \n") for text in file.lines.values())
    return len(files)


class _TextSearch:
    def __init__(
        self, workspace: Workspace, pattern: Pattern, selection: Selection, limit: int, context: int
    ) -> None:
        self._workspace, self._pattern, self._selection = workspace, pattern, selection
        self._limit, self._context = limit, context
        self._notes = list(selection.notes)
        self._gaps: dict[str, list[str]] = {}
        self._binaries = 0
        self.truncated = False

    def collect(self, *, dotfiles: bool) -> list[_MatchingFile]:
        files = []
        matches = size = 0
        for path, hits in self._find(self._selection.paths(dotfiles=dotfiles), dotfiles):
            if matches >= MAX_MATCHES or size >= _MAX_QUOTED_BYTES:
                self.truncated = True
                where = f"the search stopped before {path}, after {matches:,} matches"
                options = Phrase("PATH, --glob or --limit", for_tools="path, glob or limit")
                self._notes.append(Note(f"{where}; narrow it with ", options))
                break
            if file := self._quote(path, hits):
                files.append(file)
                matches += len(file.numbers)
                size += sum(map(len, file.lines.values())) + _OVERHEAD_BYTES_PER_LINE * len(
                    file.lines
                )
        return files

    def explain_absence(self, dotfiles: bool, *, has_escaped_bar: bool) -> None:
        if has_escaped_bar:  # It means "or" to grep.
            self._notes.append("`\\|` is a literal bar here; for either of two, write `a|b`")
        for path in self._wide_sources(dotfiles):
            self._gap(f"not searched ({WIDE})", path)
        if self._selection.filters_pass_nothing():
            filters = Note(Option("--glob"), " or ", Option("--type"))
            self._notes.append(Note("no file fits the ", filters, ", so nothing was searched"))
        elif not dotfiles:
            searched = set(self._selection.paths(dotfiles=False))
            rest = [path for path in self._selection.paths(dotfiles=True) if path not in searched]
            trial = _TextSearch(self._workspace, self._pattern, self._selection, 1, 0)
            if any(trial._quote(path, hits) for path, hits in trial._find(rest, True)):
                self._notes.append(
                    Note("a dotfile has a match; ", Option("--dotfiles"), " shows it")
                )

    def _wide_sources(self, dotfiles: bool) -> Iterator[str]:
        """Both engines take them for binary files in which nothing matches."""
        root, encoding = self._workspace.root, self._workspace.encoding
        paths = only_sources(self._selection.paths(dotfiles=dotfiles))
        if len(paths) > _FILES_OPENED_HERE and (program := ripgrep.find_ripgrep()):
            nul = read_pattern(r"\x00", case_sensitive=True)
            hits = ripgrep.search(program, root, [ripgrep.Group(paths)], nul, 1)
            paths = [path for path, _ in hits]
        return (path for path in paths if is_wide_text(os.path.join(root, path), encoding))

    def matches(self, files: Sequence[_MatchingFile], parsed: int) -> Iterator[Match]:
        """With declarations for the first `parsed` files, of which few are held at a time."""
        for start in range(0, parsed, _FILES_PER_PARSE):
            batch = files[start : min(start + _FILES_PER_PARSE, parsed)]
            symbols = self._workspace.symbols([file.path for file in batch])
            for file in batch:
                if file.path not in symbols and _has_a_language(file.path):
                    self._gap("not parsed, so no declarations are named", file.path)
                yield from self._matches_in(file, symbols.get(file.path, ()))
        for file in files[parsed:]:
            yield from self._matches_in(file, ())
        if 0 < parsed < len(files):
            self._notes.append("matches far past the budget are not grouped under declarations")

    def notes(self) -> tuple[str, ...]:
        notes = self._notes + [
            Note(gap, f": {some_of(paths)}") for gap, paths in self._gaps.items()
        ]
        if binaries := self._binaries + self._selection.large_binaries:
            notes.append(f"binary files skipped: {binaries:,}")
        return tuple(dict.fromkeys(notes))

    def _gap(self, what: str, path: str) -> None:
        self._gaps.setdefault(what, []).append(path)

    def _find(self, paths: Sequence[str], dotfiles: bool) -> Iterator[FilePositions]:
        groups = self._selection.groups(paths, dotfiles=dotfiles)
        root, encoding = self._workspace.root, self._workspace.encoding
        limit = self._limit + 1  # One more shows whether the limit cut anything.
        # Ripgrep does not know Python's codecs.
        if not encoding and (program := ripgrep.find_ripgrep()):
            return ripgrep.search(program, root, groups, self._pattern, limit)
        from outline.grep import scanner

        texts = (path for group in groups for path in group.paths)
        return scanner.search(encoding, root, texts, self._pattern, limit)

    def _quote(self, path: str, hits: list[Position] | None) -> _MatchingFile | None:
        absolute = os.path.join(self._workspace.root, path)
        try:
            if hits is None:
                raise RefusedFile(path)
            size = os.path.getsize(absolute)
            lines, binary = quote(
                absolute, self._workspace.encoding, hits[: self._limit], self._context
            )
        except (OSError, UnicodeError, RefusedFile) as error:
            reraise_if_foreign(error)
            if os.path.lexists(absolute):
                self._gap("not searched (unreadable, or with a line over 32 MiB)", path)
            return None
        numbers = [line for line, _ in hits[: self._limit] if line in lines]
        if not numbers:
            self._binaries += binary
            return None
        if binary:
            self._gap("searched only as far as a NUL byte", path)
        elif len(hits) > self._limit:
            self.truncated = True
            gap = f"more matches than the limit of {self._limit} a file"
            self._gap(Note(gap, " (", Option("--limit"), ")"), path)
        if any("\ufffd" in text for text in lines.values()):
            self._gap("bytes that could not be decoded are replaced (--encoding)", path)
        return _MatchingFile(path, numbers, lines, size)

    def _matches_in(self, file: _MatchingFile, symbols: Sequence[SymbolRow]) -> Iterator[Match]:
        path, lines, context = file.path, file.lines, self._context
        before: tuple[str, ...] = ()
        after: tuple[str, ...] = ()
        for line in file.numbers:
            if context:
                before = tuple(lines[n] for n in range(line - context, line) if n in lines)
                after = tuple(lines[n] for n in range(line + 1, line + context + 1) if n in lines)
            index = innermost(symbols, line) if symbols else None
            if index is None:
                yield Match(path, line, lines[line], None, None, None, before, after)
            else:
                held = symbols[index]
                span = (held.start, held.end)
                yield Match(path, line, lines[line], held.qualified, *span, before, after)


def _has_a_language(path: str) -> bool:
    from outline.index.examine import language_of

    return language_of(path)[0] is not None
