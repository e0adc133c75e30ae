"""Measure `search` and `scout --limit 16` through the library, with the weights as shipped.

Those weights were fitted on these cases: `benchmarks.ranking.fit` gives the figures for projects
that they have not seen. Every map is also verified, and the status is 1 if one has a defect.
"""

import argparse
import sys
from itertools import groupby

from benchmarks.ranking.baseline import bm25
from benchmarks.ranking.cases import Case, add_arguments, all_cases
from benchmarks.ranking.scores import Scores, accuracy, any_among, ndcg
from outline.files.classes import classify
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
    found = {
        "ready": evidence.status == "ready",
        "file first": accuracy(paths, labels, 1),
        "file in top 5": accuracy(paths, labels, 5),
    }
    if case.functions:
        names = [f"{target.path}:{name}" for target in code for name in target.symbols]
        found["function in top 10"] = accuracy(names, case.functions, 10)
    if case.tests:
        tests = [target.path for target in evidence.targets if target.kind == "test"]
        found["test in top 3"] = any_among(tests, case.tests, 3)
    if case.suite == "history":
        plain = bm25(case.root, case.text)
        found["BM25: file in top 5"] = accuracy(plain, labels, 5)
        sources = [path for path in plain if classify(path) == "source"]
        found["BM25 on source: file in top 5"] = accuracy(sources, labels, 5)
    return found


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ranking", description=__doc__)
    add_arguments(parser)
    parser.add_argument("--misses", action="store_true", help="name each case that falls short")
    arguments = parser.parse_args()
    scores, status = Scores(), 0
    for root, cases in groupby(all_cases(arguments), key=lambda case: case.root):
        with Repo(root) as repo:
            for case in cases:
                if case.suite in ("issues", "history"):
                    evidence = repo.scout(case.text, limit=MAX_TARGETS)
                    defects = repo.verify(evidence)
                    found = measure_map(evidence, case) | {"valid": not defects}
                    for defect in defects:
                        print(f"{case.project} {case.name}: {defect}", flush=True)
                        status = 1
                else:
                    found = measure_search(repo, case)
                for measure, value in found.items():
                    scores.add(case.suite, case.project, measure, value)
                missed = [name for name, value in found.items() if value < 1 and "BM25" not in name]
                if arguments.misses and missed:
                    print(f"{case.project} {case.name}: missed {', '.join(missed)}", flush=True)
    print(scores.table())
    return status


if __name__ == "__main__":
    sys.exit(main())
