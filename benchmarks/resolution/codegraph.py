"""CodeGraph's calls, read from its database. It states no doubt, so each counts as `certain`."""

import contextlib
import json
import re
import shutil
import sqlite3
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from benchmarks.corpora import build_once, output
from benchmarks.peers import CODEGRAPH_VERSION, codegraph
from benchmarks.resolution.projects import Project, cache_key, checkout
from benchmarks.resolution.scoring import Target, Use
from benchmarks.resolution.truth import source_lines

_QUERIES = {
    "nodes": "SELECT file_path, name, id, qualified_name, start_line, end_line FROM nodes",
    # An edge with a provenance is no call: it leads from an interface's member to an override.
    "edges": """
        SELECT target, file_path, line, col, json_extract(metadata, '$.refName')
        FROM edges JOIN nodes ON nodes.id = source
        WHERE edges.kind IN ('calls', 'instantiates') AND provenance IS NULL AND col IS NOT NULL
    """,
}
_LONGEST_CHAIN_LINES = 200


class _Edge(NamedTuple):
    callee: str
    path: str
    line: int
    column: int
    written: str | None


def _read_graph(project: Project) -> dict[str, list[list]]:
    def build(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            copy = shutil.copytree(checkout(project), Path(scratch, "project"), symlinks=True)
            output(*codegraph(scratch), "init", "--yes", copy, cwd=copy)
            with contextlib.closing(sqlite3.connect(copy / ".codegraph/codegraph.db")) as database:
                graph = {name: database.execute(sql).fetchall() for name, sql in _QUERIES.items()}
        (folder / "graph.json").write_text(json.dumps(graph))

    folder = build_once(
        f"resolution/codegraph/{cache_key(project, CODEGRAPH_VERSION, _QUERIES)}", build
    )
    return json.loads((folder / "graph.json").read_text())


class CodeGraph:
    def __init__(self, project: Project) -> None:
        self._root = checkout(project)
        self._overloads_are_one = project.language in ("Python", "TypeScript", "JavaScript")
        graph = _read_graph(project)
        self._nodes: dict[tuple[str, str], list[list]] = defaultdict(list)
        for path, name, *node in graph["nodes"]:
            self._nodes[path, name].append(node)
        self._edges: dict[str, list[_Edge]] = defaultdict(list)
        for edge in map(_Edge._make, graph["edges"]):
            self._edges[edge.callee].append(edge)

    def uses(self, target: Target) -> list[Use]:
        namesakes = self._nodes[target.place.path, target.name]
        meant = {
            node: qualified
            for node, qualified, first, last in namesakes
            if first <= target.place.line <= last
        }
        if self._overloads_are_one:
            meant = {node: name for node, name, *_ in namesakes if name in meant.values()}
        edges = (edge for node in meant for edge in self._edges[node])
        return [use for edge in edges if (use := self._called_name(edge, target.name))]

    def _called_name(self, edge: _Edge, declared: str) -> Use | None:
        """An edge is placed where its expression starts, which may be lines before the name."""
        name = re.split(r"[.:]", edge.written or declared)[-1]
        called = re.compile(rf"(?<![\w$]){re.escape(name)}(?=\s*(\(|<|::<|\[|!|\?\.))")
        lines = source_lines(self._root / edge.path)[edge.line - 1 :][:_LONGEST_CHAIN_LINES]
        for offset, text in enumerate(lines):
            if match := called.search(text, 0 if offset else edge.column):
                return Use(edge.path, edge.line + offset, match.start() + 1, "certain")
        return None
