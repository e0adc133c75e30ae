"""Making a map: sample the files, resolve their references, and put the declarations in order."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from outline.files.listing import some_of
from outline.files.module_names import is_stub
from outline.index.view import View
from outline.navigate.defs import declaration
from outline.navigate.map.exports import exported_by
from outline.navigate.map.focus import Focus
from outline.navigate.map.importance import KIND_WEIGHTS, Importance
from outline.navigate.map.layout import Layout
from outline.navigate.map.records import EntryPoint, RepoMap
from outline.navigate.map.references import Reference, references_in
from outline.navigate.map.sample import chief_names, sample_of
from outline.resolve.graph import Node
from outline.resolve.modules.surface import is_folder_module
from outline.resolve.resolver import Resolver

_MOST_FIRST_FILES = 20
_MOST_FOLDER_MODULES = 60
_CROWDING_IN_A_FILE = 0.02
"""How much each declaration already taken from a file counts against the next."""
_CROWDING_IN_A_TYPE = 0.05
_CROWDING_OF_A_NAME = 0.6
"""Likewise for namesakes: versions, or variants for platforms."""
_REPEATED_BY_A_STUB = 0.1
_ROLE_WEIGHTS = {"product": 1, "example": 1, "tooling": 1, "test": 0.5, "foreign": 0.2, "data": 0}
_NAMED, _INSIDE, _RELATED, _UNRELATED = range(4)
_FOCUS_WEIGHTS = {_NAMED: 1e9, _INSIDE: 1000, _RELATED: 300, _UNRELATED: 1}

_Row = tuple[str, int]
"""A path, and an index into its outline."""


def survey(
    resolver: Resolver, place: str, wanted: Callable[[str], bool], focus: Focus, limit: int
) -> RepoMap:
    project, view = resolver.project, resolver.project.view
    layout = Layout(project)
    there = list(filter(wanted, layout.roles))
    shown = _shown(layout, there, focus)
    is_shown = set(shown).__contains__
    entry_points = layout.entry_points(is_shown)
    commands = [each for each in entry_points if each.kind == "command"][:_MOST_FIRST_FILES]
    focused = [path for path in focus.paths if layout.roles.get(path, "data") != "data"]
    first = [*focused, *(each.path for each in commands)]
    part = focus.files if focused else shown if place else ()
    sample = sample_of(view, layout, shown, first, [*focus.names, *chief_names(view, part)])
    focused_data = [p for p in focus.paths if layout.roles.get(p) == "data" and is_shown(p)]
    rows = itertools.chain(
        # A heading or a key that is a namesake of the code in focus must not come before it.
        _by_outline_alone(view, layout, [] if focused else focused_data, focus),
        _surveyed(resolver, layout, shown, sample, commands, focus),
        _by_outline_alone(view, layout, shown, focus),
    )
    best = list(itertools.islice(_distinct(view, rows), limit + 1))
    columns = {path: view.columns(path) for path in {path for path, _ in best}}
    hidden = [path for path in there if not is_shown(path) and layout.roles[path] != "data"]
    return RepoMap(
        view.root,
        tuple(declaration(path, columns[path].row(index)) for path, index in best[:limit]),
        len(best) > limit,
        tuple(_notes(layout, shown, sample)),
        layout.packages(place, wanted),
        entry_points,
        layout.groups(path for path in hidden if layout.roles[path] == "test"),
        layout.groups(path for path in hidden if layout.roles[path] != "test"),
    )


def _notes(layout: Layout, shown: Sequence[str], sample: Sequence[str]) -> Iterator[str]:
    if layout.broken_manifests:
        yield f"broken manifests, whose packages are left out: {some_of(layout.broken_manifests)}"
    code = {path for path in shown if layout.roles[path] != "data"}
    if (count := len(code.intersection(sample))) < len(code):
        yield f"ranked by the references in a sample: {count} of {len(code)} files, and some users"


def _shown(layout: Layout, there: Sequence[str], focus: Focus) -> list[str]:
    """The product and the focus. Where there is none of the product, all that is there."""
    product = {path for path in there if layout.roles[path] == "product"}
    if not product:
        return list(there)
    product.update(focus.paths)
    return [path for path in there if path in product]


def _surveyed(
    resolver: Resolver,
    layout: Layout,
    shown: Sequence[str],
    sample: Sequence[str],
    commands: Sequence[EntryPoint],
    focus: Focus,
) -> Iterator[_Row]:
    """The declarations of the files that the sample holds or leads to, best first."""
    project, is_shown = resolver.project, set(shown).__contains__
    roots = _export_roots(layout, shown)
    project.load([*sample, *roots])
    is_target = {*shown, *focus.paths}.__contains__
    references = list(references_in(resolver, sample, is_target, focus))
    exports = exported_by(resolver, roots.items())
    # A library is not about its command.
    libraries = {layout.package_of(paths[0]) for paths in layout.libraries.values()}
    programs = [each for each in commands if layout.package_of(each.path) not in libraries]
    mains = [node for each in programs for node in _nodes_at(resolver, each)]
    paths = {*sample, *focus.paths[:_MOST_FIRST_FILES], *(each.path for each in commands)}
    paths.update(each.target.file.path for each in references)
    paths.update(node.file.path for node in exports)
    files = filter(None, map(project.facts, sorted(filter(is_target, paths))))
    importance = Importance(resolver, layout, references, exports, files)
    scores = {
        node: score * _ROLE_WEIGHTS[layout.roles[node.file.path]]
        for node, score in importance.scores(mains).items()
        if is_shown(node.file.path)
    }
    implemented = {node.qualified for node in scores if not is_stub(node.file.path)}
    for node in scores:
        if is_stub(node.file.path) and node.qualified in implemented:
            scores[node] *= _REPEATED_BY_A_STUB
    nearness = _nearness(focus, scores, references, importance.owner_of)
    for node in _in_order(scores, nearness, importance.owner_of):
        yield node.file.path, node.symbol or 0


def _export_roots(layout: Layout, shown: Sequence[str]) -> dict[str, int]:
    """The files that users import, each with its steps from its package's main module."""
    homes = {layout.package_of(path.rpartition("/")[0]) for path in shown}
    roots = {
        path: min(order, 1)
        for paths in layout.libraries.values()
        for order, path in enumerate(paths)
        if layout.package_of(path.rpartition("/")[0]) in homes
    }
    modules = sorted(filter(is_folder_module, shown), key=lambda path: path.count("/"))
    ordered = sorted(roots, key=roots.__getitem__)[:_MOST_FOLDER_MODULES]
    return {path: roots.get(path, 1) for path in (*ordered, *modules[:_MOST_FOLDER_MODULES])}


