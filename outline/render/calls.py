"""The text of `calls`: a line for each call, with its site. Guesses are marked."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from outline.notes import OR_RAISE_BUDGET, Option, worded
from outline.render.text import clip, counted, display_path, fit, note_lines, printable
from outline.results import Results

if TYPE_CHECKING:
    from outline.navigate.calls import CallSite

_CODE_WIDTH = 100
_LINES_SHOWN = 8


def render_calls(
    found: "Results[CallSite]", max_bytes: int, *, callers: bool = False, chains: bool = False
) -> str:
    if not found.results:
        reason = [printable(worded(note)) for note in found.notes[:1]]
        return fit([*reason, *note_lines(found.notes[1:])], max_bytes)
    lines = list(_chains(found) if chains else _Tree(found, is_upward=callers).lines())

    def cut_note(kept: int) -> str:
        rest = counted(len(lines) - kept, "more line")
        return worded(f"[{rest} left out; lower ", Option("--depth"), OR_RAISE_BUDGET, "]")

    headings = {number for number, line in enumerate(lines) if not line.startswith(" ")}
    footer = note_lines(found.notes)
    return fit(lines, max_bytes, footer=footer, cut_note=cut_note, headings=headings)


def _chains(found: "Results[CallSite]") -> Iterator[str]:
    """A callee's file is the next hop's site, so only the last one is given with its path."""
    for call, following in zip_longest(found.results, found.results[1:]):
        if call.depth == 1:
            yield _shown(found.root, call.caller)
        site = f"{display_path(found.root, call.path)}:{call.line}"
        is_last = following is None or following.depth == 1
        callee = _shown(found.root, call.callee) if is_last else _name(call.callee)
        yield f"  {site} -> {callee}{_mark(call)}: {_code(call)}"


class _Tree:
    """Each declaration is unfolded once, under the first call that reaches it."""

    def __init__(self, found: "Results[CallSite]", *, is_upward: bool) -> None:
        self._root, self._is_upward = found.root, is_upward
        self._calls: dict[tuple[str, int], dict[tuple[str, str], list[CallSite]]] = defaultdict(
            dict
        )
        for call in found.results:
            near, far = (
                (call.callee, call.caller) if self._is_upward else (call.caller, call.callee)
            )
            self._calls[near, call.depth].setdefault((far, call.certainty), []).append(call)

    def lines(self) -> Iterator[str]:
        for name in [name for name, depth in self._calls if depth == 1]:
            yield f"{_shown(self._root, name)} {'is called by' if self._is_upward else 'calls'}:"
            yield from self._below(name, 1)

    def _below(self, name: str, depth: int) -> Iterator[str]:
        for (far, _), calls in self._calls.pop((name, depth), {}).items():
            first, indent = calls[0], "  " * depth
            if self._is_upward:
                caller = printable(far.removeprefix(first.path).removeprefix(":")) or "(top level)"
                site = f"{display_path(self._root, first.path)}:{_line_numbers(calls)}"
                yield f"{indent}{site} {caller}{_mark(first)}: {_code(first)}"
            else:
                yield f"{indent}{_line_numbers(calls)} {_shown(self._root, far)}{_mark(first)}"
            yield from self._below(far, depth + 1)


def _line_numbers(calls: Sequence["CallSite"]) -> str:
    return ",".join(str(call.line) for call in calls[:_LINES_SHOWN]) + ",…" * (
        len(calls) > _LINES_SHOWN
    )


def _shown(root: str, label: str) -> str:
    """`PATH:Name` as a target of `show`, from the reader's directory."""
    path, colon, name = label.partition(":")
    return f"{display_path(root, path)}{colon}{printable(name)}"


def _name(label: str) -> str:
    return printable(label.partition(":")[2])


def _mark(call: "CallSite") -> str:
    return "" if call.certainty == "certain" else f" ({call.certainty})"


def _code(call: "CallSite") -> str:
    return printable(clip(call.text.strip(), _CODE_WIDTH))
