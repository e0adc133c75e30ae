import json
from itertools import pairwise

import pytest

from outline import OutlineError, Repo
from outline.source import read_source
from tests.support import CHECKOUT, run_outline, write_files

SAMPLES = sorted(p for p in CHECKOUT.glob("tests/languages/*/sample.*") if p.suffix != ".expected")


@pytest.mark.parametrize("size", [1, 120, 400, 2000])
def test_the_chunks_of_every_language_tile_it_and_keep_what_fits_whole(size):
    repo = Repo(CHECKOUT)
    for path in SAMPLES:
        chunks, text = repo.chunks(path, size=size).results, read_source(str(path)).text
        assert "".join(chunk.text for chunk in chunks) == text
        assert all(one.end + 1 == other.start for one, other in pairwise(chunks))
        assert all(len(c.text.encode()) <= size or c.start == c.end for c in chunks)
        lines = text.encode().split(b"\n")
        symbols = repo.outline(path).symbols
        for symbol in symbols:
            inside = [c for c in chunks if c.start <= symbol.end and symbol.start <= c.end]
            assert all(f"{c.path}:{symbol.qualified}" in c.symbols for c in inside)
            shares_a_line = any(
                s.start < s.end == symbol.start or symbol.end == s.start < s.end
                for s in symbols
                if s is not symbol
            )
            if sum(len(line) + 1 for line in lines[symbol.start - 1 : symbol.end]) <= size:
                assert len(inside) == 1 or shares_a_line, (path, symbol)


def test_small_neighbours_merge_and_a_doc_comment_stays(tmp_path):
    functions = "".join(f"// Step {n}.\nfunc step{n}() {{\n\n\twork()\n}}\n" for n in range(4))
    found = Repo(write_files(tmp_path, {"a.go": functions})).chunks("a.go", size=90)
    assert [(chunk.start, chunk.end) for chunk in found] == [(1, 10), (11, 20)]
    assert found.results[1].symbols == ("a.go:step2", "a.go:step3")


def test_text_of_no_known_language_splits_at_blank_lines(tmp_path):
    found = Repo(write_files(tmp_path, {"a.xyz": "aaa\nbbb\n\nccc\nddd\n\neee"})).chunks(
        "a.xyz", size=14
    )
    assert [chunk.text for chunk in found] == ["aaa\nbbb\n\n", "ccc\nddd\n\neee"]
    assert found.notes == ()


def test_a_binary_file_is_skipped_in_a_directory_and_refused_by_name(tmp_path):
    repo = Repo(write_files(tmp_path, {"d/a.py": "a = 1\r\n", "d/b.bin": bytes(99), "d/empty": ""}))
    found = repo.chunks("d")
    assert [(chunk.path, chunk.text) for chunk in found] == [("d/a.py", "a = 1\n")]
    assert found.notes == ("left out (binary): d/b.bin",)
    for arguments, options in ((["d/b.bin"], {}), (["nope"], {}), ([], {}), (["d"], {"size": 0})):
        with pytest.raises(OutlineError):
            repo.chunks(*arguments, **options)


def test_results_can_be_measured_and_stay_true_when_empty(tmp_path):
    repo = Repo(write_files(tmp_path, {"a.py": "def run(): ...\n"}))
    assert len(repo.defs("run")) == 1 and [each.name for each in repo.defs("run")] == ["run"]
    assert len(repo.defs("walk")) == 0 and repo.defs("walk")
    assert repo.outline("a.py").path == "a.py"


def test_the_command(tmp_path):
    write_files(tmp_path, {"a.py": "def run():\n    pass\n\ndef walk(): ...\n"})
    text = run_outline("chunks", "a.py", "--size", "25", cwd=tmp_path).stdout
    assert text == "a.py:1-3 run\n1: def run():\n2:     pass\n3:\na.py:4 walk\n4: def walk(): ...\n"
    (row,) = json.loads(run_outline("chunks", "a.py", "--json", cwd=tmp_path).stdout)["results"]
    assert list(row) == ["path", "start", "end", "symbols", "text"]
