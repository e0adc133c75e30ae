import json
import os

import pytest

from outline import Registry
from tests.support import make_repository, run_outline

QUESTIONS = {"defs": "total", "refs": "total", "grep": "total", "files": "cart", "search": "total"}


@pytest.fixture
def repos(tmp_path):
    cart = "def total():\n    return 1\n\n" + "print(total())\n" * 90
    contents = {"one": {"cart.py": cart}, "two": {"src/cart.py": cart}, "void": {"a.py": "x = 1\n"}}
    sources = (make_repository(tmp_path / name, files) for name, files in contents.items())
    return [Registry().add(source, index=False).repo for source in sources]


@pytest.mark.parametrize(("command", "word"), QUESTIONS.items())
def test_results_are_labelled_and_their_paths_open(repos, command, word):
    ids = {repo.id for repo in repos[:2]}
    found = json.loads(run_outline(command, word, "--in", "all", "--json").stdout)
    assert list(found) == ["root", "results", "truncated", "notes"]
    assert {result["repo"] for result in found["results"]} == ids
    assert all(os.path.isfile(os.path.join(found["root"], r["path"])) for r in found["results"])

    through_api = getattr(Registry(), command)(word).results
    assert [repo.id for repo, _ in through_api] == [result["repo"] for result in found["results"]]

    done = run_outline(command, word, "--in", "all", "--max-bytes", 2000)
    assert done.returncode == 0 and len(done.stdout.encode()) <= 2000
    assert all(f"(--in {id})" in done.stdout for id in ids)
    assert "nothing found in 1 reference: void" in done.stdout


def test_a_path_starts_at_each_root_and_a_failure_is_a_note(repos):
    done = run_outline("grep", "def total", "src", "--in", "all")
    assert done.returncode == 0 and f"{repos[1].path}/src/cart.py" in done.stdout
    assert f"note: {repos[0].id} was skipped" in done.stdout


def test_files_outside_the_references_get_no_label(repos, tmp_path):
    done = run_outline("files", "cart", tmp_path, "--in", "all")
    assert done.returncode == 2 and "out of the reference" in done.stderr


def test_a_miss_is_1_and_a_failure_everywhere_is_2(repos):
    assert run_outline("grep", "absent", "--in", "all").returncode == 1
    done = run_outline("grep", "(", "--in", "all")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def test_near_names_are_offered_only_if_no_reference_has_the_name(repos, tmp_path):
    Registry().add(make_repository(tmp_path / "near", {"a.py": "def totals(): ...\n"}), index=False)
    assert "near names" not in run_outline("defs", "total", "--in", "all").stdout
    assert "near names: totals" in run_outline("defs", "totalz", "--in", "all").stdout
