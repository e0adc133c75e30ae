"""A reader works on a snapshot, and holds up nobody."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from outline import OutlineError, Repo
from outline.index import api, building
from outline.tools import Toolbox
from tests.index.support import PROJECT, everything_in, let_stamps_settle, many_files, places
from tests.support import write_files

PATIENCE = 60


@pytest.mark.parametrize("storage", ["disk", "memory"])
@pytest.mark.parametrize("watch", [False, True])
def test_other_calls_go_on_and_the_snapshot_stays(tmp_path, monkeypatch, watch, storage):
    root = write_files(tmp_path / "root", PROJECT)
    if storage == "memory":
        monkeypatch.setenv("OUTLINE_HOME", str(root / "README.md/home"))

    def meanwhile():
        write_files(root, {"app/planner.py": "class Schemer: pass\n"})
        (root / "web/goal.ts").unlink()
        found = places(repo.search("schemer"))
        repo.clear_index() if storage == "disk" else repo.files()
        return found

    def slow_reader(view):
        before = everything_in(view)
        assert pool.submit(meanwhile).result(PATIENCE) == [("app/planner.py", "Schemer")]
        return before == everything_in(view)

    with ThreadPoolExecutor(1) as pool, Repo(root, watch=watch) as repo:
        assert repo._workspace().index.complete(slow_reader)
        assert places(repo.defs("Schemer")) == [("app/planner.py", "Schemer")]


def test_a_memo_is_kept_and_serves_one_reader_at_a_time(tmp_path):
    write_files(tmp_path, PROJECT)
    let_stamps_settle()
    index = api.Index(str(tmp_path))
    index.build()
    first = index.complete(lambda view: view.memo)
    assert index.complete(lambda view: view.memo) is first
    assert index.complete(lambda view: view.memo is not index.complete(lambda inner: inner.memo))


@pytest.mark.parametrize("ask", ["defs", "search"])
def test_an_edit_during_a_parse_is_not_lost(tmp_path, monkeypatch, ask):
    in_parallel = building.examine_in_parallel

    def interleaved(*job):
        monkeypatch.setattr(building, "examine_in_parallel", in_parallel)
        snapshots = list(in_parallel(*job))
        write_files(tmp_path, {"a.py": "def third(): pass\n"})
        with ThreadPoolExecutor(1) as pool:
            pool.submit(repo.defs, "third").result(PATIENCE)  # This consumes the edit's event.
        return snapshots

    with Repo(write_files(tmp_path, {"a.py": "def first(): pass\n"}), watch=True) as repo:
        repo.index()
        write_files(tmp_path, {"a.py": "def second(): pass\n"})
        monkeypatch.setattr(building, "examine_in_parallel", interleaved)
        getattr(repo, ask)("second")
        assert places(repo.defs("third")) == [("a.py", "third")]


def test_a_ranking_stops_when_it_is_cancelled(tmp_path, monkeypatch):
    cancel, reads, columns = threading.Event(), [], api.View.columns

    def cancel_at_first_read(view, path):
        reads.append(path)
        cancel.set()
        return columns(view, path)

    monkeypatch.setattr(api.View, "columns", cancel_at_first_read)
    with Toolbox(write_files(tmp_path, PROJECT)) as tools:
        with pytest.raises(OutlineError, match="cancelled"):
            tools.call("code_scout", {"task": "Planner.plan ignores the goal"}, cancel=cancel)
        assert len(reads) == 1
        assert "planner.py" in tools.call("search", {"query": "plan"}).text


@pytest.mark.parametrize("name", ["server.log", "dump.sql"])
def test_a_large_file_that_grows_is_not_read_again(tmp_path, monkeypatch, name):
    write_files(tmp_path, {"a.py": "def a(): pass\n", name: "-- a line\n" * 1_700_000})
    with Repo(tmp_path, watch=True) as repo:
        repo.index()
        monkeypatch.setattr(building, "examine_in_parallel", None)
        for number in range(3):
            with open(tmp_path / name, "a") as file:
                file.write(f"-- event{number}\n")
            assert (places(found := repo.defs("a")), found.truncated) == ([("a.py", "a")], False)
            assert name in " ".join(repo.defs(f"event{number}").notes)
            assert name not in " ".join(repo.defs("absent").notes)
            assert [match.path for match in repo.grep(f"event{number}").results] == [name]
        count = repo._workspace().index.partial(lambda view: view._store.count_contents())
    assert count == 3


@pytest.mark.parametrize(("limit", "indexed"), [(5, 0), (9, 9)])
def test_a_large_folder_outside_git_is_not_indexed_unasked(tmp_path, monkeypatch, limit, indexed):
    monkeypatch.setattr(api, "_MAX_FILES_OUTSIDE_GIT", limit)
    api._build_unasked(str(write_files(tmp_path, many_files(9))), None)
    let_stamps_settle()
    assert Repo(tmp_path).index_status().indexed == indexed
