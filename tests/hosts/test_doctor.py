import json
import os
import subprocess
import sys

from tests.support import CHECKOUT, require, run_outline, write_files, write_script


def checks(**variables):
    done = run_outline("doctor", "--json", env=os.environ | variables)
    assert done.returncode == 0
    return {check["name"]: check for check in json.loads(done.stdout)["results"]}


def test_what_is_installed_is_reported():
    git = require("git")
    lines = run_outline("doctor").stdout.splitlines()
    assert any(line.startswith("ok  git") and line.endswith(f" at {git}") for line in lines)
    assert any(line.startswith("ok  cache") for line in lines)


def test_each_gap_has_a_hint(tmp_path, private_home):
    write_script(tmp_path / "bin/git", "echo git version 2.9.5")
    write_script(tmp_path / "bin/gh", "exit 1")
    write_files(tmp_path, {"grammars/toy/language.toml": "= broken"})
    write_files(private_home, {"cache": "a file", "data/registry.json": "{"})
    found = checks(PATH=str(tmp_path / "bin"), OUTLINE_GRAMMARS=str(tmp_path / "grammars"))
    for name, detail, hint in (
        ("grammars", "toy", "outline languages"),
        ("git", "2.31 or newer", "install git"),
        ("rg", "not installed", "install ripgrep"),
        ("gh", "does not run", "install gh"),
        ("cache", "cannot be written", "OUTLINE_HOME"),
        ("references", "damaged", "repair"),
    ):
        assert not found[name]["ok"]
        assert detail in found[name]["detail"]
        assert hint in found[name]["hint"]


def test_serve_without_its_extra_says_how_to_get_it():
    command = [sys.executable, "-S", "-m", "outline", "serve"]
    done = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr.endswith(f"pip install --editable '{CHECKOUT}[mcp]'\n")
