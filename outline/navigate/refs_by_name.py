"""`refs --by-name`: every use of a name, whatever it means there."""

import contextlib
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import NamedTuple

from outline.files.classes import FileClass
from outline.grep.lines import clip_line
from outline.index.imports import path_keys
from outline.index.records import File
from outline.index.unindexed import ParsedFile
from outline.index.view import View
from outline.languages import catalog
from outline.navigate.namesakes import CLASS_ORDER, Namesake, Namesakes
from outline.navigate.naming import Name, read_name
from outline.navigate.references import Reference, limit_note
from outline.navigate.scanning import FileScanner
from outline.navigate.workspace import IndexedWorkspace
from outline.results import Results
from outline.syntax.facts import Import
from outline.workers import SMALL_JOB


class _CandidateFile(NamedTuple):
    file_class: FileClass
    imports: Sequence[Import]


class _Known:
    """What the index says, taken in one go so that no parsing is done under its lock."""

    def __init__(self, view: View, name: Name, wanted: Callable[[str], bool]) -> None:
        self.namesakes = Namesakes(name, view, bool)
        self.resolver = view.resolver
        paths = view.holding(name.word)
        self.candidates = {
            path: _CandidateFile(view.files[path].file_class, view.imports(path))
            for path in filter(wanted, view.files if paths is None else paths)
            if view.files[path].language and view.state(path)[1] and _is_code(view.files[path])
        }


def _is_code(file: File) -> bool:
    return catalog.named(file.language or "").is_code


def refs_by_name(
    workspace: IndexedWorkspace, name: str, path: str | None, roles: set[str], limit: int
) -> Results[Reference]:
    sought = read_name(name)
    wanted, parser = workspace.path_filter(path), workspace.parser()
    known = workspace.index.partial(lambda view: _Known(view, sought, wanted))
    namesakes = known.namesakes
    candidates = {
        path: known.candidates[path] for path in parser.holding(sorted(known.candidates), sought)
    }
    unindexed = list(parser.holding(namesakes.unindexed, sought))
    parsed = {file.path: file for file in parser.uses(unindexed, sought.word, sought.bare)}
    namesakes.add(parsed.values())
    candidates |= {
        p: _CandidateFile(f.file_class, f.imports) for p, f in parsed.items() if wanted(p)
    }
    order = sorted(candidates, key=_ordering(known, candidates, namesakes.meant()))

    found: list[Reference] = []
    with contextlib.closing(_in_order(parser, sought, order, parsed)) as files:
        for file in files:
            namesakes.gaps[file.path] = file.gap
            found += (
                use for use in _references(file, sought.bare) if not roles or use.role in roles
            )
            if len(found) > limit:
                break
    namesakes.gaps = {path: gap for path, gap in namesakes.gaps.items() if wanted(path)}
    notes = (_matching_note(sought, namesakes), *namesakes.notes(workspace.place(path)))
    if len(found) > limit:
        notes += (limit_note(limit),)
    workspace.index.build_in_background()
    return Results(workspace.root, tuple(found[:limit]), len(found) > limit, notes)


def _ordering(
    known: _Known, candidates: dict[str, _CandidateFile], definitions: Sequence[Namesake]
) -> Callable[[str], tuple[object, ...]]:
    """Files that import a definition or hold one come first; within each group, source does."""
    homes = {item.path for item in definitions}
    keys = {key for home in homes for key in path_keys(home)}
    # A package may pass a name on from elsewhere, and a member comes with its owner.
    names = {part for item in definitions for part in item.symbol.qualified.split(".")}

    def order(path: str) -> tuple[object, ...]:
        file_class, imports = candidates[path]
        imported = known.resolver.reaches(path, imports, homes, keys) or any(
            not names.isdisjoint(item.names) and known.resolver.resolve(path, item)
            for item in imports
        )
        return not (imported or path in homes), CLASS_ORDER[file_class], not imported, path

    return order


def _in_order(
    parser: FileScanner, name: Name, paths: Sequence[str], parsed: dict[str, ParsedFile]
) -> Generator[ParsedFile, None, None]:
    """The first few often fill the limit, before any worker would have started."""
    for part in (paths[:SMALL_JOB], paths[SMALL_JOB:]):
        unparsed = [path for path in part if path not in parsed]
        with contextlib.closing(parser.uses(unparsed, name.word, name.bare)) as files:
            ahead = None
            for path in part:
                if path in parsed:
                    yield parsed[path]
                elif (ahead := ahead or next(files, None)) and ahead.path == path:
                    yield ahead
                    ahead = None


def _references(file: ParsedFile, name: str) -> Iterator[Reference]:
    for (line, role, index, _), whole in file.uses:
        text = clip_line(whole, len(whole[: max(whole.find(name), 0)].encode(errors="replace")))
        if index is None:
            yield Reference(file.path, line, text, None, role)
        else:
            holder = file.symbols.row(index)
            yield Reference(file.path, line, text, holder.qualified, role, holder.start, holder.end)


def _matching_note(name: Name, namesakes: Namesakes) -> str:
    count = len(namesakes.found)
    declared = {0: "it is not declared here", 1: "it is declared once here"}.get(count)
    declared = declared or f"{count} declarations share it"
    return f"matched by name, so anything called {name.bare!r} counts; {declared}"
