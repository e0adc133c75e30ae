"""Parsing files that the index does not know, without storing what is found."""

import contextlib
import functools
from collections.abc import Callable, Generator, Sequence
from typing import NamedTuple

from outline.errors import RefusedFile
from outline.files.classes import FileClass, classify
from outline.index.examine import UNREADABLE, gap_of, language_of, load, whole_word
from outline.index.packing import SymbolColumns, columns_of
from outline.languages import catalog
from outline.languages.notebook import LINE_SEPARATOR, aligned_text
from outline.source import Source
from outline.syntax.facts import Facts, Import, PackedNames, Use


class ParsedFile(NamedTuple):
    path: str
    file_class: FileClass
    gap: str | None = None
    parsed: bool = False
    symbols: SymbolColumns = SymbolColumns()
    imports: tuple[Import, ...] = ()
    uses: tuple[tuple[Use, str], ...] = ()
    """Each with the text of its line."""
    language: str = ""
    names: PackedNames | None = None


def parse_files(
    root: str,
    encoding: str | None,
    paths: Sequence[str],
    word: str = "",
    name: str | None = None,
    *,
    with_names: bool = False,
) -> Generator[ParsedFile, None, None]:
    """The declarations of those files that hold `word`, and the uses of `name` in them."""
    describe = _with_names if with_names else functools.partial(_with_facts, name)
    return _each(functools.partial(_parse, root, encoding, word, describe), paths)


def _each(
    job: Callable[[str], ParsedFile | None], paths: Sequence[str]
) -> Generator[ParsedFile, None, None]:
    if not paths:  # An answer from the index alone need not import the workers.
        return
    from outline.workers import Failure, parallel_map

    with contextlib.closing(parallel_map(job, paths)) as results:
        for path, result in zip(paths, results, strict=True):
            if isinstance(result, Failure):
                yield ParsedFile(path, classify(path), result.reason)
            elif result:
                yield result


def _parse(
    root: str,
    encoding: str | None,
    word: str,
    describe: Callable[[ParsedFile, Source], ParsedFile],
    path: str,
) -> ParsedFile | None:
    loaded = load(root, path, encoding)
    if loaded.gap == UNREADABLE:
        return ParsedFile(path, classify(path), UNREADABLE)
    source = loaded.source(encoding)
    if not source or (
        loaded.whole and not whole_word(word).search(aligned_text(path, source.text))
    ):
        return None
    language, fault = language_of(path, source.text)
    if not language:
        return None
    found = ParsedFile(path, loaded.file_class(encoding, root), loaded.gap or fault)
    try:
        return found if found.gap else describe(found, source)
    except RefusedFile as refusal:
        return found._replace(gap=refusal.reason)


def _with_names(found: ParsedFile, source: Source) -> ParsedFile:
    from outline.syntax.references import read_facts

    facts = read_facts(source.text, path=found.path, with_names=True)
    return found._replace(
        gap=gap_of(source, facts),
        parsed=True,
        symbols=columns_of(facts.outline.symbols),
        language=facts.outline.language or "",
        names=facts.names,
    )


def _with_facts(name: str | None, found: ParsedFile, source: Source) -> ParsedFile:
    from outline.syntax.api import extract_text
    from outline.syntax.references import find_uses

    if name is None:
        facts = Facts(extract_text(source.text, found.path).outline)
    else:
        facts, uses = find_uses(source.text, name, path=found.path)
        lines = aligned_text(found.path, source.text).split("\n")
        is_notebook = catalog.is_notebook(found.path)

        def quote(use: Use) -> str:
            line = lines[use.line - 1]
            return line.split(LINE_SEPARATOR)[use.cell_line] if is_notebook else line

        found = found._replace(uses=tuple((use, quote(use)) for use in dict.fromkeys(uses)))
    symbols = columns_of(facts.outline.symbols)
    gap = gap_of(source, facts)
    return found._replace(gap=gap, parsed=True, symbols=symbols, imports=facts.imports)
