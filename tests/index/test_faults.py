"""Each fault ends in a right answer or a clear error."""

import json
import os
import random
import resource
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from outline import OutlineError, Repo
from outline.index import building, examine
from tests.index.support import PROJECT, examine_or_crash, let_stamps_settle, many_files, places
from tests.support import run_outline, write_files

PLANNER = [("app/planner.py", "Planner")]


@pytest.fixture
def root(tmp_path):
    return write_files(tmp_path / "project", PROJECT)


@pytest.fixture
def large(root):
    return write_files(root, many_files(300))


def build(root):
    let_stamps_settle()
    with Repo(root) as repo:
        return Path(repo.index().path)


DAMAGE = {
    "emptied": lambda data: b"",
    "truncated": lambda data: data[: len(data) // 2],
    "overwritten": lambda data: random.Random(1).randbytes(len(data)),
    "garbled schema": lambda data: data.replace(b"CREATE TABLE", b"CREATE \xabABLE", 1),
    "zeroed inside": lambda data: data[:16384] + bytes(len(data) - 16384),
    "zeroed at the end": lambda data: data[:-50000] + bytes(50000),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("first", ["defs", "map", "index"])
def test_a_damaged_index_is_rebuilt(root, damage, first):
    path = build(root)
    with Repo(root) as repo:
        expected = repo.map(), repo.search("plan")
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    with Repo(root) as repo:
        {"defs": lambda: repo.defs("plan"), "map": repo.map, "index": repo.index}[first]()
        assert places(repo.defs("Planner")) == PLANNER
        assert (repo.map(), repo.search("plan")) == expected
        assert repo.index_status().indexed == len(PROJECT)


def test_an_index_that_another_process_clears(root):
    with Repo(root, watch=True) as repo:
        expected = repo.map()
        assert run_outline("index", "--clear", cwd=root).returncode == 0
        assert repo.index_status().path is None
        assert repo.map() == expected


def test_a_cache_that_cannot_be_written(root, monkeypatch):
    monkeypatch.setenv("OUTLINE_HOME", str(root / "README.md" / "home"))
    with Repo(root) as repo:
        assert places(repo.defs("Planner")) == PLANNER
        found = repo.map()
        assert places(found)[:1] == PLANNER
        assert "in memory" in found.notes[0]
        write_files(root, {"late.py": "def late(): pass\n"})
        assert ("late.py", "late") in places(repo.map())
        with pytest.raises(OutlineError, match=r"cannot save the index.*OUTLINE_HOME"):
            repo.index()


@pytest.mark.parametrize("room", [0, 20_000, 200_000])
def test_a_full_disk(large, room):
    done = subprocess.run(
        [sys.executable, "-B", "-m", "outline", "map", "--json", "--root", large],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
    )
    answer = json.loads(done.stdout)
    assert len(answer["results"]) == 304
    assert "in memory" in answer["notes"][0]
    assert "306 of 306" in run_outline("index", cwd=large).stdout


def test_a_look_up_does_not_wait_for_a_writer(root):
    writer = sqlite3.connect(build(root), isolation_level=None)
    writer.execute("BEGIN IMMEDIATE")
    write_files(root, {"late.py": "def late(): pass\n"})
    with Repo(root) as repo:
        found = repo.defs("late")
    writer.close()
    assert (places(found), found.notes) == ([("late.py", "late")], ())


def test_eight_processes_at_once(large):
    commands = [("map", "--json"), ("index",), ("defs", "f9"), ("refs", "f9")] * 2
    with ThreadPoolExecutor(8) as pool:
        runs = list(pool.map(lambda words: run_outline(*words, cwd=large), commands))
    assert [run.returncode for run in runs] == [0] * 8
    for words, run in zip(commands, runs, strict=True):
        expected = "306 of 306" if words == ("index",) else run_outline(*words, cwd=large).stdout
        assert expected in run.stdout


@pytest.mark.parametrize("watch", [False, True])
def test_threads_share_a_repo(large, watch):
    def work(number):
        name = f"own{number}"
        write_files(large, {f"{name}.py": f"def {name}(): pass\n"})
        found = repo.map(f"{name}.py") if number % 2 else repo.defs(name)
        return places(found) == [(f"{name}.py", name)]

    with Repo(large, watch=watch) as repo, ThreadPoolExecutor(6) as pool:
        assert all(pool.map(work, range(18)))


@pytest.mark.parametrize("how", ["SIGKILL", "SIGINT"])
def test_a_kill_while_indexing_keeps_what_was_done(large, how):
    script = (
        "import os, signal, sys, outline\n"
        "from outline.index import api, building\n"
        "building._BATCH_FILES, api._REPORT_SECONDS = 20, 0\n"
        f"kill = lambda done, total: done > 100 and os.kill(os.getpid(), signal.{how})\n"
        "outline.Repo(sys.argv[1]).index(progress=kill)"
    )
    let_stamps_settle()
    killed = subprocess.run([sys.executable, "-c", script, large], capture_output=True)
    assert killed.returncode == -getattr(signal, how)
    with Repo(large) as repo:
        assert 60 <= repo.index_status().indexed < 306
        assert places(repo.defs("f299")) == [("pkg5/m299.py", "f299")]
        assert repo.index().indexed == 306


@pytest.mark.parametrize("error", [OSError, KeyError])
def test_a_progress_callback_can_cancel(large, error):
    def cancel(done, total):
        if done:
            raise error

    with Repo(large) as repo:
        with pytest.raises(error):
            repo.map(progress=cancel)
        reports = []
        assert repo.index(progress=lambda *report: reports.append(report)).indexed == 306
    assert reports == sorted(reports) and reports[-1] == (306, 306)


def test_a_file_that_crashes_the_parser_costs_only_itself(large, monkeypatch):
    write_files(large, {"poison.py": "def poison(): pass\n"})
    monkeypatch.chdir(large)  # Workers may then import the checkout's tests.
    monkeypatch.setattr(building, "examine", examine_or_crash)
    with Repo(large, watch=True) as repo:
        status = repo.index()
        assert status.indexed == 307
        assert status.notes == ("may be incomplete for poison.py: the parser crashed or hung",)
        assert status.notes[0] in repo.defs("poison").notes
        assert [match.path for match in repo.grep("poison").results] == ["poison.py"]
        assert repo.defs("f5").notes == ()


@pytest.mark.parametrize("change", ["vanishes", "is rewritten"])
def test_a_file_that_changes_while_it_is_read(root, monkeypatch, change):
    read_bytes, target = examine.read_bytes, root / "app/planner.py"

    def interfere(path):
        if path != str(target):
            return read_bytes(path)
        monkeypatch.setattr(examine, "read_bytes", read_bytes)
        if change == "vanishes":
            os.remove(target)
            return read_bytes(path)
        data = read_bytes(path)
        target.write_text("class Schemer: pass\n")
        return data

    monkeypatch.setattr(examine, "read_bytes", interfere)
    build(root)
    with Repo(root) as repo:
        assert places(repo.defs("Planner")) == []
        assert len(repo.defs("Schemer").results) == (change == "is rewritten")
        assert repo.index_status().notes == ()
