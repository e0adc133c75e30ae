"""What went wrong once, for a cause outside the files, is not remembered as a fact."""

import os
import shutil
import time

import pytest

from outline import Repo, accidents
from outline.index import building, examine
from outline.index.freshness import inotify
from outline.syntax import deadline
from tests.index.support import examine_or_crash, let_stamps_settle, many_files, places
from tests.support import make_repository, require, write_files, write_script

SLOW = "".join(f"def g{number}(): pass\n" for number in range(500))
FILES = {**many_files(9), "victim.py": f"def victim(): pass\n{SLOW}"}


def run_out_of_memory(patch):
    describe = examine._with_facts

    def fail(content, source, path):
        if path == "victim.py":
            raise MemoryError
        return describe(content, source, path)

    patch.setattr(examine, "_with_facts", fail)


def run_out_of_time(patch):
    patch.setattr(deadline, "SECONDS", 1e-9)


@pytest.mark.parametrize("accident", [run_out_of_memory, run_out_of_time])
def test_an_accident_is_neither_kept_nor_inherited(tmp_path, monkeypatch, accident):
    first = write_files(tmp_path / "first", FILES)
    let_stamps_settle()
    with monkeypatch.context() as patch, Repo(first) as repo:
        accident(patch)
        repo._workspace().index._build(None)  # `index` would at once try again, in a worker.
        assert "victim.py" in str(repo._workspace().index._mirror.store.retries(time.time()))
    for root in (shutil.copytree(first, tmp_path / "second"), first):
        with Repo(root) as repo:
            found = repo.search("victim")
            assert (places(found)[0], found.notes) == (("victim.py", "victim"), ())
            assert repo.index_status().notes == ()


def test_a_file_that_always_crashes_is_tried_ever_more_rarely(tmp_path, monkeypatch):
    root = write_files(tmp_path, {**many_files(40), "poison.py": "def poison(): pass\n"})
    let_stamps_settle()
    monkeypatch.chdir(root)  # Workers may then import the checkout's tests.
    tries, in_parallel = [], building.examine_in_parallel
    monkeypatch.setattr(
        building, "examine_in_parallel", lambda *job: tries.extend(job[2]) or in_parallel(*job)
    )
    with monkeypatch.context() as patch:
        patch.setattr(building, "examine", examine_or_crash)
        for _ in range(6):
            assert "crashed" in " ".join(Repo(root).map().notes)
    assert tries.count("poison.py") == 3
    with Repo(root, watch=True) as watching:
        assert places(watching.defs("poison")) == []
        later = time.time() + accidents.RETRY_SECONDS[2] + 1
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda: later)
            assert places(Repo(root).defs("poison")) == [("poison.py", "poison")]
        assert places(watching.defs("poison")) == [("poison.py", "poison")]


@pytest.mark.parametrize("watch", [False, True])
def test_a_listing_made_while_git_failed_is_taken_again(tmp_path, monkeypatch, watch):
    root = make_repository(tmp_path / "root", {"a.py": "def a(): pass\n"})
    flag = write_files(tmp_path, {"fail": ""}) / "fail"
    body = f'[ -e {flag} ] && kill -9 $$\nexec {require("git")} "$@"'
    write_script(tmp_path / "bin/git", body)
    monkeypatch.setenv("PATH", f"{tmp_path}/bin{os.pathsep}{os.environ['PATH']}")
    let_stamps_settle()
    with Repo(root, watch=watch) as repo:
        assert "git was killed" in repo.files().notes[0]
        if not watch:
            repo.index()
        flag.unlink()
        assert (repo if watch else Repo(root)).files().notes == ()


def test_an_index_in_memory_is_saved_once_it_can_be(tmp_path, monkeypatch):
    root = write_files(tmp_path / "root", many_files(9))
    obstacle = write_files(tmp_path, {"home": ""}) / "home"
    monkeypatch.setenv("OUTLINE_HOME", str(obstacle))
    with Repo(root) as repo:
        degraded = repo.map()
        assert "in memory" in degraded.notes[0]
        obstacle.unlink()
        monkeypatch.setattr(building, "examine", None)  # Nothing is parsed again.
        assert (repo.map().results, repo.map().notes) == (degraded.results, ())
        assert os.path.exists(repo.index_status().path)


def test_a_lost_watcher_is_replaced(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError("no inotify watch is left")

    with Repo(write_files(tmp_path, many_files(2)), watch=True) as repo:
        with monkeypatch.context() as patch:
            patch.setattr(inotify.Inotify, "watch", refuse)
            repo.files()
        assert not repo._workspace().index.watching
        repo.files()
        assert repo._workspace().index.watching
