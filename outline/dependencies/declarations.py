"""Installed places as the declarations that an answer lists."""

import os
import posixpath
import re
from collections.abc import Iterator, Sequence

from outline.dependencies.disk import Disk
from outline.dependencies.linking.node_entries import is_declaration_file, without_suffix
from outline.dependencies.linking.resolver import LinkedResolver
from outline.dependencies.locating import Place
from outline.index.unindexed import parse_files
from outline.navigate.defs import declaration
from outline.resolve.facts import Binding
from outline.results import Declaration, UnlistedDeclaration
from outline.source import split_lines
from outline.syntax.names.table import NONE, BindingKind, Op, Want

_SIGNATURE_WIDTH = 200
_MINIFIED_LINE = 500
_MOST_ALIASES = 4
_SCRIPT_SUFFIXES = (".js", ".mjs", ".cjs", ".jsx")


def declarations_at(resolver: LinkedResolver, places: Sequence[Place]) -> list[Declaration]:
    """`Old = New` says little, so what it names follows it."""
    every = list(places)
    for place in every:
        if place.binding and len(every) < len(places) + _MOST_ALIASES:
            every += [each for each in _named_by(resolver, place.binding) if each not in every]
    return list(dict.fromkeys(_declaration(resolver, place) for place in every))


def _named_by(resolver: LinkedResolver, binding: Binding) -> Iterator[Place]:
    file, value = binding.file, binding.value
    if binding.type != NONE and file.table.op[binding.type] == Op.TYPE_OF:  # `const a: typeof b`
        value = file.table.of[binding.type]
    if binding.kind == BindingKind.VARIABLE and 0 <= value < file.count:
        for other in (each.binding for each in resolver.meaning(file, value, Want.VALUE).found):
            if other.is_declaration and not resolver.project.is_own(other.file.path):
                yield Place(other.file, other)


def _declaration(resolver: LinkedResolver, place: Place) -> Declaration:
    file, binding, scope = place
    if binding and binding.symbol != NONE:
        return declaration(file.path, file.symbols.row(binding.symbol))
    lines = split_lines(resolver.project.text(file.path)) or [""]
    if binding is None:
        folder, name = posixpath.split(without_suffix(file.path))
        name = name.partition(".")[0]
        name = posixpath.basename(folder) if name in ("__init__", "index", "mod", "doc") else name
        return UnlistedDeclaration(file.path, name, name, "module", 1, len(lines), f"module {name}")
    start = file.line_at(binding.start)
    body = scope or binding.body
    end = max(file.line_at(body.end - 1), start) if body else _statement_end(lines, start)
    name = binding.name if binding.name.isidentifier() else "default"
    owner = f"{binding.scope.name}." if binding.is_member and binding.scope.name else ""
    signature = lines[start - 1].strip()[:_SIGNATURE_WIDTH]
    return UnlistedDeclaration(file.path, name, owner + name, "variable", start, end, signature)


def _statement_end(lines: Sequence[str], start: int) -> int:
    """The last of the lines that are indented below one, with the bracket that closes them."""
    indent = len(lines[start - 1]) - len(lines[start - 1].lstrip())
    continues = re.compile(rf"\s{{{indent + 1},}}\S|\s{{{indent}}}[)\]}}]").match
    end = start
    while end < len(lines) and continues(lines[end]):
        end += 1
    return end


def needs_implementation(found: Declaration) -> bool:
    return is_declaration_file(found.path) and found.kind not in ("interface", "type", "module")


def implementations_beside(
    resolver: LinkedResolver, disk: Disk, found: Sequence[Declaration]
) -> list[Declaration]:
    """Their namesakes in the source that a declaration file was made from, or in the script."""
    project, twins = resolver.project, []
    for path in dict.fromkeys(each.path for each in found):
        names = {each.qualified for each in found if each.path == path}
        is_mapped = project.exists(f"{path}.map")
        sources = disk.json(project.absolute(f"{path}.map")).get("sources") if is_mapped else None
        paths = [
            posixpath.normpath(posixpath.join(posixpath.dirname(path), source))
            for source in (sources if isinstance(sources, list) and len(sources) == 1 else ())
            if isinstance(source, str) and not os.path.isabs(source)
        ]
        paths += (without_suffix(path) + suffix for suffix in _SCRIPT_SUFFIXES)
        readable = [p for p in paths if project.exists(p) and not is_minified(project.text(p))]
        for file in parse_files(project.root, project.view.encoding, readable[:1]):
            rows = (row for row in file.symbols.rows() if row.qualified in names)
            twins += [declaration(file.path, row) for row in rows]
    return twins


def is_minified(text: str) -> bool:
    return len(text) > _MINIFIED_LINE * (text.count("\n") + 1)
