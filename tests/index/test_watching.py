import os
import sys
import time
from pathlib import Path

import pytest

from outline import Repo
from outline.index import inotify, mirror
from tests.index.support import PROJECT, let_stamps_settle, many_files, places, rewrite_in_disguise
from tests.support import write_files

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

        def refuse(self, directories):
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
