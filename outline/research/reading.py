"""The tools with which an agent reads a directory. Their docstrings are written for the model."""

import os
from collections.abc import Callable

from outline.errors import OutlineError
from outline.files.confine import confine
from outline.navigate.show import parse_target
from outline.render.grep import render_grep
from outline.render.outline import render_outline
from outline.render.show import render_show
from outline.render.text import counted, fit
from outline.repo import Repo, grep_to_print
from outline.results import Excerpt, Results
from outline.source import split_lines
from outline.syntax.api import outline_text

TOOL_BYTES = 12_000


def bounded(text: str) -> str:
    """An agent cannot open a spilled answer, so a long one is only cut."""
    lines = split_lines(text)

    def cut_note(kept: int) -> str:
        return f"[{counted(len(lines) - kept, 'more line')} left out; ask for less]"

    return fit(lines, TOOL_BYTES, cut_note=cut_note)


class Reader:
    """`refusal` says why a path inside the root, and relative to it, may not be read.

    `complete` gives the full form of a path or target that the model has shortened.
    """

    def __init__(
        self,
        repo: Repo,
        refusal: Callable[[str], str | None],
        *,
        hidden: bool,
        complete: Callable[[str], str] = str,
    ) -> None:
        self._repo, self._refusal, self._hidden, self._complete = repo, refusal, hidden, complete

    def place(self, path: str) -> str:
        """The absolute form of a path that may be read."""
        root = self._repo.root
        real = os.path.realpath(confine([root], root, self._complete(path) or "."))
        inside = real[len(root) :].lstrip(os.sep).replace(os.sep, "/")
        if inside and (reason := self._refusal(inside)):
            raise OutlineError(f"{inside}: {reason}")
        return real

    def outline(self, path: str, depth: int = 1, from_line: int = 1) -> str:
        """List a file's declarations with their line spans.

        Args:
            path: The file.
            depth: 0 is the top level, and each level adds members.
            from_line: Continue a cut outline at this line.
        """
        whole = self._excerpts(place := self.place(path), "")
        if not whole.results:
            return f"{path} is empty"
        outline = outline_text(whole.results[0].text + "\n", path=place)
        return render_outline(outline, TOOL_BYTES, depth=max(depth, 0), from_line=from_line)

    def show(self, target: str) -> str:
        """Read numbered source.

        Args:
            target: PATH:Name, PATH:Class.method, PATH:LINE (its declaration) or PATH:START-END.
        """
        path, selector = parse_target(self._complete(target), self._repo.root)
        if path is None:
            raise OutlineError(f"{target}: no such file; write PATH:Name or PATH:START-END")
        return render_show(self._excerpts(self.place(path), selector), TOOL_BYTES)

    def grep(
        self, pattern: str, path: str = "", fixed_strings: bool = False, context: int = 0
    ) -> str:
        """Find matching lines, grouped under their declarations.

        Args:
            pattern: A regular expression, as ripgrep reads it.
            path: Only this file or directory.
            fixed_strings: Take the pattern as plain text.
            context: Lines to add around each match.
        """
        found = grep_to_print(
            self._repo,
            pattern,
            self.place(path),
            fixed_strings=fixed_strings,
            hidden=self._hidden,
            dotfiles=True,
            context=context,
            group_bytes=TOOL_BYTES,
        )
        return bounded(render_grep(found, 0))

    def _excerpts(self, place: str, selector: str) -> Results[Excerpt]:
        target = f"{place}:{selector}"
        # A link that is named like the start of this path must not be read in its stead.
        if parse_target(target, self._repo.root).path != place:
            raise OutlineError(f"{os.path.relpath(place, self._repo.root)}: not a file to read")
        return self._repo.show(target)
