from tests.navigate.shop import SHOP
from tests.support import run_outline, write_files


def names(found):
    return [each.qualified for each in found.results]


def test_subtypes_and_overrides_at_any_depth(open_repo):
    alias = "from shop.pay import Debit as D\nclass Prepaid(D):\n    def charge(self, cents): ...\n"
    repo = open_repo(SHOP | {"tests/more.py": alias})
    assert names(repo.impls("Method")) == ["Card", "Debit", "Prepaid"]
    assert names(repo.impls("Method.charge")) == ["Card.charge", "Debit.charge", "Prepaid.charge"]
    assert names(repo.impls("Method", "tests")) == ["Prepaid"]
    cut = repo.impls("Method", limit=2)
    assert cut.truncated and "the first 2 of 3" in cut.notes[-1]


def test_a_namesake_in_another_module_is_not_the_base(open_repo):
    repo = open_repo(SHOP | {"http.py": "class Method: ...\nclass Get(Method): ...\n"})
    assert names(repo.impls("shop/pay.py:Method")) == ["Card", "Debit"]
    both = repo.impls("Method")
    assert "Get" in names(both) and "2 declarations" in both.notes[0]


def test_an_outside_base(open_repo):
    text = "import json\nclass A(json.JSONEncoder):\n    def default(self): ...\nclass B(A): ...\n"
    repo = open_repo({"a.py": text})
    assert names(repo.impls("JSONEncoder")) == names(repo.impls("json.JSONEncoder")) == ["A", "B"]
    assert names(repo.impls("JSONEncoder.default")) == ["A.default"]


def test_the_command_says_why_it_found_nothing(tmp_path):
    write_files(tmp_path, SHOP)
    assert (
        run_outline("impls", "Card", cwd=tmp_path).stdout == "shop/pay.py:16-18 class Debit(Card)\n"
    )
    for target, reason in (("Battery", "nothing derives"), ("Batery", "near names: Battery")):
        done = run_outline("impls", target, cwd=tmp_path)
        assert done.returncode == 1 and reason in done.stdout
