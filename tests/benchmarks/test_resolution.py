import json
from collections import Counter

import pytest

from benchmarks.resolution import report, truth
from benchmarks.resolution.scoring import Call, Place, Truth, Use, judge, score

OURS, OTHER = Place("a.py", 1), Place("a.py", 2)


def call(line, target, column=5, name="get"):
    return Call("b.py", line, column, name, target, target and "method")


def truth_of(*calls):
    return Truth(calls, lambda place: "def get(self):")


def verdicts(known, *uses):
    return list(judge(known, known.targets[0], [Use("b.py", *use) for use in uses]))


def test_each_certainty_counts_toward_its_own_figures():
    known = truth_of(
        *(call(line, OURS) for line in range(1, 6)),
        *(call(6, OTHER), call(7, None), call(8, None), call(9, OTHER), call(10, OTHER)),
    )
    found = verdicts(
        known,
        *((1, 5, "certain"), (2, 5, "certain"), (3, 5, "possible"), (4, 5, "dispatch")),
        *((6, 5, "certain"), (7, 5, "possible"), (8, 5, "possible"), (9, 5, "dispatch")),
    )
    assert score(found) == (1, 5, 2 / 3, 2 / 5, 4 / 5, 3 / 6)
    assert {verdict.call.line: verdict.fault for verdict in found if verdict.fault} == {
        3: "true but only possible",
        4: "true but only dispatch",
        5: "true but not listed",
        6: "wrongly certain",
        7: "possible but false",
        8: "possible but false",
    }


def test_a_use_that_the_oracle_left_out_is_not_judged_and_a_repeat_counts_once():
    uses = ((1, 5, "possible"), (1, 5, "certain"), (1, 8, "certain"), (2, 5, "certain"))
    assert score(verdicts(truth_of(call(1, OURS)), *uses)) == (1, 1, 1, 1, 1, 1)


def test_calls_on_one_line_are_told_apart_by_column():
    known = truth_of(call(1, OURS), call(1, OTHER, 12), call(1, None, 20, "len"))
    assert score(verdicts(known, (1, 12, "certain"))) == (1, 1, 0, 0, 0, 0)
    assert score(verdicts(known, (1, None, "possible"))) == (1, 1, None, 0, 1, 1 / 2)


def test_a_target_has_its_declared_name_even_if_an_alias_is_called_more():
    known = truth_of(call(1, OURS, name="fetch"), call(2, OURS, name="fetch"), call(3, OURS))
    assert [target.name for target in known.targets] == ["get"]
    assert truth_of(call(1, OURS, name="fetch")).targets[0].name == "get"


def test_targets_are_drawn_by_their_number_of_calls():
    known = truth_of(call(10, OTHER), *(call(line, OURS) for line in range(1, 10)))
    firsts = Counter(known.draw("method", 1, seed)[0].place for seed in range(1000))
    assert 870 < firsts[OURS] < 930
    assert len(known.draw("method", None, 0)) == 2
    assert known.draw("function", None, 0) == []


@pytest.mark.parametrize(("language", "column"), [("Python", 7), ("Java", 8), ("Go", 11)])
def test_an_oracles_columns_become_characters(tmp_path, language, column):
    (tmp_path / "b").write_text('\t"é😀".get()\n', encoding="utf-8")
    row = {"path": "b", "line": 1, "column": column, "name": "get", "target_path": None}
    encoding = truth.ORACLES[language].encoding
    assert truth.parse(json.dumps(row), tmp_path, encoding).calls[0].column == 7
    with pytest.raises(ValueError, match="where it is not"):
        truth.parse(json.dumps(row | {"column": column + 1}), tmp_path, encoding)


def test_a_fault_is_shown_with_its_source_and_both_targets(tmp_path, capsys):
    (tmp_path / "a.py").write_text("def get(self): ...\ndef get(other): ...\n")
    (tmp_path / "b.py").write_text("one.get()\ntwo.get()\n")
    found = verdicts(truth_of(call(1, OURS), call(2, OTHER)), (1, 5, "certain"), (2, 5, "certain"))
    report.print_faults(found, tmp_path, 5, 0, lambda call: "a.py:One.get")
    assert capsys.readouterr().out.splitlines()[1:] == [
        "== wrongly certain: 1 calls; most for get a.py:1 (1)",
        "b.py:2:5 get",
        "    two.get()",
        "  expected a.py:2  def get(other): ...",
        "  asked    a.py:1  def get(self): ...",
        "  ours     a.py:One.get",
    ]
