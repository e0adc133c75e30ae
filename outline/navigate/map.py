"""`map`: the declarations that the rest of a repository relies on most."""

import heapq
import math
import os
from collections.abc import Iterator, Mapping, Sequence

from outline.errors import OutlineError
from outline.files.root import expand_path, resolve_path
from outline.index.api import Progress
from outline.index.view import View
from outline.navigate.defs import declaration
from outline.navigate.naming import Name, read_name
from outline.navigate.page_rank import Graph, graph_of
from outline.navigate.workspace import IndexedWorkspace
from outline.options import Map
from outline.results import Declaration, Results

_KIND_WEIGHTS = {
    "class": 1.5, "struct": 1.5, "interface": 1.5, "function": 1.0, "enum": 1.0, "type": 0.8,
    "method": 0.7, "macro": 0.7, "constructor": 0.4, "constant": 0.4, "module": 0.3,
    "variable": 0.3, "property": 0.3, "field": 0.1, "variant": 0.1, "impl": 0.1, "test": 0.05,
    "section": 0.02, "key": 0.005,
}  # fmt: skip
_CLASS_WEIGHTS = {"source": 1.0, "test": 0.03, "docs": 0.05, "generated": 0.01, "vendored": 0.002}
_PRIVATE_WEIGHT = 0.3
_LOCAL_WEIGHT = 0.02
_UNUSED_SHARE = 0.01
"""Of its file's rank, for a declaration that nothing links to."""
_FOCUSED_SHARE = 0.5
_CROWDING = 0.25
"""How much each declaration already taken from a file counts against the next."""


def repo_map(
    workspace: IndexedWorkspace,
    path: str | None = None,
    *,
    focus: Sequence[str] = (),
    limit: int = Map.limit.default,
    progress: Progress | None = None,
) -> Results[Declaration]:
    Map.limit.check(limit)
    place, wanted = workspace.place(path or "."), workspace.path_filter(path or ".")

    def read(view: View) -> Results[Declaration]:
        leaning = _Focus(workspace, view, [text for text in focus if text.strip()])
        paths = [path for path, file in view.files.items() if file.language and wanted(path)]
        best = _best(view, graph_of(view), paths, leaning, limit + 1)
        notes = (*view.notes_about(place), *leaning.notes, *view.gap_notes(wanted))
        return Results(view.root, tuple(best[:limit]), len(best) > limit, notes)

    return workspace.index.complete(read, progress)


class _Focus:
    """The files and declarations that the user's paths and names stand for."""

    def __init__(self, workspace: IndexedWorkspace, view: View, texts: Sequence[str]) -> None:
        self.weights: dict[str, float] = {}
        self.whole_files: set[str] = set()
        self.names: dict[str, set[str]] = {}
        self.notes: list[str] = []
        for text in texts:
            paths = self._by_path(workspace, view, text) or self._by_name(view, read_name(text))
            if not paths:
                self.notes.append(f"--focus {text!r} is no indexed path and no declared name")
            for path in paths:
                self.weights[path] = self.weights.get(path, 0) + 1 / len(paths)

    def _by_path(self, workspace: IndexedWorkspace, view: View, text: str) -> list[str]:
        try:
            if not os.path.exists(expand_path(workspace.base, text)):
                return []
            resolve_path(workspace.root, workspace.base, text)
        except (OutlineError, ValueError):
            return []
        paths = [
            p for p in filter(workspace.path_filter(text), view.files) if view.files[p].language
        ]
        self.whole_files.update(paths)
        return paths

    def _by_name(self, view: View, name: Name) -> list[str]:
        paths = []
        for path in view.declaring(name.word):
            if meant := {s.qualified for s in name.namesakes(view.columns(path)) if name.means(s)}:
                self.names.setdefault(path, set()).update(meant)
                paths.append(path)
        return paths

    def share(self, path: str, qualified: str) -> float:
        """The part of its file's rank that a declaration has by the focus alone."""
        names = self.names.get(path, ())
        if qualified in names:
            return math.inf
        inside = path in self.whole_files or qualified.rpartition(".")[0] in names
        return _FOCUSED_SHARE if inside else 0.0


def _best(
    view: View, graph: Graph, paths: Sequence[str], focus: _Focus, count: int
) -> list[Declaration]:
    ranks = graph.ranks(focus.weights)
    votes = graph.votes(ranks)

    def ceiling(path: str) -> float:
        if path in focus.names:
            return math.inf
        rank = ranks.get(path, graph.least_rank)
        most = max(votes.get(path, {}).values(), default=0) + rank * (
            _UNUSED_SHARE + _FOCUSED_SHARE
        )
        return most * max(_KIND_WEIGHTS.values()) * _class_weight(view, focus, path)

    # A file is opened only if one of its declarations could still make the list.
    heap: list[tuple[float, int, int, str]] = []
    for order, (negated, path) in enumerate(sorted((-ceiling(path), path) for path in paths)):
        if len(heap) == count and -negated < heap[0][0]:
            break
        rank = ranks.get(path, graph.least_rank)
        scored = sorted(_scores(view, path, rank, votes.get(path, {}), focus), reverse=True)
        for taken, (score, index) in enumerate(scored[:count]):
            entry = (score / (1 + taken * _CROWDING), -order, index, path)
            (heapq.heappush if len(heap) < count else heapq.heappushpop)(heap, entry)
    columns = {path: view.columns(path) for path in {entry[-1] for entry in heap}}
    return [declaration(p, columns[p].row(-index)) for _, _, index, p in sorted(heap, reverse=True)]


def _class_weight(view: View, focus: _Focus, path: str) -> float:
    return 1.0 if path in focus.weights else _CLASS_WEIGHTS[view.files[path].file_class]


def _scores(
    view: View, path: str, rank: float, votes: Mapping[str, float], focus: _Focus
) -> Iterator[tuple[float, int]]:
    """Each declaration's score and negated index. Of overloads, only the first counts."""
    symbols, weight = view.columns(path), _class_weight(view, focus, path)
    seen: set[str] = set()
    for index in sorted(range(len(symbols.name)), key=lambda i: symbols.parent[i] is not None):
        name, qualified, parent = (
            symbols.name[index],
            symbols.qualified[index],
            symbols.parent[index],
        )
        if qualified in seen:
            continue
        score = rank * (_UNUSED_SHARE + focus.share(path, qualified))
        score += 0 if name in seen else votes.get(name, 0)
        seen.update((qualified, name))
        if name.startswith(("_", "#")):
            score *= _PRIVATE_WEIGHT
        if parent is not None and symbols.kind[parent] in ("function", "method", "test"):
            score *= _LOCAL_WEIGHT
        yield score * weight * _KIND_WEIGHTS[symbols.kind[index]], -index
