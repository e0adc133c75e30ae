"""Jupyter notebooks, through every look-up."""

import json

import pytest

import outline
from outline import Repo
from tests.support import make_repository, run_outline, write_files

TIDY = 'def tidy(rows):\n    """Sorts "rows"."""\n    return sorted(clean(rows))'
OUTPUT = "def ghost():\n    tidy(zebra)\n"
CELLS = [
    ("markdown", "# Study\n\nWe call tidy below.\n```\n# no heading"),
    ("code", "%matplotlib inline\nfrom helpers import clean"),
    ("markdown", "## Cleaning"),
    ("code", TIDY),
    ("raw", "def raw(): tidy()"),
    ("markdown", "Results\n-------"),
    ("code", 'class Café:\n    def brew(self):\n        pass\n\nprint("é")\ntidy([1])'),
]
HELPERS = "def clean(rows):\n    return rows\n"


def saved(cells=CELLS, layout="usual", metadata=None):
    def cell(kind, source):
        outputs = [{"output_type": "stream", "text": OUTPUT.splitlines(True)}]
        source = source if layout == "strings" else source.splitlines(True)
        return {
            "cell_type": kind,
            **({"outputs": outputs} if kind == "code" else {}),
            "source": source,
        }

    notebook = {"cells": [cell(*each) for each in cells], "metadata": metadata or {}, "nbformat": 4}
    indent = None if layout == "one line" else 1
    return json.dumps(notebook, indent=indent, ensure_ascii=layout != "usual") + "\n"


def rows(text, **options):
    found = outline.outline_text(text, path="a.ipynb", **options)
    assert not found.notes
    return [symbol.qualified for symbol in found.symbols]


def line_of(text, words):
    return text[: text.index(words)].count("\n") + 1


@pytest.fixture(params=["usual", "one line", "strings"])
def layout(request):
    return request.param


@pytest.fixture(params=["scanned", "indexed"])
def repo(request, tmp_path, layout):
    files = {"study.ipynb": saved(layout=layout), "helpers.py": HELPERS}
    with Repo(make_repository(tmp_path / "lab", files)) as opened:
        if request.param == "indexed":
            opened.map()
        yield opened


@pytest.mark.parametrize("engine", ["auto", "parser", "rules"])
def test_rows(layout, engine):
    expected = ["Study", "Cleaning", "tidy", "Results", "Café", "Café.brew"]
    assert rows(saved(layout=layout), engine=engine) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_lines_are_those_of_the_file(tmp_path, encoding):
    text = saved()
    write_files(tmp_path, {"a.ipynb": text.replace("\n", "\r\n").encode(encoding)})
    found = outline.outline_file(tmp_path / "a.ipynb")
    spans = {symbol.name: (symbol.start, symbol.end) for symbol in found.symbols}
    assert spans["tidy"] == (line_of(text, "def tidy"), line_of(text, "return sorted"))
    assert spans["Cleaning"] == (line_of(text, "## Cleaning"), line_of(text, "def raw"))
    assert (found.language, found.lines) == ("python", text.count("\n"))


def test_headings_do_not_count_as_depth():
    assert rows(saved(), depth=0) == ["Study", "Cleaning", "tidy", "Results", "Café"]


@pytest.mark.parametrize("target", ["study.ipynb:tidy", "tidy"])
def test_show_gives_code(repo, target):
    assert [excerpt.text for excerpt in repo.show(target)] == [TIDY]


def test_show_numbers_lines_as_the_file_does(tmp_path):
    text = saved()
    write_files(tmp_path, {"a.ipynb": text})
    heading, start = line_of(text, "## Cleaning"), line_of(text, "def tidy")

    def shown(selector):
        return run_outline("show", f"a.ipynb:{selector}", cwd=tmp_path).stdout

    code = "".join(f"{n}: {line}\n" for n, line in enumerate(TIDY.split("\n"), start))
    assert shown(start + 1) == f"a.ipynb:{start}-{start + 2} tidy\n{code}"
    assert shown(f"{heading}-{start + 2}").endswith(f"{heading}: ## Cleaning\n{heading}:\n{code}")
    assert "%matplotlib inline" in shown(line_of(text, "from helpers"))
    assert "only outputs or metadata" in shown(line_of(text, "def ghost"))


def test_defs(repo):
    assert [found.path for found in repo.defs("Café")] == ["study.ipynb"]
    assert not repo.defs("ghost").results + repo.defs("raw").results


@pytest.mark.parametrize("by_name", [False, True])
def test_refs_see_code_alone(repo, layout, by_name):
    (use,) = repo.refs("tidy", by_name=by_name)
    assert (use.line, use.text) == (line_of(saved(layout=layout), "tidy([1])"), "tidy([1])")
    assert not repo.refs("zebra", by_name=by_name).results


def test_refs_resolve_imports(repo):
    found = [(use.symbol, use.column, use.certainty) for use in repo.refs("helpers.py:clean")]
    assert found == [("Study", 21, "certain"), ("tidy", 19, "certain")]


def test_search_passes_over_outputs(repo):
    assert repo.search("tidy").results[0].name == "tidy"
    assert not repo.search("zebra ghost").results


def test_grep_groups_matches(tmp_path):
    write_files(tmp_path, {"a.ipynb": saved()})
    found = Repo(tmp_path).grep(r"return sorted|tidy\(\[")
    assert [match.symbol for match in found] == ["tidy", "Results"]


