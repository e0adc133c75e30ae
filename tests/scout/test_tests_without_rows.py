"""Tests that no outline lists: those that macros or closures declare, and test data."""

import pytest

from outline.repo import Repo
from tests.scout.test_mapping import scout
from tests.support import git, make_repository, write_files

MACROS = {
    "src/walk.rs": "pub fn skip_hidden(name: &str) -> bool {\n    name.starts_with('.')\n}\n",
    "tests/regression.rs": (
        "cli_test!(colours, |cmd| {\n    cmd.arg(1);\n    cmd.arg(2);\n    eq!(3, cmd);\n});\n\n"
        "cli_test!(hidden_files, |cmd| {\n    cmd.skip();\n    eqnice!(0, cmd);\n});\n"
    ),
}
CLOSURES = {
    "go.mod": "module example.org/player\n",
    "queue/queue.go": "package queue\n\nfunc Shuffle(tracks []int) []int {\n\treturn tracks\n}\n",
    "queue/queue_test.go": (
        'package queue\n\nimport "fmt"\nimport "os"\n\nvar _ = Describe("Queue", func() {\n'
        '\tIt("starts empty", func() {\n\t\tExpect(1)\n\t})\n\n'
        '\tIt("keeps all tracks", func() {\n\t\tExpect(Shuffle(tracks))\n\t})\n})\n'
    ),
}


def cited_tests(evidence):
    return [(t.path, t.lines, t.role) for t in evidence.targets if t.kind == "test"]


@pytest.mark.parametrize(
    ("task", "files", "test"),
    [
        ("skip_hidden keeps hidden files", MACROS, ("tests/regression.rs", (7, 10), "test")),
        ("Shuffle loses tracks", CLOSURES, ("queue/queue_test.go", (11, 14), "test")),
    ],
)
def test_the_closest_passage_is_cited(map_of, task, files, test):
    assert cited_tests(map_of(task, files))[0] == test


def test_data_is_found_by_the_commits_that_changed_it_with_the_owner(tmp_path):
    code = "int round_half(int a) {\n  return a + %d;\n}\n"
    root = make_repository(
        tmp_path,
        {"src/builtin.c": code % 0, "tests/all.cases": "1\n", "tests/other/net.cases": "ping\n"},
    )
    for number in (1, 2):
        write_files(root, {"src/builtin.c": code % number, "tests/all.cases": f"round {number}\n"})
        git(root, "commit", "--quiet", "--all", "--message=Change")
    with Repo(root) as repo:
        evidence = scout(repo, "round_half rounds down")
    assert cited_tests(evidence) == [("tests/all.cases", (1, 1), "fixture")]
    assert "changed with src/builtin.c in 2 recent commits" in evidence.targets[-1].reason


def test_an_input_and_its_expected_output_are_one_target(map_of):
    files = {
        "src/sql.js": "export function quote(text) {\n  return text\n}\n",
        "tests/sql/quote.txt": "quote me\n",
        "tests/sql/quote.expected.txt": "'quote me'\n",
        "tests/sql/picture.png": b"\x89PNG\0quote",
        "tests/sql/Makefile": "quote:\n\ttrue\n",
    }
    ((path, _, role),) = cited_tests(map_of("sql quote does nothing", files, limit=16))
    assert (path.partition(".")[0], role) == ("tests/sql/quote", "fixture")


def test_data_that_the_task_names_is_no_owner(map_of):
    files = {"tests/data/coupons.yaml": "coupon:\n  expired: true\n"}
    evidence = map_of("The expired coupon of tests/data/coupons.yaml is accepted", files, limit=16)
    kinds = {target.kind for target in evidence.targets if target.path in files}
    assert kinds == {"test"}
