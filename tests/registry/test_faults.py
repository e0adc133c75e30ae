"""Nothing is lost to other processes, a kill, Ctrl-C or a full disk."""

import errno
import itertools
import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from outline import OutlineError, Registry
from tests.registry.remotes import clone_folders
from tests.support import OUTLINE, git

# Kills itself just before the Nth step that changes the disk or starts git.
KILLED_AT_STEP = """
import os, sys
from outline.registry import Registry, add_remove
action, source, steps = sys.argv[1], sys.argv[2], int(sys.argv[3])
def count(event, arguments):
    global steps
    removing = event == "shutil.rmtree" or event == "os.remove" and arguments[0] == "HEAD"
    writing = event == "open" and str(arguments[0]).endswith(".new")
    if removing or writing or event in ("os.rename", "tempfile.mkdtemp", "subprocess.Popen"):
        steps -= 1
        if steps < 0:
            os.kill(os.getpid(), 9)
sys.addaudithook(count)
if action == "add":
    Registry().add(source, index=False)
else:
    Registry().remove("shop", delete_clone=True)
"""


def start_add(*words):
    command = [*OUTLINE, "repo", "add", "--json", "--no-index", *words]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def assert_whole(home, count):
    repos = Registry().references()
    assert len(repos) == count and clone_folders(home) == [repo.id for repo in repos]
    assert all(git(repo.path, "status", "--porcelain") == "" for repo in repos)


def test_sixteen_processes_make_one_clone_of_each_source(upstream, private_home):
    branches = [[], ["--branch=main"], ["--branch=next"], ["--branch=v1"]] * 4
    children = [start_add(upstream, *branch) for branch in branches]
    statuses = [json.loads(child.communicate()[0])["status"] for child in children]
    assert sorted(statuses) == ["cloned"] * 4 + ["reused"] * 12
    assert_whole(private_home, 4)


def test_threads_share_a_registry(upstream, private_home):
    registry = Registry()

    def add(branch):
        return registry.add(upstream, branch=branch, index=False).status

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(add, ["main", "next"] * 4)).count("cloned") == 2
    assert_whole(private_home, 2)


@pytest.mark.parametrize("action", ["add", "remove"])
def test_a_kill_at_any_step(upstream, private_home, action):
    registry = Registry()
    bystander = registry.add(upstream, branch="next", name="bystander", index=False).repo
    for step in itertools.count():
        if action == "remove":
            registry.add(upstream, index=False)
        command = [sys.executable, "-c", KILLED_AT_STEP, action, upstream, str(step)]
        status = subprocess.run(command).returncode
        assert status in (0, -signal.SIGKILL) and bystander in registry.references()
        assert Path(registry.add(upstream, index=False).repo.path, "cart.py").exists()
        registry.remove("shop", delete_clone=True)
        assert_whole(private_home, 1)
        if status == 0:
            break
    assert step >= 6


def test_ctrl_c_leaves_no_process_and_no_clone(server, private_home):
    server.mode = "stall"
    child = start_add(server.url())
    assert server.stalled.wait(60)
    child.send_signal(signal.SIGINT)
    assert (child.communicate(), child.returncode) == ((b"", b""), 130)
    assert server.hung_up.wait(30)
    assert_whole(private_home, 0)


def test_a_stalled_clone_holds_up_nobody_and_is_swept_after_a_kill(server, upstream, private_home):
    server.mode = "stall"
    child = start_add(server.url())
    assert server.stalled.wait(60)
    Registry().add(upstream, index=False)
    assert len(clone_folders(private_home)) == 2
    child.kill()
    child.communicate()
    server.mode = "smart"
    assert Registry().add(server.url(), index=False).status == "cloned"
    assert_whole(private_home, 2)


def test_a_full_disk_fails_an_add_and_lets_a_clone_be_deleted(upstream, private_home, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    Registry().add(upstream, index=False)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OutlineError, match="No space left"):
        Registry().add(upstream, branch="next", index=False)
    assert_whole(private_home, 1)
    assert Registry().remove("shop", delete_clone=True).deleted_clone
    assert_whole(private_home, 0)


def test_a_cache_that_cannot_be_written_is_named(upstream, private_home):
    private_home.mkdir()
    (private_home / "cache").write_text("in the way")
    with pytest.raises(OutlineError, match=f"{private_home}/cache.*OUTLINE_CLONE_DIR"):
        Registry().add(upstream)