def test_chunks_tile_the_file_with_cells(repo, layout):
    chunks = repo.chunks("study.ipynb", size=120).results
    covered = [line for chunk in chunks for line in range(chunk.start, chunk.end + 1)]
    assert covered == list(range(1, saved(layout=layout).count("\n") + 1))
    assert "".join(chunk.text for chunk in chunks) == "".join(f"{text}\n\n" for _, text in CELLS)
    assert any(TIDY in chunk.text and "study.ipynb:tidy" in chunk.symbols for chunk in chunks)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("zebra", "horse", []),
        ("return sorted", "return list", [("modified", "tidy")]),
        ("We call", "You call", [("modified", "Study")]),
        ("## Cleaning", "## Cleaning up", [("renamed", "Cleaning up")]),
    ],
)
def test_diff(tmp_path, layout, old, new, expected):
    make_repository(tmp_path, {"a.ipynb": saved(layout=layout)})
    write_files(tmp_path, {"a.ipynb": saved(layout=layout).replace(old, new)})
    assert [(each.change, each.qualified) for each in Repo(tmp_path).diff()] == expected


def test_diff_finds_what_a_removal_breaks(repo, layout):
    write_files(repo.root, {"study.ipynb": saved(CELLS[:2] + CELLS[4:], layout)})
    (change,) = [each for each in repo.diff() if each.name == "tidy"]
    assert (change.change, [use.text for use in change.uses]) == ("removed", ["tidy([1])"])
    assert repo.show("tidy", rev="HEAD").results[0].text == TIDY


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("!pip install a \\\n  b(", []),
        ("pip install -U 'a[b]'", []),
        ("files = !ls (", ["files"]),
        ("%time model = fit()", ["model"]),
        ("%timeit -n 3 for a in b: c", []),
        ("%%time\ndef timed(): pass", ["timed"]),
        ("%%writefile lib.py\ndef written(): pass", ["written"]),
        ("%%bash\nx=1\ncat <<'", []),
        ("# Why.\n%%sql\nselect 1", []),
        ("if ready:\n    !echo it's (\nelse:\n    %cd ..", []),
        ("len?\n??len\nnp.*load*?", []),
        ("text = ('a%s'\n  %name)", ["text"]),
        ('text = """\n!"""', ["text"]),
        ("cat = 1\ntime -1", ["cat"]),
        ("  def indented(): pass", ["indented"]),
        ("await fetch()", []),
    ],
)
def test_magics(cell, expected):
    cells = [("code", "def first():\n  pass"), ("code", cell), ("code", "def last(): pass")]
    assert rows(saved(cells)) == ["first", *expected, "last"]


@pytest.mark.parametrize(
    ("metadata", "cell", "language"),
    [
        ({"kernelspec": {"name": "ir"}}, "area <- function(r) r", "r"),
        ({"language_info": {"name": "C++17"}}, "int area(int r) { return r; }", "cpp"),
        ({"kernelspec": {"language": "kotlin"}}, "%use plot\nfun area() = 1", "kotlin"),
        ({"language_info": {"name": "C#"}}, '#r "nuget: A"\nint area() => 1;', "csharp"),
        ({"language_info": {"name": "Rust"}}, ":dep rand\nfn area() {}", "rust"),
        ({"language_info": {"name": "typescript"}}, "function area() {}", "typescript"),
    ],
)
def test_other_kernels(tmp_path, metadata, cell, language):
    text = saved([("code", cell), ("code", "var x = area(2);")], metadata=metadata)
    found = outline.outline_text(text, language="jupyter")
    assert (found.language, found.symbols[0].name) == (language, "area")
    write_files(tmp_path, {"a.ipynb": text})
    assert [use.text for use in Repo(tmp_path).refs("area")] == ["var x = area(2);"]


def test_unknown_kernel_gives_headings_and_a_note():
    text = saved(metadata={"language_info": {"name": "julia"}})
    found = outline.outline_text(text, path="a.ipynb")
    assert [symbol.name for symbol in found.symbols] == ["Study", "Cleaning", "Results"]
    assert "'julia'" in found.notes[0]


def test_format_3():
    cells = [
        {"cell_type": "heading", "level": 2, "source": ["Old"]},
        {"cell_type": "code", "input": ["def f", "():\n", "    pass"]},
    ]
    assert rows(json.dumps({"worksheets": [{"cells": cells}]}, indent=1)) == ["Old", "f"]


def test_damage_keeps_the_cells_before_it():
    text = saved()
    found = outline.outline_text(text.replace('"Results', '<<<<<<< HEAD\n"Results'), path="a.ipynb")
    assert [symbol.name for symbol in found.symbols] == ["Study", "Cleaning", "tidy"]
    assert f"JSON at line {line_of(text, 'Results')};" in found.notes[0]


@pytest.mark.parametrize(
    "text", ["[]", "{}", '{"cells": 1}', '{"cells": [{"source": [1]}]}', '{"a":' + "[" * 99_999]
)
def test_other_json_gets_a_note(text):
    found = outline.outline_text(text, path="a.ipynb")
    assert (found.symbols, "not a notebook" in found.notes[0]) == ((), True)


def test_a_signature_keeps_its_shell_command():
    cell = {"cell_type": "code", "source": ["files = !ls data\n", "n = 1"]}
    symbols = outline.outline_text(json.dumps({"cells": [cell]}), path="a.ipynb").symbols
    assert [symbol.signature for symbol in symbols] == ["files = !ls data", "n = 1"]
