"""`chunks`: files in pieces that follow their declarations, for retrieval."""

import os
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from outline.errors import OutlineError, RefusedFile
from outline.files.listing import some_of
from outline.files.root import expand_path
from outline.languages.catalog import is_notebook
from outline.languages.notebook import Notebook, read_notebook
from outline.navigate.directory import files_below
from outline.options import Chunks
from outline.results import Results
from outline.rows import SymbolRow
from outline.source import read_source, split_lines
from outline.syntax.api import outline_source
from outline.workers import Failure, parallel_map

# How good it is to cut above a line.
_NEVER, _AT_NEED, _GOOD = range(3)
_HEAD_LINES = 2
"""A declaration that has to be split keeps at least so many of its first lines together."""


@dataclass(frozen=True, slots=True)
class Chunk:
    """Whole lines of a file. A file's chunks, joined, are its text, or a notebook's cells."""

    path: str
    start: int
    end: int
    symbols: tuple[str, ...]
    """The declarations that it holds or lies in, as `PATH:Qualified.name`."""
    text: str
    _line_numbers: tuple[int, ...] = field(default=(), repr=False)
    """In a notebook, the line of the file that holds each line of `text`."""


class _Cut(NamedTuple):
    chunks: list[Chunk]
    notes: tuple[str, ...]


def chunks(
    paths: Sequence[str], *, root: str, base: str, size: int, encoding: str | None
) -> Results[Chunk]:
    """A file that is named must be readable. One that is found in a directory may be skipped."""
    Chunks.size.check(size)
    if not paths:
        raise OutlineError("name a file or a directory")
    files: dict[str, bool] = {}
    notes: list[str] = []
    for path in (expand_path(base, path) for path in paths):
        if os.path.isdir(path):
            found = files_below(root if path == root else path)
            files |= {
                os.path.join(path, name): False
                for name in found.paths
                if os.path.join(path, name) not in files
            }
            notes += found.notes
        else:
            files[path] = True
    found_chunks: list[Chunk] = []
    skipped: dict[str, list[str]] = {}
    job = partial(_chunks_of, root, size, encoding)
    for path, cut in zip(files, parallel_map(job, list(files.items())), strict=True):
        if isinstance(cut, Failure):
            skipped.setdefault(cut.reason, []).append(_relative(root, path))
        else:
            found_chunks += cut.chunks
            notes += cut.notes
    notes += (f"left out ({reason}): {some_of(names)}" for reason, names in skipped.items())
    return Results(root, tuple(found_chunks), False, tuple(dict.fromkeys(notes)))


def _relative(root: str, path: str) -> str:
    return path.removeprefix(os.path.join(root, "")).replace(os.sep, "/")


def _chunks_of(
    root: str, size: int, encoding: str | None, file: tuple[str, bool]
) -> _Cut | Failure:
    path, is_named = file
    name = _relative(root, path)
    try:
        source = read_source(path, encoding=encoding, label=name)
        outline = outline_source(source, path=path)
    except RefusedFile as refusal:
        if is_named:
            raise
        return Failure(refusal.reason)
    notebook = read_notebook(source.text) if is_notebook(path) else None
    lines = _cell_lines(notebook) if notebook else _ended_lines(source.text)
    numbers = notebook.file_lines if notebook else []
    spans = list(_spans(lines, outline.symbols, size))
    starts = [start for start, _ in spans]
    names: list[dict[str, None]] = [{} for _ in spans]
    for symbol in outline.symbols:
        for index in range(
            bisect_right(starts, symbol.start) - 1, bisect_right(starts, symbol.end)
        ):
            names[index][f"{name}:{symbol.qualified}"] = None
    found = [
        Chunk(
            name,
            start,
            end,
            tuple(held),
            "".join(lines[start - 1 : end]),
            tuple(numbers[bisect_left(numbers, start) : bisect_right(numbers, end)]),
        )
        for (start, end), held in zip(spans, names, strict=True)
    ]
    notes = outline.notes if outline.language else source.notes
    return _Cut(found, tuple(f"{name}: {note}" for note in notes))


def _ended_lines(text: str) -> list[str]:
    lines = [line + "\n" for line in split_lines(text)]
    if lines and not text.endswith("\n"):
        lines[-1] = lines[-1][:-1]
    return lines


def _cell_lines(notebook: Notebook) -> list[str]:
    """For each line of a notebook's file, what it holds of the cells. Outputs hold nothing."""
    held: list[list[str]] = [[] for _ in range(notebook.length)]
    for line, number in zip(notebook.lines, notebook.file_lines, strict=True):
        held[number - 1].append(line + "\n")
    return list(map("".join, held))


def _spans(
    lines: Sequence[str], symbols: Sequence[SymbolRow], size: int
) -> Iterator[tuple[int, int]]:
    """Each chunk runs to the last good cut that keeps it within `size`."""
    offsets = [0, *accumulate(len(line.encode(errors="replace")) for line in lines)]
    cuts, done = _cuts(lines, offsets, symbols, size), 0
    while done < len(lines):
        furthest = max(bisect_right(offsets, offsets[done] + size) - 1, done + 1)
        end = max(range(furthest, done, -1), key=cuts.__getitem__)
        yield done + 1, end
        done = end


def _cuts(
    lines: Sequence[str], offsets: Sequence[int], symbols: Sequence[SymbolRow], size: int
) -> list[int]:
    """For each number of lines, how good it is to cut after so many."""
    cuts = [_AT_NEED, *(_AT_NEED if line.strip() else _GOOD for line in lines)]
    cuts[-1] = _GOOD
    kept_whole, heads = [], []
    for symbol in symbols:
        first, last = symbol.doc_start or symbol.start, min(symbol.end, len(lines))
        cuts[first - 1] = cuts[last] = _GOOD
        heads.append((first, min(symbol.start + _HEAD_LINES, last)))
        # With its doc comment if that fits too.
        fitting = (top for top in (first, symbol.start) if offsets[last] - offsets[top - 1] <= size)
        kept_whole += [(top, last) for top in fitting][:1]
    for spans, worth in ((heads, _AT_NEED), (kept_whole, _NEVER)):
        for first, last in spans:
            cuts[first:last] = [worth] * (last - first)
    return cuts
