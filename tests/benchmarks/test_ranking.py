import argparse
import json

import pytest

from benchmarks import corpora
from benchmarks.ranking.cases import SET_ASIDE, add_arguments, all_cases
from benchmarks.ranking.scores import accuracy, ndcg
from tests.support import git, make_repository, write_files


def test_accuracy_needs_every_label_that_fits():
    ranked = ["a", "a", "x", "b"]
    assert [accuracy(ranked, ["a", "b"], count) for count in (1, 2, 3)] == [1, 0, 1]


def test_ndcg():
    assert ndcg([0, 1]) == 1
    assert ndcg([2]) == 0.5
    assert ndcg([0, None, 10]) == pytest.approx(0.469, abs=0.001)


@pytest.mark.parametrize(("days", "seen"), [("0", ["1", "2"]), ("30", ["1", "1"])])
def test_a_task_gets_the_code_of_its_base_or_of_an_older_task(tmp_path, monkeypatch, days, seen):
    monkeypatch.setattr(corpora, "CACHE", tmp_path / "cache")
    root = make_repository(tmp_path / "shop", {"cart.py": "1"})
    write_files(root, {"cart.py": "2"})
    git(root, "commit", "--all", "--message=Count tax in the total")
    bases = corpora.output("git", "rev-list", "--reverse", "HEAD", cwd=root).split()
    task = {"set": "pro", "repo": "a/shop", "task": "Count tax", "files": ["cart.py"]}
    tasks = [task | {"id": base, "base": base} for base in bases]
    tasks.append(tasks[0] | {"repo": min(SET_ASIDE)})
    (tmp_path / "tasks").write_text("\n".join(map(json.dumps, tasks)))
    add_arguments(parser := argparse.ArgumentParser())
    words = ["--tasks", str(tmp_path / "tasks"), "--clones", str(root), "--share-days", days]
    cases = all_cases(parser.parse_args(words))
    assert [(case.root / "cart.py").read_text() for case in cases] == seen
