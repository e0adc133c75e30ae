"""Calls for which jedi has exactly one answer. Usage: calls_python.py ROOT [MOST] < PATHS

With MOST, a seeded sample of that many calls is taken from each file.
"""

import ast
import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import jedi
from jedi.api.classes import Name


def callees(source: str) -> Iterator[tuple[int, int, str]]:
    lines = source.encode().split(b"\n")
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name | ast.Attribute):
            name = getattr(node.func, "attr", None) or node.func.id
            line = node.func.end_lineno
            yield line, len(lines[line - 1][: node.func.end_col_offset].decode()) - len(name), name


def kind(target: Name) -> str:
    if target.type == "class":
        return "constructor"
    if target.type == "function":
        return "method" if target.parent().type == "class" else "function"
    return "variable"  # also `append = out.append`, which goto does not follow


def calls(
    root: Path, path: str, project: jedi.Project, most: int | None
) -> Iterator[dict[str, object]]:
    source = (root / path).read_text(encoding="utf-8")
    environment = jedi.InterpreterEnvironment()
    script = jedi.Script(source, path=root / path, project=project, environment=environment)
    sites = list(callees(source))
    random.Random(path).shuffle(sites)
    for line, column, name in sorted(sites[:most]):
        row = {"path": path, "line": line, "column": column + 1, "name": name}
        row |= {"target_path": None, "target_line": None, "kind": None}
        try:
            answers = script.goto(line, column, follow_imports=True)
            if len({(answer.module_path, answer.line) for answer in answers}) != 1:
                continue
            target, file = answers[0], answers[0].module_path
            stubs = {root.name, f"{root.name}-stubs"}
            if file and "third_party" in file.parts and not stubs.isdisjoint(file.parts):
                continue  # jedi's own description of this project, which is not outside it
            if file and file.is_relative_to(root):
                row |= {"target_path": str(file.relative_to(root)), "target_line": target.line}
                row["kind"] = kind(target)
        except Exception as error:
            print(f"{path}:{line}: {error!r}", file=sys.stderr)
            continue
        yield row


def main(root: Path, most: int | None) -> None:
    project = jedi.Project(root, added_sys_path=[root / "src"])
    for path in sys.stdin.read().splitlines():
        try:
            for row in calls(root, path, project, most):
                print(json.dumps(row))
        except (SyntaxError, UnicodeDecodeError) as error:
            print(f"{path}: {error!r}", file=sys.stderr)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if sys.argv[2:] else None)
