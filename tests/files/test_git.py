import os

import pytest

from outline.files.git import run_git
from outline.files.listing import list_files
from tests.support import git, make_repository, write_files

FILES = {"a.txt": "one\n", ".gitattributes": "*.txt filter=x diff=x\n"}
COMMANDS = [
    ("status", "--porcelain"),
    ("diff", "--binary", "--no-ext-diff", "--no-textconv", "--submodule=diff", "HEAD"),
    ("ls-files", "--modified"),
]


def snapshot(root):
    return {path: path.stat().st_mtime_ns for path in root.rglob("*") if path.is_file()}


@pytest.mark.parametrize("place", [".", "module"])
@pytest.mark.parametrize(
    "key",
    ["core.fsmonitor", "filter.x.clean", "filter.x.process", "diff.x.textconv", "diff.external"],
)
def test_no_program_of_the_config_runs_and_nothing_is_written(tmp_path, place, key):
    root = make_repository(tmp_path / "root", FILES)
    make_repository(root / "module", FILES)
    git(root, "add", "module")
    git(root, "commit", "--quiet", "--message=Add a submodule")
    mark = tmp_path / "ran"
    git(root / place, "config", key, f"touch {mark}; false")
    write_files(root / place, {"a.txt": "two\n"})
    os.utime(root / ".gitattributes", (1, 1))
    before = snapshot(root)

    assert "module/a.txt" in list_files(str(root)).paths
    status, *_ = [run_git(str(root), *words) for words in COMMANDS]
    assert status.stdout == (b" M a.txt\n" if place == "." else b" M module\n")
    assert not mark.exists()
    assert snapshot(root) == before

    os.system(f"git -C {root / place} diff >/dev/null 2>&1")
    assert mark.exists(), "plain git should have run it"


def test_neither_the_environment_nor_the_config_redirects_git(tmp_path, monkeypatch):
    other = make_repository(tmp_path / "other", {"theirs": ""})
    root = make_repository(tmp_path / "root", {"ours": ""})
    git(root, "config", "core.worktree", other)
    monkeypatch.setenv("GIT_DIR", str(other / ".git"))
    monkeypatch.setenv("GIT_INDEX_FILE", str(other / ".git/index"))
    assert run_git(str(root), "ls-files", "--cached", "--others").stdout == b"ours\n"
