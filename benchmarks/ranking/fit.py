"""Fit the ranking weights to what `benchmarks.ranking.dump` wrote. Needs NumPy and SciPy.

Each ranker is a linear softmax over its candidates. The signals to fit are those that weights.json
names, and a weight keeps its sign: to try a new signal, add it there with 0.01 or -0.01. Weights
are drawn toward their present values, so a dump of some tasks adds to what others taught.

The figures are cross-validated, with each project in one fold. Give --from-scratch to draw the
weights toward 0, so that nothing of a project reaches the weights that rank it.
"""

import argparse
import json
import pickle
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from benchmarks.ranking.scores import Scores, accuracy, any_among, ndcg
from outline.ranking.weights import PATH
from outline.scout.confidence import MIN_SUPPORT
from outline.scout.questions import MIN_CONFIDENCE

Weights = dict[str, float]
_PULL, _PULL_FROM_SCRATCH = 2.0, 0.5
_FOLDS = 6
_FULL_WEIGHT_CASES = 40
# The cases hold too few of these to fit them, or hold them only together with other signals.
_SET_BY_HAND = {
    "files": ("not_source", "frame", "inner_frame", "message", "only_evidence"),
    # Labels name the outermost function, however long: fitting would forbid a tight span in it.
    "declarations": ("nested", "at_link", "only_evidence"),
    "search": ("path", "message"),
    "tests": ("path", "frame"),
}
_TITLES_AS_QUERIES = 0.1
_SHARES = defaultdict(lambda: 1.0, defects4j=1.5, multimodal=1.5)
"""Users' own texts outside Python are the scarcest, and so count more."""


class Contest(NamedTuple):
    """Candidates of which some are right. `share` is how much the contest counts."""

    table: tuple[list[str], dict]
    labels: Sequence[str]
    share: float = 1.0


def read_records(paths: Sequence[Path]) -> list[dict]:
    records = []
    for path in paths:
        with path.open("rb") as file:
            while file.peek(1):
                records.append(pickle.load(file))
    return records


def matrix(table: tuple[list[str], dict], signals: Sequence[str]) -> np.ndarray:
    names, columns = table
    return np.array([columns.get(signal, np.zeros(len(names))) for signal in signals], float).T


def probabilities(table: tuple[list[str], dict], weights: Weights) -> list[tuple[str, float]]:
    """Best first."""
    if not table[0]:
        return []
    scores = matrix(table, list(weights)) @ list(weights.values())
    odds = np.exp(scores - scores.max())
    return sorted(zip(table[0], odds / odds.sum(), strict=True), key=lambda each: -each[1])


def file_contests(record: dict) -> Iterator[Contest]:
    if "file_table" in record:
        yield Contest(record["file_table"], record["files"], _SHARES[record["suite"]])


def unit_contests(record: dict) -> Iterator[Contest]:
    for path in record["files"] if "unit_tables" in record else ():
        if path in record["unit_tables"]:
            share = _SHARES[record["suite"]] / len(record["files"])
            yield Contest(record["unit_tables"][path], record["functions"], share)


def test_contests(record: dict) -> Iterator[Contest]:
    if "test_table" in record:
        yield Contest(record["test_table"], record["tests"])


def search_contests(record: dict) -> Iterator[Contest]:
    if "search" in record:
        share = _TITLES_AS_QUERIES if "file_table" in record else 1
        yield Contest(record["search"], record["files"], share)


def support_contests(record: dict) -> Iterator[Contest]:
    """A task against the choice of finding nothing, whose signals are all 0."""
    for (whose, _), signals in record["support"].items():
        if signals:
            columns = {name: [value, 0] for name, value in signals.items()}
            yield Contest((["own", "other"], columns), [whose])


RANKERS: dict[str, Callable[[dict], Iterator[Contest]]] = {
    "files": file_contests,
    "declarations": unit_contests,
    "tests": test_contests,
    "search": search_contests,
    "support": support_contests,
}


