"""`calls`: what a declaration calls, what calls it, and the chains from one to another."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from outline.errors import OutlineError
from outline.files.module_names import is_stub
from outline.navigate.installed import shown_label
from outline.navigate.namesakes import CLASS_ORDER
from outline.navigate.refs import FoundUse, quoted
from outline.navigate.targets import (
    Sought,
    find_target_anywhere,
    miss_notes,
    notes_of,
    several_note,
)
from outline.navigate.workspace import IndexedWorkspace
from outline.notes import Note, Option, Phrase
from outline.options import MOST_CALL_LEVELS, Calls
from outline.resolve.chains import shortest_chains
from outline.resolve.graph import CallEdge, CallGraph, Node
from outline.resolve.resolver import Resolver
from outline.resolve.uses import CERTAINTIES
from outline.results import Results
from outline.syntax.facts import Certainty

if TYPE_CHECKING:
    from outline.index.api import Progress

_MOST_CHAINS = 3
_MOST_GUESSES = 3
"""A call that may mean more declarations than this is listed as unresolved."""
_NAMES_SHOWN = 12
_STOPS_AT_PACKAGES = Note(
    "a chain ends where it enters a package; follow it from there with ",
    Phrase("--in dep:NAME", for_tools='repo "dep:NAME"'),
)
_ONLY_TYPES = Note(
    "these are only its types; for the calls of its code, give its name with ",
    Phrase("--in dep:NAME", for_tools='repo "dep:NAME"'),
)


@dataclass(frozen=True, slots=True)
class CallSite:
    """One call. Declarations are named `PATH:Qualified.name`, and a file's top level `PATH`."""

    caller: str
    callee: str
    path: str
    line: int
    certainty: Certainty
    depth: int
    """1 for the calls of the target itself. In a chain it counts the hops, from 1 in each chain."""
    text: str = ""
    """The line of the call."""
    callee_line: int = 0
    """Where the callee's declaration starts."""


def calls(
    workspace: IndexedWorkspace,
    name: str,
    *,
    callers: bool = False,
    to: str | None = None,
    depth: int | None = None,
    limit: int = Calls.limit.default,
    progress: "Progress | None" = None,
) -> Results[CallSite]:
    Calls.limit.check(limit)
    if depth is not None:
        Calls.depth.check(depth)
    if callers and to is not None:
        raise OutlineError(
            Note(Option("--to"), " follows calls forward; leave out ", Option("--callers"))
        )

    def ask(own: Resolver) -> tuple[Results[CallSite], list[Sought]]:
        # The project's callers of its own code are found without the installed packages.
        packages = None if callers or not workspace.dependencies else workspace.dependencies()
        names = [each for each in (name, to) if each is not None]
        resolvers, ends = zip(
            *(find_target_anywhere(workspace, own, each, packages) for each in names), strict=True
        )
        resolver = next((each for each in resolvers if each is not own), own)
        notes = tuple(
            note for end in ends for note in (*end.notes, *several_note(end, "the calls"))
        )
        if missed := [end for end in ends if not end.nodes]:
            return Results(workspace.root, (), False, notes), missed
        # A chain between two of the project's declarations never passes through a package.
        may_leave = resolvers[0] is own and (to is None or resolver is not own)
        graph = packages.graph(own, resolver) if packages and may_leave else CallGraph(resolver)
        if to is not None:
            hops, more = _chains(graph, ends[0], ends[1], depth)
        else:
            walk = partial(_callers, resolver.project.is_own) if callers else _callees
            hops, more = walk(graph, ends[0].nodes, depth or 1, limit)
        if packages and may_leave:
            called = (edge.callee.file.path for edge, _ in hops[:limit] if edge.callee)
            # A package that cannot be read matters only where a call has found no declaration.
            unreadable = packages.unreadable() if to is None and more else ()
            more += packages.origins(path for path in called if not own.project.exists(path))
            more += unreadable
        if to is not None and not hops:
            notes, more = (*more, *notes), (_STOPS_AT_PACKAGES,) * (resolvers[0] is not resolver)
        elif not (callers or hops) and all(_is_only_a_type(own, node) for node in ends[0].nodes):
            more = (_ONLY_TYPES,)
        notes += more + notes_of(resolver, [end.name.bare for end in ends])
        if len(hops) > limit:
            notes += (
                Note(
                    f"stopped at {limit} calls; lower ",
                    Option("--depth"),
                    ", or raise ",
                    Option("--limit"),
                ),
            )
        sites = tuple(_sites(resolver, hops[:limit]))
        return Results(workspace.root, sites, len(hops) > limit, notes), []

    needs_index = to is not None or (depth or 1) > 1
    found, missed = workspace.resolving(ask, needs_index=needs_index, progress=progress)
    misses = tuple(note for end in missed for note in miss_notes(workspace, end))
    return replace(found, notes=tuple(dict.fromkeys((*misses, *found.notes))))


