import pytest

from outline.errors import OutlineError
from outline.files.default_root import find_root
from outline.files.root import OutsideRoot, resolve_path
from tests.support import git, make_repository, write_files


def test_the_root_is_the_nearest_top_level_or_else_the_start(tmp_path):
    root = make_repository(tmp_path / "root", {"src/deep/a": ""})
    git(root, "worktree", "add", "--quiet", "tree")
    (root / "src/.git").mkdir()
    (tmp_path / "plain").mkdir()
    assert find_root(str(root / "src/deep")) == str(root)
    assert find_root(str(root / "tree/src")) == str(root / "tree")
    assert find_root(str(tmp_path / "plain")) == str(tmp_path / "plain")


def test_a_repository_at_the_home_directory_is_the_root_of_its_own_sources(tmp_path, monkeypatch):
    home = make_repository(tmp_path / "home", {"src/a.py": "", ".config/nvim/init.lua": ""})
    write_files(home, {"scratch/b.py": ""})
    monkeypatch.setenv("HOME", str(home))
    roots = {"": "", "src": "", "scratch": "scratch", ".config/nvim": ".config/nvim"}
    for start, root in roots.items():
        assert find_root(str(home / start)) == str(home / root)


@pytest.mark.parametrize(
    ("path", "place"),
    [
        (None, "src"),
        ("..", ""),
        ("./a.py", "src/a.py"),
        ("@a.py", "src/a.py"),
        ("@types/", "src/@types"),
        ("~", ""),
        ("@~/src/a.py", "src/a.py"),
        ("alias", "src/a.py"),
    ],
)
def test_a_path_becomes_relative_to_the_root(tmp_path, monkeypatch, path, place):
    write_files(tmp_path, {"src/a.py": "", "src/@types/b.ts": "", "src/types/c.ts": ""})
    (tmp_path / "src/alias").symlink_to("a.py")
    monkeypatch.setenv("HOME", str(tmp_path))
    assert resolve_path(str(tmp_path), str(tmp_path / "src"), path) == place


def test_a_path_that_is_missing_or_outside(tmp_path):
    write_files(tmp_path, {"root/a": "", "root2/b": ""})
    root = str(tmp_path / "root")
    with pytest.raises(OutlineError, match="no such file"):
        resolve_path(root, root, "b")
    with pytest.raises(OutsideRoot):
        resolve_path(root, root, "../root2/b")
