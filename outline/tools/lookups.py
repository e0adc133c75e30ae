"""The tools that read code. Their parameters are those of the table, already checked."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from outline.errors import OutlineError
from outline.languages.catalog import detect
from outline.navigate.joining import joined
from outline.navigate.show import parse_target
from outline.notes import Note
from outline.options import Defs
from outline.render.calls import render_calls
from outline.render.defs import render_defs
from outline.render.files import render_files
from outline.render.grep import render_grep, render_matching_files
from outline.render.map import limit_for, render_repo_map
from outline.render.missing import split_file
from outline.render.outline import render_outline
from outline.render.refs import render_refs
from outline.render.registry import render_answers
from outline.render.scout import render_evidence
from outline.render.search import render_search
from outline.render.shares import share_budget
from outline.render.show import render_show, show_to_json
from outline.repo import Repo, grep_to_print
from outline.results import Declaration, Excerpt, Results
from outline.syntax.api import rows_of_file
from outline.syntax.spans import to_depth
from outline.tools.elsewhere import in_any_root, with_short_paths
from outline.tools.tool import Call, ToolResult

_MOST_RESULTS_IN_DATA = 10_000


def outline(
    call: Call, *, path: str, depth: int | None = None, from_line: int = 1, repo: str | None = None
) -> ToolResult:
    opened = call.places.repo(repo)
    absolute = call.places.resolve(opened, path)
    if os.path.isdir(absolute):
        found = _map(call, opened, os.path.realpath(absolute))
        return ToolResult(text_of(repo, render_repo_map, found, call.max_bytes), vars(found))
    file = rows_of_file(absolute, encoding=call.places.encoding)
    shown = file._replace(path=path, symbols=to_depth(file.symbols, 1 if depth is None else depth))
    text = render_outline(file, call.max_bytes, depth=depth, from_line=from_line)
    return ToolResult(text, shown.to_json())


def _map(call: Call, opened: Repo, directory: str) -> Results[Declaration]:
    options: dict[str, Any] = {
        "limit": limit_for(call.max_bytes),
        "progress": call.control.indexing,
    }
    found = call.places.indexing(opened, directory).map(directory, **options)
    if not found.results and directory != found.root:
        # Whoever names an ignored directory wants to see inside it.
        found = call.places.opened(directory).map(directory, **options)
    return found


def show(
    call: Call,
    *,
    targets: list[str],
    context: int = 0,
    rev: str | None = None,
    repo: str | None = None,
) -> ToolResult:
    """A target that is refused costs only itself, unless all of them are."""
    opened = call.places.repo(repo)
    answers, refusals = [], []
    for target in targets:
        try:
            path = parse_target(target, opened.base).path
            if rev:  # Its file may be gone.
                call.places.confine(path or opened.root)
                answers.append(opened.show(target, context=context, rev=rev))
                continue
            if path:
                call.places.resolve(opened, path)
            ask = partial(_excerpts, target, context, opened.root)
            answers.append(ask(opened) if path or repo else in_any_root(call.places, ask))
            if not (path or answers[-1].results) and detect(target):
                call.places.resolve(opened, target)  # It may have been a file's name after all.
        except OutlineError as refusal:
            refusals.append(refusal)
    if not answers:
        raise refusals[0]
    found = joined(answers, *map(Note, refusals))
    return ToolResult(text_of(repo, render_show, found, call.max_bytes), show_to_json(found))


def _excerpts(target: str, context: int, root: str, repo: Repo) -> Results[Excerpt]:
    return _from(root, repo.show(target, context=context))


def _from(root: str, found: Results[Any]) -> Results[Any]:
    """An answer has one `root`, so the paths in any other repository are made absolute."""
    if found.root == root:
        return found
    whole = (replace(each, path=os.path.join(found.root, each.path)) for each in found.results)
    return replace(found, root=root, results=tuple(whole))


def fd(
    call: Call, *, path: str | None = None, repo: str | None = None, **options: Any
) -> ToolResult:
    def ask(opened: Repo) -> Results[Any]:
        place = _real(call, opened, path)
        return call.places.scanning(opened, place).files(path=place, **options)

    return _look_up(call, repo, path, ask, render_files, may_spill=True)


def rg(
    call: Call,
    *,
    pattern: str,
    path: str | None = None,
    file_type: str = "",
    flat: bool = False,
    files_only: bool = False,
    repo: str | None = None,
    **options: Any,
) -> ToolResult:
    def ask(opened: Repo) -> Results[Any]:
        place, shown = _real(call, opened, path), 0 if files_only else call.max_bytes or None
        opened = call.places.scanning(opened, place)
        return grep_to_print(opened, pattern, place, type=file_type, group_bytes=shown, **options)

    render = partial(render_grep, flat=flat)
    if files_only:
        render = partial(render_matching_files, counts=False)
    return _look_up(call, repo, path, ask, render, may_spill=True, whole_paths=flat)


def symbol(
    call: Call,
    *,
    name: str,
    limit: int = Defs.limit.default,
    refs: bool = False,
    overrides: bool = False,
    role: str | None = None,
    relation: str | None = None,
    to: str | None = None,
    depth: int | None = None,
    path: str | None = None,
    repo: str | None = None,
) -> ToolResult:
    refs = refs or overrides or role is not None
    relation = relation or ("calls" if to is not None or depth is not None else None)
    if relation and refs:
        raise OutlineError("give `refs` or `relation`, not both")

    def ask(opened: Repo) -> Results[Any]:
        file, bare = split_file(opened, name, call.places.confine)
        place = _real(call, opened, path) if path else None
        home = _real(call, opened, file) if file else place
        end = to and _target(call, opened, to)
        target = _target(call, opened, name)
        declaring = call.places.indexing(opened, home) if home else opened
        # The uses of an installed declaration are wanted in the project that has it.
        if not (file and home and call.places.is_installed(opened, home)):
            opened = declaring
        if relation == "impls":
            return opened.impls(target, place, limit=limit)
        if relation:
            options: dict[str, Any] = {"callers": relation == "callers", "to": end, "depth": depth}
            return opened.calls(target, **options, limit=limit, progress=call.control.indexing)
        is_line = file is not None and bare.isdecimal()  # `defs` takes no line; a summary names it.
        answers: list[Results[Any]] = (
            []
            if is_line and refs
            else [_from(opened.root, declaring.defs(bare, home, limit=limit))]
        )
        if refs:
            answers.append(
                opened.refs(target, place, role=role or (), limit=limit, overrides=overrides)
            )
        return joined(answers)

    render: Callable[[Any, int], str] = _render_with_uses if refs else render_defs
    if relation in ("calls", "callers"):
        render = partial(render_calls, callers=relation == "callers", chains=to is not None)
    return _look_up(call, repo, path, ask, render)


def _target(call: Call, opened: Repo, written: str) -> str:
    """A target whose file, if it names one, the tools may read."""
    file, name = split_file(opened, written, call.places.confine)
    if file:
        return f"{_real(call, opened, file)}:{name}"
    # A look-up must not find a file in it that was not checked here.
    if (path := parse_target(written, opened.base).path) and os.path.isfile(path):
        call.places.resolve(opened, path)
    return written


def _render_with_uses(found: Results[Any], max_bytes: int) -> str:
    declared = tuple(item for item in found.results if isinstance(item, Declaration))
    uses = replace(found, results=found.results[len(declared) :])
    parts = [partial(render_defs, Results(found.root, declared))] if declared else []
    return share_budget([*parts, partial(render_refs, uses)], max_bytes, noun="list")


def search(
    call: Call, *, query: str, path: str | None = None, repo: str | None = None, **options: Any
) -> ToolResult:
    def ask(opened: Repo) -> Results[Any]:
        place = _real(call, opened, path) if path else None
        if place:
            opened = call.places.indexing(opened, place)
        return opened.search(query, place, progress=call.control.indexing, **options)

    return _look_up(call, repo, path, ask, render_search)


def code_scout(call: Call, *, repo: str | None = None, **options: Any) -> ToolResult:
    opened = call.places.repo(repo)
    evidence = opened.scout(progress=call.control.indexing, **options)
    render = partial(render_evidence, evidence, root=opened.root)
    text = with_short_paths(opened.root, render, call.max_bytes) if repo else render(call.max_bytes)
    return ToolResult(text, evidence.to_json())


def _real(call: Call, opened: Repo, path: str | None) -> str:
    return os.path.realpath(call.places.resolve(opened, path))


def text_of(
    reference: str | None, render: Callable[[Any, int], str], found: Results[Any], max_bytes: int
) -> str:
    if reference and len(found.results) > 1:
        return with_short_paths(found.root, partial(render, found), max_bytes)
    return render(found, max_bytes)


def _look_up(
    call: Call,
    reference: str | None,
    path: str | None,
    ask: Callable[[Repo], Results[Any]],
    render: Callable[[Any, int], str],
    *,
    may_spill: bool = False,
    whole_paths: bool = False,
) -> ToolResult:
    if not whole_paths:
        render = partial(text_of, reference, render)
    if reference == "all":
        answers = call.places.registry._look_up_all(ask, call.places.encoding)
        text, data = render_answers(answers, render, max_bytes=call.max_bytes), answers.to_json()
    else:
        is_placed = reference or path
        found = ask(call.places.repo(reference)) if is_placed else in_any_root(call.places, ask)
        budget = call.max_bytes if call.spills or not may_spill else 0
        text, data = render(found, budget), vars(found)
    if (count := len(data["results"])) > _MOST_RESULTS_IN_DATA:
        note = f"results holds the first {_MOST_RESULTS_IN_DATA:,} of {count:,}; narrow the search"
        results = data["results"][:_MOST_RESULTS_IN_DATA]
        data = data | {"results": results, "truncated": True, "notes": [*data["notes"], note]}
    return ToolResult(text, data)
