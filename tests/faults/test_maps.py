"""Maps from a careless author, and tasks that come on one line."""

import pytest

from outline import Repo
from tests.faults.support import CART, SHOP, TASK
from tests.support import make_repository

SCRIPT = "function apply_coupon() {}\n"
FILES = SHOP | {
    "shop/cart.py": CART + "\n" * 5 + "def other():\n    pass  # apply_coupon\n",
    "coverage/report.js": SCRIPT,
    "build/bundle.js": SCRIPT,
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


def test_the_end_of_a_long_line_is_read(repo):
    evidence = repo.scout("Please look at this. " * 150 + TASK)
    assert evidence.targets[0].symbols == ("apply_coupon",)
