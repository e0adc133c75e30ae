"""Measure `refs` against each language's compiler. scoring.py says what counts.

The oracles need npm and Debian's golang-go, rust-web-analyzer and openjdk-17-jdk-headless.
"""

import argparse
import random
from collections import defaultdict

from benchmarks import corpora
from benchmarks.resolution import report
from benchmarks.resolution.codegraph import CodeGraph
from benchmarks.resolution.projects import PROJECTS, Project, checkout
from benchmarks.resolution.scoring import KINDS, judge
from benchmarks.resolution.tools import Outline
from benchmarks.resolution.truth import ORACLES, read_truth
from outline import Repo

_FAILURES_SHOWN = 3


def measure(project: Project, arguments: argparse.Namespace) -> report.Verdicts:
    root, truth = checkout(project), read_truth(project)
    kinds = arguments.kind or KINDS
    targets = [t for kind in kinds for t in truth.draw(kind, arguments.targets, arguments.seed)]
    print(
        f"\n{project.name}{' (held out)' if project.held_out else ''}:"
        f" {corpora.version(project.corpus)} against {ORACLES[project.language].title},"
        f" {len(truth.calls):,} calls judged\n  {root}"
    )
    with Repo(root, watch=True) as repo:
        repo.index()
        outline = Outline(repo)
        tools = {"outline": outline.uses}
        if arguments.peers:
            tools |= {"by name": outline.uses_by_name, "CodeGraph": CodeGraph(project).uses}
        verdicts = {
            tool: [verdict for target in targets for verdict in judge(truth, target, uses(target))]
            for tool, uses in tools.items()
        }
        if arguments.misses:
            found = verdicts["outline"]
            report.print_faults(found, root, arguments.misses, arguments.seed, outline.meaning)
            print()
    report.print_table(verdicts)
    if failures := list(outline.failures.items()):
        print(f"  refused or cut short: {len(failures):,} targets, such as")
        count = min(arguments.misses or _FAILURES_SHOWN, len(failures))
        for place, reason in random.Random(arguments.seed).sample(failures, count):
            print(f"    {place}: {reason}")
    return verdicts


def _count_or_all(text: str) -> int | None:
    if text != "all" and not (text.isdecimal() and int(text)):
        raise argparse.ArgumentTypeError("give a positive number, or `all`")
    return None if text == "all" else int(text)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.resolution", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="CORPUS", help=f"{', '.join(PROJECTS)} (default: all)")
    add("--held-out", action="store_true", help="the projects that are set aside, instead")
    add("--peers", action="store_true", help="measure CodeGraph and `refs --by-name` too")
    add("--targets", type=_count_or_all, default=100, metavar="N", help="of each kind, or `all`")
    add("--kind", choices=KINDS, action="append", help="only targets of this kind")
    add("--seed", type=int, default=0, help="for the targets, and for the examples")
    add("--misses", type=int, nargs="?", const=10, metavar="N", help="N examples of each fault")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(PROJECTS):
        parser.error(f"no corpus is called {min(unknown)}; choose from {', '.join(PROJECTS)}")
    offered = [name for name, project in PROJECTS.items() if project.held_out == arguments.held_out]
    if refused := set(arguments.names) - set(offered):
        parser.error(
            f"{min(refused)} is run {'without' if arguments.held_out else 'with'} --held-out"
        )
    if arguments.held_out and arguments.misses:
        parser.error("--misses would show the faults of a project that must not be tuned on")

    by_language: dict[str, list[report.Verdicts]] = defaultdict(list)
    for name in arguments.names or offered:
        by_language[PROJECTS[name].language].append(measure(PROJECTS[name], arguments))
    for language, runs in by_language.items():
        if len(runs) > 1:
            print(f"\n{language}, together")
            report.print_table({tool: [v for run in runs for v in run[tool]] for tool in runs[0]})
    print(f"\n{report.LEGEND}")


if __name__ == "__main__":
    main()
