import hashlib
import os
import subprocess

import pytest

from outline.errors import OutlineError
from outline.scout import fingerprint as module
from outline.scout.fingerprint import fingerprint
from tests.support import git, make_repository, write_files

CLEAN = "7101670981ee2bd70b92744214bdac947547e165c994cb19d20bc69db935f01e"
EMPTY = "b0acdc97bdf78e4999e8b5546430462c76346a3243ec0c839f98dadab148c1fa"
ONE_UNTRACKED = "9c65d0a87e4864733eca959267aa87942869f6a2d25908076a626d9906230a08"


def state(root):
    found = fingerprint(str(root))
    return found.head, found.worktree_sha256


def by_plain_git(root):
    """The hash as the contract defines it, from git with no settings."""

    def output(*words):
        return subprocess.run(["git", *words], cwd=root, check=True, capture_output=True).stdout

    def summary(data):
        return len(data).to_bytes(8) + hashlib.sha256(data).digest()

    records = [
        (b"status", output("status", "--porcelain=v1", "-z", "--untracked-files=all")),
        (b"tracked-diff", summary(output("diff", "--binary", "--submodule=diff", "HEAD"))),
    ]
    for name in sorted(
        output("ls-files", "-z", "--others", "--exclude-standard").split(b"\0")[:-1]
    ):
        path = root / os.fsdecode(name)
        records += [
            (b"untracked-path", name),
            (b"untracked-mode", path.lstat().st_mode.to_bytes(8)),
        ]
        if path.is_symlink():
            records.append((b"untracked-symlink", os.fsencode(os.readlink(path))))
        elif path.is_file():
            records.append((b"untracked-file", summary(path.read_bytes())))
        else:
            records.append((b"untracked-special", b""))
    fields = [len(field).to_bytes(8) + field for record in records for field in record]
    return hashlib.sha256(b"".join(fields)).hexdigest()


@pytest.fixture
def dirty(tmp_path):
    text = "".join(f"line {number}\n\n" for number in range(30))
    files = {"a.py": text, "é.txt": "x\n", "old": text * 2, "b.bin": b"\0" * 900, "same": "s\n"}
    root = make_repository(tmp_path / "repo", {**files, ".gitignore": "*.log\n"})
    git(root, "mv", "old", "new")
    write_files(root, {"a.py": text.replace("line 9", "nine"), "é.txt": "y\n", "x.log": "ignored"})
    write_files(root, {"b.bin": bytes(range(256)) * 9, "sub/u": "u", "sub.txt": ""})
    os.utime(root / "same", (1, 1))
    (root / "link").symlink_to("nowhere")
    make_repository(root / "nested", {"n": "n"})
    return root


def test_clean_repository(tmp_path):
    root = make_repository(tmp_path, {"src/a.py": "a = 1\n"})
    assert state(root) == state(root / "src") == (git(root, "rev-parse", "HEAD").strip(), CLEAN)


def test_unborn_repository(tmp_path):
    git(tmp_path, "init")
    assert state(tmp_path) == ("unborn", EMPTY)
    write_files(tmp_path, {"a.txt": "a\n"})
    (tmp_path / "a.txt").chmod(0o644)
    assert state(tmp_path) == ("unborn", ONE_UNTRACKED)
    git(tmp_path, "add", "a.txt")
    staged = state(tmp_path)
    write_files(tmp_path, {"a.txt": "b\n"})
    assert len({ONE_UNTRACKED, staged[1], state(tmp_path)[1]}) == 3


def test_sha256_repository(tmp_path):
    git(tmp_path, "init", "--object-format=sha256")
    git(tmp_path, "commit", "--allow-empty", "-m", "Start")
    head, worktree = state(tmp_path)
    assert (len(head), worktree) == (64, CLEAN)


def test_equals_the_definition_and_leaves_the_repository_alone(dirty):
    index = (dirty / ".git/index").read_bytes()
    found = state(dirty)[1]
    assert (dirty / ".git/index").read_bytes() == index
    assert found == by_plain_git(dirty)


def test_diff_settings_do_not_matter(dirty):
    before = state(dirty)
    for setting in (
        "diff.noprefix true", "diff.context 7", "diff.renames false", "color.ui always",
        "core.abbrev 20", "core.quotePath false", "core.compression 9", "diff.external false",
        "diff.suppressBlankEmpty true", "status.showUntrackedFiles no", "status.branch true",
    ):  # fmt: skip
        git(dirty, "config", *setting.split())
    assert state(dirty) == before


def test_outside_git_it_covers_the_file_set(tmp_path):
    write_files(tmp_path, {"a.py": "a\n", ".gitignore": "*.log\n"})
    before = state(tmp_path)
    write_files(tmp_path, {"x.log": "ignored"})
    assert state(tmp_path) == before
    write_files(tmp_path, {"a.py": "b\n"})
    assert state(tmp_path)[0] == "unborn"
    assert state(tmp_path) != before


def test_an_ignored_root_is_outside_git(tmp_path):
    root = make_repository(tmp_path, {".gitignore": "scratch\n", "scratch/a.txt": "a\n"})
    (root / "scratch/a.txt").chmod(0o644)
    assert state(root / "scratch") == ("unborn", ONE_UNTRACKED)


@pytest.mark.parametrize("in_git", [True, False])
def test_too_much_content_is_refused(tmp_path, in_git):
    if in_git:
        make_repository(tmp_path, {})
    with open(tmp_path / "big", "wb") as file:
        file.truncate(module.MAX_CONTENT_BYTES + 1)
    with pytest.raises(OutlineError, match="256 MiB"):
        state(tmp_path)


def test_a_change_during_the_read_is_an_error(dirty, monkeypatch):
    digest = module._digest

    def edit_meanwhile(*arguments):
        write_files(dirty, {"a.py": "edited\n"})
        return digest(*arguments)

    monkeypatch.setattr(module, "_digest", edit_meanwhile)
    with pytest.raises(OutlineError, match=r"a\.py changed"):
        state(dirty)
