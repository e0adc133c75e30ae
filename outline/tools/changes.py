"""The tool that answers `diff` and `affected`."""

from typing import Any

from outline.files.root import expand_path
from outline.options import Diff
from outline.render.diff import render_diff
from outline.repo import diff_to_print
from outline.results import Results
from outline.tools.lookups import text_of
from outline.tools.tool import Call, ToolResult


def changes(
    call: Call,
    *,
    rev: str | None = None,
    staged: bool = False,
    path: str | None = None,
    limit: int | None = None,
    repo: str | None = None,
) -> ToolResult:
    opened = call.places.repo(repo)
    if path:
        call.places.confine(expand_path(opened.base, path))
    found = diff_to_print(opened, rev, staged=staged, path=path, limit=limit or Diff.limit.default)
    return ToolResult(text_of(repo, render_diff, found, call.max_bytes), _data(found))


def _data(found: Results[Any]) -> dict[str, Any]:
    return {key: value for key, value in vars(found).items() if not key.startswith("_")}
