"""The text of `defs`."""

from outline.notes import OR_RAISE_BUDGET, Phrase, worded
from outline.render.text import clip, counted, display_path, fit, note_lines, printable, span
from outline.results import Declaration, Results

_ROW_WIDTH = 200
_KEYS_BESIDE_CODE = 5


def render_defs(found: Results[Declaration], max_bytes: int) -> str:
    """One line each, whose start is a target of `show`."""
    if not found.results:
        return fit([printable(worded(found.notes[0])), *note_lines(found.notes[1:])], max_bytes)
    # A name in code is often also a key in each of fifty translations.
    keys = [item for item in found.results if item.kind == "key"]
    spare = set(keys[_KEYS_BESIDE_CODE:] if len(keys) < len(found.results) else ())
    lines = [
        f"{display_path(found.root, item.path)}:{span(item.start, item.end)} {_describe(item)}"
        for item in found.results
        if item not in spare
    ]
    footer = note_lines(found.notes)
    if spare:
        more = f"{counted(len(spare), 'more key')} of data files"
        footer.append(worded(f"[{more} left out; give a ", Phrase("PATH", for_tools="path"), "]"))

    def cut_note(kept: int) -> str:
        rest = counted(len(lines) - kept, "more declaration")
        return worded(f"[{rest} left out; qualify the name", OR_RAISE_BUDGET, "]")

    return fit(lines, max_bytes, footer=footer, cut_note=cut_note)


def _describe(item: Declaration) -> str:
    owner = "" if item.qualified in item.signature else f"{item.qualified}: "
    return printable(clip(owner + item.signature, _ROW_WIDTH))
