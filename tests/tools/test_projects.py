"""A directory that is nobody's project is never a root, unless it is named."""

import pytest

from outline import OutlineError
from outline.index.api import _may_build_unasked
from outline.tools import Toolbox
from tests.support import git, run_outline, write_files

FILES = {"proj/a.py": "def a(): ...\n", ".ssh/key.py": "def secret(): ...\n"}
CALLS = [
    ("show", {"targets": ["~/.ssh/key.py:secret"]}),
    ("show", {"targets": ["secret"]}),
    ("outline", {"path": "."}),
    ("fd", {"hidden": True}),
    ("rg", {"pattern": "secret", "hidden": True}),
    ("symbol", {"name": "secret"}),
    ("search", {"query": "secret"}),
    ("code_scout", {"task": "fix secret"}),
    ("scout_add", {"source": "~/"}),
]


@pytest.fixture(params=["plain", "dotfiles"])
def home(tmp_path, monkeypatch, request):
    home = write_files(tmp_path / "home", FILES)
    monkeypatch.setenv("HOME", str(home))
    if request.param == "dotfiles":
        git(home, "init", "--quiet")
    return home


@pytest.mark.parametrize("start", ["", "..", ".ssh"])
def test_every_tool_says_how_to_name_a_project(home, monkeypatch, start):
    monkeypatch.chdir(home / start)
    with Toolbox(watch=True) as toolbox:
        for name, arguments in CALLS:
            with pytest.raises(OutlineError, match=r"no project to read.*--root DIR"):
                toolbox.call(name, arguments, roots=[home])
        assert toolbox.call("scout_list").text.startswith("no references")
        assert (
            toolbox.call("symbol", {"name": "a"}, roots=[home / "proj"]).text == "a.py:1 def a()\n"
        )


def test_a_folder_below_it_is_its_own_root(home, monkeypatch):
    monkeypatch.chdir(home / "proj")
    with Toolbox() as toolbox:
        assert toolbox.call("fd", {"hidden": True}).text == "a.py\n"
        assert ".ssh" not in toolbox.call("code_scout", {"task": "fix `a` and secret"}).text
        with pytest.raises(OutlineError, match="outside the repository"):
            toolbox.call(*CALLS[0])


def test_a_root_given_twice_is_not_thereby_named(home):
    with Toolbox() as toolbox, pytest.raises(OutlineError, match=r"outside|no project"):
        toolbox.call(*CALLS[0], roots=[home, home / "proj/.."])


def test_the_command_line_takes_the_folder_too(home):
    assert "no declaration" in run_outline("defs", "secret", cwd=home / "proj").stdout
    assert run_outline("defs", "a", cwd=home / "proj").stdout == "a.py:1 def a()\n"


def test_a_large_folder_below_it_is_not_indexed_unasked(home):
    assert not _may_build_unasked(str(home / "proj"), 20_001)


def test_it_is_read_when_it_is_named(home, monkeypatch):
    monkeypatch.chdir(home)
    for options in ({"root": home}, {"allow": home}):
        with Toolbox(**options) as toolbox:
            assert "def secret" in toolbox.call(*CALLS[0]).text
            assert toolbox.call("symbol", {"name": "a"}).text.startswith("proj/a.py:1")
