"""The lines that open a map: its packages, its entry points, and what it passes over."""

from collections.abc import Sequence

from outline.navigate.map.records import EntryPoint, FileGroup, Package, RepoMap
from outline.render.text import display_path, printable, size_of

_MOST_OF_THE_BUDGET = 0.25
_LEVELS_OF_DETAIL = ((12, 5), (6, 3), (3, 2), (1, 1))
"""How many packages get a line, and how many items each of the other lines names."""


def layout_lines(found: RepoMap, max_bytes: int) -> list[str]:
    for packages, items in _LEVELS_OF_DETAIL:
        lines = _lines(found, packages, items)
        if not max_bytes or size_of(lines) <= max_bytes * _MOST_OF_THE_BUDGET:
            return lines
    return []


def _lines(found: RepoMap, most_packages: int, most_items: int) -> list[str]:
    root, packages = found.root, found.packages
    described = [each for each in packages if each.description][:most_packages]
    entries = {
        kind: [_entry(root, each) for each in found.entry_points if each.kind == kind]
        for kind in ("command", "library")
    }
    lists = {
        "other packages" if described else "packages": [
            printable(each.name) if each.path == "." else _folder(root, each.path)
            for each in packages
            if each not in described
        ],
        "commands": entries["command"],
        "imported from": entries["library"],
        "tests": [_group(root, each) for each in found.tests],
        "not shown": [_group(root, each) for each in found.left_out],
    }
    return [
        *(_package(root, each) for each in described),
        *(f"{title}: {_some(items, most_items)}" for title, items in lists.items() if items),
    ]


def _some(items: Sequence[str], most: int) -> str:
    more = [f"{len(items) - most} more"] if len(items) > most else []
    return ", ".join([*items[:most], *more])


def _folder(root: str, path: str) -> str:
    return display_path(root, path) + "/"


def _package(root: str, package: Package) -> str:
    name, description = printable(package.name), printable(package.description)
    return f"package {name} ({_folder(root, package.path)}): {description}"


def _entry(root: str, entry: EntryPoint) -> str:
    place = display_path(root, entry.path) + (f":{entry.line}" if entry.line else "")
    is_named = entry.kind == "command" and entry.name != "main"
    return f"{printable(entry.name)} ({place})" if is_named else place


def _group(root: str, group: FileGroup) -> str:
    if "*" in group.path:
        return f"{printable(group.path)} ({group.files})"
    if group.path.endswith("/"):
        return f"{_folder(root, group.path)} ({group.files})"
    return display_path(root, group.path)
