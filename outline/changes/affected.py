"""The tests to run for some declarations and files."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from outline.changes.runners.choice import commands_for
from outline.changes.runners.command import RunnerCommand
from outline.changes.selection.conventions import Conventions, kind_of, rows_in
from outline.changes.selection.fallback import mentioners, named_after
from outline.changes.selection.links import Basis
from outline.changes.selection.ordering import best_first
from outline.changes.selection.walk import Bounds, Chain, Reached, walk
from outline.files.listing import some_of
from outline.files.module_names import stem_of
from outline.notes import Note, Option
from outline.resolve.graph import Node
from outline.resolve.project import Project
from outline.resolve.resolver import Resolver
from outline.results import Results
from outline.rows import TYPE_KINDS, Kind
from outline.syntax.facts import Certainty
from outline.syntax.findings import CALLABLE_KINDS

TESTS_IN_A_COMMAND = 10

_WORK = 1500
_WORK_PER_TARGET = 300
_MOST_WORK = 6000
_LEAST_CHANCE = 1e-5
_ENOUGH_TESTS = 150
_FEW_TESTS = 5
_FILES_BOUNDS = Bounds(work=150_000, least_chance=0.03)
_FAINT = 0.0005
"""If no file has a fair chance, this lets in those that import the target's file."""
_MEMBER_OF_A_TARGET = 0.8
_TOP_LEVEL_OF_A_TARGET = 0.3
_BESIDE_A_TARGET = 0.07

