"""`files`: files, directories and links by name."""

import os
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from outline.errors import OutlineError
from outline.files.listing import FileSet
from outline.grep.pattern import BadPattern, read_pattern
from outline.grep.scope import SearchScope, as_list, locate, open_scope
from outline.grep.workspace import Workspace
from outline.notes import Note, Option, Phrase
from outline.options import ENTRY_TYPES, EntryType, Files
from outline.results import Results


@dataclass(frozen=True, slots=True)
class FileEntry:
    path: str
    type: EntryType


def find_files(
    workspace: Workspace,
    pattern: str = "",
    path: str | None = None,
    *,
    glob: bool = False,
    type: EntryType | None = None,
    extension: str | Sequence[str] = (),
    case_sensitive: bool | None = None,
    hidden: bool = False,
    dotfiles: bool = False,
    max_depth: int | None = None,
    limit: int = Files.limit.default,
) -> Results[FileEntry]:
    """The entries below `path` whose name fits `pattern`. One with a slash is tried on paths."""
    Files.limit.check(limit)
    if max_depth is not None:
        Files.max_depth.check(max_depth)
    if type is not None and type not in ENTRY_TYPES:
        raise OutlineError(f"unknown type {type!r}; give one of {', '.join(ENTRY_TYPES)}")
    fits = _name_test(_composed(pattern), glob, case_sensitive)
    suffixes = tuple("." + text.lstrip(".").lower() for text in as_list(extension))
    workspace, (place,) = locate(workspace, as_list(path))
    if os.path.isdir(os.path.join(workspace.root, place)):
        scope = open_scope(workspace, place, hidden=hidden)
    else:
        scope, dotfiles = SearchScope(place[: place.rfind("/") + 1], FileSet((place,)), False), True

    groups = (scope.found.paths, scope.found.directories, scope.found.links)
    start = len(scope.prefix)
    # A pattern with a slash may start at PATH or at the root.
    starts = {start, 0} if "/" in pattern else {start}
    types = {
        entry: kind
        for kind, entries in zip(ENTRY_TYPES, groups, strict=True)
        if type in (None, kind)
        for entry in entries
        if (max_depth is None or entry.count("/", start) < max_depth)
        and (not suffixes or entry.lower().endswith(suffixes))
        and (not pattern or any(fits(_composed(entry[at:])) for at in starts))
    }
    fitting = sorted(types)
    shown = fitting if hidden or dotfiles else scope.without_dotfiles(fitting)
    notes = list(scope.found.notes)
    if len(shown) > limit:
        listed = f"the first {limit:,} of {len(shown):,} are listed"
        or_raise = Note(" or raise ", Option("--limit")) if limit != Files.limit.highest else ""
        notes.append(Note(f"{listed}; narrow it", or_raise))
    if fitting and not shown:
        notes.append(
            Note("only dotfiles fit; ", Option("--dotfiles"), f" shows them ({len(fitting):,})")
        )
    entries = tuple(FileEntry(entry, types[entry]) for entry in shown[:limit])
    return Results(workspace.root, entries, len(shown) > limit, tuple(notes))


def _composed(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def _name_test(pattern: str, glob: bool, case_sensitive: bool | None) -> Callable[[str], object]:
    if not pattern:
        return bool
    return _glob_test(pattern, case_sensitive) if glob else _regex_test(pattern, case_sensitive)


def _glob_test(glob: str, case_sensitive: bool | None) -> Callable[[str], object]:
    from outline.grep.filters import read_globs

    if case_sensitive or (case_sensitive is None and glob != glob.lower()):
        exact = read_globs([glob])
        return lambda path: exact.verdict(path, True)
    folded = read_globs([glob.lower()])
    return lambda path: folded.verdict(path.lower(), True)


def _regex_test(source: str, case_sensitive: bool | None) -> Callable[[str], object]:
    from outline.grep.scanner import Matcher

    try:
        pattern = read_pattern(source, case_sensitive=case_sensitive)
        matcher = Matcher(pattern)
    except BadPattern as error:
        way_out = Phrase(
            "--glob takes a glob, or a literal name",
            for_tools="set `glob` if the pattern is a glob or a plain name",
        )
        raise BadPattern(error.cause, way_out) from None
    whole_path = "/" in re.sub(r"\[[^]]*]", "", source)
    return lambda path: matcher.matches(path if whole_path else path.rpartition("/")[2])
