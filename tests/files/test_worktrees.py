import pytest

from outline import Repo
from outline.files.listing import OTHER_WORKTREES, list_files
from tests.support import git, make_repository, write_files

COPY = ".claude/worktrees/w"


@pytest.fixture
def main(tmp_path):
    root = make_repository(tmp_path / "main", {"tax.py": "def rate(): ...\n"})
    git(root, "worktree", "add", "--quiet", COPY)
    return write_files(root, {f"{COPY}/new.py": "def fresh():\n    rate()\n"})


@pytest.mark.parametrize("hidden", [False, True])
def test_another_worktree_is_left_out_with_a_note(main, hidden):
    found = list_files(str(main), hidden=hidden)
    assert (found.paths, found.notes) == (("tax.py",), (f"{OTHER_WORKTREES}: {COPY}/",))
    assert [match.path for match in Repo(main).grep("rate", hidden=hidden).results] == ["tax.py"]


def test_a_folder_of_worktrees_is_not_said_to_be_ignored(main):
    assert list_files(str(main / ".claude/worktrees")).notes == (f"{OTHER_WORKTREES}: w/",)


def test_submodules_and_other_repositories_stay(main, tmp_path):
    library = make_repository(tmp_path / "library", {"a.py": ""})
    git(main, "-c", "protocol.file.allow=always", "submodule", "add", library, "module")
    git(library, "worktree", "add", "--quiet", main / "linked")
    make_repository(main / "nested", {"a.py": ""})
    expected = (".gitmodules", "linked/a.py", "module/a.py", "nested/a.py", "tax.py")
    assert list_files(str(main)).paths == expected


def test_a_worktree_has_its_own_files_and_leaves_out_those_inside_it(main):
    git(main, "worktree", "add", "--quiet", f"{COPY}/inner")
    assert list_files(str(main / COPY)).paths == ("new.py", "tax.py")


def test_the_worktrees_of_a_bare_repository_stay(main, tmp_path):
    git(tmp_path, "clone", "--quiet", "--bare", main, "all/.bare")
    top = write_files(tmp_path / "all", {".git": "gitdir: ./.bare\n"})
    git(top, "worktree", "add", "--quiet", "one")
    assert "one/tax.py" in list_files(str(top)).paths


def test_a_watcher_sees_one_come_and_go(main):
    with Repo(main, watch=True) as repo:
        repo.index()
        git(main, "worktree", "add", "--quiet", "later")
        found = repo.defs("rate")
        assert ([each.path for each in found.results], "later/" in found.notes[0]) == (
            ["tax.py"],
            True,
        )
        git(main, "worktree", "remove", "later")
        assert "later/" not in repo.defs("rate").notes[0]


@pytest.mark.parametrize("hidden", [False, True])
def test_one_that_is_named_is_searched(main, hidden):
    found = Repo(main).grep("fresh", COPY, hidden=hidden)
    assert ([match.path for match in found.results], found.notes) == ([f"{COPY}/new.py"], ())


@pytest.mark.parametrize("path", [COPY, f"{COPY}/new.py"])
def test_every_look_up_answers_from_one_that_is_named(main, path):
    with Repo(main) as repo:
        answers = repo.defs("fresh", path), repo.refs("rate", path), repo.search("fresh", path)
        for found in (*answers, repo.map(path)):
            assert found.root == str(main / COPY)
            assert "new.py" in [each.path for each in found.results]
