"""The rows that outline and its peers give, in one form."""

import contextlib
import io
import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from benchmarks import peers
from benchmarks.accuracy.scoring import Row
from benchmarks.corpora import output
from outline.cli.main import main as outline_main

Rows = dict[str, list[Row]]
Tool = Callable[[Path, Sequence[str]], Rows]


def run_outline(root: Path, paths: Sequence[str], *, engine: str) -> Rows:
    """A file that outline refuses or fails on has no rows, and so counts against it."""
    command = [sys.executable, "-m", "outline", "--json", "--engine", engine]
    absolute = {str(root / path): path for path in paths}
    done = subprocess.run([*command, *absolute], stdout=subprocess.PIPE, check=False)
    return {
        absolute[file["path"]]: [
            Row(symbol["name"], symbol["kind"], symbol["start"], symbol["end"])
            for symbol in file["symbols"]
        ]
        for file in map(json.loads, done.stdout.splitlines())
    }


def outline_text_of(root: Path, path: str, *, engine: str) -> str:
    """What `outline PATH` prints."""
    with contextlib.chdir(root), contextlib.redirect_stdout(io.StringIO()) as printed:
        status = outline_main(["--engine", engine, f"./{path}"])
    if status:
        sys.exit(f"outline {root / path} ended with status {status}")
    return printed.getvalue()


def run_ctags(root: Path, paths: Sequence[str]) -> Rows:
    options = ("--options=NONE", "--output-format=json", "--fields=+neK", "--sort=no", "-f", "-")
    kinds = ("--kinds-C=+p", "--kinds-C++=+p")
    rows: Rows = defaultdict(list)
    for tag in _json_lines(output(peers.locate("ctags"), *options, *kinds, *paths, cwd=root)):
        if tag["_type"] == "tag":
            start = tag["line"]
            rows[tag["path"]].append(Row(tag["name"], tag["kind"], start, tag.get("end", start)))
    return rows


def run_ast_outline(root: Path, paths: Sequence[str]) -> Rows:
    def flatten(items: list[Any]) -> Iterator[Row]:
        for item in items:
            yield Row(_bare(item["name"]), item["kind"], item["start_line"], item["end_line"])
            yield from flatten(item["children"])

    answer = json.loads(output(peers.locate("ast-outline"), "--json", *paths, cwd=root))
    return {file["path"]: list(flatten(file["declarations"])) for file in answer.get("files", ())}


def run_ast_grep(root: Path, paths: Sequence[str]) -> Rows:
    def flatten(items: list[Any]) -> Iterator[Row]:
        for item in items:
            start, end = (item["range"][edge]["line"] + 1 for edge in ("start", "end"))
            yield Row(_bare(item["name"]), item["symbolType"], start, end)
            yield from flatten(item.get("members", []))

    printed = output(peers.locate("ast-grep"), "outline", "--json=stream", *paths, cwd=root)
    return {file["path"]: list(flatten(file["items"])) for file in _json_lines(printed)}


def _json_lines(printed: str) -> list[Any]:
    return [json.loads(line) for line in printed.split("\n") if line]


def _bare(name: str) -> str:
    """A peer loses nothing by printing `Owner::name<T>` or `self.name` for `name`."""
    match = re.fullmatch(r"(?:\w+(?:<.*>)?(?:::|\.))*(operator\b.+|~?\w+[?!=]?)(?:<.*>)?", name)
    return match[1] if match else name


PEERS: dict[str, Tool] = {
    "ctags": run_ctags,
    "ast-outline": run_ast_outline,
    "ast-grep": run_ast_grep,
}
