"""Measure `search` and `scout --limit 16`, with the weights as shipped.

Give --set-aside for the projects that those weights have not seen. Every map of this copy is also
verified, and the status is 1 if one has a defect.
"""

import argparse
import json
import subprocess
import sys
from itertools import groupby
from pathlib import Path

from benchmarks.ranking.cases import Case, add_arguments, all_cases
from benchmarks.ranking.scores import Scores, accuracy, any_among, ndcg
from outline.repo import Repo
from outline.scout.contract import MAX_TARGETS, EvidenceMap


def measure_search(repo: Repo, case: Case) -> dict[str, float]:
    hits = list(enumerate(repo.search(case.text).results))
    firsts = [
        next(
            (at for at, hit in hits if hit.path == path and hit.start <= end and start <= hit.end),
            None,
        )
        for path, start, end in case.files
    ]
    return {"NDCG@10": ndcg(firsts)}


def measure_map(evidence: EvidenceMap, case: Case) -> dict[str, float]:
    code = [target for target in evidence.targets if target.kind != "test"]
    paths, labels = [target.path for target in code], [label.path for label in case.files]
    # Only the tasks with labelled functions ask for every file that fits.
    hit = accuracy if case.suite == "issues" else any_among
    is_sure = evidence.status == "ready" and not evidence.open_questions
    found = {
        "ready": evidence.status == "ready",
        "file first": hit(paths, labels, 1),
        "file in top 5": hit(paths, labels, 5),
        "no question": is_sure,
    }
    if is_sure:
        found["file first, if no question"] = found["file first"]
    if case.functions:
        names = [f"{target.path}:{name}" for target in code for name in target.symbols]
        found["function in top 10"] = accuracy(names, case.functions, 10)
    if case.tests:
        tests = [target.path for target in evidence.targets if target.kind == "test"]
        found["test in top 3"] = any_among(tests, case.tests, 3)
    return found


def map_by(program: Path, case: Case) -> EvidenceMap:
    command = (program, "scout", "-", "--json", f"--limit={MAX_TARGETS}", f"--root={case.root}")
    done = subprocess.run(command, input=case.text.encode(), capture_output=True)
    if not done.stdout:
        sys.exit(f"{program} made no map of {case.name}: {done.stderr.decode()}")
    return EvidenceMap.from_json(json.loads(done.stdout))


def measure(repo: Repo, case: Case, program: Path | None) -> dict[str, float]:
    if case.is_query:
        return measure_search(repo, case)
    if program:
        return measure_map(map_by(program, case), case)
    evidence = repo.scout(case.text, limit=MAX_TARGETS)
    for defect in (defects := repo.verify(evidence)):
        print(f"{case.project} {case.name}: {defect}", file=sys.stderr)
    return measure_map(evidence, case) | {"valid": not defects}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ranking", description=__doc__)
    add_arguments(parser)
    parser.add_argument("--program", type=Path, help="another release's `outline`, for the maps")
    parser.add_argument("--each", action="store_true", help="print each case's figures as JSON")
    arguments = parser.parse_args()
    scores, status = Scores(), 0
    for root, cases in groupby(all_cases(arguments), key=lambda case: case.root):
        with Repo(root) as repo:
            for case in cases:
                found = measure(repo, case, arguments.program)
                status |= not found.get("valid", True)
                for name, value in found.items():
                    scores.add(case.suite, case.project, name, value)
                if arguments.each:
                    print(json.dumps([case.suite, case.project, case.name, found]), flush=True)
    print(scores.table())
    return status


if __name__ == "__main__":
    sys.exit(main())
