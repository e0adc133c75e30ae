"""How much longer `outline repo list` takes over 1,000 records than over one.

Run `python -m benchmarks.registry_list`. The two sizes take turns, so that load meets both alike.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from benchmarks.speed.measure import OUTLINE, Contender, in_turn
from outline.registry import ReferenceRepo
from outline.registry.records import Record, Records

SIZES = (1, 1000)
TARGET = 2


def fill(home: Path, count: int) -> None:
    """Listing only checks that each clone's directory exists, so empty ones serve."""
    made, now = [], "2026-01-01T00:00:00.000Z"
    for number in range(count):
        name = f"project-{number}"
        clone = home / "cache/clones" / f"{name}-{number:08x}"
        clone.mkdir(parents=True)
        repo = ReferenceRepo(clone.name, name, str(clone), "main", now, now)
        made.append(Record(repo, f"https://git.example/owner/{name}"))
    records = Records(str(home / "data"))
    with records.locked():
        records.write(made)


def listing(home: Path) -> Contender:
    command = ["env", f"OUTLINE_HOME={home}", OUTLINE, "repo", "list", "--json"]
    return Contender(command, lambda printed: json.loads(printed)["total"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=31)
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as scratch:
        homes = [Path(scratch, str(count)) for count in SIZES]
        for count, home in zip(SIZES, homes, strict=True):
            fill(home, count)
        few, many = in_turn([*map(listing, homes)], Path(scratch), runs)
    for timing in (few, many):
        print(f"{timing.results:>5} listed: {timing.seconds * 1000:.0f} ms (median of {runs})")
    ratio = many.seconds / few.seconds
    print(f"ratio {ratio:.2f} (target: at most {TARGET})")
    return 0 if ratio <= TARGET and (few.results, many.results) == SIZES else 1


if __name__ == "__main__":
    sys.exit(main())
