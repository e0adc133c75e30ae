"""The text of `refs`: a summary, and then the uses by certainty or by what they mean."""

import itertools
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, get_args

from outline.notes import OR_RAISE_BUDGET, Phrase, worded
from outline.render.grouping import declaration_heading, file_heading
from outline.render.text import clip, counted, display_path, fit, note_lines, printable, span
from outline.results import Results
from outline.syntax.facts import Certainty

if TYPE_CHECKING:
    from outline.navigate.references import Reference, Tally

_MEANINGS_SHOWN = 3
_NAME_WIDTH = 80


def render_refs(found: "Results[Reference]", max_bytes: int, *, files: bool = False) -> str:
    """`files` gives only the files, with their counts."""
    tally: Tally | None = getattr(found, "_tally", None)
    lines = [_summary(found.root, tally)] if tally else []
    if files:
        notes = found.notes[: -1 if tally and found.truncated else None]  # The tally has no limit.
        return fit(
            lines + _file_rows(found, tally) or ["no uses"], max_bytes, footer=note_lines(notes)
        )
    rows: list[int] = []
    headings: set[int] = set()

    def add_heading(text: str) -> None:
        headings.add(len(lines))
        lines.append(text)

    for title, section in itertools.groupby(
        found.results, lambda use: _title(found.root, tally, use)
    ):
        if title:
            add_heading(title)
        for path, uses in itertools.groupby(section, lambda use: use.path):
            add_heading(file_heading(found.root, path))
            for (symbol, start, end), run in itertools.groupby(
                uses, lambda u: (u.symbol, u.start, u.end)
            ):
                if symbol is not None:
                    add_heading(declaration_heading(symbol, start, end))
                for _, same_line in itertools.groupby(run, lambda use: use.line):
                    on_line = list(same_line)
                    rows += [len(lines)] * len(on_line)
                    lines.append(_row(on_line))

    def cut_note(kept: int) -> str:
        rest = counted(sum(row >= kept for row in rows), "more use")
        narrow = Phrase("give a PATH, --role or -l", for_tools="give a path or a role")
        return worded(f"[{rest} left out; ", narrow, OR_RAISE_BUDGET, "]")

    footer = note_lines(found.notes)
    return fit(lines or ["no uses"], max_bytes, footer=footer, cut_note=cut_note, headings=headings)


def _row(on_line: Sequence["Reference"]) -> str:
    use = on_line[0]
    indent = "  " if use.symbol is None else "    "
    roles = ", ".join(dict.fromkeys(each.role for each in on_line))
    return f"{indent}{use.line} {roles}: {printable(use.text.strip())}"


def _title(root: str, tally: "Tally | None", use: "Reference") -> str:
    if tally is None:
        return ""
    if tally.grouping == "certainty":
        return "" if use.certainty == "certain" else f"{use.certainty}:"
    if use.target is None:
        return "unresolved, or something else:" if tally.others else "possible:"
    path, _, name = use.target.partition(":")
    if [(each.path, each.qualified) for each in tally.targets] == [(path, name)]:
        return ""
    return f"of {display_path(root, path)}:{printable(name)}:"


def _summary(root: str, tally: "Tally") -> str:
    subject = f"`{tally.name}`"
    if len({(each.path, each.qualified) for each in tally.targets}) == 1:
        start, end = tally.targets[0].start, tally.targets[-1].end
        path, name = display_path(root, tally.targets[0].path), tally.targets[0].qualified
        subject = f"{path}:{span(start, end)} {name}"
    elif tally.targets:
        subject += f", {len(tally.targets)} declarations"
    counts = _counts(tally.counts) or "no uses"
    if not tally.others:
        return printable(f"{subject}: {counts}")
    meanings = [clip(meaning, _NAME_WIDTH) for meaning, _ in tally.others[:_MEANINGS_SHOWN]]
    shown = ", ".join(meanings) + ", ..." * (len(tally.others) > _MEANINGS_SHOWN)
    if tally.grouping == "target":
        return printable(f"{subject}: {counts}; the last may mean something else ({shown})")
    others = counted(sum(count for _, count in tally.others), "other use")
    return printable(f"{subject}: {counts}; {others} of `{tally.name}` left out ({shown})")


def _counts(counts: dict[Certainty, int]) -> str:
    return ", ".join(f"{counts[each]} {each}" for each in get_args(Certainty) if counts.get(each))


def _file_rows(found: "Results[Reference]", tally: "Tally | None") -> list[str]:
    if tally is None:
        totals = Counter(use.path for use in found.results)
        return [f"{display_path(found.root, path)}: {count}" for path, count in totals.items()]
    by_path: dict[str, dict[Certainty, int]] = {}
    for path, certainty, count in tally.by_file:
        by_path.setdefault(path, {})[certainty] = count
    return [
        f"{display_path(found.root, path)}: {_counts(counts)}" for path, counts in by_path.items()
    ]
