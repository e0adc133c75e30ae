import subprocess

import pytest

from outline.errors import OutlineError
from outline.grep.find_files import FileEntry, find_files
from outline.grep.workspace import DiskWorkspace
from tests.support import make_repository, require, write_files

NAMES = [
    "README.md", "src/Goal.ts", "src/goal.test.ts", "src/deep/er/plan.PY", "src/.secret.ts",
    "docs/goal.md", "pack.tar.gz", ".github/ci.yml", "out/goal.js", "logs/a.log",
]  # fmt: skip


@pytest.fixture(params=[make_repository, write_files])
def project(tmp_path, request):
    request.param(tmp_path, dict.fromkeys(NAMES, "") | {".gitignore": "out/\n*.log\n"})
    (tmp_path / "empty").mkdir()
    (tmp_path / "goal-link").symlink_to("src")
    return tmp_path


def find(root, *operands, **options):
    return find_files(DiskWorkspace(str(root), str(root)), *operands, **options)


def paths(found):
    return [entry.path for entry in found.results]


@pytest.mark.parametrize(
    ("operands", "options", "flags"),
    [
        ([], {}, []),
        (["goal"], {}, []),
        (["Goal"], {}, []),
        (["GOAL"], {"case_sensitive": False}, ["-i"]),
        ([r"^g.*\.(ts|md)$"], {}, []),
        (["goal", "src"], {}, []),
        (["", ".github"], {}, []),
        (["*.{ts,py}"], {"glob": True}, ["-g"]),
        (["G*"], {"glob": True}, ["-g"]),
        ([], {"type": "file"}, ["-tf"]),
        ([], {"type": "directory"}, ["-td"]),
        ([], {"type": "symlink"}, ["-tl"]),
        ([], {"extension": ".py"}, ["-e.py"]),
        ([], {"extension": ["md", "tar.gz"]}, ["-emd", "-etar.gz"]),
        ([], {"max_depth": 1}, ["-d1"]),
        (["", "src"], {"max_depth": 2}, ["-d2"]),
        ([], {"dotfiles": True}, ["-H", "-E.git"]),
        ([], {"hidden": True}, ["-HI", "-E.git"]),
    ],
)
def test_the_same_entries_as_fd(project, operands, options, flags):
    found = paths(find(project, *operands, **options))
    (project / ".git").mkdir(exist_ok=True)  # Without one, fd reads no .gitignore.
    real = subprocess.check_output([require("fd", "fdfind"), *flags, *operands], cwd=project)
    assert found == sorted(line.removeprefix("./").rstrip("/") for line in real.decode().split())
    assert found


def test_entries_have_their_type(project):
    assert find(project, "^(empty|goal-link|readme.md)$").results == (
        FileEntry("README.md", "file"),
        FileEntry("empty", "directory"),
        FileEntry("goal-link", "symlink"),
    )


def test_a_pattern_with_a_slash_is_tried_on_paths(project):
    assert paths(find(project, "docs/g")) == ["docs/goal.md"]
    assert paths(find(project, "src/**/*.py", glob=True)) == ["src/deep/er/plan.PY"]
    assert paths(find(project, "deep/*/*", "src", glob=True)) == ["src/deep/er/plan.PY"]
    assert paths(find(project, "src/deep/", "src", type="file")) == ["src/deep/er/plan.PY"]


def test_a_named_file_or_ignored_directory_is_listed(project):
    assert paths(find(project, "", "out")) == ["out/goal.js"]
    assert paths(find(project, "", "src/.secret.ts")) == ["src/.secret.ts"]


def test_a_reached_limit_and_hidden_dotfiles_are_stated(project):
    found = find(project, "goal", limit=2)
    assert (paths(found), found.truncated) == (["docs/goal.md", "goal-link"], True)
    assert "2 of 4" in found.notes[0]
    assert not find(project, "goal", limit=4).truncated
    assert "--dotfiles" in find(project, "secret").notes[0]


def test_composed_and_decomposed_names_are_the_same(tmp_path):
    write_files(tmp_path, {"cafe\u0301/é.py": ""})
    assert paths(find(tmp_path, "^café$")) == ["cafe\u0301"]
    assert paths(find(tmp_path, "e\u0301.py", "café", glob=True)) == ["cafe\u0301/é.py"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"pattern": "*.py"}, "--glob"),
        ({"path": "absent"}, "no such"),
        ({"path": "a\0b"}, "no such"),
        ({"type": "pipe"}, "file, directory, symlink"),
        ({"limit": 10_001}, "limit"),
        ({"max_depth": 0}, "max_depth"),
        ({"pattern": "{a,b}" * 30, "glob": True}, "braces"),
    ],
)
def test_bad_input(tmp_path, options, cause):
    with pytest.raises(OutlineError, match=cause):
        find(tmp_path, **options)
