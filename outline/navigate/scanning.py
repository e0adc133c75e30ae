"""Finding the files that hold a name by scanning their text, where the index cannot tell."""

import itertools
from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple

from outline.grep.prefilter import files_holding, files_matching
from outline.index.examine import language_of, load
from outline.index.unindexed import ParsedFile, parse_files
from outline.languages.catalog import named
from outline.navigate.naming import Name
from outline.workers import SMALL_JOB

_LONG_SEARCH = 20_000


class FileScanner(NamedTuple):
    root: str
    encoding: str | None

    def holding(self, paths: Sequence[str], name: Name) -> Iterator[str]:
        """Those of `paths` that may be source and may hold the name."""
        return files_holding(self.root, self.encoding, paths, name.word)

    def matching(self, paths: Sequence[str], regex: str) -> list[str]:
        return list(files_matching(self.root, self.encoding, paths, regex))

    def declaring(self, paths: Sequence[str], name: Name) -> Iterator[ParsedFile]:
        """The declarations of those of `paths` that hold the name."""
        holders = self.holding(paths, name)
        if len(paths) > _LONG_SEARCH:  # The first hits are parsed while ripgrep goes on.
            for path in itertools.islice(holders, SMALL_JOB):
                yield from self.outlines([path], name.word)
        yield from self.outlines(list(holders), name.word)

    def by_owner(self, paths: Sequence[str], name: Name) -> tuple[list[str], list[str]]:
        """The code that holds a name and all its qualifiers, in text or path; the other holders."""
        owned, others = list[str](), list[str]()
        for path in self.holding(paths, name):
            is_owned = _may_be_code(path) and self._has_qualifiers(path, name)
            (owned if is_owned else others).append(path)
        return owned, others

    def _has_qualifiers(self, path: str, name: Name) -> bool:
        file = load(self.root, path, self.encoding)
        return all(q in path or file.may_hold(q, self.encoding) for q in name.qualifiers)

    def outlines(self, paths: Sequence[str], word: str = "") -> Generator[ParsedFile, None, None]:
        """The declarations of those files that hold `word`."""
        return parse_files(self.root, self.encoding, paths, word)

    def uses(self, paths: Sequence[str], word: str, name: str) -> Generator[ParsedFile, None, None]:
        """The same with imports, and the uses of `name`."""
        return parse_files(self.root, self.encoding, paths, word, name)


def _may_be_code(path: str) -> bool:
    language, fault = language_of(path)
    return not language or bool(fault) or named(language).is_code
