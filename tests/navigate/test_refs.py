import json
from pathlib import Path

import pytest

from outline import OutlineError, Repo
from outline.render.refs import render_refs
from tests.navigate.shop import SHOP
from tests.support import CHECKOUT, run_outline, write_files


def rows(found):
    return [(use.path, use.line, use.certainty) for use in found.results]


@pytest.mark.parametrize("target", ["Card.charge", "shop/pay.py:Card.charge", "shop/pay.py:12"])
def test_certain_uses_come_first_and_source_before_tests(open_repo, target):
    found = open_repo(SHOP).refs(target)
    assert rows(found) == [
        ("shop/pay.py", 18, "certain"),
        ("shop/till.py", 10, "certain"),
        ("tests/test_pay.py", 5, "certain"),
        ("shop/till.py", 6, "dispatch"),
        ("shop/till.py", 16, "possible"),
    ]
    assert {use.target for use in found.results} == {"shop/pay.py:Card.charge"}
    assert found.notes == (
        "shop/pay.py:12-13 Card.charge: 3 certain, 1 dispatch, 1 possible; "
        "1 other use of `charge` left out (Battery.charge)",
        "it overrides or is overridden by Debit.charge, Method.charge; for a rename, add their "
        "uses with --overrides",
    )


def test_a_call_through_super_is_no_dispatch(open_repo):
    assert ("shop/pay.py", 18, "dispatch") not in rows(open_repo(SHOP).refs("Debit.charge"))


@pytest.mark.parametrize("target", ["rate", "shop/tax.py:rate", "tax.rate"])
def test_uses_under_an_alias_that_is_passed_on(open_repo, target):
    assert ("shop/pay.py", 13, "certain") in rows(open_repo(SHOP).refs(target))


def test_a_constructor_is_used_where_its_class_or_an_heir_is_called(open_repo):
    found = open_repo(SHOP).refs("Card.__init__").results
    assert [(use.line, use.column) for use in found] == [(10, 5), (10, 26), (12, 12), (5, 5)]


def test_an_attribute_with_no_row_and_an_inherited_member(open_repo):
    repo = open_repo(SHOP)
    expected = [("shop/pay.py", 10, "certain"), ("shop/till.py", 10, "certain")]
    assert rows(repo.refs("Card.number")) == rows(repo.refs("Debit.number")) == expected
    assert repo.refs("Debit.__init__").results == repo.refs("Card.__init__").results


def test_a_bare_name_gives_every_use_by_its_target(open_repo):
    repo = open_repo(SHOP)
    found = repo.refs("charge").results
    assert [use.target and use.target.partition(":")[2] for use in found] == [
        "Method.charge", "Card.charge", "Card.charge", "Card.charge", "Battery.charge", None,
    ]  # fmt: skip
    for name in ("charge", "cents", "len", "Card"):
        resolved, by_name = (repo.refs(name, by_name=flag).results for flag in (False, True))
        assert {(u.path, u.line, u.role) for u in resolved} == {
            (u.path, u.line, u.role) for u in by_name
        }


def test_an_owner_that_occurs_nowhere_gets_near_names(open_repo):
    found = open_repo(SHOP).refs("Nope.charge")
    assert not found.results and "Card.charge" in found.notes[0]


def test_an_outside_module_or_a_variable_as_the_owner(open_repo):
    repo = open_repo(SHOP)
    for written in ("np.array", "numpy.array"):
        found = repo.refs(written).results
        assert [(use.column, use.certainty) for use in found] == [(15, "certain"), (42, "possible")]
    assert rows(repo.refs("request.user")) == [("shop/till.py", 17, "possible")]


def test_path_role_and_limit(open_repo):
    repo = open_repo(SHOP)
    assert rows(repo.refs("Card.charge", "tests")) == [("tests/test_pay.py", 5, "certain")]
    assert [use.line for use in repo.refs("shop/pay.py:Card", role="import").results] == [2, 1]
    cut = repo.refs("Card.charge", limit=2)
    assert cut.truncated and cut.results == repo.refs("Card.charge").results[:2]
    assert "3 certain" in cut.notes[0] and "--limit" in cut.notes[-1]


