"""The text of `diff`: each file's changed declarations, the uses left behind, and the tests."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import takewhile
from operator import eq
from typing import TYPE_CHECKING

from outline.changes.records import CHANGE_KINDS, Change, ChangedUse, Changes
from outline.notes import OR_RAISE_BUDGET, Option, Phrase, worded
from outline.render.text import (
    bytes_of,
    clip,
    counted,
    display_path,
    fit,
    join_lines,
    left_out,
    note_lines,
    printable,
    span,
)
from outline.results import Results

if TYPE_CHECKING:
    from outline.changes.affected import AffectedTests

_SIGNATURE_WIDTH = 160
_SHARED_WIDTH = 20
_NAME_WIDTH = 120
_PLACES_SHOWN = 8
_PLACES_WIDTH = 320
_GUESSES_SHOWN = 3
_CUT_PLACES = re.compile(r"    .*:[0-9]+ and [0-9]+ more")
_ALL_PLACES = Phrase(
    "where a list of uses is cut, --json has the rest",
    for_tools="where a list of uses is cut, `symbol` with `refs` on the bare old name has all",
)


def render_diff(found: Results[Change], max_bytes: int) -> str:
    """The files with uses that were not updated come first, so that a cut spares them."""
    summary = found._summary if isinstance(found, Changes) else None
    carried = summary.carried if summary else frozenset()
    by_path: dict[str, list[Change]] = {}
    for index, change in enumerate(found.results):
        if index not in carried:
            by_path.setdefault(change.path, []).append(change)
    namesakes = Counter((change.path, change.qualified) for change in found.results)
    renamed = {(each.old_path, each.old_qualified, each.qualified) for each in found.results}
    lines, rows, headings = [_title(found)], [], set()
    for path in sorted(by_path, key=lambda path: not any(map(_left_behind, by_path[path]))):
        headings.add(len(lines))
        lines.append(display_path(found.root, path))
        for change in by_path[path]:
            rows.append(len(lines))
            row = _row(found.root, change, renamed, namesakes[path, change.qualified] > 1)
            lines += [printable(row), *_use_rows(found.root, change)]

    def cut_note(kept: int) -> str:
        rest = counted(sum(row >= kept for row in rows), "more change")
        return worded(f"[{rest} left out; give ", Option("--path"), OR_RAISE_BUDGET, "]")

    tests = summary.tests if summary else None
    notes = note_lines(list(dict.fromkeys([*found.notes, *(tests.notes if tests else ())])))
    if any(map(_CUT_PLACES.fullmatch, lines)):
        notes += note_lines([_ALL_PLACES])
    ending = join_lines(_test_lines(tests) if tests else [])
    if max_bytes and bytes_of(ending) > max_bytes // 2:
        ending = ""
        notes.append(left_out("the tests to run are"))
    room = max_bytes and max_bytes - bytes_of(ending)
    return fit(lines, room, footer=notes, cut_note=cut_note, headings=headings) + ending


def _test_lines(tests: "AffectedTests") -> list[str]:
    """The command names the tests, so they are listed only where there is none."""
    from outline.render.affected import affected_line, run_lines

    commands = run_lines(tests.root, tests.commands)
    return commands or [f"test: {affected_line(tests.root, test)}" for test in tests.results]


def _title(found: Results[Change]) -> str:
    summary = found._summary if isinstance(found, Changes) else None
    counts = summary.counts if summary else Counter(change.change for change in found.results)
    what = ", ".join(f"{counts[kind]} {kind}" for kind in CHANGE_KINDS if counts.get(kind))
    what = what or ("no declaration changed" if found.notes else "no changes")
    return printable(f"{summary.old} -> {summary.new}: {what}") if summary else what


def _row(root: str, change: Change, renamed: Container[object], has_namesake: bool) -> str:
    """`renamed` holds the old path, the old name and the new name of every change."""
    # An impl block has its type's name, and would pass for the type.
    name = clip(change.signature if change.kind == "impl" else change.qualified, _NAME_WIDTH)
    if change.change == "removed":
        which = f": {clip(change.signature, _SIGNATURE_WIDTH)}" if has_namesake else ""
        return f"  removed: {name} (was {span(change.start, change.end)}){which}"
    if change.change == "added":
        shown = "" if change.kind in ("key", "section", "test", "impl") else change.signature
        what = [f"added {clip(shown, _SIGNATURE_WIDTH)}".rstrip()]
    else:
        what = [_part(change, part) for part in change.parts]
        if not (what and _went_with_owner(change, renamed)):
            what[:0] = _origin(root, change)
    return f"  {span(change.start, change.end)} {name}: {', '.join(what)}"


def _went_with_owner(change: Change, renamed: Container[object]) -> bool:
    """Whether the row of its owner says all about its new name and place."""
    old, own = change.old_qualified or "", f".{change.name}"
    owners = old.removesuffix(own), change.qualified.removesuffix(own)
    return old.endswith(own) and (change.old_path, *owners) in renamed


def _origin(root: str, change: Change) -> Iterator[str]:
    place = display_path(root, change.old_path or "") if change.old_path != change.path else ""
    if change.old_qualified != change.qualified:
        name = clip(change.old_qualified or "", _NAME_WIDTH)
        yield f"renamed from {place}:{name}" if place else f"renamed from {name}"
    elif place:
        yield f"moved from {place}"


def _part(change: Change, part: str) -> str:
    if part != "signature":
        return part
    old, new = change.old_signature or "", change.signature
    old_name = (change.old_qualified or "").rpartition(".")[2]
    if new in (old, old.replace(old_name, change.name, 1)):
        return "decorators"
    # The row has the name already.
    old_lead, _, old_rest = old.partition(old_name + "(")
    new_lead, _, new_rest = new.partition(change.name + "(")
    if old_rest and new_rest and old_lead == new_lead:
        old, new = "(" + old_rest, "(" + new_rest
    elif old_rest == new_rest and len(old_rest) > _SHARED_WIDTH:
        old, new = f"{old_lead}{old_name}(…)", f"{new_lead}{change.name}(…)"
    if max(len(old), len(new)) > _SIGNATURE_WIDTH:  # The difference must not be clipped away.
        old, new = _from_difference(old, new)
        old, new = (text[::-1] for text in _from_difference(old[::-1], new[::-1]))
    return f"signature {clip(old, _SIGNATURE_WIDTH)} -> {clip(new, _SIGNATURE_WIDTH)}"


def _from_difference(old: str, new: str) -> tuple[str, str]:
    """Both without most of the start that they share."""
    start = sum(1 for _ in takewhile(bool, map(eq, old, new))) - _SHARED_WIDTH
    # Cut between words, so that no piece of a name reads as a name.
    start = old.rfind(" ", max(start - _SHARED_WIDTH, 0), max(start, 0)) + 1 or start
    is_worth_it = start > _SHARED_WIDTH // 2
    return ("…" + old[start:], "…" + new[start:]) if is_worth_it else (old, new)


def _left_behind(change: Change) -> list[ChangedUse]:
    return [use for use in change.uses if not use.changed]


def _use_rows(root: str, change: Change) -> Iterator[str]:
    left, is_gone = _left_behind(change), change.change == "removed"
    label = "still used" if is_gone else "not updated"
    if bases := [use for use in left if use.base]:
        yield f"    no longer overrides: {_places(root, bases, _PLACES_SHOWN)}"
    plain = [use for use in left if not (use.override or use.base)]
    if sure := [use for use in plain if use.certainty != "possible"]:
        yield f"    {label}: {_places(root, sure, _PLACES_SHOWN)}"
    if overrides := [use for use in left if use.override]:
        heading = "still overridden" if is_gone else "overrides not updated"
        yield f"    {heading}: {_places(root, overrides, _PLACES_SHOWN)}"
    if guesses := [use for use in left if use.certainty == "possible"]:
        yield f"    possibly {label}: {_places(root, guesses, _GUESSES_SHOWN)}"
    if change.uses and not left:
        yield f"    {counted(len(change.uses), 'use')}, updated"


def _places(root: str, uses: Sequence[ChangedUse], most: int) -> str:
    places = list(dict.fromkeys((use.path, use.line) for use in uses))
    shown = [f"{display_path(root, path)}:{line}" for path, line in places[:most]]
    while len(shown) > _GUESSES_SHOWN and sum(map(len, shown)) > _PLACES_WIDTH:
        shown.pop()
    rest = len(places) - len(shown)
    return ", ".join(shown) + (f" and {rest} more" if rest else "")
