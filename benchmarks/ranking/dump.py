"""Write each case's candidates and their signals to a file, for `benchmarks.ranking.fit`.

The tests' signals rest on the weights of files, so dump and fit twice after a large change.
"""

import argparse
import copy
import pickle
import random
from array import array
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.ranking.cases import Case, add_arguments, all_cases
from outline.index.api import Index
from outline.index.view import View
from outline.options import Search
from outline.ranking.corpus import Corpus
from outline.ranking.features.history import read_history
from outline.ranking.localization import Localization
from outline.ranking.matched_task import MatchedTask
from outline.ranking.query.task import read_task
from outline.ranking.search import rank_files
from outline.ranking.signals import Ranking
from outline.scout.confidence import support_signals

_STRANGERS_EVERY = 2
_FILES_WITH_RANKED_UNITS = 8
_SMALL_FILES = (0, 2, 8, 30)


def table(ranking: Ranking, label: Callable[[Any], str] = str) -> tuple[list[str], dict]:
    """The candidates' names, and a column for each signal."""
    columns = {
        name: array("f", [values.get(candidate, 0) for candidate in ranking.candidates])
        for name, values in ranking.signals.items()
    }
    return [label(candidate) for candidate in ranking.candidates], columns


def describe(view: View, case: Case, stranger: str | None) -> dict[str, Any]:
    """`stranger` is another project's task, for which nothing should be found here."""
    corpus, commits = Corpus.of(view), read_history(view.root, case.base or "HEAD")
    record = {**case._asdict(), "root": None, "files": [label.path for label in case.files]}
    title = MatchedTask(corpus, read_task(case.text.partition("\n")[0]))
    files = rank_files(title, Search.limit.default)[0]
    # The penalty for all but source is set by hand.
    sources = [path for path in files.candidates if corpus.files[path] == "source"]
    record["search"] = table(replace(files, candidates=sources))
    localization = Localization(MatchedTask(corpus, read_task(case.text)), commits)
    if not case.is_query:
        record["file_table"], record["test_table"] = (
            table(localization.files),
            table(localization.tests),
        )
        divided = [
            *list(localization.file_probabilities)[:_FILES_WITH_RANKED_UNITS],
            *record["files"],
        ]
        record["unit_tables"] = {
            path: table(localization.rank_units(path), lambda u: f"{u.path}:{u.symbol.qualified}")
            for path in dict.fromkeys(divided)
            if path in corpus.files
        }
    trials = {("own", "whole"): localization}
    if stranger:
        small = small_part(corpus, case)
        trials |= {
            ("other", "whole"): Localization(MatchedTask(corpus, read_task(stranger)), commits),
            ("other", "small"): Localization(MatchedTask(small, read_task(stranger)), []),
            ("own", "small"): Localization(MatchedTask(small, read_task(case.text)), []),
        }
    record["support"] = {
        trial: support_signals(place) if place.file_probabilities else None
        for trial, place in trials.items()
    }
    return record


def small_part(corpus: Corpus, case: Case) -> Corpus:
    """The case's files and a few others, as a repository in which most words are missing."""
    chooser, view = random.Random(case.name), copy.copy(corpus.view)
    sources = corpus.files_for("source")
    others = chooser.sample(sources, min(len(sources), chooser.choice(_SMALL_FILES)))
    kept = {*others, *(label.path for label in case.files)}
    view.files = {path: file for path, file in view.files.items() if path in kept}
    return Corpus(view)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ranking.dump", description=__doc__)
    parser.add_argument("output", type=Path)
    add_arguments(parser)
    arguments = parser.parse_args()
    seen: list[Case] = []
    chooser = random.Random(0)
    index = None
    with arguments.output.open("wb") as output:
        for number, case in enumerate(all_cases(arguments)):
            if not seen or seen[-1].root != case.root:
                index = Index(str(case.root))
            others = [each.text for each in seen if each.project != case.project]
            stranger = chooser.choice(others) if others and number % _STRANGERS_EVERY == 0 else None
            pickle.dump(index.complete(lambda v, c=case, s=stranger: describe(v, c, s)), output)
            seen.append(case)


if __name__ == "__main__":
    main()
