import pytest

from benchmarks import corpora
from benchmarks.ranking.cases import commits
from benchmarks.ranking.scores import accuracy, ndcg
from tests.support import git, make_repository, write_files


def test_accuracy_needs_every_label_that_fits():
    ranked = ["a", "a", "x", "b"]
    assert [accuracy(ranked, ["a", "b"], count) for count in (1, 2, 3)] == [1, 0, 1]


def test_ndcg():
    assert ndcg([0, 1]) == 1
    assert ndcg([2]) == 0.5
    assert ndcg([0, None, 10]) == pytest.approx(0.469, abs=0.001)


def test_a_commit_is_a_task_on_its_parents_code(tmp_path, monkeypatch):
    monkeypatch.setattr(corpora, "CACHE", tmp_path / "cache")
    before = {"cart.py": "def add():\n    pass\n\ndef total():\n    return 1\n", "test_cart.py": ""}
    root = make_repository(tmp_path / "shop", before)
    write_files(root, {"cart.py": before["cart.py"].replace("1", "2"), "test_cart.py": "x = 1\n"})
    git(root, "commit", "--all", "--message=Count tax in the total")
    (case,) = commits(root, 5)
    assert (case.functions, case.tests) == (["cart.py:total"], ["test_cart.py"])
    assert (case.root / "cart.py").read_text() == before["cart.py"]
