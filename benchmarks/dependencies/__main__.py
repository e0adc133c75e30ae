"""python -m benchmarks.dependencies [accuracy | first-show | references]..."""

import argparse
import sys

from benchmarks.dependencies import accuracy, timing
from benchmarks.dependencies.projects import PROJECTS
from benchmarks.speed.measure import Finding, Row

_PARTS = ("accuracy", "first-show", "references")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.dependencies")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(_PARTS)}")
    parser.add_argument("--project", action="append", choices=[each.name for each in PROJECTS])
    parser.add_argument("--misses", action="store_true", help="list the names that did not open")
    parser.add_argument("--runs", type=int, default=9)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts).difference(_PARTS):
        parser.error(f"unknown part {unknown.pop()}")
    parts, met = arguments.parts or _PARTS, []
    if "accuracy" in parts:
        met += _report_accuracy(arguments.project, with_misses=arguments.misses)
    if "first-show" in parts:
        met += map(_report, timing.first_shows(arguments.runs))
    if "references" in parts:
        met += map(_report, timing.over_references(arguments.runs))
    return 0 if all(met) else 1


def _report_accuracy(names: list[str] | None, *, with_misses: bool) -> list[bool]:
    met = []
    for project in (each for each in PROJECTS if not names or each.name in names):
        score = accuracy.score(project)
        print(
            f"{project.name} {project.version}{' (held out)' * project.is_held_out}: "
            f"{score.opened / score.names:.1%} of {score.names} names open, "
            f"{score.first / score.names:.1%} first; {score.compiled} more have no source",
            *(score.misses if with_misses else ()),
            sep="\n  ",
            flush=True,
        )
        met.append(score.opened / score.names >= accuracy.TARGET)
    return met


def _report(finding: Finding) -> bool:
    if isinstance(finding, Row):
        ours, theirs = finding.ours, finding.theirs
        print(
            f"{finding.work}: {ours.seconds * 1000:.0f} ms, {ours.results} lines; "
            f"{finding.peer}: {theirs.seconds * 1000:.0f} ms, {theirs.results} lines; "
            f"ratio {finding.ratio:.2f} (target: at most {finding.target})"
        )
        return finding.ratio <= finding.target
    print(f"{finding.what}: {finding.value:.1f} {finding.unit} (target: at most {finding.most:g})")
    return finding.value <= finding.most


if __name__ == "__main__":
    sys.exit(main())
