"""Each input in a language's folder against the `.expected` file beside it.

An input named `references*` is read for its references, and one named `rules*` by the line rules.
Any other is parsed, and also read by the line rules if it has a `.rules.expected` file.

`pytest --refresh` rewrites the expected files; read the difference before you commit it.
"""

from pathlib import Path

import pytest

import outline
from outline.source import read_source
from outline.syntax import references
from outline.syntax.api import extract_text

HERE = Path(__file__).parent
SAMPLES = sorted(
    path
    for path in HERE.glob("*/*")
    if path.suffix != ".expected" and path.parent.name != "__pycache__"
)


def describe(result):
    yield f"{result.language} by {result.engine}"
    yield from (f"note: {note}" for note in result.notes)
    depths = []
    for symbol in result.symbols:
        depths.append(0 if symbol.parent is None else depths[symbol.parent] + 1)
        row = f"{symbol.start}-{symbol.end} {symbol.kind} {symbol.qualified} | {symbol.signature}"
        yield "  " * depths[-1] + row + (f" | {symbol.doc}" if symbol.doc else "")


def describe_references(path):
    text = read_source(str(path)).text
    extraction = extract_text(text, path.name, whole_trees=True)
    found = references._read_references(extraction)
    assert references.read_facts(text, path=path.name).imports == found.imports
    yield from (" ".join(["import", item.module, *item.names]) for item in found.imports)
    names = {None: "(file)"} | dict(enumerate(row.qualified for row in extraction.outline.symbols))
    holders, declared = references._Holders(extraction), references._name_starts(extraction.found)
    distinct = {
        (holders.at(start), relation, extraction.data[start:end].decode())
        for (start, end), relation in found.related.items()
        if start not in declared or relation == "base"
    }
    yield from sorted(f"{names[row]}: {relation} {name}" for row, relation, name in distinct)


def check(lines, expected, config):
    actual = "".join(line + "\n" for line in lines)
    if config.getoption("--refresh"):
        expected.write_bytes(actual.encode())
    assert actual == expected.read_bytes().decode()


def label(path):
    return f"{path.parent.name}/{path.name}"


@pytest.mark.parametrize("path", SAMPLES, ids=label)
def test_sample(path, pytestconfig):
    if path.name.startswith("references"):
        lines = describe_references(path)
    else:
        engine = "rules" if path.name.startswith("rules") else "auto"
        lines = describe(outline.outline_file(path, engine=engine))
    check(lines, path.with_name(path.name + ".expected"), pytestconfig)


@pytest.mark.parametrize("expected", sorted(HERE.glob("*/*.rules.expected")), ids=label)
def test_sample_by_the_line_rules(expected, pytestconfig):
    path = expected.with_name(expected.name.removesuffix(".rules.expected"))
    check(describe(outline.outline_file(path, engine="rules")), expected, pytestconfig)
