"""How much longer `outline repo list` takes over 1,000 records than over one.

Run `python -m benchmarks.registry_list`. The two sizes take turns, so that load meets both alike.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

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


def seconds_to_list(home: Path, count: int) -> float:
    command = [sys.executable, "-m", "outline", "repo", "list", "--json"]
    env = os.environ | {"OUTLINE_HOME": str(home)}
    start = time.perf_counter()
    done = subprocess.run(command, env=env, check=True, capture_output=True)
    seconds = time.perf_counter() - start
    if (total := json.loads(done.stdout)["total"]) != count:
        sys.exit(f"listed {total} of {count} records")
    return seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=31)
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as scratch:
        homes = {count: Path(scratch, str(count)) for count in SIZES}
        for count, home in homes.items():
            fill(home, count)
        rounds = [[seconds_to_list(homes[count], count) for count in SIZES] for _ in range(runs)]
    few, many = map(statistics.median, zip(*rounds, strict=True))
    for count, seconds in zip(SIZES, (few, many), strict=True):
        print(f"{count:>5} listed: {seconds * 1000:.0f} ms (median of {runs})")
    print(f"ratio {many / few:.2f} (target: at most {TARGET})")
    return 0 if many / few <= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
