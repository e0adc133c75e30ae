"""Maps from a careless author, and tasks that come on one line."""

import json

import pytest

from outline import EvidenceMap, OutlineError, Repo
from tests.faults.support import CART, SHOP, TASK
from tests.support import make_repository

SCRIPT = "function apply_coupon() {}\n"
REFUND = {"path": "shop/long.py", "lines": [1, 1], "symbols": ["refund"]}
FILES = SHOP | {
    "shop/cart.py": CART + "\n" * 5 + "def other():\n    pass  # apply_coupon\n",
    "coverage/report.js": SCRIPT,
    "build/bundle.js": SCRIPT,
    "build/cart.py": CART,
    "logs/cart.py": CART,
    "shop/long.py": "def refund(): pass\n" + "\n" * 400,
    "shop/the\u0301.py": "def cafe\u0301(): pass\n",
}


@pytest.fixture
def repo(tmp_path):
    with Repo(make_repository(tmp_path, FILES)) as repo:
        yield repo


@pytest.mark.parametrize(
    ("change", "defect"),
    [
        ({"path": "coverage/report.js", "lines": [1, 1]}, "artifact"),
        ({"path": "build/bundle.js", "lines": [1, 1]}, "artifact"),
        ({"path": "build/cart.py"}, "artifact"),
        ({"path": "logs/cart.py"}, "artifact"),
        ({"path": "a\n/../shop/cart.py"}, "no `..`"),
        ({"path": "./shop/cart.py", "kind": "coupled"}, "repeats targets[0]"),
        (REFUND | {"lines": [1, 400]}, "not tight"),
        (REFUND | {"kind": "test"}, "holds no test"),
        ({"symbols": [f"name{n}" for n in range(51)]}, "at most 50"),
        ({"path": "shop/\ud800.py"}, "no possible name"),
        ({"lines": [13, 14]}, "it is at 6-7"),
        ({"kind": "test"}, "its own test"),
    ],
)
def test_a_careless_target(repo, change, defect):
    evidence = repo.scout(TASK).to_json()
    assert repo.verify(evidence, before=evidence["repository_state"]) == ()
    evidence["targets"].append(evidence["targets"][0] | change)
    assert defect in repo.verify(evidence)[0]


def test_accents_may_be_composed_in_the_map_and_not_in_the_files(repo):
    evidence = repo.scout(TASK).to_json()
    change = {"path": "shop/th\xe9.py", "lines": [1, 1], "symbols": ["caf\xe9"]}
    evidence["targets"].append(evidence["targets"][0] | change)
    assert repo.verify(evidence) == ()


def test_a_field_that_is_given_twice(repo):
    text = json.dumps(repo.scout(TASK).to_json()).replace("{", '{"status": "not_found", ', 1)
    assert '"status" is given twice' in repo.verify(text)[0]


def test_an_endpoint_of_colons(repo):
    edge = {"from": "a" + ":" * 1_000_000, "to": "shop/cart.py:Cart", "relation": "calls"}
    (defect,) = repo.verify(repo.scout(TASK).to_json() | {"flow": [edge]})
    assert defect == 'flow[0].from: "a" does not exist'


def test_what_is_no_map_cannot_be_loaded():
    with pytest.raises(OutlineError, match="verify"):
        EvidenceMap.from_json({})


def test_the_end_of_a_long_line_is_read(repo):
    evidence = repo.scout("Please look at this. " * 150 + TASK)
    assert evidence.targets[0].symbols == ("apply_coupon",)
