"""What should be there has gone: the working directory, or an object of git."""

import pytest

from outline import Repo
from tests.faults.support import CART, SHOP
from tests.support import git, make_repository, run_outline, write_files


@pytest.fixture
def adrift(tmp_path, monkeypatch):
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()


@pytest.mark.parametrize("word", [".", "files"])
def test_a_deleted_working_directory_is_named(adrift, word):
    done = run_outline(word)
    assert done.returncode == 2
    assert "working directory has been deleted" in done.stderr


def test_a_fingerprint_follows_a_file_whose_old_side_is_missing(tmp_path):
    make_repository(tmp_path, SHOP)
    blob = git(tmp_path, "rev-parse", "HEAD:shop/cart.py").strip()
    (tmp_path / ".git/objects" / blob[:2] / blob[2:]).unlink()
    states = []
    with Repo(tmp_path) as repo:
        for ending in ("# a\n", "# b\n", "# a\n"):
            write_files(tmp_path, {"shop/cart.py": CART + ending})
            states.append(repo.fingerprint())
    assert states[0] == states[2] != states[1]


def test_absolute_paths_need_no_working_directory(adrift, tmp_path):
    write_files(tmp_path, {"cart.py": CART})
    assert "class Cart" in run_outline("defs", "Cart", "--root", tmp_path).stdout


def test_an_absent_submodule_is_noted_only_where_it_could_matter(tmp_path):
    make_repository(tmp_path, {"src/a.py": "def run(): run()\n"})
    (tmp_path / "lib/module").mkdir(parents=True)
    git(tmp_path, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},lib/module")
    with Repo(tmp_path) as repo:
        for place, is_noted in ((None, True), ("lib", True), ("src", False), ("src/a.py", False)):
            for found in (repo.defs("run", place), repo.refs("run", place), repo.map(place)):
                assert ("submodules" in "".join(found.notes)) == is_noted, place
        assert repo.show("run").notes == ()
        assert "submodules" in repo.show("absent").notes[-1]
