"""Every ranking weight, in log-odds.

`python -m benchmarks.ranking.fit` fits them, except those for which there are no labels: the two
shortlists, and search's penalties and choice within a file.
"""

import json
import os

PATH = os.path.join(os.path.dirname(__file__), "weights.json")

with open(PATH, encoding="utf-8") as _file:
    _WEIGHTS: dict[str, dict[str, float]] = json.load(_file)

SHORTLIST = _WEIGHTS["shortlist"]
TEST_SHORTLIST = _WEIGHTS["test_shortlist"]
FILES = _WEIGHTS["files"]
DECLARATIONS = _WEIGHTS["declarations"]
TESTS = _WEIGHTS["tests"]
SEARCH = _WEIGHTS["search"]
SEARCH_DECLARATIONS = _WEIGHTS["search_declarations"]
SEARCH_PENALTIES = _WEIGHTS["search_penalties"]
SUPPORT = _WEIGHTS["support"]
