import json
import os
import subprocess
import sys
import sysconfig

import pytest

from outline.settings import MAX_FILE_BYTES
from tests.support import CHECKOUT, git, run_outline, write_files
from tests.tools.shop import LONG


def event(path, tool="Read", **options):
    return json.dumps({"tool_name": tool, "tool_input": {"file_path": str(path), **options}})


def reason(request, *words):
    done = run_outline("guard", *words, stdin=request)
    assert (done.returncode, done.stderr) == (0, "")
    if not done.stdout:
        return None
    decision = json.loads(done.stdout)["hookSpecificOutput"]
    assert (decision["hookEventName"], decision["permissionDecision"]) == ("PreToolUse", "deny")
    return decision["permissionDecisionReason"]


@pytest.mark.parametrize("saved", [LONG.encode(), LONG.replace("\n", "\r\n").encode("utf-16")])
def test_a_whole_read_of_a_long_file_gets_the_outline(tmp_path, saved):
    path = write_files(tmp_path, {"é steps.py": saved}) / "é steps.py"
    message = reason(event(path))
    assert message.startswith("outline: this file has 400 lines")
    assert message.endswith("397-398 def step_99()\n")


def test_a_file_that_is_known_by_its_stem_is_guarded(tmp_path):
    source = "FROM alpine AS build\n" + "RUN make\n" * 400
    path = write_files(tmp_path, {"Dockerfile.alpine": source}) / "Dockerfile.alpine"
    assert "1-401 FROM alpine AS build" in reason(event(path))


def test_the_threshold(shop, monkeypatch):
    line = "def f(): ...\n"
    write_files(shop, {"a.py": line * 350, "b.py": line * 350 + "x = 1"})
    assert reason(event(shop / "a.py")) is None
    assert "351 lines" in reason(event(shop / "b.py"))
    assert reason(event(shop / "b.py"), "--max-lines", "351") is None
    monkeypatch.setenv("OUTLINE_GUARD_LINES", "5")
    assert "class Cart" in reason(event(shop / "shop/cart.py"))
    assert reason(event(shop / "b.py"), "--max-lines=0") is None


def test_an_offset_counts_the_lines_that_are_left(shop):
    assert reason(event(shop / "shop/steps.py", offset=51)) is None
    message = reason(event(shop / "shop/steps.py", offset=50, limit=None))
    assert "step_99" in message
    assert "step_0" not in message


def test_a_relative_path_starts_at_the_sessions_directory(shop):
    assert reason(json.dumps(json.loads(event("shop/steps.py")) | {"cwd": str(shop)}))


def test_the_reason_fits_what_the_host_passes_on(tmp_path):
    source = "".join(f"def {'long_name_' * 9}{number}(): ...\n" for number in range(5000))
    message = reason(event(write_files(tmp_path, {"a.py": source}) / "a.py"))
    assert len(message) <= 10_000
    assert "continue with from_line" in message


def test_other_reads_pass(shop):
    files = {
        "a.unknown": LONG,
        "calls.py": "print(1)\n" * 400,
        "binary.py": b"\0\1\2\n" * 400,
        "huge.py": LONG * (MAX_FILE_BYTES // len(LONG) + 1),
    }
    write_files(shop, files)
    os.mkfifo(shop / "pipe.py")
    for name in (*files, "pipe.py", "shop", "missing.py", "shop/cart.py"):
        assert reason(event(shop / name)) is None, name
    assert reason(event(shop / "shop/steps.py", limit=400)) is None
    assert reason(event(shop / "shop/steps.py", tool="Edit")) is None


def test_its_own_faults_pass(shop):
    long = shop / "shop/steps.py"
    for request in ("", "{", "[]", '{"tool_name": "Read"}', "[" * 100_000, event(long, offset="x")):
        assert reason(request) is None
    assert reason(event(long), "--no-such-flag") is None
    assert reason(event(long), "--max-lines", "many") is None


@pytest.mark.parametrize("name", ["shop/cart.py", "long.unheard", "LICENSE"])
def test_a_passing_call_loads_nothing_heavy(shop, name, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", sysconfig.get_path("purelib"))
    write_files(shop, {"long.unheard": LONG, "LICENSE": LONG})
    script = "import sys, outline.cli.main as m; m.main(['guard']); print(*sys.modules)"
    request = event(shop / name).encode()
    command = [sys.executable, "-S", "-c", script]
    for _ in ("finds the languages", "knows them"):
        loaded = subprocess.check_output(command, input=request, cwd=CHECKOUT).decode().split()
    assert "outline.hosts.guard" in loaded
    assert not {"re", "json", "typing", "argparse", "collections", "importlib"} & set(loaded)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_script_is_known_by_its_first_line(tmp_path, encoding):
    write_files(tmp_path, {"run": f"#!/usr/bin/env python3\n{LONG}".encode(encoding)})
    assert "step_99" in reason(event(tmp_path / "run"))


def test_a_language_that_is_added_is_guarded_at_once(tmp_path, monkeypatch):
    write_files(tmp_path, {"STEPS.TXT": LONG, "own/README": ""})
    monkeypatch.setenv("OUTLINE_GRAMMARS", str(tmp_path / "own"))
    assert reason(event(tmp_path / "STEPS.TXT")) is None
    write_files(tmp_path, {"own/steps/language.toml": 'extends = "python"\nsuffixes = [".txt"]\n'})
    assert "step_99" in reason(event(tmp_path / "STEPS.TXT"))


def test_help():
    assert "--max-lines" in run_outline("guard", "--help").stdout


def test_only_the_workspace_is_guarded(shop, tmp_path, monkeypatch):
    """The hook runs before the permission check, so it must not describe any other file."""
    write_files(tmp_path, {"shop-keys/a.py": LONG})
    (shop / "link.py").symlink_to(tmp_path / "shop-keys/a.py")
    git(shop, "worktree", "add", "--quiet", worktree := shop / ".claude/worktrees/w")
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(shop))

    def is_guarded(path, cwd):
        return bool(reason(json.dumps(json.loads(event(path)) | {"cwd": str(cwd)})))

    for path in (tmp_path / "shop-keys/a.py", "../shop-keys/a.py", "link.py"):
        assert not is_guarded(path, shop)
    assert is_guarded(shop / "shop/steps.py", shop / "tests")
    assert is_guarded(worktree / "shop/steps.py", worktree / "tests")
    assert not is_guarded(shop / "shop/steps.py", worktree)
