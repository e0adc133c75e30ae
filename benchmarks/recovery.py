"""Damage one line of real files, as an edit in progress does, and count the rows that survive.

A row counts if its span does not hold the damaged line; the reference is the undamaged file.
"""

import argparse
import random
import re
from collections import Counter
from collections.abc import Callable

import outline
from benchmarks import corpora
from benchmarks.accuracy.suites import SUITES, list_files
from outline.source import read_source

# Each edit keeps the number of lines, and gives None where it does not apply.
EDITS: dict[str, Callable[[str], str | None]] = {
    "open bracket": lambda line: line.rstrip(";,") + " + call(" if line.strip() else None,
    "open block": lambda line: line + " if (ready) {" if line.strip() else None,
    "lost closer": lambda line: "" if re.fullmatch(r"\s*[)}\]]+[;,]?", line) else None,
    "half a line": lambda line: line[: -len(line.strip()) // 2] if line.strip() else None,
}


def measure(corpus: str, sample: int, misses: int) -> None:
    root = corpora.fetch(corpus)
    chance = random.Random(0)
    rows_wanted: Counter[str] = Counter()
    rows_kept: Counter[tuple[str, str]] = Counter()
    for path in list_files(corpus, sample=sample):
        try:
            text = read_source(str(root / path)).text
        except outline.OutlineError:
            continue
        lines = text.split("\n")
        rows = outline.outline_text(text, path=path).symbols
        for name, edit in EDITS.items():
            numbers = [number for number, line in enumerate(lines, 1) if edit(line) is not None]
            if not numbers:
                continue
            number = chance.choice(numbers)
            damaged = "\n".join(
                [*lines[: number - 1], edit(lines[number - 1]) or "", *lines[number:]]
            )
            wanted = {_key(row) for row in rows if not row.start <= number <= row.end}
            rows_wanted[name] += len(wanted)
            for engine in ("parser", "auto"):
                result = outline.outline_text(damaged, path=path, engine=engine)
                lost = wanted - set(map(_key, result.symbols))
                rows_kept[name, engine] += len(wanted) - len(lost)
            if len(lost) > 2 and (misses := misses - 1) >= 0:
                print(f"  {path}:{number} {name}: lost {len(lost)}, {min(lost)} {result.notes}")
    for name in EDITS:
        total = max(rows_wanted[name], 1)
        auto, parser = (rows_kept[name, engine] / total for engine in ("auto", "parser"))
        print(f"{corpus:<14}{name:<14}{auto:>9.2%}  (parser alone: {parser:.2%})")


def _key(row: outline.Symbol) -> tuple[int, int, str]:
    return row.start, row.end, row.name


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", choices=SUITES)
    parser.add_argument("--sample", type=int, default=200, help="files from each corpus")
    parser.add_argument("--misses", type=int, default=0, help="print this many of the losses")
    arguments = parser.parse_args()
    for corpus in arguments.corpora:
        measure(corpus, arguments.sample, arguments.misses)


if __name__ == "__main__":
    main()
