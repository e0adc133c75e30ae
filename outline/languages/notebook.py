"""A Jupyter notebook's cells as plain text, with the lines that they have in its JSON file."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from typing import Any, NamedTuple

from outline.languages import catalog
from outline.rows import SymbolRow

LINE_SEPARATOR = "\x1e"
"""In `aligned_text`, it parts the lines of cells that share one line of the file."""

_SPACE = re.compile(r"[ \t\r\n]*")
_DECODER = json.JSONDecoder(strict=False)


class Cell(NamedTuple):
    kind: str
    """`code`, `markdown` or `raw`."""
    first: int
    stop: int
    """Its lines are `Notebook.lines[first:stop]`."""


class Notebook(NamedTuple):
    lines: list[str]
    """The lines of all cells, with an empty one after each cell. Outputs are left out."""
    file_lines: list[int]
    """The line of the file on which each of them stands."""
    cells: list[Cell]
    kernels: list[str]
    """What the metadata calls the code's language, the most reliable name first."""
    length: int
    """The number of lines in the file."""
    damaged_line: int | None
    """Where the file stops being a notebook's JSON."""

    def aligned(self) -> list[str]:
        """For each line of the file, the text of the cells that it holds."""
        held: dict[int, list[str]] = {}
        for line, number in zip(self.lines, self.file_lines, strict=True):
            held.setdefault(number, []).append(line)
        aligned = [""] * self.length
        for number, lines in held.items():
            aligned[number - 1] = LINE_SEPARATOR.join(lines).rstrip(LINE_SEPARATOR)
        return aligned

    def placed(self, symbol: SymbolRow) -> SymbolRow:
        """A symbol of the joined cells, with the lines that it has in the file."""
        numbers = self.file_lines
        doc_start = symbol.doc_start and numbers[symbol.doc_start - 1]
        start, end = numbers[symbol.start - 1], numbers[symbol.end - 1]
        return symbol._replace(start=start, end=end, doc_start=doc_start)

    def offsets(self) -> list[int]:
        """The byte offset of each of `lines` when they are joined, and then of their end."""
        return [0, *accumulate(len(line.encode(errors="replace")) + 1 for line in self.lines)]


def aligned_text(path: str, text: str) -> str:
    """A notebook's cells without their JSON, each on its lines. Any other text is unchanged."""
    if not catalog.is_notebook(path):
        return text
    return "".join(line + "\n" for line in read_notebook(text).aligned())


def read_notebook(text: str) -> Notebook:
    """Reads the formats 3 and 4. Of a damaged file, it gives the cells before the damage."""
    reader, damaged_line = _JsonReader(text), None
    length = text.count("\n") + (text[-1:] not in ("", "\n"))
    try:
        if text.strip():
            reader.read_document()
    except (ValueError, RecursionError) as error:
        damaged_line = min(getattr(error, "lineno", 0) or reader.line(), length)
    return Notebook(
        reader.lines, reader.file_lines, reader.cells, reader.kernels, length, damaged_line
    )


class _JsonReader:
    """`json` tells no positions, so this walks down to the cells and has it read the values."""

    def __init__(self, text: str) -> None:
        self._text, self._position = text, 0
        self._counted, self._line = 0, 1
        self._has_cells = False
        self.lines: list[str] = []
        self.file_lines: list[int] = []
        self.cells: list[Cell] = []
        self.kernels: list[str] = []

    def read_document(self) -> None:
        self._read_sheet()
        if not self._has_cells:
            raise json.JSONDecodeError("no cells", self._text, 0)

    def line(self) -> int:
        self._line += self._text.count("\n", self._counted, self._position)
        self._counted = self._position
        return self._line

    def _read_sheet(self, *, is_outermost: bool = True) -> None:
        for key in self._keys():
            if key == "cells":
                self._has_cells = True
                for _ in self._items("[]"):
                    self._read_cell()
            elif key == "worksheets" and is_outermost:
                for _ in self._items("[]"):
                    self._read_sheet(is_outermost=False)
            elif key == "metadata" and is_outermost:
                self.kernels = list(_kernel_names(self._value()))
            else:
                self._value()

    def _read_cell(self) -> None:
        pieces: list[tuple[int, Any]] = []
        fields: dict[str, Any] = {}
        for key in self._keys():
            if key not in ("source", "input"):
                fields[key] = self._value()
            elif self._peek() == "[":
                pieces = [(self.line(), self._value()) for _ in self._items("[]")]
            else:
                pieces = [(self.line(), self._value() or "")]
        if not all(isinstance(piece, str) for _, piece in pieces):
            raise ValueError("a source that is no text")
        first, kind = len(self.lines), str(fields.get("cell_type"))
        self._add_lines(pieces)
        if len(self.lines) == first:
            return
        if kind == "heading":  # Format 3 has cells for these.
            level = fields["level"] if fields.get("level") in range(1, 7) else 1
            kind, self.lines[first] = "markdown", f"{'#' * int(level)} {self.lines[first]}"
        self.cells.append(Cell(kind, first, len(self.lines)))
        self.lines.append("")
        self.file_lines.append(self.file_lines[-1])

    def _add_lines(self, pieces: list[tuple[int, str]]) -> None:
        """A piece is usually one line, but it may be any part of the source."""
        is_open = False
        for number, piece in pieces:
            *ended, rest = piece.replace(LINE_SEPARATOR, " ").split("\n")
            for line in [*ended, rest] if rest else ended:
                if is_open:
                    self.lines[-1] += line.removesuffix("\r")
                else:
                    self.lines.append(line.removesuffix("\r"))
                    self.file_lines.append(number)
                is_open = False
            is_open = is_open or bool(rest)

    def _keys(self) -> Iterator[str]:
        """The keys of an object. The caller reads each one's value."""
        for _ in self._items("{}"):
            key = self._value()
            self._expect(":")
            yield str(key)

    def _items(self, brackets: str) -> Iterator[None]:
        """Stops before each item, which the caller reads."""
        self._expect(brackets[0])
        while self._peek() != brackets[1]:
            yield
            if self._peek() != brackets[1]:
                self._expect(",")
        self._position += 1

    def _value(self) -> Any:
        self._peek()
        value, self._position = _DECODER.raw_decode(self._text, self._position)
        return value

    def _expect(self, mark: str) -> None:
        if self._peek() != mark:
            raise ValueError(f"expected {mark}")
        self._position += 1

    def _peek(self) -> str:
        if space := _SPACE.match(self._text, self._position):
            self._position = space.end()
        return self._text[self._position : self._position + 1]


def _kernel_names(metadata: Any) -> Iterator[str]:
    for table, key in (
        ("language_info", "name"),
        ("kernelspec", "language"),
        ("language_info", "file_extension"),
        ("kernelspec", "name"),
    ):
        with suppress(KeyError, TypeError):
            if isinstance(name := metadata[table][key], str) and name:
                yield name
