"""These tests run the printed command with the real runner.

In each project, the function `rate` appends its argument to the file that `$RAN` names, so the file
tells which tests ran. The tests that do not use `rate` fail.
"""

import os
import subprocess
import sys

import pytest

from outline import Repo
from outline.changes import affected
from outline.render.affected import run_lines
from tests.support import write_files


@pytest.fixture
def ran(tmp_path, monkeypatch):
    """Writes a project, runs its commands, and returns the arguments that `rate` got."""
    monkeypatch.setattr(affected, "TESTS_IN_A_COMMAND", 100)
    monkeypatch.setenv("RAN", str(log := tmp_path / "ran"))
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)

    def run(project, *, files=False):
        monkeypatch.chdir(root := write_files(tmp_path / "shop", project))
        log.write_text("")
        found = Repo(root).affected("rate", files=files, limit=100)
        for line in run_lines(found.root, found.commands):
            command = line.removeprefix("run: ")
            done = subprocess.run(command, shell=True, capture_output=True, text=True, timeout=600)
            print(command, done.stdout, done.stderr, sep="\n")
            # Whole files include the tests that fail.
            assert files or done.returncode == 0
        return " ".join(sorted(set(log.read_text().split())))

    return run
