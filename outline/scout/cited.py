"""Checking that the files, lines and symbols that an evidence map cites exist."""

import contextlib
import os
import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from outline.errors import RefusedFile
from outline.files.classes import classify
from outline.files.confine import holds
from outline.files.listing import list_files
from outline.navigate.spelling import called, dotted
from outline.rows import SymbolRow
from outline.schema import shown
from outline.scout.contract import WHOLE_FILE
from outline.scout.rules import mentions, why_excluded
from outline.scout.shape import schema, shape_defects
from outline.source import Source, read_source, split_lines
from outline.syntax.api import outline_source

MAX_SYMBOLS = 50
MAX_SLACK = 300
"""How many lines longer than its declarations a range may be."""

_MAX_LINES_OUTSIDE = 2
"""How many lines outside its range a symbol may stand."""
_LONGEST_PATH = 4096
_TEST_FUNCTIONS = ("describe", "it", "test", "suite", "context", "t.Run")
_SIGN_OF_TESTS = re.compile(r"test|spec|assert|expect|>>>", re.IGNORECASE)


class _Uncitable(Exception):
    """What is wrong with a cited file."""


class _CitedFile:
    """A cited file. Text is compared in NFC, since a map's author cannot see the difference."""

    def __init__(self, path: str, text: str) -> None:
        self.path, self.text = path, _nfc(text)

    @cached_property
    def symbols(self) -> tuple[SymbolRow, ...]:
        with contextlib.suppress(
            RefusedFile
        ):  # A broken plug-in means that only the text is checked.
            return outline_source(Source(self.text, ()), path=self.path).symbols
        return ()

    def declared(self, name: str) -> list[SymbolRow]:
        bare = dotted(name).rpartition(".")[2]
        return list(filter(called(name), [s for s in self.symbols if bare in s.qualified]))

    def is_written(self, name: str, nearby: str) -> bool:
        """A qualified name is seldom written whole: its owners may stand anywhere in the file."""
        *owners, last = dotted(name).split(".")
        if mentions(nearby, name):
            return True
        has_last = bool(last) and mentions(nearby, last)
        return has_last and all(mentions(self.text, owner) for owner in set(owners))

    def may_hold_tests(self) -> bool:
        if classify(self.path) == "test" or _SIGN_OF_TESTS.search(f"{self.path} {self.text}"):
            return True
        return any(symbol.kind == "test" for symbol in self.symbols)


class CitableFiles:
    """The files that a map may cite."""

    def __init__(self, root: str, encoding: str | None) -> None:
        self.root, self.encoding = root, encoding
        self.paths = list_files(root).paths
        self._listed = {_nfc(path): path for path in self.paths if not path.isascii()}
        self._listed.update(zip(self.paths, self.paths, strict=True))
        self._opened: dict[str, _CitedFile] = {}

    def target_defects(self, target: dict[str, Any]) -> Iterator[str]:
        """`target` has a path, and of its other fields those that are well formed."""
        try:
            file = self._open(target["path"])
        except _Uncitable as defect:
            yield f"{shown(target['path'])} {defect}"
            return
        if target.get("kind") == "test" and not file.may_hold_tests():
            yield f"{shown(file.path)} holds no test; cite a test, or give another kind"
        if "lines" in target:
            yield from _range_defects(file, target)

    def endpoint_defects(self, endpoint: str) -> Iterator[str]:
        """Both the path and the symbol may hold colons."""
        ends = [colon.start() for colon in re.finditer(":", endpoint[:_LONGEST_PATH])]
        end = next((end for end in ends if endpoint[:end] in self._listed), endpoint.index(":"))
        path, name = endpoint[:end], _nfc(endpoint[end + 1 :])
        rule = schema()["properties"]["targets"]["items"]["properties"]["path"]
        if unsafe := next(shape_defects(path, rule, "the path"), None):
            yield unsafe
            return
        try:
            file = self._open(path)
        except _Uncitable as defect:
            yield f"{shown(path)} {defect}"
            return
        if not (name == WHOLE_FILE or file.is_written(name, file.text) or file.declared(name)):
            yield f"{shown(name)} is not in {path}"

    def _open(self, path: str) -> _CitedFile:
        real = self._resolve(self._listed.get(path) or self._listed.get(_nfc(path), path))
        if real not in self._opened:
            try:
                text = read_source(os.path.join(self.root, real), encoding=self.encoding).text
            except RefusedFile as error:
                raise _Uncitable(f"cannot be checked ({error.reason})") from None
            if what := why_excluded(self.root, real, text):
                raise _Uncitable(f"is {what}")
            self._opened[real] = _CitedFile(real, text)
        return self._opened[real]

    def _resolve(self, path: str) -> str:
        """The listed file that `path` leads to."""
        if len(path) > _LONGEST_PATH:
            raise _Uncitable("is no possible name")
        try:
            real_path = os.path.realpath(os.path.join(self.root, path))
        except ValueError:
            raise _Uncitable("is no possible name") from None
        if not holds(self.root, real_path):
            raise _Uncitable("leads out of the repository")
        if not os.path.isfile(real_path):
            raise _Uncitable("is not a file" if os.path.exists(real_path) else "does not exist")
        real = os.path.relpath(real_path, self.root).replace(os.sep, "/")
        if what := why_excluded(self.root, real):
            raise _Uncitable(f"is {what}")
        if real not in self._listed:
            raise _Uncitable("is ignored, so it is no part of the repository")
        return real


