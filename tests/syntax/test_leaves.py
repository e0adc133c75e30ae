"""Passing over functions that declare nothing changes no outline."""

import argparse
import inspect
import typing

import pytest

from outline import outline_text
from outline.languages import catalog
from outline.syntax.api import extract_text
from outline.syntax.references import read_facts

REAL_CODE = [inspect.getsource(module) for module in (argparse, typing)]
LONG = "compute(first_argument, second_argument)"
HARD_CASES = [
    "def f(a,  # the first\n      b):  # noqa\n    x = 1\n",
    "def f():\n    if x:\n        y = 1\n        # after the last statement\n\n\nz = 2\n",
    "def f():\n    y = 1  # beside it\n# about g\ndef g(): ...\n",
    "def f():\n    y = 1\n    # about g, but indented\ndef g(): ...\n",
    "def f():\n    for x in y:\n        with z:\n            class\\\n C: a = b = 1\n",
    "async def f():\n    x = 1\n    type\tAlias = int\n    return type(x)\n",
    'class A:\n    """def in a string"""\n    x = ["type "]\n    @d\n    def f(s): s = 1\n',
    "if a:\n    def f(): x = 1\nelse:\n    (p, *q), r = g(  # type of r\n        1)\n",
    f'x = """\ndef f():\n    {LONG}\n"""\ny = 1\n',
    f"def f(): return 1,\nclass A:\n    first = {LONG}\n",
    f"def f():  # noqa\n    pass\nclass A:\n    first = {LONG}\n",
    f'def f():\n    """The doc."""\n    {LONG}\n    s = """\nclass A: ...\n"""  # end\n\nx = 1\n',
    f"def f():\n    'The doc.'\n    {LONG}\n\n# about x\nx = 1\n",
    f"class A:\n    def f():\n        {LONG}\n        g(')',\n    x=1)\n    y = 1\n",
    f"def f():\n    {LONG} + \\\n1\n\f\n    y = 1\nz = 2\n",
    f"def f():\n    {LONG}\n    if x: type T = int\n",
]


def rows_of(text, whole_trees=False):
    return extract_text(text, "a.py", whole_trees=whole_trees).outline


@pytest.mark.parametrize("text", [*HARD_CASES, *REAL_CODE], ids=len)
def test_the_outline_is_that_of_the_whole_query(text, monkeypatch):
    python = catalog.named("python")
    assert python.leaves
    quick = rows_of(text)
    assert quick == rows_of(text, whole_trees=True)
    monkeypatch.setattr(python, "leaves", None)
    assert quick == rows_of(text)
    assert quick.symbols and not quick.notes


def test_an_outline_alone_parses_under_half_of_the_nodes():
    extractions = (extract_text(REAL_CODE[0], "a.py", whole_trees=w) for w in (False, True))
    partial, whole = (each.trees[0].tree.root_node.descendant_count for each in extractions)
    assert partial * 2 < whole


@pytest.mark.parametrize("damage", ["g(", "x = 'open", "y = 1\n  z = 2", "x = = 1"])
def test_a_damaged_body_gives_the_same_rows_and_notes(damage):
    text = f"def f():\n    {LONG}\n    {damage}\n\n\ndef g():\n    {LONG}\n"
    assert rows_of(text) == rows_of(text, whole_trees=True)


def test_a_language_with_more_queries_is_searched_whole(tmp_path, monkeypatch):
    folder = tmp_path / "steps"
    folder.mkdir()
    (folder / "language.toml").write_text('extends = "python"\nsuffixes = [".steps"]\n')
    (folder / "outline.scm").write_text("(assert_statement (identifier) @name) @def.test\n")
    monkeypatch.setenv("OUTLINE_GRAMMARS", str(tmp_path))
    symbols = outline_text("def f():\n    assert ready\n", language="steps").symbols
    assert [symbol.qualified for symbol in symbols] == ["f", "f.ready"]


def test_an_import_is_found_in_a_function_that_declares_nothing():
    text = f"import a\ndef f():\n    {LONG}\n    from b import c\n\ndef g():\n    {LONG}\n"
    assert read_facts(text, path="a.py").imports == (("a", ()), ("b", ("c",)))
