"""The names that a project imports from outside, where jedi finds them. Run it in the project."""

import ast
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

import jedi


def imported(source: str) -> Iterator[tuple[str, str, int, int]]:
    """Each name as the code writes it and with its module, and its position."""
    nodes, modules = list(ast.walk(ast.parse(source))), {}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and not node.level:
            for alias in (each for each in node.names if each.name != "*"):
                qualified = f"{node.module}.{alias.name}"
                yield alias.asname or alias.name, qualified, alias.lineno, alias.col_offset
        elif isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                modules[alias.asname or top] = alias.name if alias.asname else top
    for node in nodes:
        owner = getattr(node.value, "id", None) if isinstance(node, ast.Attribute) else None
        if owner in modules:
            qualified = f"{modules[owner]}.{node.attr}"
            yield f"{owner}.{node.attr}", qualified, node.end_lineno, node.end_col_offset - 1


def main() -> None:
    root, seen = Path.cwd(), set()
    environment = jedi.create_environment(".venv", safe=False)
    project = jedi.Project(root, smart_sys_path=False)
    listed = subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard", "*.py"])
    for path in listed.decode().splitlines():
        source = Path(path).read_text(encoding="utf-8")
        script = jedi.Script(source, path=path, project=project, environment=environment)
        for written, qualified, line, column in imported(source):
            if qualified in seen:
                continue
            seen.add(qualified)
            found = script.goto(line, column, follow_imports=True)
            places = [
                {"path": str(each.module_path), "line": each.line, "name": each.name}
                for each in found
                if each.module_path
                and (".venv" in each.module_path.parts or root not in each.module_path.parents)
            ]
            if places:
                print(json.dumps({"written": written, "qualified": qualified, "places": places}))


if __name__ == "__main__":
    main()
