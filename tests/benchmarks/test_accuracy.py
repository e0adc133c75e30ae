from benchmarks.accuracy import truth
from benchmarks.accuracy.report import Tally, percent
from benchmarks.accuracy.scoring import Row, judge
from tests.support import write_files


def verdict(answer, *rows):
    found = [Row(name, "function", start, end) for name, start, end in rows]
    return judge(truth.parse(answer), found)


def sizes(answer, *rows):
    return {label: len(items) for label, items in vars(verdict(answer, *rows)).items() if items}


def test_a_row_is_right_only_with_its_name_and_both_lines():
    answer = "required function 3 9 run"
    assert sizes(answer, ("run", 3, 9)) == {"right": 1}
    assert sizes(answer, ("run", 4, 9)) == {"misplaced": 1}
    assert sizes(answer, ("run", 3, 10)) == {"misplaced": 1}
    assert sizes(answer, ("ran", 3, 9)) == {"missing": 1, "invented": 1}
    assert sizes(answer, ("run", 10, 12)) == {"missing": 1, "invented": 1}


def test_a_row_answers_for_one_declaration():
    once = "required function 1 1 f\n"
    assert sizes(once, ("f", 1, 1), ("f", 1, 1)) == {"right": 1, "invented": 1}
    assert sizes(once * 2, ("f", 1, 1)) == {"right": 1, "missing": 1}


def test_a_missing_declaration_does_not_take_the_row_of_its_namesake():
    answer = "required class 1 9 Job\nrequired constructor 2 4 Job"
    assert sizes(answer, ("Job", 2, 4)) == {"right": 1, "missing": 1}


def test_optional_and_unseen_rows_are_neither_right_nor_invented():
    answer = "optional test 1 5 *\nopaque macro 10 20 *"
    rows = ("adds up", 1, 5), ("local", 2, 2), ("inside", 11, 12), ("spills", 19, 21)
    assert sizes(answer, *rows) == {"optional": 1, "unjudged": 1, "invented": 2}


def test_a_tally_gives_functions_and_types_apart():
    answer = (
        "required class 1 9 A\nrequired method 2 3 f\nrequired field 4 4 x\nrequired field 5 5 y"
    )
    tally = Tally()
    tally.add("a.py", verdict(answer, ("A", 1, 9), ("f", 2, 4), ("z", 7, 7)))
    assert tally.cells() == ("25.000%", "3", "50.000%", "100.000%", "1", "0", "0")


def test_one_miss_in_a_million_is_not_rounded_away():
    assert percent(999_999, 1_000_000) == "99.999%"


def test_the_python_oracle_follows_the_rules_for_spans(tmp_path):
    source = "a, b.c = 1, 2\n\n@wrap\nclass K:\n    def f(self):\n        local = 1\n    # after\n"
    write_files(tmp_path, {"good.py": source, "bad.py": "def (", "empty.py": ""})
    answers = truth.ask(truth.PYTHON, tmp_path, ["good.py", "empty.py", "bad.py"])
    assert sizes(answers["good.py"], ("a", 1, 1), ("K", 3, 6), ("f", 5, 6)) == {"right": 3}
    assert sizes(answers["empty.py"]) == {}
    assert truth.parse(answers["bad.py"]) is None
