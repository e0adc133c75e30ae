"""The functions of a file, according to the language's own parser."""

import ast
import json
import subprocess
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Function(NamedTuple):
    qualified: str
    code: str
    """Without comments or layout. If this differs, the function must be listed."""
    text: str
    """With them, and with the comment above. Unless this differs, it must not be."""


def python_functions(source: bytes) -> list[Function] | None:
    """A function's code and text leave out the definitions inside it. None if it does not parse."""
    try:
        tree = ast.parse(source)
    except SyntaxError:
        return None
    return list(_within(tree, "", source.decode(errors="replace").split("\n")))


def _within(node: ast.AST, owner: str, lines: list[str]) -> Iterator[Function]:
    for definition in _taken_out(node):
        name = owner + definition.name
        own = _line_numbers(definition, lines)
        for inner in ast.walk(definition):
            if inner is not definition and isinstance(inner, _DEFINITIONS):
                own -= _line_numbers(inner, lines)
        yield from _within(definition, name + ".", lines)
        if not isinstance(definition, ast.ClassDef):
            text = textwrap.dedent("\n".join(lines[number - 1] for number in sorted(own)))
            yield Function(name, ast.dump(definition), text)


def _taken_out(node: ast.AST) -> list[ast.AST]:
    """Removes the nearest definitions from a tree, and returns them."""
    found = []
    for field, value in ast.iter_fields(node):
        if isinstance(value, list):
            found += [item for item in value if isinstance(item, _DEFINITIONS)]
            setattr(node, field, [item for item in value if not isinstance(item, _DEFINITIONS)])
    return found + [each for child in ast.iter_child_nodes(node) for each in _taken_out(child)]


def _line_numbers(definition: ast.AST, lines: list[str]) -> set[int]:
    first = min(node.lineno for node in (definition, *definition.decorator_list))
    while first > 1 and lines[first - 2].lstrip().startswith("#"):
        first -= 1
    return set(range(first, definition.end_lineno + 1))


class GoParser:
    def __init__(self, scratch: Path) -> None:
        self._file, self._program = scratch / "file.go", scratch / "functions"
        source = Path(__file__).with_name("functions.go")
        subprocess.run(["go", "build", "-o", self._program, source], check=True)

    def __call__(self, source: bytes) -> list[Function] | None:
        self._file.write_bytes(source)
        answer = subprocess.check_output([self._program], input=f"{self._file}\n".encode())
        rows = json.loads(answer)
        return None if rows is None else [Function(*row) for row in rows]
