"""A file's names are read when a query first needs them, and then kept."""

import time
import zlib

import pytest

from outline import Repo
from outline.index import unindexed
from outline.syntax import deadline
from outline.syntax.names.table import unpack_names
from outline.syntax.references import read_facts
from tests.index.support import let_stamps_settle, many_files
from tests.support import run_outline, write_files

FILES = {"a.py": "def run(): ...\n", "b.py": "from a import run\nrun()\n", "c.py": "other = 1\n"}


def without_names(repo):
    waiting = repo._workspace().index.partial(lambda view: view.without_names())
    return sorted(set().union(*waiting.values()))


def settled(root, files=FILES):
    write_files(root, files)
    let_stamps_settle()
    return root


def test_a_query_keeps_the_names_that_it_read(tmp_path, monkeypatch):
    with Repo(settled(tmp_path)) as repo:
        repo.index()
        assert without_names(repo) == ["a.py", "b.py", "c.py"]
        first = repo.refs("a.py:run")
        assert without_names(repo) == ["c.py"]
    parsed = []
    parse = unindexed.parse_files
    monkeypatch.setattr(
        unindexed,
        "parse_files",
        lambda *given, **more: parsed.extend(given[2]) or parse(*given, **more),
    )
    assert Repo(tmp_path).refs("a.py:run") == first and not parsed


def test_names_that_met_a_time_limit_are_not_kept(tmp_path, monkeypatch):
    with Repo(settled(tmp_path)) as repo:
        repo.index()
        with monkeypatch.context() as patch:
            patch.setattr(deadline, "SECONDS", 1e-9)
            assert {use.certainty for use in repo.refs("a.py:run").results} == {"possible"}
        assert {use.certainty for use in repo.refs("a.py:run").results} == {"certain"}


def test_reading_ahead(tmp_path):
    assert run_outline("index", "--names", cwd=settled(tmp_path)).returncode == 0
    assert without_names(Repo(tmp_path)) == []


def test_a_watching_repo_reads_ahead_in_the_background(tmp_path):
    Repo(settled(tmp_path, FILES | many_files(80))).index()
    with Repo(tmp_path, watch=True) as repo:
        repo.refs("run")
        end = time.monotonic() + 120
        while without_names(repo) and time.monotonic() < end:
            time.sleep(0.1)
        assert without_names(repo) == []


def test_a_damaged_table_is_never_unmarshalled():
    packed = read_facts("def run(): ...\n", path="a.py", with_names=True).names.table
    assert "run" in unpack_names(packed).words
    with pytest.raises(zlib.error):
        unpack_names(packed[:-1] + bytes([packed[-1] ^ 1]))


def test_a_file_with_more_names_than_a_short_integer_counts(tmp_path):
    lines = "".join(f"a{n} = b{n}\n" for n in range(17_000))
    files = {"a.py": f"def run(): ...\n{lines}run()\n"}
    (use,) = Repo(write_files(tmp_path, files)).refs("run")
    assert (use.line, use.certainty) == (17_002, "certain")
