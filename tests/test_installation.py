"""The hints fit the way of installing. The files are as pip, pipx and uv 0.13 leave them."""

import importlib.metadata
import json
import shlex
import sys

import pytest

from outline import installation
from outline.cli.main import main
from tests.support import write_files

RECEIPT = """[tool]
requirements = [
    { name = "code-outline", extras = ["mcp"], path = "/a.whl" },
    { name = "groq", specifier = ">=1" },
]
python = "3.12"
"""
METADATA = "Name: code-outline\nRequires-Dist: mcp<3,>=2.4; extra == 'mcp'\nRequires-Dist: regex\n"


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(prefix, files, origin=None):
        origin = origin or {"url": tmp_path.as_uri()}
        record = {"METADATA": METADATA, "direct_url.json": json.dumps(origin)}
        found = importlib.metadata.PathDistribution(write_files(tmp_path / "info", record))
        monkeypatch.setattr(importlib.metadata, "distribution", lambda _: found)
        monkeypatch.setattr(sys, "prefix", str(tmp_path / prefix))
        write_files(tmp_path, files)

    return install


def hint(extra="mcp"):
    return shlex.split(installation.install_hint(extra))


def test_pip_and_pipx_get_the_extras_own_packages(install):
    install("venv", {})
    assert hint() == [sys.executable, "-m", "pip", "install", "mcp<3,>=2.4"]
    install("code-outline", {"code-outline/pipx_metadata.json": "{}"})
    assert hint() == ["pipx", "inject", "code-outline", "mcp<3,>=2.4"]


def test_a_uv_tool_is_installed_again_from_its_source_and_loses_nothing(install, tmp_path):
    files = {"tool/uv-receipt.toml": RECEIPT}
    start = ["uv", "tool", "install", "--python", "3.12", "--with", "groq>=1"]
    install("tool", files)
    assert hint("mcp") == hint("models") == [*start, f"code-outline[all] @ {tmp_path.as_uri()}"]
    origin = {
        "url": "https://example.invalid/a",
        "vcs_info": {"vcs": "git", "requested_revision": "v1"},
    }
    install("tool", files, origin)
    assert hint() == [*start, "code-outline[all] @ git+https://example.invalid/a@v1"]
    install("tool", files, {"url": (tmp_path / "deleted.whl").as_uri()})
    assert hint()[-1] == "mcp<3,>=2.4"


@pytest.mark.parametrize("words", ["claude", "pi", "cursor --project"])
def test_setup_refuses_to_name_a_copy_in_a_cache(install, tmp_path, monkeypatch, capsys, words):
    (home := tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.chdir(write_files(tmp_path / "project", {"a.py": ""}))
    install("uv/archive-v0/AbC", {"uv/CACHEDIR.TAG": ""})
    assert main(["setup", *words.split()]) == 2
    assert "run `uv tool install 'code-outline[all] @ file:" in capsys.readouterr().err
    assert list(home.iterdir()) == []
    assert main(["setup", *words.split(), "--remove"]) == 0
