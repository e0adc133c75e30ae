"""`refs` against the calls that Python's `ast` finds in Django.

`python -m benchmarks.references` asks for the most called names and a seeded sample of the rest.
A call is a name or attribute that is called, counted once a line. Any use is also checked to be a
name in the code, by `tokenize` and, inside f-strings, by `ast`.
"""

import argparse
import ast
import io
import random
import tokenize
from collections import defaultdict
from pathlib import Path

from benchmarks import corpora
from outline import Repo

TARGET = 0.999
_Places = dict[str, set[tuple[str, int]]]


def read_truth(root: Path) -> tuple[_Places, _Places, set[str]]:
    """The lines on which each name is called and on which it is code, and the files judged."""
    called: _Places = defaultdict(set)
    in_code: _Places = defaultdict(set)
    judged = set()
    for file in sorted(root.rglob("*.py")):
        path, data = file.relative_to(root).as_posix(), file.read_bytes()
        try:
            tree = ast.parse(data)
        except SyntaxError:
            continue
        judged.add(path)
        for token in tokenize.tokenize(io.BytesIO(data).readline):
            if token.type == tokenize.NAME:
                in_code[token.string].add((path, token.start[0]))
        for node in ast.walk(tree):
            if name := _name_of(node):
                in_code[name].add((path, node.end_lineno))
            if isinstance(node, ast.Call) and (name := _name_of(node.func)):
                called[name].add((path, node.func.end_lineno))
    return called, in_code, judged


def _name_of(node: ast.AST) -> str | None:
    if isinstance(node, ast.keyword):
        return node.arg if node.lineno == node.end_lineno else None
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", None)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.references", description=__doc__)
    parser.add_argument("--common", type=int, default=10, help="how many of the most called names")
    parser.add_argument("--sample", type=int, default=1000, help="how many of the other names")
    arguments = parser.parse_args()
    root = corpora.fetch_repository("django")
    called, in_code, judged = read_truth(root)
    ranked = sorted(called, key=lambda name: (-len(called[name]), name))
    rest = ranked[arguments.common :]
    names = ranked[: arguments.common] + random.Random(0).sample(
        rest, min(arguments.sample, len(rest))
    )

    faults: dict[str, list[str]] = {"missed": [], "called, but not for ast": [], "not code": []}
    with Repo(root, watch=True) as repo:
        repo.index()
        for name in names:
            uses = [use for use in repo.refs(name, limit=100_000).results if use.path in judged]
            calls = {(use.path, use.line) for use in uses if use.role == "call"}
            strays = {(use.path, use.line) for use in uses} - in_code[name]
            wrong = (called[name] - calls, calls - called[name], strays)
            for found, places in zip(faults.values(), wrong, strict=True):
                found += [f"{path}:{line} {name}" for path, line in sorted(places)]

    total = sum(len(called[name]) for name in names)
    share = 1 - len(faults["missed"]) / total
    print(f"{corpora.version('django')}: {len(names):,} of {len(called):,} called names")
    print(f"found {share:.3%} of their {total:,} calls (target {TARGET:.1%})")
    for kind, found in faults.items():
        print(f"{kind}: {len(found):,}", *found[:5], sep="\n  ")


if __name__ == "__main__":
    main()
