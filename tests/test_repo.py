import inspect
import os
import subprocess
import sys
from typing import get_args

import pytest

from outline import OutlineError, Repo, options
from outline.syntax.facts import Role
from tests.index.support import PROJECT, many_files, places
from tests.support import make_repository, write_files


def test_with_no_root_paths_start_at_the_working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(make_repository(tmp_path, PROJECT) / "app")
    repo = Repo()
    assert (repo.root, repo.base) == (str(tmp_path), str(tmp_path / "app"))
    assert places(repo.show("planner.py:plan")) == [("app/planner.py", "Planner.plan")]
    assert repo.show(["planner.py:plan", "main"]) == repo.show("planner.py:plan", "main")
    assert places(repo.defs("reach")) == [("web/goal.ts", "reach")]
    assert {match.path for match in repo.grep("goal").results} == {"app/planner.py"}


def test_with_a_root_paths_start_there(tmp_path):
    os.symlink(make_repository(tmp_path / "real", PROJECT), tmp_path / "link")
    repo = Repo(tmp_path / "link" / "app")
    assert repo.root == repo.base == str(tmp_path / "real" / "app")
    assert places(repo.defs("plan", tmp_path / "link/app/planner.py")) == [
        ("planner.py", "Planner.plan")
    ]
    assert places(repo.defs("reach")) == []


@pytest.mark.parametrize(
    ("options", "message"),
    [({"root": "no\0where"}, "not a directory"), ({"encoding": "klingon"}, "unknown encoding")],
)
def test_bad_arguments(options, message):
    with pytest.raises(OutlineError, match=message):
        Repo(**options)


def test_a_closed_repo_starts_afresh(tmp_path):
    with Repo(write_files(tmp_path, PROJECT), watch=True) as repo:
        before = repo.map()
    with repo:
        assert repo.map() == before


def test_an_empty_directory(tmp_path):
    with Repo(tmp_path) as repo:
        assert repo.defs("a").results == repo.refs("a").results == repo.map().results == ()


@pytest.mark.parametrize(
    "name", ["show", "files", "grep", "defs", "refs", "map", "search", "scout"]
)
def test_a_method_takes_the_options_of_its_command_with_their_defaults(name):
    keywords = inspect.signature(getattr(Repo, name)).parameters
    for option in options.options_of(getattr(options, name.title())):
        assert (keywords[option.name].default or 0) == getattr(option, "default", 0)


def test_the_roles_that_can_be_asked_for_are_those_that_are_found():
    assert get_args(Role) == options.ROLES


def test_a_script_may_end_while_the_index_is_being_built(tmp_path):
    script = (
        "import outline, time\n"
        "print(len(outline.Repo(watch=True).defs('f7').results))\n"
        "time.sleep(0.3)"
    )
    root = write_files(tmp_path, {**many_files(1500), "script.py": script})
    done = subprocess.run([sys.executable, "script.py"], cwd=root, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "1\n", "")
