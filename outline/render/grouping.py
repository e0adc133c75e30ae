"""The headings of lists that are grouped by file, and then by declaration."""

from outline.render.text import clip, display_path, printable, span

_NAME_WIDTH = 160


def file_heading(root: str, path: str) -> str:
    shown = display_path(root, path)
    # A name that starts with a space would pass for a row.
    return f"./{shown}" if shown[0].isspace() else shown


def declaration_heading(name: str, start: int | None, end: int | None) -> str:
    return f"  {span(start or 0, end or 0)} {printable(clip(name, _NAME_WIDTH))}"