def _range_defects(file: _CitedFile, target: dict[str, Any]) -> Iterator[str]:
    start, end = target["lines"]
    lines = split_lines(file.text)
    names = [_nfc(name) for name in target.get("symbols", ())]
    if start > end:
        yield f"lines {start}-{end} start after their end"
    elif end > max(len(lines), 1):
        yield f"lines {start}-{end} pass the end of {file.path}, which has {len(lines)} lines"
    elif len(names) > MAX_SYMBOLS:
        yield f"has {len(names)} symbols; cite at most {MAX_SYMBOLS}"
    else:
        nearby = "\n".join(lines[max(start - 1 - _MAX_LINES_OUTSIDE, 0) : end + _MAX_LINES_OUTSIDE])
        for name in names:
            yield from _symbol_defects(file, target, name, nearby)
        if end - start > MAX_SLACK and names:
            yield from _slack_defects(file, names, start, end)


def _symbol_defects(
    file: _CitedFile, target: dict[str, Any], name: str, nearby: str
) -> Iterator[str]:
    start, end = target["lines"]
    kind = target.get("kind")
    if name == WHOLE_FILE:
        if kind not in ("constraint", None):
            yield f"{WHOLE_FILE} is only for a constraint; cite a declared name"
        return
    declared = file.declared(name)
    if any(_is_near(symbol, start, end) for symbol in declared):
        return
    if name in _TEST_FUNCTIONS and kind == "test":
        yield f"cite the title of the test or suite, not {shown(name)}"
    elif (declared and kind == "implementation") or not file.is_written(name, nearby):
        place = f"; it is at {declared[0].start}-{declared[0].end}" if declared else ""
        yield f"{shown(name)} is not in or next to lines {start}-{end} of {file.path}{place}"


def _slack_defects(file: _CitedFile, names: list[str], start: int, end: int) -> Iterator[str]:
    cited = [[each for each in file.declared(name) if _is_near(each, start, end)] for name in names]
    if all(cited):
        first = min(symbol.start for symbols in cited for symbol in symbols)
        last = max(symbol.end for symbols in cited for symbol in symbols)
        if (end - start) - (last - first) > MAX_SLACK:
            yield f"lines {start}-{end} are not tight; its symbols span {first}-{last}"


def _is_near(symbol: SymbolRow, start: int, end: int) -> bool:
    return symbol.start - _MAX_LINES_OUTSIDE <= end and start <= symbol.end + _MAX_LINES_OUTSIDE


def _nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)