def _nodes_at(resolver: Resolver, entry: EntryPoint) -> list[Node]:
    file = resolver.project.facts(entry.path) if entry.line else None
    rows = enumerate(zip(file.symbols.start, file.symbols.kind, strict=True)) if file else ()
    starts = ((entry.line, "function"), (entry.line, "method"))
    return [Node(file, index) for index, row in rows if file and row in starts][:1]


def _nearness(
    focus: Focus,
    scores: Mapping[Node, float],
    references: Sequence[Reference],
    owner_of: Callable[[Node], Node | None],
) -> dict[Node, int]:
    files, named = set(focus.files), set(focus.declarations)

    def place(node: Node) -> int:
        if (node.file.path, node.qualified) in named:
            return _NAMED
        owner = owner_of(node)
        is_member = owner is not None and (owner.file.path, owner.qualified) in named
        return _INSIDE if is_member or node.file.path in files else _UNRELATED

    if not (files or named):
        return {}
    found = {node: place(node) for node in scores}
    for user, target, _ in references:
        for near, other in ((user, target), (target, user)):
            if found.get(other) == _UNRELATED and place(near) < _RELATED:
                found[other] = _RELATED
    return found


def _in_order(
    scores: Mapping[Node, float],
    nearness: Mapping[Node, int],
    owner_of: Callable[[Node], Node | None],
) -> list[Node]:
    """No file and no type may crowd out the others."""
    lifted = {n: score * _FOCUS_WEIGHTS[nearness.get(n, _UNRELATED)] for n, score in scores.items()}
    taken: Counter[object] = Counter()
    final: dict[Node, float] = {}
    for node in sorted(lifted, key=lambda node: -lifted[node]):
        owner = owner_of(node)
        crowding = taken[node.file] * _CROWDING_IN_A_FILE + taken[owner] * _CROWDING_IN_A_TYPE
        crowding += taken[node.qualified] * _CROWDING_OF_A_NAME
        final[node] = lifted[node] / (1 + crowding)
        taken.update(filter(None, [node.file, owner, node.qualified]))
    return sorted(final, key=lambda node: -final[node])


def _by_outline_alone(
    view: View, layout: Layout, shown: Sequence[str], focus: Focus
) -> Iterator[_Row]:
    """What a large limit still has room for, and what is not code: the longest files first."""
    first, named = set(focus.paths), set(focus.declarations)

    def order(path: str) -> tuple[bool, float, int]:
        return path not in first, -_ROLE_WEIGHTS[layout.roles[path]], -view.files[path].length

    paths = sorted(shown, key=order)
    for is_top_level in (True, False):
        for path in paths:
            rows = view.columns(path)
            level = [i for i, parent in enumerate(rows.parent) if (parent is None) == is_top_level]
            weights = [
                ((path, name) not in named, -KIND_WEIGHTS[kind])
                for name, kind in zip(rows.qualified, rows.kind, strict=True)
            ]
            yield from ((path, index) for index in sorted(level, key=weights.__getitem__))


def _distinct(view: View, rows: Iterator[_Row]) -> Iterator[_Row]:
    """Of the rows that share a name in one file, such as overloads, the first."""
    names: dict[str, Sequence[str]] = {}
    seen = set()
    for path, index in rows:
        if path not in names:
            names[path] = view.columns(path).qualified
        if (key := (path, names[path][index])) not in seen:
            seen.add(key)
            yield path, index
