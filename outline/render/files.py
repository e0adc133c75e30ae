"""The text of `files`: a path a line. A directory ends with a slash."""

from typing import TYPE_CHECKING

from outline.render.spill import fit_or_spill
from outline.render.text import counted, display_path, note_lines
from outline.results import Results

if TYPE_CHECKING:
    from outline.grep.find_files import FileEntry


def render_files(found: "Results[FileEntry]", max_bytes: int) -> str:
    lines = [
        display_path(found.root, entry.path) + ("/" if entry.type == "directory" else "")
        for entry in found.results
    ]
    return fit_or_spill(
        lines or ["no files found"],
        max_bytes,
        footer=note_lines(found.notes),
        total=counted(len(lines), "entry", "entries"),
        root=found.root,
    )
