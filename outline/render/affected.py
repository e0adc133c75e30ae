"""The text of `affected`."""

import shlex
from collections.abc import Sequence
from typing import TYPE_CHECKING

from outline.notes import OR_RAISE_BUDGET, Option, worded
from outline.render.text import clip, counted, display_path, fit, note_lines, printable, span

if TYPE_CHECKING:
    from outline.changes.affected import AffectedFiles, AffectedTest, AffectedTests
    from outline.changes.runners.command import RunnerCommand

_LONGEST_CHAIN = 6
_NAME_WIDTH = 160


def render_affected(found: "AffectedTests", max_bytes: int) -> str:
    """One line a test, whose start is a target of `show`; then the notes, and how to run them."""
    lines = [affected_line(found.root, test) for test in found.results]
    notes, commands = note_lines(found.notes), run_lines(found.root, found.commands)

    def cut_note(kept: int) -> str:
        rest = counted(len(lines) - kept, "more test")
        return worded(f"[{rest} left out; lower ", Option("--limit"), OR_RAISE_BUDGET, "]")

    text = fit(lines, max_bytes, footer=[*notes, *commands], cut_note=cut_note)
    # The command comes last, also where the list was cut.
    shown = text.splitlines(keepends=True)
    return "".join(sorted(shown, key=lambda line: line.rstrip("\n") in commands))


def affected_line(root: str, test: "AffectedTest") -> str:
    place = f"{display_path(root, test.path)}:{span(test.start, test.end)}"
    steps = [_short(label) for label in test.via]
    if len(steps) > _LONGEST_CHAIN:
        steps[2:-3] = [f"({len(steps) - 5} more)"]
    doubt = f"by {test.basis}" if test.basis != "calls" else test.certainty
    ending = "" if doubt == "certain" else f" ({doubt})"
    return f"{place} " + printable(" > ".join([clip(test.qualified, _NAME_WIDTH), *steps]) + ending)


def render_affected_files(found: "AffectedFiles", max_bytes: int) -> tuple[str, list[str]]:
    """The paths alone, so that a runner can be given them, and what is to be said besides."""
    paths = [display_path(found.root, file.path) for file in found.results]
    paths = [f"./{path}" if path.startswith("-") else path for path in paths]
    text = fit(paths, max_bytes, cut_note=lambda _kept: "")
    listed = set(text.splitlines())
    kept = [path for path in paths if path in listed]
    remarks = [printable(worded(note)) for note in found.notes]
    if len(kept) < len(paths):
        left_out = counted(len(paths) - len(kept), "more file")
        remarks.append(f"{left_out} left out; narrow the targets{worded(OR_RAISE_BUDGET)}")
    return "".join(f"{path}\n" for path in kept), remarks


def run_lines(root: str, commands: Sequence["RunnerCommand"]) -> list[str]:
    """Each as a POSIX shell takes it in the reader's directory."""
    lines = []
    for command in commands:
        line, directory = shlex.join(command.arguments), display_path(root, command.directory)
        if directory != ".":
            is_plain = not directory.startswith("-")
            line = f"(cd {shlex.quote(directory if is_plain else './' + directory)} && {line})"
        # Escaping a control character would make it another command.
        is_safe = printable(line + command.directory) == line + command.directory
        lines.append(
            f"run: {line}"
            if is_safe
            else "note: a test's path cannot be typed, so there is no command"
        )
    return lines


def _short(label: str) -> str:
    return clip(label.partition(":")[2] or label, _NAME_WIDTH)
