"""Time `search` and `scout` in one process on an indexed Django, beside one ripgrep scan.

Each issue of --tasks that is about Django is asked once, and its first line as a query.
"""

import argparse
import json
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median, quantiles

from benchmarks import corpora, peers
from outline.repo import Repo


def report(name: str, ask: Callable[[str], object], texts: list[str], scan: float = 0) -> float:
    times = []
    for text in texts:
        start = time.perf_counter()
        ask(text)
        times.append(1000 * (time.perf_counter() - start))
    ratio = f", {median(times) / scan:.2f} scans" if scan else ""
    print(
        f"{name:<28}median {median(times):5.0f} ms, 90% {quantiles(times, n=10)[-1]:5.0f} ms{ratio}"
    )
    return median(times)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ranking.speed", description=__doc__)
    parser.add_argument("--tasks", type=Path, required=True)
    parser.add_argument("--count", type=int, default=40)
    arguments = parser.parse_args()
    issues = map(json.loads, arguments.tasks.read_text(encoding="utf-8").splitlines())
    tasks = [each["task"] for each in issues if "Django" in each["release"]][-arguments.count :]
    titles = [task.partition("\n")[0] for task in tasks]
    root = corpora.fetch_repository("django")
    command = [peers.locate("rg"), "--no-config", "--count", "QuerySet", root]
    scan = report("ripgrep", lambda _: subprocess.run(command, capture_output=True), titles)
    for watch in (True, False):
        with Repo(root, watch=watch) as repo:
            repo.index()  # Or else names would be read in the background, during the timings.
            repo.scout("Warm up the imports")
            report(f"search, watch={watch}", repo.search, titles, scan)
            report(f"scout, watch={watch}", repo.scout, tasks, scan)


if __name__ == "__main__":
    main()
