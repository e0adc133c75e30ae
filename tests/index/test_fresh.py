"""Every answer describes the files as they are, with a watcher and with a sweep."""

import os
import shutil

import pytest

from outline import Repo
from outline.index import building
from outline.index.freshness import saved_listing
from tests.index.support import (
    PROJECT,
    contents_parsed,
    let_stamps_settle,
    many_files,
    places,
    rewrite_in_disguise,
)
from tests.support import git, make_repository, write_files


@pytest.fixture
def root(tmp_path):
    return make_repository(tmp_path / "project", PROJECT)


class NewEachTime:
    """Like the command line, which keeps nothing but the index between calls."""

    def __init__(self, root):
        self.root = root

    def __getattr__(self, method):
        def call(*arguments, **options):
            with Repo(self.root) as repo:
                return getattr(repo, method)(*arguments, **options)

        return call


@pytest.fixture(params=["command", "sweep", "watch"])
def repo(request, root):
    with Repo(root, watch=request.param == "watch") as kept:
        repo = NewEachTime(root) if request.param == "command" else kept
        let_stamps_settle()
        repo.index()
        yield repo


def homes(repo, name):
    """Asked twice: at once, and when the index has come to trust what it has seen."""
    at_once = [item.path for item in repo.defs(name).results]
    let_stamps_settle()
    assert [item.path for item in repo.defs(name).results] == at_once
    return at_once


def test_an_edit_that_keeps_size_and_mtime(repo, root):
    rewrite_in_disguise(root / "web/goal.ts", PROJECT["web/goal.ts"].replace("reach", "teach"))
    assert [match.symbol for match in repo.grep("teach").results] == ["teach"]
    assert (homes(repo, "teach"), homes(repo, "reach")) == (["web/goal.ts"], [])


def test_a_save_by_renaming(repo, root):
    write_files(root, {"web/goal.ts~": "function saved() {}\n"})
    os.replace(root / "web/goal.ts~", root / "web/goal.ts")
    assert homes(repo, "saved") == ["web/goal.ts"]


def test_files_come_and_go(repo, root):
    write_files(root, {"new/deep/extra.py": "class Planner: pass\n"})
    assert homes(repo, "Planner") == ["app/planner.py", "new/deep/extra.py"]
    os.remove(root / "app/planner.py")
    assert homes(repo, "Planner") == ["new/deep/extra.py"]
    shutil.rmtree(root / "new")
    assert homes(repo, "Planner") == []


@pytest.mark.parametrize("name", ["empty", 'quo"ted'])
def test_a_file_in_a_directory_that_was_empty(repo, root, name):
    (root / name / "inner").mkdir(parents=True)
    assert homes(repo, "late") == []
    write_files(root, {f"{name}/inner/a.py": "def late(): pass\n"})
    assert homes(repo, "late") == [f"{name}/inner/a.py"]


def test_a_renamed_directory_is_followed_and_not_parsed_again(repo, root):
    parsed = contents_parsed(root)
    os.rename(root / "app", root / "core")
    assert homes(repo, "Planner") == ["core/planner.py"]
    assert contents_parsed(root) == parsed
    write_files(root, {"core/planner.py": "class Moved: pass\n"})
    assert homes(repo, "Moved") == ["core/planner.py"]


def test_a_directory_that_is_replaced_by_its_like(repo, root):
    write_files(root.parent, {"next/goal.ts": "function swapped() {}\n"})
    os.rename(root / "web", root.parent / "former")
    os.rename(root.parent / "next", root / "web")
    assert (homes(repo, "swapped"), homes(repo, "reach")) == (["web/goal.ts"], [])
    write_files(root, {"web/goal.ts": "function again() {}\n"})
    assert homes(repo, "again") == ["web/goal.ts"]


def test_a_rename_changes_language_and_class(repo, root):
    os.rename(root / "web/goal.ts", root / "web/goal.txt")
    assert homes(repo, "reach") == []
    write_files(root, {"zoo.py": PROJECT["app/planner.py"]})
    os.rename(root / "app/planner.py", root / "app/test_planner.py")
    assert homes(repo, "Planner") == ["zoo.py", "app/test_planner.py"]


