"""Tables of scores, and samples of faults."""

import random
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from benchmarks.resolution.scoring import FAULTS, KINDS, Call, Place, Verdict, score
from benchmarks.resolution.truth import source_lines

Verdicts = dict[str, list[Verdict]]
"""By tool."""

_AIMS = {"method": (0.98, 0.90, 0.995, 0.85), "function": (0.995, 0.98, 0.999, 0.98)}
_ROW = "  {:13}{:11}{:>8}{:>8}{:>12}{:>12}{:>12}{:>12}"
_WORST_TARGETS = 5
LEGEND = "P is precision and R is recall. Listed P leaves out `dispatch`. * is short of the aim:"
LEGEND += "".join(
    f"\n  {kind}s {', '.join(f'{aim:.1%}' for aim in aims)}" for kind, aims in _AIMS.items()
)


def print_table(verdicts: Verdicts) -> None:
    shares = ("certain P ", "certain R ", "listed R ", "listed P ")
    print(_ROW.format("", "", "targets", "calls", *shares))
    for kind in KINDS:
        for tool, found in verdicts.items():
            targets, calls, *shares = score([item for item in found if item.target.kind == kind])
            aims = _AIMS[kind] if tool == "outline" and kind in _AIMS else (0, 0, 0, 0)
            if targets:
                cells = map(_cell, shares, aims)
                print(_ROW.format(f"{kind}s", tool, targets, f"{calls:,}", *cells), flush=True)


def _cell(share: float | None, aim: float) -> str:
    return "- " if share is None else f"{share:.2%}{'*' if share < aim else ' '}"


def print_faults(
    verdicts: list[Verdict], root: Path, count: int, seed: int, meaning: Callable[[Call], str]
) -> None:
    def quote(place: Place) -> str:
        return source_lines(root / place.path)[place.line - 1].strip()[:160]

    for fault in FAULTS:
        found = [verdict for verdict in verdicts if verdict.fault == fault]
        if not found:
            continue
        targets = Counter(f"{item.target.name} {item.target.place}" for item in found)
        worst = (f"{name} ({times})" for name, times in targets.most_common(_WORST_TARGETS))
        print(f"\n== {fault}: {len(found):,} calls; most for {', '.join(worst)}")
        sample = random.Random(seed).sample(found, min(count, len(found)))
        for target, call, _ in sorted(sample, key=lambda verdict: verdict.call[:3]):
            print(f"{call.path}:{call.line}:{call.column} {call.name}")
            print(f"    {quote(Place(call.path, call.line))}")
            expected = f"{call.target}  {quote(call.target)}" if call.target else "outside"
            print(f"  expected {expected}")
            if call.target != target.place:
                print(f"  asked    {target.place}  {quote(target.place)}")
            print(f"  ours     {meaning(call)}")
