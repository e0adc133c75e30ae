"""Python's declarations, according to `ast`."""

import ast
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path


def visit(node: ast.AST, in_function: bool) -> None:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        in_function = not isinstance(node, ast.ClassDef)
        start = min(part.lineno for part in (node, *node.decorator_list))
        print("required", "function" if in_function else "class", start, node.end_lineno, node.name)
    elif isinstance(node, ast.Assign | ast.AnnAssign) and not in_function:
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            for name in bound_names(target):
                print("required variable", node.lineno, node.end_lineno, name)
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            visit(child, in_function)


def bound_names(target: ast.expr) -> Iterator[str]:
    for node in ast.walk(target):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for path in sys.stdin.read().splitlines():
        print("file", path)
        try:
            visit(ast.parse(Path(path).read_bytes()), in_function=False)
        except SyntaxError:
            print("rejected")
