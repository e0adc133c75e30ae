import os
import random
import shutil
import sys
import time
from pathlib import Path

import pytest

from outline import Repo
from outline.grep.find_files import find_files
from outline.grep.workspace import DiskWorkspace
from outline.index.freshness import inotify, mirror, tracker
from tests.index.support import PROJECT, let_stamps_settle, many_files, places, rewrite_in_disguise
from tests.support import make_repository, write_files

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the watcher")


@pytest.fixture
def root(tmp_path):
    write_files(tmp_path, {**PROJECT, "hot.py": "def name_0000(): pass\n"})
    let_stamps_settle()
    return tmp_path


@pytest.mark.parametrize("watch", [True, False])
def test_a_thousand_rounds_of_edit_then_query(root, watch):
    with Repo(root, watch=watch) as repo:
        repo.index()
        for round in range(1, 1001):
            name = f"name_{round:04}"
            if round % 50:
                rewrite_in_disguise(root / "hot.py", f"def {name}(): pass\n")
            else:
                os.replace(write_files(root, {"t": f"def {name}(): pass\n"}) / "t", root / "hot.py")
            assert places(repo.defs(name)) == [("hot.py", name)]


@pytest.mark.parametrize("name", ["hot.py", "new.py"])
def test_only_the_saved_file_is_looked_at(root, monkeypatch, name):
    with Repo(root, watch=True) as repo:
        repo.index()
        looked_at, stamp_of = [], mirror.stamp_of
        monkeypatch.setattr(
            mirror, "stamp_of", lambda path: looked_at.append(path) or stamp_of(path)
        )
        os.replace(write_files(root, {"t": "def saved(): pass\n"}) / "t", root / name)
        assert places(repo.defs("saved")) == [(name, "saved")]
        assert set(looked_at) <= {str(root / name)}


@pytest.mark.parametrize("make", [make_repository, write_files])
def test_files_that_come_and_go_need_no_walk_of_the_whole_tree(tmp_path, monkeypatch, make):
    folders = ["a", "a/in", "a-b", "z"]
    make(tmp_path, {".gitignore": "*.log\n", **{f"{folder}/kept.py": "" for folder in folders}})
    names = [f"{folder}/{name}" for folder in folders for name in ("x.py", "y.log", "link")]
    let_stamps_settle()
    chance = random.Random(0)
    with Repo(tmp_path, watch=True) as repo:
        repo.index()
        with monkeypatch.context() as patch:
            patch.setattr(tracker, "take_listing", None)
            for _ in range(40):
                if os.path.lexists(path := tmp_path / chance.choice(names)):
                    path.unlink()
                elif path.name == "link":
                    path.symlink_to("kept.py")
                else:
                    path.write_text("def came(): pass\n")
                there = [
                    name for name in names if name[-4:] == "x.py" and (tmp_path / name).exists()
                ]
                assert places(repo.defs("came")) == [(name, "came") for name in sorted(there)]
                assert repo.files() == find_files(DiskWorkspace(repo.root, repo.root), "")
        # Another reader must not trust the listing that was stored meanwhile.
        write_files(tmp_path, {"z/late.py": "def late(): pass\n"})
        assert places(Repo(tmp_path).defs("late")) == [("z/late.py", "late")]


@pytest.mark.parametrize("make", [make_repository, write_files])
def test_nor_do_directories_or_files_in_the_root(tmp_path, monkeypatch, make):
    make(tmp_path, {".gitignore": "*.log\nout/\n", "kept.py": "", "a/in/x.py": ""})
    folders = ["a", "a/in", "a/in/deep", "a.py", "b", "b/out", "out"]
    let_stamps_settle()
    chance = random.Random(0)
    with Repo(tmp_path, watch=True) as repo:
        repo.index()
        monkeypatch.setattr(tracker, "take_listing", None)
        for round in range(60):
            one, other = (tmp_path / name for name in chance.sample(folders, 2))
            action = chance.choice(["write", "write", "empty", "remove", "move", "root"])
            if action == "write":
                write_files(one, {chance.choice(["x.py", "y.log"]): f"def v{round}(): pass\n"})
            elif action == "empty":
                one.mkdir(parents=True, exist_ok=True)
            elif action == "remove":
                shutil.rmtree(one, ignore_errors=True)
            elif action == "root":
                write_files(tmp_path, {f"top{round % 3}.py": f"def v{round}(): pass\n"})
            elif one.exists() and not other.exists() and one not in other.parents:
                os.renames(one, other)
            on_disk = DiskWorkspace(repo.root, repo.root)
            assert repo.files() == find_files(on_disk, "")
            paths = on_disk.file_set().paths
            holders = [path for path in paths if f"v{round}(" in (tmp_path / path).read_text()]
            assert [each.path for each in repo.defs(f"v{round}")] == holders


def test_a_file_that_appears_while_its_new_directory_is_listed_is_found(root, monkeypatch):
    def relisted_then_written(*arguments):
        listing = relisted(*arguments)
        write_files(root, {"new/deep/late.py": "def late(): pass\n"})
        return listing

    relisted = tracker.relisted
    with Repo(root, watch=True) as repo:
        repo.index()
        (root / "new/deep").mkdir(parents=True)
        monkeypatch.setattr(tracker, "relisted", relisted_then_written)
        assert places(repo.defs("late")) == [("new/deep/late.py", "late")]


def test_lost_events_cause_a_sweep(root):
    capacity = int(Path("/proc/sys/fs/inotify/max_queued_events").read_text())
    with Repo(root, watch=True) as repo:
        repo.index()
        for number in range(capacity + 1):
            os.chmod(root / ("README.md", "logo.png")[number % 2], 0o644)
        write_files(root, {"hot.py": "def unheard(): pass\n"})
        assert places(repo.defs("unheard")) == [("hot.py", "unheard")]


def test_a_file_system_that_may_change_elsewhere_is_swept(root, tmp_path_factory, monkeypatch):
    monkeypatch.setattr(inotify, "_LOCAL_FILE_SYSTEMS", ())
    # A write through a link in another directory raises no event here.
    os.link(root / "hot.py", elsewhere := tmp_path_factory.mktemp("elsewhere") / "hot.py")
    let_stamps_settle()
    with Repo(root, watch=True) as repo:
        repo.index()
        elsewhere.write_text("def remote(): pass\n")
        assert places(repo.defs("remote")) == [("hot.py", "remote")]


def test_running_out_of_watches_falls_back_to_a_sweep(root, monkeypatch):
    with Repo(root, watch=True) as repo:
        repo.index()

        def refuse(self, directories, under=""):
            raise OSError("no inotify watch is left")

        monkeypatch.setattr(inotify.Inotify, "watch", refuse)
        for name in ("first", "second"):
            write_files(root, {"unwatched/a.py": f"def {name}(): pass\n"})
            let_stamps_settle()
            assert places(repo.defs(name)) == [("unwatched/a.py", name)]


def test_a_look_up_starts_the_index_in_the_background(tmp_path):
    with Repo(write_files(tmp_path, many_files(100)), watch=True) as repo:
        assert places(repo.defs("f7")) == [("pkg0/m7.py", "f7")]
        deadline = time.monotonic() + 120
        while repo.index_status().indexed < 100 and time.monotonic() < deadline:
            time.sleep(0.05)
        assert repo.index_status().indexed == 100


def test_closing_gives_back_every_descriptor(root):
    before = len(os.listdir("/proc/self/fd"))
    for _ in range(5):
        with Repo(root, watch=True) as repo:
            repo.defs("Planner")
            repo.index()
    assert len(os.listdir("/proc/self/fd")) <= before
