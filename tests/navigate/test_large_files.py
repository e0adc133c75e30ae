"""Sources of several mebibytes."""

import json

import pytest

import outline
from outline import OutlineError, Repo
from tests.support import write_files

MIB = 1024 * 1024
FILLER = "// " + "x" * 124 + "\n"
CODE = "function first() {}\n%sfunction last() {\n  return first();\n}\n"


def padded(mebibytes):
    return CODE % (FILLER * int(mebibytes * MIB // len(FILLER)))


@pytest.mark.parametrize(("mebibytes", "engine"), [(3, "parser"), (15.9, "rules")])
def test_a_large_source_is_outlined_to_its_end(tmp_path, mebibytes, engine):
    text = padded(mebibytes)
    lines = text.count("\n")
    with Repo(write_files(tmp_path, {"big.js": text})) as repo:
        found = repo.outline("big.js")
        assert (found.engine, found.symbols[-1].start) == (engine, lines - 2)
        assert bool(found.notes) == (engine == "rules")
        declared = repo.defs("last")
        assert [each.end for each in declared] == [lines]
        assert any("line rules" in note for note in declared.notes) == (engine == "rules")
        assert [(u.line, u.symbol, u.role) for u in repo.refs("first")] == [
            (lines - 1, "last", "call")
        ]


@pytest.mark.parametrize(
    ("path", "make"),
    [
        ("api.js", lambda: "// @generated\n" + padded(2.1)),
        ("app.js", lambda: "// Licence.\n" * 400 + "function last() {}" + ";" * 3 * MIB),
        ("data.json", lambda: json.dumps({"last": ["x" * 99] * 30_000}, indent=1)),
        ("chip.h", lambda: "#define last 1\n" + "#define REGISTER_MASK 0x0000FFFF\n" * 70_000),
    ],
    ids=["generated", "minified", "data", "registers"],
)
def test_other_large_files_are_left_out_with_a_note(tmp_path, path, make):
    with Repo(write_files(tmp_path, {path: make()})) as repo:
        for prepare in (list, repo.map):
            prepare()
            found = repo.defs("last")
            assert not found.results
            assert any(path in note and "generated, minified" in note for note in found.notes)


def test_a_notebook_is_indexed_despite_large_outputs(tmp_path):
    cell = {"cell_type": "code", "outputs": ["A" * 5 * MIB], "source": "def plot(): pass"}
    found = Repo(write_files(tmp_path, {"a.ipynb": json.dumps({"cells": [cell]})})).defs("plot")
    assert (len(found), found.notes) == (1, ())


def test_too_many_lines_are_refused():
    with pytest.raises(OutlineError, match="2,100,000 lines"):
        outline.outline_text("\n" * 3 * MIB, language="python")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_range_has_no_limit(tmp_path, encoding):
    text = "".join(f"{number:099}\r\n" for number in range(1, 200_001))
    repo = Repo(write_files(tmp_path, {"big.py": text.encode(encoding)}))

    def numbers(selector, **options):
        return [
            int(n)
            for each in repo.show(f"big.py:{selector}", **options)
            for n in each.text.split("\n")
        ]

    assert numbers("10000-30000") == list(range(10_000, 30_001))
    assert numbers("199999-200000", context=1) == [199_998, 199_999, 200_000]
    assert numbers("7") == [7]
    assert repo.show("big.py:200001-200002").notes == ("big.py ends at line 200000",)
    whole = repo.show("big.py:1-200000")
    assert whole.truncated
    assert f"cut after line {whole.results[0].end}," in whole.notes[0]
    with pytest.raises(OutlineError, match="16 MiB"):
        repo.show("big.py:name")


def test_a_range_of_a_large_binary_file_is_refused(tmp_path):
    with pytest.raises(OutlineError, match="binary"):
        Repo(write_files(tmp_path, {"a.bin": bytes(range(256)) * 20_000})).show("a.bin:1-2")


def test_the_rules_read_a_switch_whose_cases_are_not_indented():
    run = "int run(int op){\n  switch( op ){\ncase 1: {\n  break;\n}\ndefault: {\n}\n  }\n}\n"
    unclosed = "void broken(void){\n  if( a ){\n}\n"
    found = outline.outline_text(run + unclosed, language="c", engine="rules")
    assert [(each.name, each.end) for each in found.symbols] == [("run", 9), ("broken", 12)]


def test_a_file_with_too_many_unparsed_names_gets_a_note(tmp_path, monkeypatch):
    monkeypatch.setattr("outline.syntax.names.read.MAX_LOOSE_WORDS", 3)
    files = {"a.groovy": "def moor() {}\n", "b.groovy": "moor(a, b, c, d)\n"}
    found = Repo(write_files(tmp_path, files)).refs("a.groovy:moor")
    assert any("b.groovy: too many names" in note for note in found.notes)
