"""Guessing which declarations a file's names mean, from its imports and from where files lie."""

import math
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from outline.index.imports import family_of
from outline.index.view import View
from outline.model import TYPE_KINDS

# How sure it is that a name means a declaration, by where that lies.
_IMPORTED, _NEIGHBOUR, _STRANGER, _OWN = 1.0, 0.4, 0.15, 0.1
_MEMBER = 0.3
"""The receiver's type is unknown, so a member's name is weaker evidence."""
_BARE_IMPORT = 0.5
_MOST_MEANINGS = 3
_MOST_HOMES = 30
_DISTINCTIVE = re.compile(r".[_A-Z].|.{9}")  # Unlike `New`, which any library has too.
_NEVER_LINKED = ("section", "key", "test", "impl")


class Edges(NamedTuple):
    """A file's links in columns: to which file, by which name (or none), and how much."""

    targets: Sequence[str]
    names: Sequence[str]
    weights: Sequence[float]


class _User(NamedTuple):
    path: str
    imported: set[str]
    packages: set[str]
    """The folders of the imported files."""
    named: set[str]
    """The names that it imports one by one."""


class Linker:
    def __init__(self, view: View, paths: Sequence[str]) -> None:
        self._view = view
        self._places = {path: (posixpath.dirname(path), family_of(path)) for path in paths}
        used: set[str] = set()
        for path in paths:
            used.update(view.linked_names(path), *(item.names for item in view.imports(path)))
        self._homes: dict[str, dict[str, float]] = defaultdict(dict)
        """For each name that is used, the files that declare it, and its weight there."""
        for path in paths:
            self._note_declarations(path, used)

    def _note_declarations(self, path: str, used: set[str]) -> None:
        symbols = self._view.columns(path)
        for index in [index for index, name in enumerate(symbols.name) if name in used]:
            name, parent = symbols.name[index], symbols.parent[index]
            if symbols.kind[index] in _NEVER_LINKED:
                continue
            if symbols.kind[index] == "method":
                self._homes[name].setdefault(path, _MEMBER)
            elif parent is None or symbols.kind[parent] in ("module", "section"):
                self._homes[name][path] = 1.0
            elif symbols.kind[parent] in TYPE_KINDS:
                self._homes[name].setdefault(path, _MEMBER)

    def edges(self, path: str) -> Edges | None:
        user, foreign = _User(path, set(), set(), set()), set[str]()
        for item in self._view.imports(path):
            files = [file for file in self._view.resolve(path, item) if file in self._places]
            user.imported.update(files)
            user.packages.update(self._places[file][0] for file in files)
            (user.named if files else foreign).update(item.names)
        names = (user.named.union(self._view.linked_names(path)) - foreign) & self._homes.keys()
        found = [edge for name in sorted(names) for edge in self._edges(user, name)]
        found += [(target, "", _BARE_IMPORT) for target in sorted(user.imported)]
        if not found:
            return None
        targets, through, weights = zip(*found, strict=True)
        # A file that uses one thing should not hand it all of its rank.
        total = sum(weights) + math.sqrt(sum(weights)) + 1
        return Edges(targets, through, [weight / total for weight in weights])

    def _edges(self, user: _User, name: str) -> Iterator[tuple[str, str, float]]:
        homes = self._homes[name]
        for sureness, chosen in self._guesses(user, name, homes):
            if chosen:
                for target in chosen if len(chosen) <= _MOST_MEANINGS else ():
                    yield target, name, sureness * homes[target] / len(chosen)
                return

    def _guesses(
        self, user: _User, name: str, homes: dict[str, float]
    ) -> Iterator[tuple[float, list[str]]]:
        """The files that a name may come from, the likeliest group first."""
        yield _OWN, [user.path] if user.path in homes else []
        yield _IMPORTED, sorted(homes.keys() & user.imported)
        if len(homes) > _MOST_HOMES:
            return
        folder, family = self._places[user.path]
        kin = {
            path: self._places[path][0]
            for path, weight in homes.items()
            if weight > _MEMBER and self._places[path][1] == family
        }
        yield _IMPORTED, [p for p, home in kin.items() if home != folder and home in user.packages]
        yield _NEIGHBOUR, [path for path, home in kin.items() if home == folder]
        # In a file that imports names one by one, any other name is a built-in or a member.
        if name in user.named:
            yield _IMPORTED, list(kin)
        elif not user.named and len(homes) <= _MOST_MEANINGS and _DISTINCTIVE.search(name):
            yield _STRANGER, list(kin)
