"""What to say when nothing has a name: the declarations that come close."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from difflib import SequenceMatcher

from outline.files.classes import classify
from outline.index.packing import SymbolColumns
from outline.index.view import View
from outline.index.words import parts_of
from outline.navigate.namesakes import CLASS_ORDER, Namesake, Namesakes
from outline.navigate.workspace import IndexedWorkspace
from outline.near_names import near_names
from outline.notes import Command, Note

_SHOWN = 5
_CHUNKS = 4
_LONGEST = 100
# Suggestions are not worth a long wait.
_MOST_TO_READ = 3000
_MOST_TO_PARSE = 100

_Shape = tuple[str, str]
"""The start and the end of a name, between which anything short may stand."""


def miss_note(
    workspace: IndexedWorkspace, namesakes: Namesakes, wanted: Callable[[str], bool]
) -> str:
    """Other kinds and owners of the same name come first; else names that are spelt alike."""
    name = namesakes.name
    if others := namesakes.meant() or sorted(namesakes.found, key=Namesake.order):
        near = [f"{item.symbol.qualified} ({item.symbol.kind})" for item in others]
    else:
        is_sought = len(name.word) <= _LONGEST and workspace.wants_near_names()
        near = (
            _closest(name.dotted, _spelt_alike(workspace, name.word, wanted)) if is_sought else []
        )
    start = f"no declaration matches {name.written!r}"
    if not near:
        return Note(f"{start}; `search` finds by words, and ", Command("grep"), " finds any text")
    return f"{start}; near names: {', '.join(list(dict.fromkeys(near))[:_SHOWN])}"


def _spelt_alike(
    workspace: IndexedWorkspace, word: str, wanted: Callable[[str], bool]
) -> set[tuple[str, str]]:
    """The bare and qualified names that have one of the shapes of `word`."""
    if not re.fullmatch(r"\w{3,}", word, re.ASCII):
        return set()
    shapes = set(_shapes(word))
    gap = len(word) // _CHUNKS + 3
    regex = "|".join(f"{a}[a-z0-9_]{{0,{gap}}}{b}" if a and b else a + b for a, b in sorted(shapes))
    search = re.compile(regex, re.IGNORECASE).search

    def alike(symbols: SymbolColumns) -> Iterator[tuple[str, str]]:
        return (
            pair for pair in zip(symbols.name, symbols.qualified, strict=True) if search(pair[0])
        )

    def from_index(view: View) -> tuple[set[tuple[str, str]], Sequence[str]]:
        candidates = view.candidates(shapes)
        paths = filter(wanted, view.files if candidates is None else candidates)
        chosen = _likeliest([path for path in paths if view.files[path].language], _MOST_TO_READ)
        return {pair for path in chosen for pair in alike(view.columns(path))}, view.pending

    found, pending = workspace.index.partial(from_index)
    if unindexed := list(filter(wanted, pending)):
        parser = workspace.parser()
        for file in parser.outlines(_likeliest(parser.matching(unindexed, regex), _MOST_TO_PARSE)):
            found.update(alike(file.symbols))
    return found


def _shapes(word: str) -> Iterator[_Shape]:
    """The word in other styles, and with each stretch left out in which a slip may lie."""
    yield "".join(parts_of(word)) or word, ""
    yield "_".join(parts_of(word)) or word, ""
    word = word.lower()
    yield word, ""
    for chunk in range(_CHUNKS if len(word) > 3 else 0):
        start, end = len(word) * chunk // _CHUNKS, len(word) * (chunk + 1) // _CHUNKS
        yield word[:start], word[end + (len(word) > 4) :]


def _likeliest(paths: Sequence[str], most: int) -> Sequence[str]:
    if len(paths) <= most:
        return paths
    return sorted(paths, key=lambda path: (CLASS_ORDER[classify(path)], path))[:most]


def _closest(dotted: str, found: Collection[tuple[str, str]]) -> list[str]:
    sought = _plain(dotted.rpartition(".")[2] or dotted)
    whole = SequenceMatcher(b=_plain(dotted))
    likeness = near_names(sought, {_plain(name) for name, _ in found})
    ranked = []
    for name, qualified in found:
        if score := likeness.get(_plain(name)):
            if "." in dotted:
                whole.set_seq1(_plain(qualified))
                score += whole.ratio()
            ranked.append((-score, len(qualified), qualified, name))
    best = {name: qualified for _, _, qualified, name in sorted(ranked, reverse=True)}
    return [qualified for _, _, qualified, name in sorted(ranked) if best[name] == qualified]


def _plain(name: str) -> str:
    return name.lower().replace("_", "")