def test_a_file_that_lacks_the_name_or_is_not_code(open_repo):
    repo = open_repo(SHOP | {"notes.md": "# charge\n"})
    found = repo.refs("shop/tax.py:charge")
    assert not found.results and "shop/tax.py has no 'charge'" in found.notes
    assert repo.refs("shop/till.py:3").notes == ("shop/till.py:3 is in no declaration",)
    with pytest.raises(OutlineError, match="not code"):
        repo.refs("notes.md:charge")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
    ],
    ids=["CRLF", "BOM", "UTF-16"],
)
def test_columns_count_characters_however_a_file_is_saved(open_repo, save):
    text = "def größe(): ...\nx = 'é😀', größe()\n"
    (use,) = open_repo({"a.py": save(text)}).refs("a.py:größe").results
    assert (use.line, use.column, use.text) == (2, 11, "x = 'é😀', größe()")


def test_a_language_that_is_not_resolved_answers_by_name(open_repo):
    found = open_repo({"a.lua": "function load() end\nlocal x = load()\n"}).refs("a.lua:load")
    assert rows(found) == [("a.lua", 2, "possible")] and "by name" in found.notes[1]


def test_no_use_of_a_search_by_name_is_lost_in_any_language(tmp_path):
    for sample in sorted(CHECKOUT.glob("tests/languages/*/references*")):
        if sample.suffix != ".expected":
            root = write_files(tmp_path / sample.parent.name, {sample.name: sample.read_bytes()})
            with Repo(root) as repo:
                for name in {word.strip("(),.") for word in Path(sample).read_text().split()}:
                    if name.isidentifier():
                        lines = [
                            {use.line for use in repo.refs(name, by_name=flag).results}
                            for flag in (True, False)
                        ]
                        assert lines[0] <= lines[1], (sample, name)


def test_a_cut_leaves_no_heading_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for target in ("Card.charge", "charge"):
        found = Repo(write_files(tmp_path, SHOP)).refs(target)
        for budget in range(1, len(render_refs(found, 0).encode()), 3):
            text = render_refs(found, budget)
            assert len(text.encode()) <= budget
            kept = [line for line in text.splitlines()[1:] if not line.startswith(("[", "note:"))]
            assert not kept or " call: " in kept[-1]


def test_the_command(tmp_path):
    write_files(tmp_path, SHOP)
    lines = run_outline("refs", "Card.charge", cwd=tmp_path / "shop").stdout.splitlines()
    assert lines[0].startswith("pay.py:12-13 Card.charge: 2 certain, 1 dispatch, 1 possible;")
    assert lines[-5:-1] == ["possible:", "till.py", "  15-17 blind", "    16 call: thing.charge(1)"]
    counts = run_outline("refs", "Card.charge", "-l", "--limit=1", cwd=tmp_path).stdout
    assert counts.splitlines()[1:-1] == [
        "shop/pay.py: 1 certain",
        "shop/till.py: 1 certain, 1 dispatch, 1 possible",
        "tests/test_pay.py: 1 certain",
    ]
    answer = json.loads(run_outline("refs", "shop/tax.py:1", "--json", cwd=tmp_path).stdout)
    assert list(answer) == ["root", "results", "truncated", "notes"]
    assert answer["results"][0]["target"] == "shop/tax.py:rate"
    by_name = run_outline("refs", "shop/pay.py:12", "--by-name", cwd=tmp_path).stdout
    assert "Battery().charge(5)" in by_name
    assert run_outline("refs", "Nope.charge", cwd=tmp_path).returncode == 1


@pytest.mark.parametrize("target", ["path.join", "node:path.join"])
def test_a_module_of_node_with_or_without_its_prefix(open_repo, target):
    repo = open_repo({"a.js": 'import { join } from "node:path";\njoin("a");\n[].join();\n'})
    assert rows(repo.refs(target)) == [("a.js", 1, "certain"), ("a.js", 2, "certain")]