def fit(records: Sequence[dict], ranker: str, start: Weights, from_scratch: bool) -> Weights:
    """The weights under which the right candidates are likeliest."""
    sizes = Counter(record["project"] for record in records)
    rows, wanted, shares = [], [], []
    for record in records:
        for table, labels, share in RANKERS[ranker](record):
            right = np.array([name in labels for name in table[0]], float)
            if right.any():
                rows.append(matrix(table, list(start)))
                wanted.append(right / right.sum())
                # No project may outweigh the others by its number of cases alone.
                shares.append(
                    share * min(1, (_FULL_WEIGHT_CASES / sizes[record["project"]]) ** 0.5)
                )
    if not rows:
        return start
    pull = _PULL_FROM_SCRATCH if from_scratch else _PULL
    prior = np.array(list(start.values())) * (not from_scratch)
    lengths = np.array([len(each) for each in rows])
    starts, signals = np.cumsum(lengths) - lengths, np.concatenate(rows)
    row_shares, target = np.repeat(shares, lengths), np.concatenate(wanted)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = signals @ weights
        scores -= np.repeat(np.maximum.reduceat(scores, starts), lengths)
        logs = scores - np.repeat(np.log(np.add.reduceat(np.exp(scores), starts)), lengths)
        away = weights - prior
        slope = (row_shares * (np.exp(logs) - target)) @ signals + 2 * pull * away
        return -(row_shares * target) @ logs + pull * away @ away, slope

    fixed = _SET_BY_HAND.get(ranker, ())
    bounds = [
        (weight, weight) if name in fixed else (None, 0) if weight < 0 else (0, None)
        for name, weight in start.items()
    ]
    found = minimize(loss, list(start.values()), jac=True, bounds=bounds, tol=1e-7).x
    return {name: round(float(weight), 2) for name, weight in zip(start, found, strict=True)}


def score(record: dict, weights: dict[str, Weights], scores: Scores) -> None:
    def add(measure: str, value: float) -> None:
        scores.add(record["suite"], record["project"], measure, value)

    for (whose, size), signals in record["support"].items():
        odds = sum(w * signals[name] for name, w in weights["support"].items()) if signals else -99
        add(f"{whose} task refused, {size}", 1 / (1 + np.exp(-odds)) < MIN_SUPPORT)
    if "file_table" not in record:
        found = [path for path, _ in probabilities(record["search"], weights["search"])]
        add(
            "NDCG@10, by file",
            ndcg([found.index(p) if p in found else None for p in record["files"]]),
        )
        return
    files = dict(probabilities(record["file_table"], weights["files"]))
    hit = accuracy if record["suite"] == "issues" else any_among
    add("file first", hit(files, record["files"], 1))
    add("file in top 5", hit(files, record["files"], 5))
    add("file in shortlist", hit(files, record["files"], 100))
    add("no question", is_sure := max(files.values(), default=0) >= MIN_CONFIDENCE)
    if is_sure:
        add("file first, if no question", hit(files, record["files"], 1))
    units = [
        (name, files.get(path, 0) * probability)
        for path, table in record.get("unit_tables", {}).items()
        for name, probability in probabilities(table, weights["declarations"])
    ]
    if record["functions"]:
        ranked = [name for name, _ in sorted(units, key=lambda each: -each[1])]
        add("function in top 10", accuracy(ranked, record["functions"], 10))
    if record["tests"]:
        tests = dict(probabilities(record["test_table"], weights["tests"]))
        add("test in top 3", any_among(tests, record["tests"], 3))


def fit_all(
    records: Sequence[dict], weights: dict[str, Weights], arguments: argparse.Namespace
) -> dict[str, Weights]:
    return weights | {
        ranker: fit(records, ranker, weights[ranker], arguments.from_scratch)
        for ranker in arguments.rankers
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ranking.fit", description=__doc__)
    parser.add_argument("dumps", nargs="+", type=Path)
    parser.add_argument("--rankers", nargs="+", choices=RANKERS, default=RANKERS)
    parser.add_argument("--from-scratch", action="store_true", help="forget the present weights")
    parser.add_argument("--write", action="store_true", help="save the weights fitted on all cases")
    arguments = parser.parse_args()
    records, weights = read_records(arguments.dumps), json.loads(Path(PATH).read_text())
    projects, scores = list(dict.fromkeys(record["project"] for record in records)), Scores()
    for left_out in (projects[fold::_FOLDS] for fold in range(_FOLDS)):
        others = [record for record in records if record["project"] not in left_out]
        unseen = fit_all(others, weights, arguments)
        for record in records:
            if record["project"] in left_out:
                score(record, unseen, scores)
    print(scores.table())
    if arguments.write:
        Path(PATH).write_text(json.dumps(fit_all(records, weights, arguments), indent=2) + "\n")


if __name__ == "__main__":
    main()
