"""Calls of functions and methods, from `rust-analyzer lsif`. Usage: calls_rust.py ROOT < LSIF

LSIF does not mark calls: a call is a use of an `fn` followed by `(` or `::<`.
Tuple structs and variants are left out, since their patterns look the same; so are macros.
"""

import functools
import json
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any


@functools.cache
def lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").split("\n")


class Graph:
    def __init__(self, items: Iterable[Any]) -> None:
        self.vertices: dict[int, Any] = {}
        self.edges: dict[tuple[int, str], list[int]] = {}
        self.files: dict[int, Path] = {}
        for item in items:
            if item["type"] == "vertex":
                self.vertices[item["id"]] = item
            elif item["label"] == "contains":
                path = Path(self.vertices[item["outV"]]["uri"].removeprefix("file://"))
                self.files.update(dict.fromkeys(item["inVs"], path))
            else:
                ends = item.get("inVs") or [item["inV"]]
                self.edges.setdefault((item["outV"], item["label"]), []).extend(ends)

    def follow(self, vertex: int | None, *labels: str) -> int | None:
        for label in labels:
            vertex = self.edges.get((vertex, label), [None])[0]
        return vertex


def as_call(graph: Graph, use: int, root: Path) -> dict[str, Any] | None:
    file, start, end = graph.files[use], graph.vertices[use]["start"], graph.vertices[use]["end"]
    hover = graph.follow(use, "next", "textDocument/hover")
    if not file.is_relative_to(root) or hover is None or start["line"] != end["line"]:
        return None
    units = lines(file)[start["line"]].encode("utf-16-le")
    first, last = 2 * start["character"], 2 * end["character"]
    parts = (units[:first], units[first:last], units[last:])
    before, name, after = (part.decode("utf-16-le") for part in parts)
    if not name.isidentifier() or not after.startswith(("(", "::<")):
        return None
    if re.search(r"\bfn\s+$|#!?\[", before):
        return None
    # A hover is the owner's path and then the signature, each in a block of code.
    heading = graph.vertices[hover]["result"]["contents"]["value"].split("\n---")[0]
    blocks = re.findall(r"```rust\n(.*?)\n```", heading, re.S)
    declared = len(blocks) > 1 and re.search(r"\bfn (\w+)", blocks[1])
    if not declared and not (name[0].islower() and after[0] == "("):
        return None
    row = {"path": str(file.relative_to(root)), "line": start["line"] + 1}
    row |= {"column": start["character"] + 1, "name": name}
    target = graph.follow(use, "next", "textDocument/definition", "item")
    home = graph.files.get(target)
    if home is None or not home.is_relative_to(root):
        return row | {"target_path": None, "target_line": None, "kind": None}
    line = graph.vertices[target]["start"]["line"]
    if declared and not re.search(rf"\bfn {declared[1]}\b", lines(home)[line]):
        return None  # derived, or made by a macro
    owned = declared and (
        blocks[0].split("::")[-1][0].isupper() or re.search(r"\([^,)]*\bself\b", blocks[1])
    )
    kind = "method" if owned else "function" if declared else "variable"
    return row | {"target_path": str(home.relative_to(root)), "target_line": line + 1, "kind": kind}


def main(root: Path) -> None:
    graph = Graph(map(json.loads, sys.stdin))
    rows: dict[tuple[str, int, int], list[dict[str, Any]]] = {}
    for use in graph.files:
        if row := as_call(graph, use, root):
            rows.setdefault((row["path"], row["line"], row["column"]), []).append(row)
    for _, answers in sorted(rows.items()):
        if all(answer == answers[0] for answer in answers):  # a macro may expand a token twice
            print(json.dumps(answers[0]))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
