"""Kinds of fault that users have reported against other tools. The cases are model-labelled."""

import json
from pathlib import Path

import pytest

from outline import Repo
from tests.support import make_repository

CASES = list(map(json.loads, Path(__file__).with_name("reported.jsonl").read_text().splitlines()))


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_every_use_and_nothing_else(case, tmp_path):
    with Repo(make_repository(tmp_path, case["files"])) as repo:
        unindexed = repo.refs(case["target"])
        repo.index()
        assert repo.refs(case["target"]) == unindexed
    listed = {f"{use.path}:{use.line}" for use in unindexed.results}
    assert listed >= set(case["uses"]) and listed.isdisjoint(case["not_uses"])
