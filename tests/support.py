"""Helpers that tests of every part share."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parent.parent
OUTLINE = (sys.executable, "-m", "outline")


def run_outline(*words, cwd=None, stdin="", env=None):
    """Run the real command."""
    command = [*OUTLINE, *map(str, words)]
    return subprocess.run(
        command, cwd=cwd, env=env, input=stdin, capture_output=True, encoding="utf-8", timeout=300
    )


def require(*names):
    """The path of the first of these programs that is installed; skips the test if none is."""
    for name in names:
        if path := shutil.which(name):
            return path
    pytest.skip(f"{names[0]} is not installed")


def write_files(root, files):
    for name, content in files.items():
        path = Path(root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(root)


def write_script(path, body):
    """A shell script that stands in for a program. Returns its path as text."""
    write_files(path.parent, {path.name: f"#!/bin/sh\n{body}\n"})
    path.chmod(0o755)
    return str(path)


def git(root, *words):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    command = [require("git"), "-C", str(root), *identity, *map(str, words)]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def make_repository(root, files):
    """A Git repository with `files` in its first commit."""
    Path(root).mkdir(parents=True, exist_ok=True)
    write_files(root, files)
    git(root, "init", "--quiet", "--initial-branch=main")
    git(root, "add", "--all")
    git(root, "commit", "--quiet", "--allow-empty", "--message=Start")
    return Path(root)
