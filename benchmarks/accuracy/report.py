"""Adding up verdicts, and printing them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from benchmarks.accuracy.scoring import FUNCTIONS_AND_TYPES, Declaration, Row, Verdict

_COLUMNS = ("right", "wrong", "f&t right", "f&t found", "invented", "optional", "unjudged")
LEGEND = """\
right: required declarations with the name and both lines right. wrong: the rest, counted.
f&t: functions and types alone. found: the name, on lines that overlap the right ones.
invented: rows that match no declaration; a peer's include what it lists on purpose, like imports.
optional: real declarations that are not required. unjudged: rows where the oracle cannot see."""


class Tally:
    """One tool's verdicts on one corpus."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.faults: dict[str, list[tuple[str, int, str]]] = defaultdict(list)

    def add(self, path: str, verdict: Verdict) -> None:
        found = verdict.right + [declaration for declaration, _ in verdict.misplaced]
        for label, declarations in (
            ("right", verdict.right),
            ("found", found),
            ("required", found + verdict.missing),
        ):
            self.counts[label] += len(declarations)
            self.counts[f"f&t {label}"] += sum(
                declaration.kind in FUNCTIONS_AND_TYPES for declaration in declarations
            )
        self.counts.update(
            invented=len(verdict.invented),
            optional=len(verdict.optional),
            unjudged=len(verdict.unjudged),
        )
        for group, line, detail in _faults(verdict):
            self.faults[group].append((path, line, detail))

    def cells(self) -> tuple[str, ...]:
        counts = self.counts
        if not any(counts[label] for label in ("found", "invented", "optional", "unjudged")):
            return ("no rows",)
        return (
            percent(counts["right"], counts["required"]),
            f"{counts['required'] - counts['right']:,}",
            percent(counts["f&t right"], counts["f&t required"]),
            percent(counts["f&t found"], counts["f&t required"]),
            *(f"{counts[label]:,}" for label in ("invented", "optional", "unjudged")),
        )


def percent(part: int, whole: int) -> str:
    """Rounded down, so that 100% means all."""
    return f"{part * 100_000 // whole / 1000:.3f}%" if whole else "-"


def print_table(tallies: Mapping[str, Tally]) -> None:
    lines = {"": _COLUMNS} | {tool: tally.cells() for tool, tally in tallies.items()}
    for tool, cells in lines.items():
        print(f"  {tool:<12}" + "".join(f"{cell:>11}" for cell in cells))


def print_faults(tally: Tally, root: Path, limit: int) -> None:
    """Up to `limit` examples of each kind of fault: one from each file, the worst files first."""
    print(f"\n  paths are under {root}")
    for group, faults in sorted(tally.faults.items(), key=lambda item: -len(item[1])):
        per_file = Counter(path for path, _, _ in faults)
        seen: Counter[str] = Counter()
        ranked = []
        for path, line, detail in sorted(faults):
            seen[path] += 1
            ranked.append((seen[path], -per_file[path], path, line, detail))
        print(f"  {group}: {len(faults):,} in {len(per_file):,} files")
        for _, _, path, line, detail in sorted(ranked)[:limit]:
            source = (root / path).read_bytes().split(b"\n")[line - 1 : line]
            text = b"".join(source).decode(errors="replace").strip()[:80]
            print(f"    {path}:{line} {detail} ({per_file[path]} here) | {text}")


def _faults(verdict: Verdict) -> Iterator[tuple[str, int, str]]:
    for wanted in verdict.missing:
        yield f"missing {wanted.kind}", wanted.starts[-1], _expected(wanted)
    for wanted, row in verdict.misplaced:
        edge = "last" if row.start in wanted.starts else "first"
        detail = f"{_expected(wanted)}, got {_span(row)}"
        yield f"wrong {edge} line of {wanted.kind}", wanted.starts[-1], detail
    for row in verdict.invented:
        yield f"invented {row.kind}", row.start, f"{row.name[:60]!r} got {_span(row)}"


def _expected(declaration: Declaration) -> str:
    starts, ends = _choices(declaration.starts), _choices(declaration.ends)
    return f"{declaration.name[:60]!r} expected {starts}-{ends}"


def _choices(lines: tuple[int, ...]) -> str:
    return f"({lines[0]}..{lines[-1]})" if len(lines) > 2 else "/".join(map(str, lines))


def _span(row: Row) -> str:
    return f"{row.start}-{row.end}"