def test_switching_back_to_a_branch_parses_nothing(repo, root):
    git(root, "switch", "--quiet", "--create", "other")
    write_files(root, {"app/planner.py": "class Schemer: pass\n"})
    git(root, "commit", "--quiet", "--all", "--message=Rename")
    assert homes(repo, "Schemer") == ["app/planner.py"]
    parsed = contents_parsed(root)
    git(root, "switch", "--quiet", "main")
    assert (homes(repo, "Schemer"), homes(repo, "Planner")) == ([], ["app/planner.py"])
    assert contents_parsed(root) == parsed


@pytest.mark.parametrize(
    "rules", [".gitignore", "web/.gitignore", ".ignore", ".git/info/exclude", "../global"]
)
def test_a_changed_ignore_file(repo, root, rules):
    git(root, "config", "--global", "core.excludesFile", root.parent / "global")
    write_files(root, {"web/extra.py": "def extra(): pass\n", rules: ".gitignore\nother.py\n"})
    assert homes(repo, "extra") == ["web/extra.py"]
    rewrite_in_disguise(root / rules, ".gitignore\nextra.py\n")
    assert homes(repo, "extra") == []


def test_a_changed_git_setting(repo, root):
    write_files(root, {"extra.py": "def extra(): pass\n", "../global": "extra.py\n"})
    assert homes(repo, "extra") == ["extra.py"]
    git(root, "config", "--global", "core.excludesFile", root.parent / "global")
    assert homes(repo, "extra") == []


def test_an_ignored_file_joins_by_being_tracked(repo, root):
    write_files(root, {".gitignore": "out/\n", "out/made.py": "def made(): pass\n"})
    assert homes(repo, "made") == []
    git(root, "add", "--force", "out/made.py")
    assert homes(repo, "made") == ["out/made.py"]


def test_the_rules_of_a_nested_repository(repo, root):
    inner = make_repository(root / "inner", {"kept.py": ""})
    write_files(inner, {"loose.py": "def loose(): pass\n"})
    assert homes(repo, "loose") == ["inner/loose.py"]
    write_files(inner, {".git/info/exclude": "loose.py\n"})
    assert homes(repo, "loose") == []


@pytest.mark.parametrize("watch", [False, True])
def test_rules_above_the_root(root, watch):
    write_files(root, {"app/extra.py": "def extra(): pass\n"})
    with Repo(root / "app", watch=watch) as repo:
        repo.index()
        assert homes(repo, "extra") == ["extra.py"]
        write_files(root, {".gitignore": "extra.py\n"})
        assert homes(repo, "extra") == []


def test_a_file_that_becomes_a_link_out_of_the_root_is_not_read(repo, root):
    write_files(root.parent, {"secret.py": "def secret(): pass\n"})
    os.symlink(root.parent / "secret.py", root / "app/next")
    os.replace(root / "app/next", root / "app/planner.py")
    assert (homes(repo, "secret"), homes(repo, "Planner")) == ([], [])


def test_a_root_that_is_replaced(repo, root):
    os.rename(root, root.parent / "old")
    write_files(root, {"only.py": "class Planner: pass\n"})
    assert homes(repo, "Planner") == ["only.py"]


def test_a_large_change_is_scanned_rather_than_waited_for(root):
    with Repo(root) as repo:
        repo.index()
        write_files(root, many_files(200))
        assert places(repo.defs("f150")) == [("pkg3/m150.py", "f150")]
        assert repo.index_status().indexed == len(PROJECT)


def test_nothing_is_listed_or_read_when_nothing_has_changed(repo, monkeypatch):
    homes(repo, "Planner")
    monkeypatch.setattr(saved_listing, "list_files", None)
    monkeypatch.setattr(building, "hash_in_parallel", None)
    assert homes(repo, "Planner") == ["app/planner.py"]
