"""The outlines of a directory's files."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Any, NamedTuple, TypeVar

from outline.errors import RefusedFile
from outline.files.listing import FileSet, list_files, within
from outline.files.root import PackageRoot, find_top
from outline.languages import catalog
from outline.rows import EngineChoice, FileRows
from outline.source import read_source
from outline.syntax.api import outline_source
from outline.workers import Failure, parallel_map

T = TypeVar("T")

_UNKNOWN = "in no known language"


class _Skipped(NamedTuple):
    reason: str


def files_below(path: str) -> FileSet:
    """The part of the file set that lies in a directory, with paths that start there."""
    real = os.path.realpath(path)
    root = path if isinstance(path, PackageRoot) else find_top(real) or real
    under = real[len(root) :].lstrip(os.sep).replace(os.sep, "/")
    files = list_files(root, under=under)
    if under and not within(files.paths, under):  # Whoever names an ignored directory wants it.
        files, under = list_files(real), ""
    paths, links = (
        tuple(name[len(under) :].lstrip("/") for name in within(names, under))
        for names in (files.paths, files.links)
    )
    return FileSet(paths, links, (), files.notes)


class Directory:
    """The part of the file set that lies under `path`."""

    def __init__(
        self, path: str, *, engine: EngineChoice = "auto", encoding: str | None = None
    ) -> None:
        self.path = path
        self._outline = partial(_outline_or_reason, engine=engine, encoding=encoding)
        files = files_below(path)
        self._notes = files.notes
        self.files = list(filter(catalog.may_be_source, files.paths))
        """Those that may have an outline, relative to `path`."""
        self._all_files = files.paths
        self._encoding = encoding
        self._skipped = Counter({_UNKNOWN: len(files.paths) - len(self.files)})
        self._skipped["behind a link"] = len(files.links)

    def outlines(self) -> Iterator[FileRows]:
        """Files that have none are counted in `notes`."""
        return self.each(_unchanged)

    def each(self, convert: Callable[[FileRows], T]) -> Iterator[T]:
        """The outlines, converted where they are made: by a function that workers can import."""
        prefix = "" if self.path == "." else self.path
        paths = [os.path.join(prefix, name) for name in self.files]
        for result in parallel_map(partial(self._outline, convert=convert), paths):
            if isinstance(result, Failure):
                self._skipped["that failed"] += 1
            elif isinstance(result, _Skipped):
                self._skipped[result.reason] += 1
            else:
                yield result

    def descriptions(self, folders: Collection[str]) -> dict[str, str]:
        """What the packages among these folders say about themselves. Each ends in `/`."""
        from outline.resolve.modules.packages import describe_folder

        held: dict[str, list[str]] = {folder: [] for folder in folders}
        for path in self._all_files:
            held.get(path[: path.rfind("/") + 1], []).append(path)
        found = {folder: describe_folder(paths, self._text) for folder, paths in held.items()}
        return {folder: text for folder, text in found.items() if text}

    def _text(self, path: str) -> str:
        try:
            return read_source(os.path.join(self.path, path), encoding=self._encoding).text
        except RefusedFile:
            return ""

    @property
    def notes(self) -> tuple[str, ...]:
        counts = ", ".join(f"{count} {why}" for why, count in self._skipped.items() if count)
        return (*self._notes, f"files left out: {counts}") if counts else self._notes


def _outline_or_reason(
    path: str, engine: EngineChoice, encoding: str | None, convert: Callable[[FileRows], Any]
) -> Any:
    try:
        outline = outline_source(read_source(path, encoding=encoding), path=path, engine=engine)
    except RefusedFile as refusal:
        return _Skipped(refusal.reason)
    return convert(outline) if outline.language else _Skipped(_UNKNOWN)


def _unchanged(outline: FileRows) -> FileRows:
    return outline
