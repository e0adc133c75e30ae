"""A command that is told to stop takes the programs that it started with it."""

import errno
import os
import signal
import subprocess
import threading
import time

import pytest

from outline import process
from tests.faults.support import SHOP
from tests.support import OUTLINE, make_repository, write_script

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
            # A shell ignores Ctrl-C in its background jobs, and that is inherited.
            preexec_fn=lambda: signal.signal(how, signal.SIG_DFL),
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
