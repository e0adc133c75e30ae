"""The tool that answers `diff` and `affected`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from outline.errors import OutlineError
from outline.files.root import expand_path
from outline.options import Diff
from outline.render.affected import render_affected, run_lines
from outline.render.diff import render_diff
from outline.render.missing import checked_target
from outline.render.text import counted, display_path, fit, left_out, note_lines
from outline.repo import diff_to_print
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
            call.places.confine(expand_path(opened.base, path))
        options = {"staged": staged, "path": path, "limit": limit or Diff.limit.default}
        found = diff_to_print(opened, rev, **options, with_tests=True, progress=progress)
        return ToolResult(text_of(repo, render_diff, found, call.max_bytes), _data(found))
    if staged or path:
        raise OutlineError(
            "`staged` and `path` do not go with `tests` or `targets`; give `targets`"
        )
    for target in targets:
        call.places.confine(expand_path(opened.base, target.partition(":")[0]))
    named = [checked_target(opened, target, call.places.confine) for target in targets]
    files = tests == "files"
    chosen = opened.affected(named, rev=rev or None, files=files, limit=limit, progress=progress)
    text = text_of(repo, _render_files if files else render_affected, chosen, call.max_bytes)
    return ToolResult(text, _data(chosen))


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
