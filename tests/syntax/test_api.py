import codecs
import dataclasses

import pytest

import outline
from outline.syntax import deadline
from outline.syntax.references import find_uses
from tests.support import write_files

SOURCE = 'class Café:\n    """Ouvert."""\n    def prix(self,\n             x):\n        return 1\n'
SAVED_FORMS = {
    "bom": codecs.BOM_UTF8 + SOURCE.encode(),
    "utf-16-le": codecs.BOM_UTF16_LE + SOURCE.encode("utf-16-le"),
    "utf-16-be": codecs.BOM_UTF16_BE + SOURCE.replace("\n", "\r\n").encode("utf-16-be"),
    "crlf": SOURCE.replace("\n", "\r\n").encode(),
    "tabs": SOURCE.replace("    ", "\t").encode(),
    "no final newline": SOURCE.rstrip().encode(),
}


@pytest.mark.parametrize("engine", ["auto", "rules"])
@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_file_as_people_save_it(tmp_path, form, engine):
    path = write_files(tmp_path, {"A.PY": SAVED_FORMS[form]}) / "A.PY"
    clean = outline.outline_text(SOURCE, path=path, engine=engine)
    assert [symbol.qualified for symbol in clean.symbols] == ["Café", "Café.prix"]
    assert outline.outline_file(path, engine=engine) == clean


def test_replaced_bytes_get_a_note(tmp_path):
    path = write_files(tmp_path, {"a.py": SOURCE.encode("latin-1")}) / "a.py"
    assert "--encoding" in outline.outline_file(path).notes[0]
    assert outline.outline_file(path, encoding="latin-1").notes == ()


@pytest.mark.parametrize(
    ("path", "first_line", "language"),
    [
        ("types.d.mts", "", "typescript"),
        ("SConstruct", "", "python"),
        ("tool", "#!/usr/bin/env python3.12", "python"),
        ("tool", "#!/usr/bin/env -S node --no-warnings", "javascript"),
        ("tool.go", "#!/usr/bin/python", "go"),
        ("tool", "#!/usr/bin/awk -f", None),
    ],
)
def test_detection(path, first_line, language):
    assert outline.outline_text(first_line + "\n", path=path).language == language


def test_lines_that_end_in_cr_alone_get_a_note(tmp_path):
    path = write_files(tmp_path, {"a.py": SOURCE.replace("\n", "\r")}) / "a.py"
    assert "CR alone" in outline.outline_file(path).notes[0]


def test_an_empty_file():
    result = outline.outline_text("", language="py")
    assert (result.language, result.lines, result.symbols, result.notes) == ("python", 0, (), ())


def test_results_are_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        outline.outline_text(SOURCE, language="python").symbols[0].name = "other"


@pytest.mark.parametrize(
    "options", [{"language": "klingon"}, {"engine": "magic"}, {"depth": 6}, {"depth": "1"}]
)
def test_bad_options(options):
    with pytest.raises(outline.OutlineError):
        outline.outline_text(SOURCE, **{"language": "python"} | options)


def test_the_rules_serve_when_parsing_takes_too_long(monkeypatch):
    monkeypatch.setattr(deadline, "SECONDS", -1)
    result = outline.outline_text(SOURCE, language="python")
    assert (result.engine, len(result.symbols)) == ("rules", 2)
    assert "line rules were used" in result.notes[0]
    with pytest.raises(outline.OutlineError, match="--engine auto"):
        outline.outline_text(SOURCE, language="python", engine="parser")


def test_the_parser_alone_reports_its_errors():
    result = outline.outline_text("def a(:\n    pass\n", language="python", engine="parser")
    assert result.engine == "parser"
    assert "could not parse line" in result.notes[0]


def test_uses_are_in_code_only():
    text = (
        "from a import load\n"
        "def load(x: load):  # load\n"
        "    return load('load', f'{load}', reload, loader)\n"
    )
    _, uses = find_uses(text, "load", path="a.py")
    found = [(use.line, use.role, use.symbol) for use in uses]
    assert found == [(1, "import", None), (2, "type", 0), (3, "call", 0), (3, "other", 0)]
