"""The tool that answers `diff` and `affected`."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from outline.errors import OutlineError
from outline.files.root import expand_path
from outline.options import Diff
from outline.render.affected import render_affected, run_lines
from outline.render.diff import render_diff
from outline.render.missing import split_file
from outline.render.text import counted, display_path, fit, left_out, note_lines
from outline.repo import Repo, diff_to_print
from outline.results import Results
from outline.tools.lookups import text_of
from outline.tools.tool import Call, ToolResult

if TYPE_CHECKING:
    from outline.changes.affected import AffectedFiles


def changes(
    call: Call,
    *,
    rev: str | None = None,
    staged: bool = False,
    path: str | None = None,
    tests: str | None = None,
    targets: Sequence[str] = (),
    limit: int | None = None,
    repo: str | None = None,
) -> ToolResult:
    opened, progress = call.places.repo(repo), call.control.indexing
    if not (tests or targets):
        if path:
            opened, path = _in_its_repository(call, opened, path)
        options = {"staged": staged, "path": path, "limit": limit or Diff.limit.default}
        found = diff_to_print(opened, rev, **options, with_tests=True, progress=progress)
        return ToolResult(text_of(repo, render_diff, found, call.max_bytes), _data(found))
    if staged or path:
        raise OutlineError(
            "`staged` and `path` do not go with `tests` or `targets`; give `targets`"
        )
    opened, named = _targets(call, opened, targets)
    files = tests == "files"
    chosen = opened.affected(named, rev=rev or None, files=files, limit=limit, progress=progress)
    text = text_of(repo, _render_files if files else render_affected, chosen, call.max_bytes)
    return ToolResult(text, _data(chosen))


def _in_its_repository(call: Call, opened: Repo, path: str) -> tuple[Repo, str]:
    """The repository that holds a path, which may be gone, and the path as that one takes it."""
    absolute = expand_path(opened.base, path)
    call.places.confine(absolute)
    existing = real = os.path.realpath(absolute)
    while not os.path.exists(existing):
        existing = os.path.dirname(existing)
    holder = call.places.indexing(opened, existing)
    return holder, path if holder is opened else real


def _targets(call: Call, opened: Repo, targets: Sequence[str]) -> tuple[Repo, list[str]]:
    """The one repository that their files lie in, and the targets as that one takes them."""
    holders: dict[str, Repo] = {}
    named = []
    for target in targets:
        call.places.confine(expand_path(opened.base, target.partition(":")[0]))
        file, name = split_file(opened, target, call.places.confine)
        path, colon, rest = (file, ":", name) if file else target.partition(":")
        if path and os.path.exists(expand_path(opened.base, path)):
            holder, path = _in_its_repository(call, opened, path)
            holders[holder.root] = holder
        named.append(path + colon + rest)
    if len(holders) > 1:
        raise OutlineError(f"the targets lie in {' and '.join(holders)}; ask about one at a time")
    return next(iter(holders.values()), opened), named


def _render_files(found: "AffectedFiles", max_bytes: int) -> str:
    """The command prints bare paths for a pipe. A model needs the notes in the same text."""
    paths = [display_path(found.root, file.path) for file in found.results]
    return fit(
        [*paths, *run_lines(found.root, found.commands)],
        max_bytes,
        footer=note_lines(found.notes),
        cut_note=lambda kept: left_out(
            f"{counted(max(len(paths) - kept, 0), 'more file')} and the command"
        ),
    )


def _data(found: Results[Any]) -> dict[str, Any]:
    return {key: value for key, value in vars(found).items() if not key.startswith("_")}
