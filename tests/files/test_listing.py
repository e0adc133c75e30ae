import json
import os
import random
import shutil
from pathlib import Path

import pytest

from outline.errors import OutlineError
from outline.files.listing import list_files, within
from tests.support import git, make_repository, write_files

CASES = [json.loads(line) for line in Path(__file__).with_name("ignore.jsonl").open()]
NEED_GIT = {"info-exclude", "global-excludes", "class-escapes"}


def listed(root, **options):
    found = list_files(str(root), **options)
    return sorted(found.paths + found.links)


def lay_out(root, case):
    write_files(root, case["files"])
    for name, target in case.get("symlinks", {}).items():
        os.symlink(target, root / name)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_ignore_rules_in_a_repository(tmp_path, case):
    git(tmp_path, "init", "--quiet")
    lay_out(tmp_path, case)
    for key, value in case.get("git_config", {}).items():
        git(tmp_path, "config", key, value)
    assert listed(tmp_path) == case["expect"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_ignore_rules_outside_git(tmp_path, case):
    lay_out(tmp_path, case)
    assert (listed(tmp_path) == case["expect"]) == (case["id"] not in NEED_GIT)


def test_the_walk_agrees_with_git_on_random_rules(tmp_path):
    chance = random.Random(4)
    names = ["a", "b", "ab", "a.c", "b c"]
    pieces = [*names, "*", "**", "*.c", "?", "a*", "[ab]", "[!a]*", "[[:alpha:]]"]

    def rule():
        body = "/".join(chance.choices(pieces, k=chance.choice([1, 1, 2, 3])))
        return chance.choice(["", "", "!", "/", "!/"]) + body + chance.choice(["", "", "/", " "])

    files = {}
    for trial in range(150):
        for folder in ("", "a/", "b/", "a/a/", "a/b/"):
            taken = {"": "ab", "a/": "ab"}.get(folder, "")
            files |= {f"{trial}/{folder}{name}": "" for name in names if name not in list(taken)}
        for folder in ("", "a/"):
            files[f"{trial}/{folder}.gitignore"] = "\n".join(rule() for _ in range(3))
    walked = listed(write_files(tmp_path, files))
    git(tmp_path, "init", "--quiet")
    by_git = git(tmp_path, "ls-files", "-zo", "--exclude-standard").split("\0")[:-1]
    assert walked == sorted(by_git) == listed(tmp_path)
    assert len(files) / 4 < len(walked) < len(files) * 0.9


def test_tracked_files_stay_when_ignored_and_go_when_deleted(tmp_path):
    make_repository(tmp_path, {"out/kept.log": "", "gone.py": "", "now_a_folder": ""})
    (tmp_path / "gone.py").unlink()
    (tmp_path / "now_a_folder").unlink()
    write_files(tmp_path, {".gitignore": "out/\n", "out/new.log": "", "now_a_folder/a.py": ""})
    assert listed(tmp_path) == [".gitignore", "now_a_folder/a.py", "out/kept.log"]
    assert "out/new.log" in listed(tmp_path, hidden=True)
    assert not [path for path in listed(tmp_path, hidden=True) if path.startswith(".git/")]


def test_submodules_nested_repositories_and_worktrees(tmp_path):
    library = make_repository(tmp_path / "library", {"lib.py": "", ".gitignore": "*.o\n"})
    root = make_repository(tmp_path / "root", {"a.py": "", ".gitignore": "*.txt\nskipped/\n"})
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", library, "deps/module")
    git(root, "worktree", "add", "--quiet", "tree")
    make_repository(root / "nested", {"n.txt": ""})
    make_repository(root / "skipped", {"s.py": ""})
    write_files(root, {"deps/module/new.py": "", "deps/module/new.o": ""})
    assert [path for path in listed(root) if ".git" not in path] == [
        "a.py", "deps/module/lib.py", "deps/module/new.py", "nested/n.txt",
    ]  # fmt: skip
    assert listed(root / "tree") == [".gitignore", "a.py"]
    for under in ("deps", "deps/module", "nested"):
        assert listed(root, under=under) == within(listed(root), under) != []


@pytest.mark.parametrize("make", [make_repository, write_files])
def test_dot_ignore_outranks_gitignore(tmp_path, make):
    rules = {".gitignore": "dist/\n*.env\n", ".ignore": "big/\n!dist/\n!a.env\n", "s/.ignore": "x"}
    make(tmp_path, rules | dict.fromkeys(["big/a", "dist/b", "a.env", "b.env", "s/x", "x"], ""))
    assert listed(tmp_path) == sorted([*rules, "a.env", "dist/b", "x"])


@pytest.mark.parametrize("make", [make_repository, write_files])
def test_directories_include_those_with_no_listed_file(tmp_path, make):
    make(tmp_path, {".gitignore": "*.o\ncache/\n", "obj/a.o": "", "src/cache/a": "", "src/a": ""})
    (tmp_path / "empty/deeper/cache").mkdir(parents=True)
    assert list_files(str(tmp_path)).directories == ("empty", "empty/deeper", "obj", "src")


def test_nothing_is_reached_through_a_link_or_a_pipe(tmp_path):
    outside = write_files(tmp_path / "outside", {"secret": ""})
    root = make_repository(tmp_path / "root", {"folder/secret": "", "file": "", "pipe": ""})
    shutil.rmtree(root / "folder")
    (root / "folder").symlink_to(outside)
    (root / "file").unlink()
    (root / "file").symlink_to(outside / "secret")
    (root / "pipe").unlink()
    os.mkfifo(root / "pipe")
    found = list_files(str(root))
    assert (found.paths, found.links) == ((), ("file", "folder"))


@pytest.mark.parametrize("make", [make_repository, write_files])
def test_odd_names(tmp_path, make):
    names = ["-rf", "a\nb/c", os.fsdecode(b"caf\xe9"), "e\u0301.py", ':(top)"x"/y']
    make(tmp_path, dict.fromkeys(names, ""))
    assert listed(tmp_path) == sorted(names)


def test_a_root_inside_a_repository(tmp_path):
    files = {"pkg/a.py": "", "pkg/a.o": "", "env/lib/b.py": "", ".gitignore": "*.o\nenv/\n"}
    make_repository(tmp_path, files)
    assert listed(tmp_path / "pkg") == ["a.py"]
    assert listed(tmp_path / "env") == ["lib/b.py"]
    assert listed(tmp_path / "env/lib") == ["b.py"]


def test_without_git_the_ignore_files_serve_and_a_note_says_so(tmp_path, monkeypatch):
    make_repository(tmp_path, {".gitignore": "*.o\n", "a.o": "", "a.c": ""})
    write_files(tmp_path, {".git/info/exclude": "mine\n", "mine": ""})
    monkeypatch.setenv("PATH", "")
    found = list_files(str(tmp_path))
    assert found.paths == (".gitignore", "a.c")
    assert "cannot run git" in found.notes[0]


def test_a_repository_that_git_refuses(tmp_path):
    make_repository(tmp_path, {"a.c": ""})
    (tmp_path / ".git/index").write_text("damaged")
    found = list_files(str(tmp_path))
    assert found.paths == ("a.c",)
    assert "without git" in found.notes[0]


@pytest.mark.parametrize("make", [make_repository, write_files])
def test_an_empty_set_says_why(tmp_path, make):
    make(tmp_path, {".gitignore": "/*\n", "kernel/a.c": ""})
    assert "--hidden" in list_files(str(tmp_path)).notes[0]


def test_an_ignore_file_with_a_bom(tmp_path):
    write_files(tmp_path, {".gitignore": "\ufeff*.o\n", "a.o": ""})
    assert listed(tmp_path) == [".gitignore"]


def test_a_pathological_ignore_line_does_not_hang(tmp_path):
    write_files(tmp_path, {".ignore": "*a" * 14 + "*[bc]", "a" * 200: ""})
    try:
        assert "a" * 200 in listed(tmp_path)
    except OutlineError as error:
        assert "fewer wildcards" in str(error)


def test_a_submodule_that_is_not_checked_out_is_noted(tmp_path):
    make_repository(tmp_path, {"a.py": ""})
    (tmp_path / "module").mkdir()
    git(tmp_path, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},module")
    assert list_files(str(tmp_path)).notes == ("submodules that are not checked out: module/",)
    (tmp_path / "src").mkdir()
    assert list_files(str(tmp_path)).below("src").notes == ()
    assert list_files(str(tmp_path)).below("module").notes == list_files(str(tmp_path)).notes
