"""Every ranking weight."""

import json
import os

with open(os.path.join(os.path.dirname(__file__), "weights.json"), encoding="utf-8") as _file:
    _FITTED: dict[str, dict[str, float]] = json.load(_file)

SHORTLIST = _FITTED["shortlist"]
FILES = _FITTED["files"]
DECLARATIONS = _FITTED["declarations"]
TEST_SHORTLIST = _FITTED["test_shortlist"]
TESTS = _FITTED["tests"]
SUPPORT = _FITTED["support"]
SEARCH = _FITTED["search"]
