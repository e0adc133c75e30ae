"""The read guard: it answers a whole read of a long file with the file's outline.

It runs before every read, so it imports next to nothing until a file proves to be long source.
"""

import gc
import os
import sys
from _json import make_scanner

from outline.settings import MAX_FILE_BYTES

DEFAULT_MAX_LINES = 350
# Claude Code passes on 10,000 characters of a reason.
_OUTLINE_BYTES = 8000
_LONGEST_PATH = 1000
_BOM_AND_PADDING = b"\0\xef\xbb\xbf\xfe\xff"


class _JsonOptions:
    """What the scanner behind `json.loads` wants to know. Importing `json` takes too long."""

    strict = True
    object_hook = object_pairs_hook = None
    parse_int = int
    parse_float = parse_constant = float


def run_hook(words: list[str]) -> int:
    """Claude Code's PreToolUse hook. Silence passes a read, and status 2 would block it."""
    gc.freeze()  # The collections at exit would take longer than a pass does.
    try:
        request = sys.stdin.buffer.read().decode("utf-8-sig").lstrip()
        event = make_scanner(_JsonOptions)(request, 0)[0]  # type: ignore[arg-type]
        read = event["tool_input"]
        if event["tool_name"] == "Read" and not read.get("limit"):
            path = os.path.join(event.get("cwd") or "", os.path.expanduser(read["file_path"]))
            option = "=".join(words).removeprefix("--max-lines=")
            offset, most_lines = int(read.get("offset") or 1), max_lines(option)
            if _is_granted(path, event.get("cwd")) and (
                reason := objection(path, offset, most_lines, in_hook=True)
            ):
                _deny(reason)
    except Exception:
        pass
    return 0


def _is_granted(path: str, cwd: str | None) -> bool:
    """Whether the file lies in the session's workspace, which Claude Code reads without asking.

    The hook runs before the permission check, so its answer must not show any other file.
    """
    project = os.environ.get("CLAUDE_PROJECT_DIR")
    if not (start := cwd or project):
        return True  # Run by hand: Claude Code always gives both.
    workspace, project = os.path.realpath(start), os.path.realpath(project or start)
    # The session may have moved down into a folder, or into a worktree, which confines it.
    while _is_below(workspace, project) and not os.path.exists(os.path.join(workspace, ".git")):
        workspace = os.path.dirname(workspace)
    return _is_below(os.path.realpath(path), workspace)


def _is_below(path: str, directory: str) -> bool:
    return path != directory and path.startswith(os.path.join(directory, ""))


def max_lines(option: str = "") -> int:
    return int(option or os.environ.get("OUTLINE_GUARD_LINES") or DEFAULT_MAX_LINES)


def objection(path: str, offset: int, most_lines: int, *, in_hook: bool = False) -> str | None:
    """Why not to read a file from line `offset` to its end. Raises what reading it raises."""
    if most_lines < 1 or len(path) > _LONGEST_PATH:
        return None
    if not os.path.isfile(path) or os.path.getsize(path) > MAX_FILE_BYTES:
        return None
    last_allowed = most_lines + max(offset, 1) - 1
    with open(path, "rb") as file:
        data = file.read()
    if data.count(b"\n") + (not data.endswith(b"\n")) <= last_allowed or _is_plain(path, data):
        return None

    from outline import runtime
    from outline.render.outline import render_outline
    from outline.render.tool_wording import worded_for_tools
    from outline.syntax.api import rows_of_file

    if in_hook:
        runtime.own_process()
    with runtime.for_long_lived_caller(not in_hook):
        outline = rows_of_file(path)
    if outline.lines <= last_allowed or not outline.symbols:
        return None
    with worded_for_tools():
        text = render_outline(outline, _OUTLINE_BYTES, from_line=max(offset, 1))
    return (
        f"outline: this file has {outline.lines} lines, so here is its outline instead. Read the "
        "span that you need with offset and limit, or call show with PATH:Name. If you do need "
        f"every line, read with limit {outline.lines}.\n\n{text}"
    )


def _is_plain(path: str, data: bytes) -> bool:
    """Whether no language can take the file. Asking the catalog would double the call's time."""
    from outline.languages import stored

    if data[:6].translate(None, _BOM_AND_PADDING).startswith(b"#!"):
        return False
    endings = []
    for entry in stored.discovered(stored.own_places())["languages"].values():
        claimed = (claim["suffix"] for claim in entry["settings"].get("claims", ()))
        endings += [*claimed, *entry["settings"].get("suffixes", ())]
        endings += entry["settings"].get("filenames", ())
    name = os.path.basename(path).lower()
    spellings = (name, name.partition(".")[0] + ".*")
    return not any(each.endswith(tuple(map(str.lower, endings))) for each in spellings)


def _deny(reason: str) -> None:
    import json

    decision = {
        "hookEventName": "PreToolUse",
        "permissionDecision": "deny",
        "permissionDecisionReason": reason,
    }
    print(json.dumps({"hookSpecificOutput": decision}), flush=True)
