"""Measure `affected` against the tests that really run each function.

Only functions that at most a quarter of the tests run are asked about: for the others almost any
answer is right. The first run installs and runs each project's tests, and needs pip, apt and Go.
"""

import argparse
import random
from statistics import mean

from benchmarks import corpora
from benchmarks.affected.truth import PROJECTS, Project, Truth, read_truth
from outline import Repo

_FIRST = 5


def questions(truth: Truth, most: int | None, seed: int = 0) -> list[str]:
    rare = sorted(f for f, tests in truth.runners.items() if len(tests) <= len(truth.tests) / 4)
    return sorted(random.Random(seed).sample(rare, min(most or len(rare), len(rare))))


def files_of(tests: list[str] | set[str]) -> set[str]:
    return {test.partition(":")[0] for test in tests}


def measure(project: Project, arguments: argparse.Namespace) -> None:
    truth = read_truth(project)
    asked, every_file = questions(truth, arguments.functions), files_of(truth.tests)
    hits, firsts, found, listed = [], [], [], []
    with Repo(corpora.fetch(project.corpus), watch=True) as repo:
        for function in asked:
            runners = truth.runners[function]
            tests = repo.affected(function).results[:_FIRST]
            right = [f"{test.path}:{test.qualified}" in runners for test in tests]
            hits.append(any(right))
            firsts.append(any(right[:1]))
            files = {file.path for file in repo.affected(function, files=True).results}
            found.append(len(files & files_of(runners)) / len(files_of(runners)))
            listed.append(len(files & every_file) / len(every_file))
            if arguments.misses and not hits[-1]:
                print(f"  {function} is run by {min(runners)}; we gave", *tests[:1])
    shares = " | ".join(f"{mean(each):.0%}" for each in (firsts, hits, found, listed))
    name = corpora.version(project.corpus) + " (held out)" * project.held_out
    print(f"| {name} | {len(asked)} | {shares} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.affected", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="CORPUS", help=f"{', '.join(PROJECTS)} (default: all)")
    add("--held-out", action="store_true", help="the projects that are set aside, instead")
    add("--functions", type=int, metavar="N", help="a seeded sample of each project's")
    add("--misses", action="store_true", help=f"show where none of the first {_FIRST} is right")
    arguments = parser.parse_args()
    offered = [name for name, project in PROJECTS.items() if project.held_out == arguments.held_out]
    if refused := set(arguments.names) - set(offered):
        parser.error(f"{min(refused)} is not among {', '.join(offered)}; see --held-out")
    if arguments.held_out and arguments.misses:
        parser.error("--misses would show the faults of a project that must not be tuned on")
    print(
        f"| Project | Functions | First | Among the first {_FIRST} | Files found | Files listed |"
    )
    print("|---|--:|--:|--:|--:|--:|")
    for name in arguments.names or offered:
        measure(PROJECTS[name], arguments)


if __name__ == "__main__":
    main()
