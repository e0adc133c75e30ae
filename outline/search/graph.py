"""Which file relies on which declaration of another, and the ranks that follow from that."""

import math
import posixpath
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from operator import mul
from typing import NamedTuple

from outline.index.imports import family_of
from outline.index.view import View

_VOTER_WEIGHTS = {"source": 1.0, "test": 0.2, "docs": 0.2, "generated": 0.02, "vendored": 0.01}
# How sure it is that a name means a declaration, by where that lies.
_IMPORTED, _OWN, _NEIGHBOUR, _STRANGER = 1.0, 0.1, 0.4, 0.15
_MEMBER = 0.3
"""The receiver's type is unknown, so a member's name is weaker evidence."""
_BARE_IMPORT = 0.5
_MOST_NAMESAKES = 3
_DAMPING = 0.6
_FOCUSED_DAMPING = 0.5
_FOCUS_SHARE = 0.97
_ROUNDS = 8
_OWNERS = ("class", "struct", "interface", "impl", "enum", "type")


class _Edges(NamedTuple):
    """A file's links in columns: to which file, by which name (or none), and how surely."""

    targets: Sequence[str]
    names: Sequence[str]
    weights: Sequence[float]


class Graph:
    def __init__(self, view: View) -> None:
        self._voters = {
            path: _VOTER_WEIGHTS[file.file_class]
            for path, file in view.files.items()
            if file.language
        }
        linker = _Linker(view, sorted(self._voters))
        self._edges = {
            path: edges for path in sorted(self._voters) if (edges := linker.edges(path))
        }
        self.least_rank = 1e-3 / max(len(self._voters), 1)
        inflow: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for path, (targets, _, weights) in self._edges.items():
            for target, weight in zip(targets, weights, strict=True):
                if target != path:
                    inflow[target][path] += weight
        self._inflow = {path: (tuple(s), tuple(s.values())) for path, s in inflow.items()}

    def ranks(self, focus: Mapping[str, float]) -> dict[str, float]:
        """PageRank, restarting at the files in focus and, less often, at those that use them."""
        start = _normalised(self._voters)
        if focus:
            near = _normalised(focus)
            users: dict[str, float] = defaultdict(float)
            for path, share in near.items():
                for user, weight in zip(*self._inflow.get(path, ((), ())), strict=True):
                    users[user] += share * weight * self._voters[user]
            users = _normalised(users)
            start = {
                path: _FOCUS_SHARE * (0.8 * near.get(path, 0) + 0.2 * users.get(path, 0))
                + (1 - _FOCUS_SHARE) * share
                for path, share in start.items()
            }
        ranks, damping = start, _FOCUSED_DAMPING if focus else _DAMPING
        for _ in range(_ROUNDS):
            rank_of, ranks = ranks.__getitem__, dict(start)
            for path, (users_, weights) in self._inflow.items():
                ranks[path] += damping * sum(map(mul, map(rank_of, users_), weights))
        return ranks

    def votes(self, ranks: Mapping[str, float]) -> dict[str, dict[str, float]]:
        """For each file, the rank that flows to each of its names."""
        votes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for path, edges in self._edges.items():
            rank = ranks[path]
            for target, name, weight in zip(*edges, strict=True):
                if name:
                    votes[target][name] += rank * weight
        return votes


def graph_of(view: View) -> Graph:
    if Graph not in view.memo:
        view.memo[Graph] = Graph(view)
    graph: Graph = view.memo[Graph]
    return graph


class _Linker:
    """Guesses which declaration a name means, from imports and from where the files lie."""

    def __init__(self, view: View, paths: Sequence[str]) -> None:
        self._view = view
        used: set[str] = set()
        for path in paths:
            used.update(self._used_by(path))
        self._homes: dict[str, dict[str, float]] = defaultdict(dict)
        for path in paths:
            symbols = view.columns(path)
            for index in [i for i, name in enumerate(symbols.name) if name in used]:
                name, parent = symbols.name[index], symbols.parent[index]
                if symbols.kind[index] in ("section", "key", "test", "impl"):
                    continue
                if parent is None or symbols.kind[parent] == "module":
                    owned = parent is None and symbols.qualified[index] != name
                    self._homes[name][path] = _MEMBER if owned else 1.0
                elif symbols.kind[parent] in _OWNERS:
                    self._homes[name].setdefault(path, _MEMBER)
        self._places = {path: (posixpath.dirname(path), family_of(path)) for path in paths}

    def _used_by(self, path: str) -> set[str]:
        imported = (name for item in self._view.imports(path) for name in item.names)
        return {*self._view.linked_names(path), *imported}

    def edges(self, path: str) -> _Edges | None:
        imported = self._view.imported(path) & self._places.keys()
        foreign = {
            name
            for item in self._view.imports(path)
            if item.names and not self._view.resolve(path, item)
            for name in item.names
        }
        packages = {self._places[target][0] for target in imported}
        found = [
            (target, name, weight)
            for name in sorted(self._used_by(path) - foreign)
            if name in self._homes
            for target, weight in self._meanings(path, name, imported, packages)
        ]
        found += [(target, "", _BARE_IMPORT) for target in sorted(imported)]
        if not found:
            return None
        targets, names, weights = zip(*found, strict=True)
        # A file that uses one thing should not hand it all of its rank.
        total = sum(weights) + math.sqrt(sum(weights)) + 1
        return _Edges(targets, names, [weight / total for weight in weights])

    def _meanings(
        self, path: str, name: str, imported: set[str], packages: set[str]
    ) -> Iterator[tuple[str, float]]:
        homes = self._homes[name]
        if path in homes:
            yield path, _OWN * homes[path]
            return
        chosen, sureness = (
            sorted(
                imported.intersection(homes)
                if len(homes) < len(imported)
                else (t for t in imported if t in homes)
            ),
            _IMPORTED,
        )
        if not chosen and len(homes) <= 10 * _MOST_NAMESAKES:
            folder, family = self._places[path]
            kin = [t for t, top in homes.items() if top == 1 and self._places[t][1] == family]
            for sureness, chosen in (  # noqa: B007
                (_IMPORTED, [t for t in kin if self._places[t][0] in packages - {folder}]),
                (_NEIGHBOUR, [t for t in kin if self._places[t][0] == folder]),
                (_STRANGER, kin if len(homes) <= _MOST_NAMESAKES else []),
            ):
                if chosen:
                    break
        for target in chosen if len(chosen) <= _MOST_NAMESAKES else ():
            yield target, sureness * homes[target] / len(chosen)


def _normalised(weights: Mapping[str, float]) -> dict[str, float]:
    total = sum(weights.values()) or 1
    return {path: weight / total for path, weight in weights.items()}