def _is_only_a_type(own: Resolver, node: Node) -> bool:
    return is_stub(node.file.path) and not own.project.exists(node.file.path)


_Hops = tuple[list[tuple[CallEdge, int]], tuple[str, ...]]


def _callers(
    wanted: Callable[[str], bool], graph: CallGraph, nodes: Sequence[Node], depth: int, limit: int
) -> _Hops:
    def step(node: Node) -> list[CallEdge]:
        return sorted(graph.callers(node, wanted), key=_caller_order)

    hops = _walk(nodes, step, lambda edge: edge.caller, depth, limit)
    has_guesses = any(edge.certainty == "possible" and level < depth for edge, level in hops)
    notes = ("the callers of a possible caller are not followed",) * has_guesses
    return hops, notes if hops else ("nothing in the repository calls it",)


def _caller_order(edge: CallEdge) -> tuple[object, ...]:
    file = edge.at.file
    return (
        CERTAINTIES.index(edge.certainty),
        CLASS_ORDER[file.file_class],
        file.path,
        edge.at.number,
    )


def _callees(graph: CallGraph, nodes: Sequence[Node], depth: int, limit: int) -> _Hops:
    outside: dict[str, None] = {}
    unresolved: dict[str, None] = {}

    def step(node: Node) -> list[CallEdge]:
        edges = graph.callees(node, most_guesses=_MOST_GUESSES, is_called=node not in nodes)
        for edge in edges:
            if edge.callee is None:
                (outside if edge.certainty == "certain" else unresolved)[edge.at.name] = None
        return [edge for edge in edges if edge.callee]

    hops = _walk(nodes, step, lambda edge: edge.callee, depth, limit)
    notes = [] if hops else ["it calls nothing that is known to be in the repository"]
    for names, what in ((unresolved, "could not be resolved"), (outside, "leave the repository")):
        if names:
            shown = ", ".join(list(names)[:_NAMES_SHOWN]) + ", ..." * (len(names) > _NAMES_SHOWN)
            notes.append(f"calls that {what}: {shown}")
    return hops, tuple(notes)


def _walk(
    starts: Sequence[Node],
    step: Callable[[Node], list[CallEdge]],
    far_end: Callable[[CallEdge], Node | None],
    depth: int,
    limit: int,
) -> list[tuple[CallEdge, int]]:
    """Breadth first, so that a limit cuts the farthest calls. A guess is not followed further."""
    hops: dict[tuple[object, ...], tuple[CallEdge, int]] = {}
    seen, level = set(starts), list(starts)
    for distance in range(1, depth + 1):
        following = []
        for node in level:
            if len(hops) > limit:
                break
            for edge in step(node):
                key = (edge.caller, edge.callee and edge.callee.label, edge.at.line)
                hops.setdefault(key, (edge, distance))
                if (end := far_end(edge)) and end not in seen and edge.certainty != "possible":
                    seen.add(end)
                    following.append(end)
        level = following
    return list(hops.values())


def _chains(graph: CallGraph, start: Sought, end: Sought, depth: int | None) -> _Hops:
    chains = shortest_chains(
        graph, start.nodes, end.nodes, _MOST_CHAINS + 1, depth or MOST_CALL_LEVELS
    )
    hops = [(edge, hop) for chain in chains[:_MOST_CHAINS] for hop, edge in enumerate(chain, 1)]
    if not chains:
        within = f" within {depth} hops" if depth else ""
        return [], (
            f"found no chain of calls from {start.name.written!r} to {end.name.written!r}{within}",
        )
    return hops, ("there are more chains as short as these",) * (len(chains) > _MOST_CHAINS)


def _sites(resolver: Resolver, hops: Sequence[tuple[CallEdge, int]]) -> Iterator[CallSite]:
    shown = partial(shown_label, resolver.project.root)
    uses = [FoundUse(edge.at, edge.certainty, None) for edge, _ in hops]
    for (edge, depth), use in zip(hops, quoted(resolver.project, uses), strict=True):
        if (callee := edge.callee) and callee.symbol is not None:
            where = shown(use.path), use.line, edge.certainty, depth
            start = callee.file.symbols.start[callee.symbol]
            yield CallSite(shown(edge.caller.label), shown(callee.label), *where, use.text, start)
