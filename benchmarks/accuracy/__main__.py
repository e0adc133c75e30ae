"""Measure outline's rows against each language's own parser.

The oracles need npm and Debian's golang-go, cargo, librust-syn-dev, openjdk-17-jdk-headless,
universal-ctags, python3-clang, ruby, php-cli and php-parser.
"""

import argparse
from functools import partial
from pathlib import Path

from benchmarks import corpora
from benchmarks.accuracy import report, tools
from benchmarks.accuracy.scoring import Verdict, judge
from benchmarks.accuracy.suites import SUITES, Suite, list_files
from benchmarks.accuracy.truth import read_truths
from outline.settings import MAX_FILE_BYTES

_BATCH_FILES = 500
_LONG_FILE_LINES = 350


def measure(name: str, arguments: argparse.Namespace) -> None:
    suite, root = SUITES[name], corpora.fetch(name)
    listed = list_files(name, sample=arguments.sample, only=arguments.only)
    paths = [path for path in listed if (root / path).stat().st_size <= MAX_FILE_BYTES]
    chosen: dict[str, tools.Tool] = {"outline": partial(tools.run_outline, engine=arguments.engine)}
    if arguments.peers:
        chosen |= {peer: run for peer, run in tools.PEERS.items() if peer != suite.oracle.title}
    tallies = {tool: report.Tally() for tool in chosen}

    judged: list[str] = []
    for first in range(0, len(paths), _BATCH_FILES):
        answers = read_truths(suite.oracle, name, paths[first : first + _BATCH_FILES])
        truths = {path: truth for path, truth in answers.items() if truth is not None}
        judged += truths
        for tool, run in chosen.items():
            rows = run(root, list(truths)) if truths else {}
            for path, truth in truths.items():
                tallies[tool].add(path, _narrow(judge(truth, rows.get(path, ())), suite))

    print(f"\n{name} ({corpora.version(name)}) against {suite.oracle.title}")
    print(
        f"  {len(judged):,} files, {tallies['outline'].counts['required']:,} required declarations;"
        f" left out: {len(paths) - len(judged):,} files that the oracle rejects,"
        f" {len(listed) - len(paths):,} over 16 MiB"
    )
    report.print_table(tallies)
    if arguments.misses:
        report.print_faults(tallies["outline"], root, arguments.misses)
    else:
        _print_size(root, judged, arguments.engine)


def _narrow(verdict: Verdict, suite: Suite) -> Verdict:
    if suite.kinds:
        verdict.unjudged += [row for row in verdict.invented if row.kind not in suite.kinds]
        verdict.invented = [row for row in verdict.invented if row.kind in suite.kinds]
    return verdict


def _print_size(root: Path, paths: list[str], engine: str) -> None:
    long = [path for path in paths if (root / path).read_bytes().count(b"\n") > _LONG_FILE_LINES]
    if long:
        source = sum((root / path).stat().st_size for path in long)
        printed = sum(
            len(tools.outline_text_of(root, path, engine=engine).encode()) for path in long
        )
        print(
            f"  default outline of the {len(long):,} files over {_LONG_FILE_LINES} lines:"
            f" {printed / source:.1%} of their bytes"
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="CORPUS", help=f"{', '.join(SUITES)} (default: all)")
    add("--engine", choices=("auto", "parser", "rules"), default="auto")
    add("--peers", action="store_true", help="measure ctags, ast-outline and ast-grep too")
    add("--sample", type=int, metavar="N", help="a fixed sample of N files from each corpus")
    add("--only", default="", metavar="TEXT", help="only files with TEXT in their path")
    add("--misses", type=int, metavar="N", help="N examples of each fault, instead of the size")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(SUITES):
        parser.error(f"no corpus is called {min(unknown)}; choose from {', '.join(SUITES)}")
    for name in arguments.names or SUITES:
        measure(name, arguments)
    if not arguments.misses:
        print(f"\n{report.LEGEND}")


if __name__ == "__main__":
    main()