_CAN_MISS = "static analysis can miss tests; run them all before you finish"
_CONFIGURATION = re.compile(
    r"""(?:^|/)(?:
      pyproject\.toml|setup\.(?:py|cfg)|(?:tox|pytest)\.ini|noxfile\.py|conftest\.py|Pipfile
      |(?:requirements|constraints)[^/]*\.(?:txt|in)|requirements/[^/]+|settings(?:/\w+)?\.py
      |package\.json|[tj]sconfig[^/]*\.json|[^/]+\.(?:config|setup)\.\w+|\.(?:babel|mocha|swc|npm)rc[^/]*
      |go\.(?:mod|sum|work)|Cargo\.toml|build\.rs|rust-toolchain[^/]*
      |pom\.xml|[^/]+\.gradle(?:\.kts)?|gradle\.properties|libs\.versions\.toml|build\.sbt
      |(?:GNU)?[Mm]akefile|CMakeLists\.txt|[^/]+\.(?:cmake|mk|bzl|csproj|sln|gemspec)|meson\.build
      |BUILD(?:\.bazel)?|Gemfile|composer\.json|phpunit\.xml[^/]*|mix\.exs|Package\.swift
      |Dockerfile|\.env[^/]*|[^/]+\.lock|[^/]+-lock\.(?:json|yaml)
    )$""",
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class AffectedTest:
    """A test, with the fields of a `Declaration`, and the chain that leads from it to a target."""

    path: str
    name: str
    qualified: str
    kind: Kind
    start: int
    end: int
    signature: str
    distance: int
    """The length of `via`: 1 if the test uses a target itself, and 0 if it is one."""
    via: tuple[str, ...]
    """From what the test uses to the target, as `PATH:Qualified.name`, or `PATH` for a file."""
    certainty: Certainty
    """That of the chain's weakest link."""
    basis: Basis
    """`imports` or `names` if a link is no more than that."""


@dataclass(frozen=True, slots=True)
class AffectedFile:
    """A test file, with the best chain of any of its tests."""

    path: str
    distance: int
    via: tuple[str, ...]
    certainty: Certainty
    basis: Basis


@dataclass(frozen=True)
class AffectedTests(Results[AffectedTest]):
    commands: tuple[RunnerCommand, ...] = ()
    """What runs the best of them under the project's own runners."""


@dataclass(frozen=True)
class AffectedFiles(Results[AffectedFile]):
    commands: tuple[RunnerCommand, ...] = ()


def affected_tests(
    resolver: Resolver,
    nodes: Sequence[Node],
    paths: Sequence[str] = (),
    limit: int = TESTS_IN_A_COMMAND,
) -> AffectedTests:
    """The tests that run `nodes`, best first. The resolver must have a complete index.

    `paths` are the changed files. One that holds none of the nodes counts as a whole, and may be
    gone or no code.
    """
    project, conventions = resolver.project, Conventions(resolver.project)
    # The tests of a whole type's members would bury those of the functions beside it.
    has_functions = any(kind_of(node) in CALLABLE_KINDS for node in nodes)
    starts = _starts(project, conventions, nodes, paths, with_members=not has_functions)
    work = min(_MOST_WORK, _WORK + _WORK_PER_TARGET * (len(starts) - 1))
    # Who asks for more tests is ready to wait for them.
    work *= max(1, limit // 20)
    bounds = Bounds(work, _LEAST_CHANCE, max(_ENOUGH_TESTS, limit + 1), _FEW_TESTS)
    reached = walk(resolver, conventions, starts, bounds)
    tests = _without_needless_guesses(reached, conventions)
    chains = best_first(conventions, tests, limit)
    is_cut = len(tests) > limit or reached.has_more
    notes = list(_notes(project, reached, chains, paths, is_cut=is_cut))
    if is_cut:
        more = Note(f"these are the best {len(chains)}; raise ", Option("--limit"), ", or give ")
        notes.insert(0, Note(more, Option("--files"), " for the cautious set"))
    best = [chain.node for chain in chains[:TESTS_IN_A_COMMAND]]
    commands, gaps = commands_for(project, best)
    notes += gaps
    results = tuple(map(_as_test, chains))
    return AffectedTests(
        project.root, results, is_cut or reached.is_cut_short, tuple(notes), commands
    )


def affected_files(
    resolver: Resolver, nodes: Sequence[Node], paths: Sequence[str] = (), limit: int | None = None
) -> AffectedFiles:
    """The cautious set: every test file that has a fair chance of running them."""
    project, conventions = resolver.project, Conventions(resolver.project)
    starts = _starts(project, conventions, nodes, paths)
    reached = walk(resolver, conventions, starts, _FILES_BOUNDS)
    if not (reached.tests or reached.files or reached.is_cut_short):
        reached = walk(resolver, conventions, starts, _FILES_BOUNDS._replace(least_chance=_FAINT))
    every = [*reached.files.values(), *(c for chains in reached.tests.values() for c in chains)]
    by_file: dict[str, Chain] = {}
    for chain in sorted(every, key=lambda chain: (-chain.chance, chain.node.file.path)):
        by_file.setdefault(chain.node.file.path, chain)
    chains = list(by_file.values())[:limit]
    notes = list(_notes(project, reached, chains, paths))
    if is_cut := len(by_file) > len(chains):
        notes.insert(0, Note(f"{limit} of {len(by_file)} test files; raise ", Option("--limit")))
    results = tuple(
        AffectedFile(
            chain.node.file.path, len(via := _via(chain)), via, chain.certainty, chain.basis
        )
        for chain in chains
    )
    commands, _ = commands_for(project, [Node(chain.node.file, None) for chain in chains])
    return AffectedFiles(
        project.root, results, is_cut or reached.is_cut_short, tuple(notes), commands
    )


def _starts(
    project: Project,
    conventions: Conventions,
    nodes: Sequence[Node],
    paths: Sequence[str],
    *,
    with_members: bool = True,
) -> list[Chain]:
    starts = [Chain(conventions.test_around(node) or node, 1) for node in nodes]
    # Beside changed declarations, a changed top level is mostly the imports that they need.
    with_rows = {node.file for node in nodes if node.symbol is not None}
    starts += [
        Chain(node, _BESIDE_A_TARGET)
        for node in nodes
        if node.symbol is None and node.file in with_rows
    ]
    asked = set(nodes)
    for node in nodes if with_members else ():
        members = rows_in(node) if kind_of(node) in (*TYPE_KINDS, "module") else []
        starts += [Chain(member, _MEMBER_OF_A_TARGET) for member in members if member not in asked]
    covered = {node.file.path for node in nodes}
    for path in (path for path in paths if path not in covered):
        if project.exists(path) and (file := project.facts(path)):
            whole = Node(file, None)
            starts += [Chain(conventions.test_around(row) or row, 1) for row in rows_in(whole)]
            starts.append(Chain(whole, _TOP_LEVEL_OF_A_TARGET))
        else:
            starts += _by_file_name(project, conventions, path)
    return list({start.node: start for start in starts}.values())


def _by_file_name(project: Project, conventions: Conventions, path: str) -> Iterator[Chain]:
    """For data, or a file that is gone: the test code that names it, or is named after it."""
    name = path.rpartition("/")[2]
    if _CONFIGURATION.search(path):
        return
    for file in filter(None, map(project.facts, named_after(project, path))):
        yield Chain(Node(file, None), _TOP_LEVEL_OF_A_TARGET, None, "possible", "names", path)
    for batch in mentioners(project, conventions, name if project.exists(path) else stem_of(name)):
        for link in batch.links:
            yield Chain(link.user, link.chance, None, "possible", "names", path)


def _without_needless_guesses(
    reached: Reached, conventions: Conventions
) -> dict[Node, list[Chain]]:
    """Imports stand in for calls only for a target that no call leads to."""
    called = {
        chain.nodes()[-1].file
        for chains in reached.tests.values()
        for chain in chains
        if chain.basis == "calls"
    }

    def is_needed(chain: Chain) -> bool:
        target = chain.nodes()[-1]
        return chain.basis == "calls" or target.file not in called or bool(chain.named_file)

    tests = {test: chains for test, chains in reached.tests.items() if any(map(is_needed, chains))}
    for chain in filter(is_needed, reached.files.values()):
        if not conventions.tests_in(chain.node):  # Its tests are of a kind that we do not know.
            tests[chain.node] = [chain]
    return tests


def _via(chain: Chain) -> tuple[str, ...]:
    return (*(node.label for node in chain.nodes()[1:]), *filter(None, [chain.named_file]))


def _as_test(chain: Chain) -> AffectedTest:
    file, index = chain.node
    way = len(via := _via(chain)), via, chain.certainty, chain.basis
    if index is None:
        name, lines = file.path.rpartition("/")[2], file.line_at(max(0, file.scope(0).end - 1))
        return AffectedTest(file.path, name, name, "module", 1, lines, "", *way)
    row = file.symbols.row(index)
    place = row.name, row.qualified, row.kind, row.start, row.end, row.signature
    return AffectedTest(file.path, *place, *way)


def _notes(
    project: Project,
    reached: Reached,
    chains: Sequence[Chain],
    paths: Sequence[str],
    *,
    is_cut: bool = False,
) -> Iterator[str]:
    """`is_cut` says that another note tells of more tests already."""
    if not chains:
        yield "found no test that leads to it"
    if configuration := [path for path in paths if _CONFIGURATION.search(path)]:
        yield f"a configuration or build file may affect all tests: {some_of(configuration)}"
    if bases := sorted({chain.basis for chain in chains} - {"calls"}):
        yield f"where calls gave out, tests were chosen by {' and '.join(bases)}"
    if reached.is_cut_short and not is_cut:
        yield f"stopped after {reached.visited:,} declarations, so farther tests are left out"
    yield from project.notes
    yield _CAN_MISS
