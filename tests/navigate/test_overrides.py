"""`refs --overrides` gives all that the rename of a method must change."""

import pytest

from outline import OutlineError
from outline.tools import Toolbox
from tests.navigate.shop import SHOP
from tests.support import write_files

STORES = {
    "types.ts": """\
export interface Driver { has: (key: string) => boolean; read(key: string): string }
export interface Store { has: (key: string) => boolean; read(key: string): string; up: () => 1 }
""",
    "memory.ts": """\
import type { Driver } from "./types";
export const memory: Driver = {
  has(key) { return true; },
  read(key) { return key; },
};
""",
    "use.ts": """\
import type { Driver, Store } from "./types";
export function low(driver: Driver) { return driver.has("a"); }
export function high(store: Store) { return store.has("a"); }
""",
}


def lines(found):
    return sorted((use.path, use.line) for use in found.results)


@pytest.mark.parametrize("target", ["Method.charge", "Card.charge", "Debit.charge"])
def test_any_member_of_a_hierarchy_gives_all_of_it(open_repo, target):
    found = open_repo(SHOP).refs(target, overrides=True)
    assert lines(found) == [
        *(("shop/pay.py", line) for line in (5, 12, 17, 18)),
        *(("shop/till.py", line) for line in (6, 10, 16)),
        ("tests/test_pay.py", 5),
    ]
    assert [use.line for use in found.results if use.certainty != "certain"] == [16]


def test_two_interfaces_that_one_type_implements_are_renamed_together(open_repo):
    source = """\
package p
type A interface { Run(); Stop() }
type B interface { Run() }
type T struct{}
func (T) Run() {}
func (T) Stop() {}
type Other struct{}
func (Other) Run(times int) {}
func use(b B, o Other) {
\tb.Run()
\to.Run(1)
}
"""
    found = open_repo({"go.mod": "module p\n", "p.go": source}).refs("A.Run", overrides=True)
    assert lines(found) == [("p.go", line) for line in (2, 3, 5, 10)]


def test_a_literal_of_one_interface_is_not_taken_for_a_wider_one(open_repo):
    repo = open_repo(STORES)
    assert lines(repo.refs("memory.ts:has")) == [("use.ts", 2)]
    found = repo.refs("memory.ts:has", overrides=True)
    assert lines(found) == [("memory.ts", 3), ("types.ts", 1), ("use.ts", 2)]


def test_only_a_member_with_bases_or_overrides_gets_the_hint(open_repo):
    repo = open_repo(SHOP)
    assert "overridden by Card.charge, Debit.charge;" in repo.refs("Method.charge").notes[1]
    assert repo.refs("Battery.charge").notes[1:] == ()
    with pytest.raises(OutlineError, match="not by name"):
        repo.refs("Method.charge", overrides=True, by_name=True)


def test_the_tool_names_its_own_parameter(tmp_path):
    with Toolbox(write_files(tmp_path, SHOP)) as tools:
        assert "`overrides`" in tools.call("symbol", {"name": "Card.charge", "refs": True}).text
        text = tools.call("symbol", {"name": "Debit.charge", "overrides": True}).text
        assert "method.charge(1)" in text and "declarations among these: 3" in text
