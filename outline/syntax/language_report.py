"""Which languages work, found by loading each of them."""

from dataclasses import dataclass

from outline.errors import BrokenLanguage
from outline.languages import catalog
from outline.languages.language import Language
from outline.results import Results
from outline.rows import Engine
from outline.syntax import grammar
from outline.syntax.deadline import ParserUnusable
from outline.syntax.names.read import names_query


@dataclass(frozen=True, slots=True)
class LanguageInfo:
    name: str
    engine: Engine
    """The best that it has; `none` if it is broken."""
    suffixes: tuple[str, ...]
    filenames: tuple[str, ...]


def list_languages() -> Results[LanguageInfo]:
    """Every language, by name. The notes name each fault in a language's folder."""
    known = catalog.current()
    notes = list(known.problems)
    rows = []
    for name, entry in sorted(known.entries.items()):
        try:
            engine = _best_engine(known.load(name), notes)
        except BrokenLanguage as fault:
            engine = "none"
            notes.append(str(fault))
        suffixes, filenames = (entry["settings"].get(key, ()) for key in ("suffixes", "filenames"))
        rows.append(LanguageInfo(name, engine, tuple(suffixes), tuple(filenames)))
    return Results("", tuple(rows), notes=tuple(dict.fromkeys(notes)))


def _best_engine(language: Language, notes: list[str]) -> Engine:
    if language.grammar:
        try:
            grammar.outline_query(language)
            for path in language.extra_queries:
                grammar.extra_query(language, path)
            if language.references:
                grammar.references_query(language)
            if language.names.queries:
                names_query(language)
        except ParserUnusable as cause:
            notes.append(f"{language.name}: {cause}")
        else:
            return "parser"
    return "rules" if language.has_rules else "none"
