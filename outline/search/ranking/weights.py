"""Every ranking weight, in log-odds.

The two shortlists are set by hand. `python -m benchmarks.ranking.fit` fits the others.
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
SUPPORT = _WEIGHTS["support"]
