"""The rows and notes of `diff` say what changed, and say it once."""

import pytest

from tests.support import make_repository, run_outline, write_files

CART = """\
class Cart {
  Cart() {}
  int total(int price, int count) { return price * count + fee(price); }
  int fee(int price) { return price / 10; }
  int fee(long price) { return 0; }
}
"""


@pytest.fixture
def text(tmp_path):
    def diff(before, after):
        make_repository(tmp_path, before)
        for path in before:
            (tmp_path / path).unlink()
        return run_outline("diff", cwd=write_files(tmp_path, after)).stdout

    return diff


def test_a_renamed_class_is_told_once(text):
    basket = CART.replace("Cart", "Basket").replace("/ 10", "/ 20")
    found = text({"Cart.java": CART}, {"Basket.java": basket})
    assert found.count("renamed from") == 1 and "4 Basket.fee: body\n" in found
    assert "moved file: Cart.java -> Basket.java" in found and "removed" not in found


def test_removed_overloads_are_told_apart(text):
    found = text({"Cart.java": CART}, {"Cart.java": CART.partition("  int fee")[0] + "}"})
    assert "(was 4): int fee(int price)\n" in found and "(was 5): int fee(long price)\n" in found


def test_parameters_that_stay_are_not_repeated(text):
    function = "function total(price: number, count: number): number { return 1 }"
    found = text({"a.ts": f"export {function}"}, {"a.ts": function})
    assert "signature export function total(…) -> function total(…)\n" in found


def test_a_new_name_is_no_new_signature(text):
    function = "fn hidden(path: &Path) -> bool { path.name().starts_with(DOT) }"
    found = text({"a.rs": f"#[inline]\n{function}"}, {"a.rs": function.replace("hid", "is_hid")})
    assert "renamed from hidden, decorators\n" in found


def test_new_imports_do_not_choose_the_tests(text):
    tests = "def test_other(): ...\n" + "def test_far(): helper()\ndef helper(): bill()\n"
    before = {
        "tax.py": "def rate(): return 1\ndef bill(): rate()\n",
        "test_tax.py": "from tax import bill\n" + tests,
    }
    after = {
        "tax.py": before["tax.py"].replace("1", "2"),
        "test_tax.py": f"from tax import bill, rate\n{tests}def test_new(): rate()\n",
    }
    order = text(before, after).splitlines()[-1].replace("test_tax.py::", "").split()
    assert order[2:4] == ["test_new", "test_far"]


def test_tests_without_a_known_runner_are_named(text):
    files = {
        "package.json": '{"scripts": {"test": "jest"}}',
        "tax.js": "export function rate() { return 1 }",
        "unit.test.js": 'import { rate } from "./tax"\ntest("a", () => { rate() })',
    }
    files["page.test.js"] = 'import { test } from "@playwright/test"\n' + files["unit.test.js"]
    found = text(files, files | {"tax.js": files["tax.js"].replace("1", "2")})
    assert "no test runner that we know for page.test.js" in found
    assert found.endswith("--runTestsByPath unit.test.js --testNamePattern=a\n")


def test_a_long_signature_is_cut_between_words(text):
    parameters = ", ".join(f"parameter_{number}: str | None = None" for number in range(9))
    old, new = (f"def f({parameters}{more}) -> str: ...\n" for more in ("", ", last=1"))
    shared = "…parameter_8: str | None = None"
    assert f"{shared}) -> str -> {shared}, last=1) -> str\n" in text({"a.py": old}, {"a.py": new})
