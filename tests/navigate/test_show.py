"""Targets as people and their tools write them."""

import pytest

from outline import OutlineError, Repo
from tests.support import write_files

FILES = {
    "lib/cart.ex": "defmodule Shop.Cart do\n  def total(cart), do: cart\nend\n",
    "src/limit.rs": "fn check() {}\n",
    "check.test.js": "describe('check', () => {})\n",
    "en.json": '{"check": 1, "title": 2}\n',
}


@pytest.fixture
def repo(tmp_path):
    with Repo(write_files(tmp_path, FILES)) as repo:
        yield repo


@pytest.mark.parametrize(
    ("target", "place"),
    [
        ("Shop.Cart.total/1", ("lib/cart.ex", 2, 2)),
        ("lib/cart.ex:total/1", ("lib/cart.ex", 2, 2)),
        ("lib/cart.ex#L1-L2", ("lib/cart.ex", 1, 2)),
        ("crate::limit::check", ("src/limit.rs", 1, 1)),
        ("check(_:within:)", ("src/limit.rs", 1, 1)),
        ("title", ("en.json", 1, 1)),
    ],
)
def test_a_spelling(repo, target, place):
    assert [(found.path, found.start, found.end) for found in repo.show(target).results] == [place]


def test_tests_and_keys_do_not_bury_code(repo):
    found = repo.show("check")
    assert [excerpt.path for excerpt in found.results] == ["src/limit.rs"]
    assert "tests and keys named 'check' are left out" in found.notes[0]


def test_a_home_that_no_user_can_have(repo):
    with pytest.raises(OutlineError, match="cannot be read"):
        repo.show("~no\ud800/a.py")
