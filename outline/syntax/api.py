"""The outline of one file or text."""

from functools import partial
from typing import get_args

from outline.errors import OutlineError, RefusedFile
from outline.languages import catalog
from outline.notes import Command, Note
from outline.rows import EngineChoice, FileRows
from outline.runtime import must_parse_in_worker, parsing_here
from outline.settings import MAX_DEPTH, check_range
from outline.source import Source, read_source, split_lines
from outline.syntax.engine import MAX_LINES, Extraction, extract
from outline.syntax.spans import to_depth


def rows_of_file(
    path: str,
    *,
    language: str | None = None,
    engine: EngineChoice = "auto",
    encoding: str | None = None,
) -> FileRows:
    source = read_source(path, encoding=encoding)
    return outline_source(source, path=path, language=language, engine=engine)


def outline_source(
    source: Source,
    *,
    path: str,
    language: str | None = None,
    engine: EngineChoice = "auto",
    depth: int | None = None,
) -> FileRows:
    """The outline of a text that is already decoded, with the notes of its decoding."""
    if must_parse_in_worker(len(source.text)):
        outline = _outline_in_worker(source.text, path, language, engine)
    else:
        outline = _outline_here(path, language, engine, source.text)
    if depth is not None:
        symbols = to_depth(outline.symbols, check_range("depth", depth, 0, MAX_DEPTH))
        outline = outline._replace(symbols=symbols)
    if source.notes and outline.language:
        outline = outline._replace(notes=source.notes + outline.notes)
    return outline


def outline_cells(text: str, path: str) -> FileRows:
    """A notebook's outline in the lines of its joined cells, where no two share a line."""
    if not must_parse_in_worker(len(text)):
        return _outline_cells_here(path, text)
    from outline.workers import Failure, parallel_map

    (result,) = parallel_map(partial(_outline_cells_here, path), [text])
    if isinstance(result, Failure):
        return FileRows(path, "jupyter", "none", 0, (f"no outline: {result.reason}",), ())
    return result


def _outline_cells_here(path: str, text: str) -> FileRows:
    with parsing_here():
        extraction = extract_text(text, path)
    return (extraction.script or extraction).outline


def _outline_here(path: str, language: str | None, engine: EngineChoice, text: str) -> FileRows:
    with parsing_here():
        return extract_text(text, path, language, engine).outline


def _outline_in_worker(
    text: str, path: str, language: str | None, engine: EngineChoice
) -> FileRows:
    """If the parser takes the worker down, the line rules serve."""
    from outline.workers import Failure, parallel_map

    def attempt(choice: EngineChoice) -> FileRows | Failure:
        (result,) = parallel_map(partial(_outline_here, path, language, choice), [text])
        return result

    if not isinstance(first := attempt(engine), Failure):
        return first
    if engine == "parser":
        raise RefusedFile(f"{path}: {first.reason}; use --engine auto")
    chosen = catalog.detect(path, text) if language is None else catalog.named(language)
    has_rules = engine == "auto" and chosen and chosen.has_rules
    if has_rules and not isinstance(second := attempt("rules"), Failure):
        note = f"{first.reason}, so line rules were used; spans may be inexact"
        return second._replace(notes=(note, *second.notes))
    note = f"no outline: {first.reason}; use grep and a ranged read"
    return FileRows(
        path, chosen.name if chosen else None, "none", len(split_lines(text)), (note,), ()
    )


def extract_text(
    text: str,
    path: str,
    language: str | None = None,
    engine: EngineChoice = "auto",
    *,
    whole_trees: bool = False,
) -> Extraction:
    if engine not in get_args(EngineChoice):
        raise OutlineError(f"unknown engine {engine!r}; choose auto, parser or rules")
    chosen = catalog.detect(path, text) if language is None else catalog.named(language)
    if len(text) > MAX_LINES and text.count("\n") > MAX_LINES:
        message = Note(f"{path}: more than {MAX_LINES:,} lines; use ", Command("outline grep"))
        raise RefusedFile(message, "too many lines")
    if chosen and chosen.is_notebook:
        from outline.syntax.notebooks import extract_notebook

        return extract_notebook(path, text, chosen, engine, whole_trees=whole_trees)
    return extract(path, text, chosen, engine, whole_trees=whole_trees)
