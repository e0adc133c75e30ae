"""Finding the files that hold a name by scanning their text, where the index cannot tell."""

import itertools
import re
from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple

from outline.grep import ripgrep
from outline.grep.pattern import escape, read_pattern
from outline.index.examine import load
from outline.index.unindexed import ParsedFile, parse_files
from outline.languages.catalog import only_sources
from outline.navigate.naming import Name
from outline.workers import SMALL_JOB

_FILES_PER_BATCH = 2000
_LONG_SEARCH = 20_000


class FileScanner(NamedTuple):
    root: str
    encoding: str | None

    def holding(self, paths: Sequence[str], name: Name) -> Iterator[str]:
        """Those of `paths` that may be source and may hold the name."""
        word = name.word
        # In wide text, which gets a note, NULs surround each letter. Seeking one costs nothing.
        regex = word and rf"{escape(word)}|\x00{escape(word[len(word) // 2])}\x00"
        return self._matching(paths, regex if word.isascii() else "", word)

    def matching(self, paths: Sequence[str], regex: str) -> list[str]:
        """`regex` is lower-case, and read alike by ripgrep and Python."""
        return list(self._matching(paths, regex, ""))

    def _matching(self, paths: Sequence[str], regex: str, literal: str) -> Iterator[str]:
        plain = regex and len(paths) > SMALL_JOB and not self.encoding
        if plain and (program := ripgrep.find_ripgrep()):
            pattern = read_pattern(regex, case_sensitive=bool(literal))
            # In parts, so that ripgrep starts before all are sorted out.
            parts = (
                paths[at : at + _FILES_PER_BATCH] for at in range(0, len(paths), _FILES_PER_BATCH)
            )
            groups = (ripgrep.Group(only_sources(part)) for part in parts)
            yield from (path for path, _ in ripgrep.search(program, self.root, groups, pattern, 1))
            return
        search = None if literal else re.compile(regex).search
        for path in only_sources(paths):
            loaded = load(self.root, path, self.encoding)
            source = loaded.source(self.encoding)
            text = source.text if source else ""
            if not loaded.whole or (search(text.lower()) if search else literal in text):
                yield path

    def declaring(self, paths: Sequence[str], name: Name) -> Iterator[ParsedFile]:
        """The declarations of those of `paths` that hold the name."""
        holders = self.holding(paths, name)
        if len(paths) > _LONG_SEARCH:  # The first hits are parsed while ripgrep goes on.
            for path in itertools.islice(holders, SMALL_JOB):
                yield from self.outlines([path], name.word)
        yield from self.outlines(list(holders), name.word)

    def outlines(self, paths: Sequence[str], word: str = "") -> Generator[ParsedFile, None, None]:
        """The declarations of those files that hold `word`."""
        return parse_files(self.root, self.encoding, paths, word)

    def uses(self, paths: Sequence[str], word: str, name: str) -> Generator[ParsedFile, None, None]:
        """The same with imports, and the uses of `name`."""
        return parse_files(self.root, self.encoding, paths, word, name)
