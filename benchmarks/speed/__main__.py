"""Time outline beside its peers, on Linux. Run it on a quiet machine.

Each finding goes to standard error as it is made, and the tables to standard output at the end.
"""

import argparse
import compileall
import os
import platform
import sys
from functools import partial
from pathlib import Path

import outline
from benchmarks import peers
from benchmarks.speed import changes, lookups, outlining, report, resolving, scaling

# The first reads this process's memory, which the later ones inflate.
PARTS = {
    "life": scaling.long_life,
    "file": outlining.one_file,
    "django": partial(outlining.whole_tree, "django"),
    "effect": partial(outlining.whole_tree, "effect"),
    "go": partial(outlining.whole_tree, "go"),
    "lookups": partial(lookups.lookups, "django"),
    "resolve": resolving.resolved_answers,
    "diff": changes.five_files,
    "scaling": scaling.growth,
    "linux": partial(lookups.lookups, "linux"),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="skip the Linux kernel")
    parser.add_argument("--only", nargs="+", choices=PARTS, metavar="PART", help="%(choices)s")
    parser.add_argument("--chart", type=Path, metavar="FILE", help="also draw the ratios, as SVG")
    arguments = parser.parse_args()
    # As pip does on installing.
    compileall.compile_dir(Path(outline.__file__).parent, quiet=1)

    findings = []
    for name, part in PARTS.items():
        if name in (arguments.only or PARTS) and not (arguments.quick and name == "linux"):
            for finding in part():
                findings.append(finding)
                print(report.line(finding), file=sys.stderr)
    versions = ", ".join(map(peers.version, peers.PEERS))
    print(f"{len(os.sched_getaffinity(0))} cores, Python {platform.python_version()}; {versions}\n")
    print(report.tables(findings))
    if arguments.chart:
        arguments.chart.write_text(report.chart(findings))


if __name__ == "__main__":
    main()
