"""Installations share an index if they would store the same, and else leave each other's alone."""

import os
import shutil
import subprocess
import sys

import grimp
import pytest

from outline import Repo
from outline.index import cache
from outline.index.version import DECIDING_FOLDERS, _ContentHash, version
from tests.index.support import PROJECT, let_stamps_settle
from tests.support import CHECKOUT, write_files


@pytest.fixture
def copy(tmp_path):
    for folder in ("outline", "grammars"):
        shutil.copytree(CHECKOUT / folder, tmp_path / "copy" / folder, copy_function=shutil.copy)
    let_stamps_settle()
    return tmp_path / "copy"


def version_of(installation, before=""):
    script = f"from outline.index import version as v; {before}print(v.version(), v.__file__)"
    printed = subprocess.check_output([sys.executable, "-Bc", script], cwd=installation, text=True)
    found, module = printed.split()
    assert module.startswith(str(installation))
    return found


def test_the_version_follows_content_alone(copy):
    seen = [version_of(copy)]
    assert seen == [version()]
    assert version_of(copy, before="v._ContentHash = None; ") == version(), "the second call hashed"
    os.utime(copy / "outline/syntax/engine.py")
    with open(copy / "outline/render/text.py", "a") as file:
        file.write("\n")
    assert version_of(copy) == version()
    for path in ("outline/syntax/recovery/new.py", "outline/source.py", "grammars/go/outline.scm"):
        with open(copy / path, "a") as file:
            file.write("\n")
        let_stamps_settle()
        seen.append(version_of(copy))
    assert len(set(seen)) == len(seen)


@pytest.mark.parametrize("changed", ["tongue/binding.so", "tongue-1.dist-info/RECORD"])
def test_a_grammar_package_counts_by_its_wheel_or_its_files(tmp_path, changed):
    def digest(text):
        write_files(tmp_path, {"tongue/__init__.py": "", changed: f"tongue/b.so,sha256={text},9"})
        content = _ContentHash()
        content.add_package(str(tmp_path / "tongue/__init__.py"))
        return content.digest()

    assert digest("one") != digest("two") != digest("one") == digest("one")


def test_all_code_that_writes_the_store_is_hashed():
    graph = grimp.build_graph("outline", exclude_type_checking_imports=True, cache_dir=None)
    used = graph.find_upstream_modules("outline.index.api")
    assert {name.split(".")[1] for name in used if name.count(".") > 1} <= {*DECIDING_FOLDERS}


def test_versions_lie_side_by_side_until_cleared(tmp_path, monkeypatch):
    write_files(tmp_path, PROJECT)

    def repo_of(number):
        monkeypatch.setattr(cache, "version", lambda: f"v{number}")
        return Repo(tmp_path)

    paths = [repo_of(number).index().path for number in range(5)]
    assert [os.path.exists(path) for path in paths] == [False, True, True, True, True]
    assert repo_of(1).index_status().indexed == len(PROJECT)
    repo_of(4).clear_index()
    assert not any(map(os.path.exists, paths))
