import os
import shutil
import stat
import time
from pathlib import Path

import pytest

from outline import Repo
from outline.index import building, cache, store
from outline.index.api import Index
from tests.index.support import PROJECT, contents_parsed, everything_in, many_files, places
from tests.support import git, make_repository, write_files


@pytest.fixture
def parsed(monkeypatch):
    """The files that are parsed in this process."""
    paths, examine = [], building.examine
    monkeypatch.setattr(building, "examine", lambda *job: paths.append(job[2]) or examine(*job))
    return paths


def build(root):
    with Repo(root) as repo:
        return Path(repo.index().path)


def test_a_second_worktree_parses_only_what_differs(tmp_path, parsed, monkeypatch):
    build(first := make_repository(tmp_path / "first", {**PROJECT, **many_files(20)}))
    git(first, "worktree", "add", "--quiet", second := tmp_path / "second")
    write_files(second, {"app/main.py": "def changed(): pass\n"})
    os.remove(second / "web/goal.ts")
    parsed.clear()
    seeded = Index(str(second)).complete(everything_in)
    assert parsed == ["app/main.py"]
    monkeypatch.setenv("OUTLINE_HOME", str(tmp_path / "home"))
    assert seeded == Index(str(second)).complete(everything_in)


def test_workers_hash_a_large_copy(tmp_path, parsed, monkeypatch):
    build(write_files(tmp_path / "first", many_files(20)))
    monkeypatch.setattr(building, "_FILES_PER_HASH_JOB", 2)
    parsed.clear()
    with Repo(shutil.copytree(tmp_path / "first", tmp_path / "second")) as repo:
        status = repo.index()
    assert (status.indexed, parsed) == (20, [])


def test_an_unrelated_index_is_not_copied(tmp_path):
    build(write_files(tmp_path / "first", many_files(20)))
    second = write_files(tmp_path / "second", {f"{n}.go": f"package p{n}\n" for n in range(10)})
    assert contents_parsed(second) == 10


def test_an_outdated_index_is_not_used(tmp_path, parsed, monkeypatch):
    build(write_files(tmp_path, PROJECT))
    monkeypatch.setattr(cache, "version", lambda: "newer")
    parsed.clear()
    with Repo(tmp_path) as repo:
        assert repo.index_status().indexed == 0
        assert repo.index().indexed == len(parsed) == len(PROJECT)


def test_each_encoding_has_its_own_facts(tmp_path):
    build(write_files(tmp_path, {"a.py": "def café(): pass\n".encode("latin-1")}))
    with Repo(tmp_path, encoding="latin-1") as repo:
        assert places(repo.map()) == places(repo.defs("café")) == [("a.py", "café")]


def test_abandoned_indexes_are_removed(tmp_path):
    kept, old, gone = (build(write_files(tmp_path / name, PROJECT)) for name in "abc")
    os.utime(old, (0, time.time() - 31 * 24 * 3600))
    shutil.rmtree(tmp_path / "c")
    build(write_files(tmp_path / "d", PROJECT))
    assert [path.exists() for path in (kept, old, gone)] == [True, False, False]


def test_contents_that_no_file_has_do_not_pile_up(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "_KEPT_ORPHANS", 3)
    monkeypatch.setattr(store, "_CONTENTS_PER_CLEANUP", 1)
    index = Index(str(tmp_path))
    for number in range(30):
        write_files(tmp_path, {"a.py": f"def f{number}(): pass\n"})
        assert index.complete(lambda view: view.symbols("a.py")[0].name) == f"f{number}"
    count = index.complete(lambda view: view.connection.execute("SELECT id FROM facts").fetchall())
    assert len(count) == 4
    index.build()
    assert contents_parsed(tmp_path) == 1


def test_the_index_is_private_and_the_repository_untouched(tmp_path):
    root = make_repository(tmp_path / "root", PROJECT)

    def state():
        return {path: path.stat().st_mtime_ns for path in root.rglob("*")}

    before = state()
    path = build(root)
    assert [stat.S_IMODE(item.stat().st_mode) for item in (path, path.parent)] == [0o600, 0o700]
    assert state() == before


def test_a_cache_inside_the_root_is_not_indexed(tmp_path, monkeypatch):
    monkeypatch.setenv("OUTLINE_HOME", str(write_files(tmp_path, PROJECT) / "state"))
    with Repo(tmp_path) as repo:
        repo.index()
        parsed = contents_parsed(tmp_path)
        assert places(repo.map()) == places(repo.map())
        assert contents_parsed(tmp_path) == parsed
