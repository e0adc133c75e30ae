"""Learning from the files themselves what the index would know, or what it does not keep."""

import contextlib
import functools
import itertools
import re
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import NamedTuple

from outline.errors import RefusedFile
from outline.extract.facts import Facts, Import, Use
from outline.index.packing import SymbolColumns, columns_of
from outline.index.reading import UNREADABLE, gap_of, language_of, load
from outline.languages.catalog import only_sources
from outline.search import ripgrep
from outline.search.lines import clip_line
from outline.search.naming import Name
from outline.search.pattern import escape, read_pattern
from outline.source import Source
from outline.tree.classes import FileClass, classify
from outline.workers import SMALL_JOB, Failure, parallel_map

_FILES_A_PART = 2000
_LONG_SEARCH = 20_000


class Parsed(NamedTuple):
    path: str
    file_class: FileClass
    gap: str | None = None
    parsed: bool = False
    symbols: SymbolColumns = SymbolColumns()
    imports: tuple[Import, ...] = ()
    uses: tuple[tuple[Use, str], ...] = ()
    """Each with the text of its line."""


class Parser(NamedTuple):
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
            parts = (paths[at : at + _FILES_A_PART] for at in range(0, len(paths), _FILES_A_PART))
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

    def declaring(self, paths: Sequence[str], name: Name) -> Iterator[Parsed]:
        """The declarations of those of `paths` that hold the name."""
        holders = self.holding(paths, name)
        if len(paths) > _LONG_SEARCH:  # The first hits are parsed while ripgrep goes on.
            for path in itertools.islice(holders, SMALL_JOB):
                yield from self.outlines([path], name.word)
        yield from self.outlines(list(holders), name.word)

    def outlines(self, paths: Sequence[str], word: str = "") -> Generator[Parsed, None, None]:
        """The declarations of those files that hold `word`."""
        return _each(functools.partial(_parse, self, word, None), paths)

    def uses(self, paths: Sequence[str], word: str, name: str) -> Generator[Parsed, None, None]:
        """The same with imports, and the uses of `name`."""
        return _each(functools.partial(_parse, self, word, name), paths)


def _each(
    job: Callable[[str], Parsed | None], paths: Sequence[str]
) -> Generator[Parsed, None, None]:
    with contextlib.closing(parallel_map(job, paths)) as results:
        for path, result in zip(paths, results, strict=True):
            if isinstance(result, Failure):
                yield Parsed(path, classify(path), result.reason)
            elif result:
                yield result


def _parse(parser: Parser, word: str, name: str | None, path: str) -> Parsed | None:
    loaded = load(parser.root, path, parser.encoding)
    if loaded.gap == UNREADABLE:
        return Parsed(path, classify(path), UNREADABLE)
    source = loaded.source(parser.encoding)
    if not source or (loaded.whole and not _holds(source.text, word)):
        return None
    language, fault = language_of(path, source.text)
    if not language:
        return None
    found = Parsed(path, loaded.file_class(parser.encoding), loaded.gap or fault)
    try:
        return found if found.gap else _with_facts(found, source, name)
    except RefusedFile as refusal:
        return found._replace(gap=refusal.reason)


def _with_facts(found: Parsed, source: Source, name: str | None) -> Parsed:
    from outline.extract.api import extract_text
    from outline.extract.references import find_uses

    if name is None:
        facts = Facts(extract_text(source.text, found.path).outline, (), ())
    else:
        facts, uses = find_uses(source.text, name, path=found.path)
        lines = source.text.split("\n")
        quoted = {line: _quote(lines[line - 1], name) for line in {use.line for use in uses}}
        found = found._replace(uses=tuple((use, quoted[use.line]) for use in dict.fromkeys(uses)))
    symbols = columns_of(facts.outline.symbols)
    gap = gap_of(source, facts)
    return found._replace(gap=gap, parsed=True, symbols=symbols, imports=facts.imports)


def _quote(line: str, name: str) -> str:
    return clip_line(line, len(line[: max(line.find(name), 0)].encode(errors="replace")))


def _holds(text: str, word: str) -> bool:
    if not re.fullmatch(r"\w+", word, re.ASCII):
        return word in text
    # The word comes first, so that `re` can skip to it.
    return bool(re.search(rf"{word}\b(?<!\w{word})", text, re.ASCII))
