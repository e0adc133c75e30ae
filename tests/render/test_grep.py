import os
import stat
import time
from pathlib import Path

import pytest

from outline.grep.find_files import FileEntry
from outline.grep.find_text import Match
from outline.render.files import render_files
from outline.render.grep import render_grep
from outline.results import Results


@pytest.fixture(autouse=True)
def at_the_root(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def results(*rows, notes=()):
    return Results(os.getcwd(), rows, notes=notes)


def many():
    matches = (Match(f"é{n // 9}.py", n + 1, f"hit {n}", f"f{n // 3}", 1, 99) for n in range(60))
    return results(*matches, notes=("a note",))


def test_context_is_given_once_and_keeps_its_shape():
    found = results(
        Match("a.py", 2, "    if hit:", "A.f", 1, 9, ("  def f():",), ("      hit()",)),
        Match("a.py", 3, "      hit()", "A.f", 1, 9, ("    if hit:",), ("",)),
        Match("a.py", 5, "    hit", "A.f", 1, 9, ("",), ()),
    )
    assert render_grep(found, 0).split("\n") == [
        "a.py", "  1-9 A.f", "    1- def f():", "    2:   if hit:", "    3:     hit()", "    4-",
        "    5:   hit", "",
    ]  # fmt: skip
    assert render_grep(found, 0, flat=True).startswith("a.py-1-  def f():\na.py:2:    if hit:\n")


def test_names_and_text_cannot_forge_a_row():
    found = results(Match("  1: a\nb", 1, "\x1b[2J\rx\u2028y", "f\ng", 1, 1))
    assert render_grep(found, 0) == "./  1: a\\nb\n  1 f\\ng\n    1: \\x1b[2J\\rx\\u2028y\n"


def test_every_budget_is_kept():
    entries = results(*(FileEntry(f"é{n}", "directory") for n in range(200)), notes=("a note",))
    for budget in range(1, 1500, 13):
        assert len(render_grep(many(), budget).encode()) <= budget
        assert len(render_files(entries, budget).encode()) <= budget


def test_a_cut_answer_ends_with_the_path_of_a_private_whole():
    text = render_grep(many(), 500)
    whole = Path(text.split()[-1])
    assert "all 60 matches of 7 files" in text and "note: a note" in text
    assert whole.read_text(encoding="utf-8") == render_grep(many(), 0)
    assert [stat.S_IMODE(path.stat().st_mode) for path in (whole, whole.parent)] == [0o600, 0o700]


def test_old_output_is_removed():
    old, recent = (Path(render_grep(many(), 500).split()[-1]) for _ in range(2))
    os.utime(old, (0, time.time() - 2 * 24 * 3600))
    render_grep(many(), 500)
    assert (old.exists(), recent.exists()) == (False, True)


def test_an_unwritable_cache_still_gives_an_answer(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("OUTLINE_HOME", str(tmp_path / "file"))
    assert render_grep(many(), 500).endswith("raise --max-bytes]\n")


def test_a_long_answer_does_not_repeat_a_declared_name():
    declared = [Match("a.py", n, "def run():", f"C{n}.run", n, n + 1) for n in range(1, 60, 3)]
    inside = Match("b.py", 2, "run()", "D.run", 1, 2)
    assert render_grep(results(*declared), 0).startswith("a.py\n  1-2 C1.run\n    1: def run():\n")
    text = render_grep(results(*declared, inside), 0)
    assert text.startswith("a.py\n  1-2 in C1\n    1: def run():\n")
    assert text.endswith("b.py\n  1-2 D.run\n    2: run()\n")


def test_paths_are_absolute_once_the_working_directory_is_gone(tmp_path, monkeypatch):
    found = results(FileEntry("a.py", "file"))
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    assert render_files(found, 0) == f"{found.root}/a.py\n"
