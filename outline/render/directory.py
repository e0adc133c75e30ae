"""A directory as text, in the most detail that fits."""

from collections import Counter
from collections.abc import Iterator, Sequence

from outline.navigate.directory import Directory
from outline.render.outline import heading, render_outline
from outline.render.text import (
    clip,
    counted,
    display_path,
    fit,
    join_lines,
    note_lines,
    printable,
    size_of,
)
from outline.rows import FileRows
from outline.syntax.spans import levels

_MOST_NAMES = (64, 32, 16, 8, 4, 2, 0)
_DESCRIPTION_WIDTHS = (160, 70, 35)


class DirectoryText:
    """Parses the files once, and only if a line for each could fit."""

    def __init__(
        self, directory: Directory, max_bytes: int, *, depth: int | None, docs: bool
    ) -> None:
        self._directory = directory
        self._depth = 1 if depth is None else depth
        self._docs = docs
        self._paths = [display_path(directory.path, name) for name in directory.files]
        listable = not max_bytes or size_of(self._paths) <= max_bytes
        self._outlines = list(directory.outlines()) if listable else None

    def render(self, max_bytes: int) -> str:
        notes = note_lines(self._directory.notes)
        if self._outlines == []:
            title = f"{display_path(self._directory.path, '')}: no files to outline"
            return fit([title], max_bytes, footer=notes)
        lines: list[str] = []
        for lines, detail in self._levels_of_detail(max_bytes):
            footer = [*notes, f"[{detail}; outline a file or a subdirectory for more]"]
            footer = footer if detail else notes
            if not max_bytes or size_of([*lines, *footer]) <= max_bytes:
                return join_lines([*lines, *footer])
        return fit(lines, max_bytes, footer=footer)

    def _levels_of_detail(self, max_bytes: int) -> Iterator[tuple[list[str], str]]:
        if self._outlines:
            for depth in range(self._depth, -1, -1):
                text = "".join(
                    render_outline(outline, 0, depth=depth, docs=self._docs)
                    for outline in self._outlines
                )
                yield text.split("\n")[:-1], f"depth {depth} only" * (depth < self._depth)
            for most in _MOST_NAMES:
                lines = [_names_line(outline, most) for outline in self._outlines]
                yield lines, "names only" if most else "files only"
        deepest = max(name.count("/") for name in self._directory.files)
        for depth in range(min(deepest, 8), -1, -1):
            summary = self._summary(depth)
            # Descriptions are read only where the folders alone would fit.
            if not max_bytes or size_of(list(summary.values())) <= max_bytes:
                texts = self._directory.descriptions([e for e in summary if e.endswith("/")])
                for width in _DESCRIPTION_WIDTHS:
                    yield _described(summary, texts, width), "too many files to outline"
        yield list(summary.values()), "too many files to outline"

    def _summary(self, depth: int) -> dict[str, str]:
        """A line for each file at the top, and for each directory that counts the rest."""
        entries: Counter[str] = Counter()
        for name in self._directory.files:
            parts = name.split("/")
            entries[
                "/".join(parts[: min(depth + 1, len(parts) - 1)]) + "/" if len(parts) > 1 else name
            ] += 1
        ordered = sorted(entries, key=lambda entry: (not entry.endswith("/"), entry))
        return {
            entry: display_path(self._directory.path, entry)
            + (f"/ ({counted(entries[entry], 'file')})" if entry.endswith("/") else "")
            for entry in ordered
        }


def _described(lines: dict[str, str], descriptions: dict[str, str], width: int) -> list[str]:
    return [
        f"{line}: {printable(clip(text, width))}" if (text := descriptions.get(entry)) else line
        for entry, line in lines.items()
    ]


def _names_line(outline: FileRows, most: int) -> str:
    """A file's heading and its longest top-level declarations, in source order."""
    top = [
        symbol
        for symbol, level in zip(outline.symbols, levels(outline.symbols), strict=True)
        if level == 0
    ]
    longest = sorted(top, key=lambda symbol: symbol.start - symbol.end)
    names = _distinct([symbol.name for symbol in longest])
    chosen = set(names[:most])
    shown = _distinct([symbol.name for symbol in top if symbol.name in chosen])
    more = [f"+{len(names) - most}"] if len(names) > most else []
    listed = f": {printable(', '.join(shown + more))}" if shown else ""
    return heading(outline) + listed + (" [has notes]" if outline.notes else "")


def _distinct(names: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(names))
