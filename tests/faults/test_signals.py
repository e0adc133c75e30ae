"""A command that is told to stop takes the programs that it started with it."""

import errno
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from outline import process
from outline.grep import ripgrep
from outline.grep.pattern import read_pattern
from outline.workers import Failure, parallel_map
from tests.faults.support import SHOP
from tests.support import OUTLINE, make_repository, write_files, write_script

# Stands in for a git that is stuck: it holds a pipe open, which shows whether it still runs.
STUCK = "exec cat {}"


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


def open_if_read(pipe):
    try:
        return open(os.open(pipe, os.O_WRONLY | os.O_NONBLOCK), "wb")
    except OSError as error:
        assert error.errno == errno.ENXIO
        return None


def has_no_reader(pipe):
    if writer := open_if_read(pipe):
        writer.close()
    return not writer


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_git_does_not_outlive_the_command(tmp_path, how):
    root = make_repository(tmp_path / "root", SHOP)
    os.mkfifo(pipe := tmp_path / "pipe")
    programs = tmp_path / "bin"
    write_script(programs / "git", STUCK.format(pipe))
    with (
        subprocess.Popen(
            [*OUTLINE, "files"],
            cwd=root,
            env=os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"},
            stderr=subprocess.PIPE,
        ) as command,
        wait_for(lambda: open_if_read(pipe)),
    ):
        command.send_signal(how)
        assert command.communicate(timeout=30)[1] == b""
        assert command.returncode == 128 + how
        wait_for(lambda: has_no_reader(pipe))


def test_ctrl_c_while_a_child_starts(monkeypatch):
    children = []

    class Interrupted(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            children.append(self)
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            time.sleep(0.05)

    monkeypatch.setattr(subprocess, "Popen", Interrupted)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            process.run(["sleep", "20"], timeout=30)
    finally:
        signal.signal(signal.SIGINT, before)
    with children[0] as child:
        assert child.returncode == -signal.SIGKILL


def test_a_cancelled_search_ends_ripgrep_in_every_batch(tmp_path, monkeypatch):
    monkeypatch.setattr(ripgrep, "_FILES_A_BATCH", 0)
    os.mkfifo(pipe := tmp_path / "pipe")
    program = write_script(tmp_path / "rg", STUCK.format(pipe))
    groups = [ripgrep.Group(["a"]), ripgrep.Group(["b"])]
    found = ripgrep.search(program, str(tmp_path), groups, read_pattern("a"), 1)
    cancel = threading.Event()
    with ThreadPoolExecutor(1, initializer=process.cancellation.set, initargs=(cancel,)) as pool:
        search = pool.submit(list, found)
        with wait_for(lambda: open_if_read(pipe)):
            cancel.set()
            assert isinstance(search.exception(timeout=20), process.Cancelled)
            wait_for(lambda: has_no_reader(pipe))


def test_a_worker_s_time_limit_holds_though_the_host_blocks_signals():
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGALRM])
    try:
        (result,) = parallel_map(time.sleep, [20], small=0, timeout=0.2)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
    assert isinstance(result, Failure)


def test_a_child_that_is_forked_during_a_look_up_has_its_own_answers(tmp_path):
    script = """
import os, signal, threading, outline
repo, busy = outline.Repo("."), threading.Event()
repo.index()
hold = lambda view: (busy.set(), threading.Event().wait())
threading.Thread(target=repo._workspace().index.partial, args=(hold,), daemon=True).start()
busy.wait()
if not os.fork():
    signal.alarm(20)
    print(repo.defs("Cart").results[0].name, flush=True)
    repo.close()
    os._exit(0)
os._exit(os.waitstatus_to_exitcode(os.wait()[1]))
"""
    root = write_files(tmp_path, SHOP)
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root) == b"Cart\n"
